// The ledger has an entry for each generation of a submission. Counterpart of src/sim/ledger.rs.
// A workgroup adds its figures up by itself first, so that few invocations contend for the buffer.

// import shared/band
// import shared/counters
// import shared/figures

// An entry is this many counters. The first are the counts of `Figures`, in their order.
const ENTRY_COUNTERS = 9u;
const POPULATION = 0u;
const DYING = 1u;
// The two words of a fingerprint are separate sums, with no carry.
const FINGERPRINT = 6u;
const TOTAL_AGE = 7u;
const OLDEST_AGE = 8u;

const FIGURE_WORDS = 8u;
var<workgroup> sh_figures: array<atomic<u32>, FIGURE_WORDS * GHOST>;

fn counter_in(entry: u32, counter: u32) -> u32 {
    return entry * ENTRY_COUNTERS + counter;
}

// All `invocations` of a workgroup call this together, before any notes its figures.
fn open_figures(generations: u32, local: u32, invocations: u32) {
    for (var word = local; word < generations * FIGURE_WORDS; word += invocations) {
        atomicStore(&sh_figures[word], 0u);
    }
    workgroupBarrier();
}

// `generation` counts from the first of the pass.
fn note_figures(generation: u32, figures: Figures) {
    let first = generation * FIGURE_WORDS;
    atomicAdd(&sh_figures[first], figures.population);
    atomicAdd(&sh_figures[first + 1u], figures.dying);
    atomicAdd(&sh_figures[first + 2u], figures.born_by_rule);
    atomicAdd(&sh_figures[first + 3u], figures.born_spontaneously);
    atomicAdd(&sh_figures[first + 4u], figures.died_by_rule);
    atomicAdd(&sh_figures[first + 5u], figures.died_of_age);
    atomicAdd(&sh_figures[first + 6u], figures.fingerprint.x);
    atomicAdd(&sh_figures[first + 7u], figures.fingerprint.y);
}

// All `invocations` call this together too, to add what they have noted to the ledger.
fn close_figures(first_entry: u32, generations: u32, local: u32, invocations: u32) {
    workgroupBarrier();
    for (var word = local; word < generations * FIGURE_WORDS; word += invocations) {
        let entry = first_entry + word / FIGURE_WORDS;
        let figure = word % FIGURE_WORDS;
        let sum = atomicLoad(&sh_figures[word]);
        if figure < FINGERPRINT {
            add_to_counter(counter_in(entry, figure), sum);
        } else {
            atomicAdd(&counters[2u * counter_in(entry, FINGERPRINT) + figure - FINGERPRINT], sum);
        }
    }
}
