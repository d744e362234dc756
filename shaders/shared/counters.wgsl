// Totals that can pass 2^32, each kept as a low word and a high word.
@group(1) @binding(1) var<storage, read_write> counters: array<atomic<u32>>;

fn add_to_counter(counter: u32, amount: u32) {
    if amount != 0u {
        let before = atomicAdd(&counters[2u * counter], amount);
        if before + amount < before {
            atomicAdd(&counters[2u * counter + 1u], 1u);
        }
    }
}
