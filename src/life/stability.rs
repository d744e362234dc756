//! Notices extinction and repetition in a stream of censuses.

use std::collections::{HashMap, VecDeque};

use super::{Census, Chances};

/// How many generations are remembered. A period up to this long is found at its first repeat.
const REMEMBERED: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Extinct,
    Stable { period: u64 },
}

#[derive(Default)]
pub struct StabilityWatch {
    last_seen: HashMap<(u64, u64), u64>,
    recent: VecDeque<(u64, (u64, u64))>,
    /// One older state and its generation, which catches longer periods by Brent's method:
    /// it is renewed each time the unbroken watch has doubled in length.
    landmark: Option<(u64, (u64, u64))>,
    /// Every generation from this one on has been observed.
    unbroken_since: u64,
    suspects_repeat: bool,
}

impl StabilityWatch {
    /// Generations must ascend, but may have gaps.
    pub fn observe(&mut self, generation: u64, census: Census, chances: Chances) -> Option<Ending> {
        if census.occupied() == 0 && chances.birth == 0.0 {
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
        let landmark = self.landmark.filter(|&(_, seen)| seen == state).map(|(when, _)| when);
        let earlier = self.last_seen.insert(state, generation).or(landmark);
        if (generation - self.unbroken_since).is_power_of_two() {
            self.landmark = Some((generation, state));
        }
        self.recent.push_back((generation, state));
        if self.recent.len() > REMEMBERED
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
