//! Notices extinction and repetition in a stream of censuses.

use std::collections::{HashMap, VecDeque};

use super::{Census, Chances};

/// The longest period that is recognised.
const MAX_PERIOD: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Extinct,
    Stable { period: u64 },
}

#[derive(Default)]
pub struct StabilityWatch {
    last_seen: HashMap<(u64, u64), u64>,
    recent: VecDeque<(u64, (u64, u64))>,
    /// Every generation from this one on has been observed.
    unbroken_since: u64,
    suspects_repeat: bool,
}

impl StabilityWatch {
    /// Generations must ascend, but may have gaps.
    pub fn observe(&mut self, generation: u64, census: Census, chances: Chances) -> Option<Ending> {
        if census.population == 0 && chances.birth == 0.0 {
            return Some(Ending::Extinct);
        }
        let latest = self.recent.back().map(|&(latest, _)| latest);
        if !chances.is_classic() || latest == Some(generation) {
            return None;
        }
        if latest != generation.checked_sub(1) {
            self.unbroken_since = generation;
        }
        let state = (census.population, census.fingerprint);
        let earlier = self.last_seen.insert(state, generation);
        self.recent.push_back((generation, state));
        if self.recent.len() > MAX_PERIOD
            && let Some((oldest, state)) = self.recent.pop_front()
            && self.last_seen.get(&state) == Some(&oldest)
        {
            self.last_seen.remove(&state);
        }
        self.suspects_repeat |= earlier.is_some();
        earlier
            .filter(|&earlier| earlier >= self.unbroken_since)
            .map(|earlier| Ending::Stable { period: generation - earlier })
    }

    /// A repeat was seen across a gap, so observing every generation will find the period.
    pub fn suspects_repeat(&self) -> bool {
        self.suspects_repeat
    }
}
