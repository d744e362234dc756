// One generation of the whole model, with birth stamps and, on request, its figures.

// import shared/band
// import shared/fates
// import shared/ledger
// import shared/stepping
// import shared/strips

struct StepOneJob {
    draws: Draws,
    strips: Strips,
    // The ledger's entry for the generation that is made.
    entry: u32,
    padding_0: u32,
    padding_1: u32,
    padding_2: u32,
}
@group(1) @binding(0) var<uniform> bound_job: StepOneJob;
var<private> job: StepOneJob;

@compute @workgroup_size(8, 8)
fn step_one(invocation: Invocation) {
    band = bound_band;
    job = bound_job;
    if CLIMATE {
        rulers = climate.rulers;
    }
    if COUNTS {
        open_figures(1u, invocation.local, 64u);
    }
    let strip = strip_of(job.strips, invocation);
    if strip.top < strip.bottom {
        let figures = step_strip(job.draws, strip);
        if COUNTS {
            note_figures(0u, figures);
        }
    }
    if COUNTS {
        close_figures(job.entry, 1u, invocation.local, 64u);
    }
}
