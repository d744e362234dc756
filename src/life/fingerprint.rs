//! A hash of every cell's state and position. Counterpart of `fingerprint_of` in `shaders/shared/figures.wgsl`.

use std::collections::HashMap;

use super::Cell;
use super::patch::set_bits;
use super::random::{RUN, mix};

fn absorb([sum, last]: [u32; 2], word: u32) -> [u32; 2] {
    let first = mix(sum ^ word);
    [mix(last.wrapping_add(first)), first]
}

/// `cells` are those that are not dead, each with its state, in any order.
pub fn fingerprint(cells: impl IntoIterator<Item = (Cell, u8)>) -> u64 {
    let mut texels: HashMap<[u32; 2], [u32; 4]> = HashMap::new();
    for ((x, y), state) in cells {
        let (run, lane) = (x.div_euclid(RUN.into()) as u32, x.rem_euclid(RUN.into()) as usize);
        for plane in set_bits(state.into()) {
            let place = [run.wrapping_mul(8) + plane, y as u32];
            texels.entry(place).or_default()[lane % 4] |= 1 << (lane / 4);
        }
    }
    let [low, high] = texels.into_iter().fold([0u32; 2], |total, (place, woven)| {
        let hash = woven.into_iter().fold(absorb(place, 0x9e37_79b9), absorb);
        [0, 1].map(|half| total[half].wrapping_add(hash[half]))
    });
    u64::from(high) << 32 | u64::from(low)
}
