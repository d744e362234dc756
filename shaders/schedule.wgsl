// Before a pass, sizes its dispatches to its list, and empties the list that it will fill.

// import shared/sectors

struct ScheduleJob { list: u32, border_workgroups: u32, sectors_a_tile: u32 }
@group(1) @binding(0) var<uniform> job: ScheduleJob;

// The workgroups of three indirect dispatches. Counterpart of `Scheduled` in src/sim/activity.rs.
struct Dispatches { strips: vec3u, border: vec3u, tiles: vec3u }
@group(1) @binding(1) var<storage, read_write> dispatches: Dispatches;

// A short list is spread over up to this many workgroups, for as many cores to work on.
const SPREAD = 4u;

fn in_rows(workgroups: u32) -> vec3u {
    let down = max((workgroups + WORKGROUPS_ACROSS - 1u) / WORKGROUPS_ACROSS, 1u);
    return vec3u(min(workgroups, WORKGROUPS_ACROSS), down, 1u);
}

@compute @workgroup_size(1)
fn schedule() {
    let length = atomicLoad(&activity.lengths[job.list]);
    let strips = in_rows(max((length + 63u) / 64u, min((length + 7u) / 8u, SPREAD)));
    dispatches.strips = strips;
    dispatches.tiles = in_rows((length + job.sectors_a_tile - 1u) / job.sectors_a_tile);
    dispatches.border = vec3u(job.border_workgroups * atomicLoad(&activity.needs_border[job.list]), 1u, 1u);
    atomicStore(&activity.workgroups, strips.x * strips.y);
    atomicStore(&activity.lengths[1u - job.list], 0u);
    atomicStore(&activity.needs_border[1u - job.list], 0u);
}
