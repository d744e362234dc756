//! Notices repetition in a stream of totals.

use std::collections::{HashMap, VecDeque};

use super::{Chances, Totals};

/// How many generations are remembered. A period up to this long is found at its first repeat.
const REMEMBERED: usize = 1 << 18;

/// Remembers the states of one run, to find one that comes again.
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
    old_age: OldAgeWatch,
}

/// Tells whether a repeat of the cells will last when cells can die of old age.
#[derive(Default)]
struct OldAgeWatch {
    /// Since this generation, no cell has been at risk of dying of age.
    safe_since: u64,
    /// Since this generation, no cell has been even half as old as that.
    young_since: u64,
    /// This many generations in a row have each repeated an earlier one.
    repeats: u64,
}

impl OldAgeWatch {
    /// `period` is that of the repeat which ends at `generation`, if one does.
    fn will_last(&mut self, generation: u64, period: Option<u64>, oldest: u16, onset: u16) -> bool {
        // A cell is first at risk as it goes on from the age after the onset.
        let (oldest, safe_age) = (u64::from(oldest), u64::from(onset) + 1);
        if oldest > safe_age {
            self.safe_since = generation + 1;
        }
        if 2 * oldest > safe_age + 1 {
            self.young_since = generation + 1;
        }
        self.repeats = if period.is_some() { self.repeats + 1 } else { 0 };
        let Some(period) = period else { return false };
        // A cell that outlives a whole period lives for ever, and so grows old in the end.
        let is_renewed = oldest <= period;
        // A life that spans the end of the period is at most two of the lives that were seen.
        let stays_young = self.young_since <= generation - period;
        // Otherwise it takes a second period to show every life whole.
        let has_been_seen = self.safe_since <= generation - period && self.repeats > period;
        is_renewed && (stays_young || has_been_seen)
    }
}

impl StabilityWatch {
    /// Gives the period of a repeat that will last. Generations must ascend, but may have gaps.
    /// Under old age, a repeat can be found only if `oldest` gives the age of the oldest cell.
    pub fn observe(
        &mut self,
        generation: u64,
        totals: Totals,
        oldest: Option<u16>,
        chances: Chances,
    ) -> Option<u64> {
        let latest = self.recent.back().map(|&(latest, _)| latest);
        let can_repeat = chances.birth == 0.0 && (chances.death == 0.0 || oldest.is_some());
        if !can_repeat || latest == Some(generation) {
            return None;
        }
        if latest != generation.checked_sub(1) {
            self.unbroken_since = generation;
        }
        let state = (totals.population, totals.fingerprint);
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
        let period = earlier
            .filter(|&earlier| earlier >= self.unbroken_since)
            .map(|earlier| generation - earlier);
        let will_last = oldest
            .filter(|_| chances.death > 0.0)
            .is_none_or(|oldest| self.old_age.will_last(generation, period, oldest, chances.onset));
        period.filter(|_| will_last)
    }

    /// A repeat was seen across a gap, so observing every generation will find the period.
    pub fn suspects_repeat(&self) -> bool {
        self.suspects_repeat
    }
}
