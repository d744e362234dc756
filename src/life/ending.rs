//! Watches one run for whichever ending its universe can have.

use super::objects::Ash;
use super::settling::{Settling, SettlingWatch};
use super::stability::StabilityWatch;
use super::{Record, Setup};

/// How a run came to have nothing more to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Extinct,
    Stable {
        period: u64,
    },
    /// This takes the place of `Stable` in an unbounded universe.
    Settled(Settling),
}

impl Ending {
    /// Gives the earliest generation that is known to be past an ending which was found at `found_at`.
    pub fn generation(self, found_at: u64) -> u64 {
        if let Self::Settled(settling) = self { settling.generation } else { found_at }
    }

    /// Describes an ending that was found at `generation`. `spell` writes each number.
    pub fn in_words(self, generation: u64, spell: impl Fn(u64) -> String) -> String {
        let Settling { generation, is_exact, population, period, step } = match self {
            Self::Extinct => return format!("Extinct by generation {}", spell(generation)),
            Self::Stable { period } => {
                return format!(
                    "Stable with period {} by generation {}",
                    spell(period),
                    spell(generation)
                );
            }
            Self::Settled(settling) => settling,
        };
        let when =
            format!("{} generation {}", if is_exact { "at" } else { "by" }, spell(generation));
        let what = match (period, step) {
            (Some(period), Some((x, y))) => {
                format!("as a spaceship with period {} and a step of ({x}, {y})", spell(period))
            }
            _ => {
                format!("with {} cell{}", spell(population), if population == 1 { "" } else { "s" })
            }
        };
        format!("Settled {when}, {what}")
    }
}

/// Remembers what it takes to find the ending of one run.
#[derive(Default)]
pub struct EndingWatch {
    pub stability: StabilityWatch,
    pub settling: SettlingWatch,
}

impl EndingWatch {
    /// Generations must ascend, but may have gaps.
    /// Under old age, a repeat can be found only if the record has the ages.
    pub fn observe(&mut self, record: &Record, setup: &Setup) -> Option<Ending> {
        if record.totals.occupied() == 0 && setup.chances.birth == 0.0 {
            return Some(Ending::Extinct);
        }
        let oldest = record.ages.map(|ages| ages.oldest);
        let period =
            self.stability.observe(record.generation, record.totals, oldest, setup.chances);
        if setup.is_bounded() {
            return period.map(|period| Ending::Stable { period });
        }
        self.settling.observe(record.generation, record.totals);
        period.map(|period| Ending::Settled(self.settling.of_repeat(period)))
    }

    /// The generations up to that of `ash` must have been observed.
    pub fn observe_ash(&self, ash: &Ash, setup: &Setup) -> Option<Ending> {
        self.settling.of_ash(ash, setup.chances).map(Ending::Settled)
    }
}
