// Before a pass, sizes its dispatches to its list, and empties the list that it will fill.

// import shared/sectors

struct ScheduleJob { list: u32, border_workgroups: u32 }
@group(1) @binding(0) var<uniform> job: ScheduleJob;

// The workgroups of two indirect dispatches. Twin of `Scheduled` in src/sim/activity.rs.
struct Dispatches { strips: vec3u, border: vec3u }
@group(1) @binding(1) var<storage, read_write> dispatches: Dispatches;

// A short list is spread over up to this many workgroups, for as many cores to work on.
const SPREAD = 4u;

@compute @workgroup_size(1)
fn schedule() {
    let length = atomicLoad(&activity.lengths[job.list]);
    let wanted = max((length + 63u) / 64u, min((length + 7u) / 8u, SPREAD));
    let down = max((wanted + WORKGROUPS_ACROSS - 1u) / WORKGROUPS_ACROSS, 1u);
    dispatches.strips = vec3u(min(wanted, WORKGROUPS_ACROSS), down, 1u);
    dispatches.border = vec3u(job.border_workgroups * atomicLoad(&activity.needs_border[job.list]), 1u, 1u);
    atomicStore(&activity.workgroups, min(wanted, WORKGROUPS_ACROSS) * down);
    atomicStore(&activity.lengths[1u - job.list], 0u);
    atomicStore(&activity.needs_border[1u - job.list], 0u);
}
