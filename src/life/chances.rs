//! Old age and spontaneous birth, and the integer thresholds that both engines compare with.

use super::random::RUN;
use super::{Result, error, refuse};

pub const MAX_AGE: u16 = 32_767;

/// Draws have 63 bits, so that a chance of exactly 1 has a threshold too.
pub const CERTAIN: u64 = 1 << 63;

/// A rare death is screened by this many coin tosses, which a kernel makes 32 cells at a time.
pub const COINS: u32 = 4;

/// Under a climate, a run of cells first draws its births at the chance of its *tier*. Each tier lies
/// this many steps of depth below the one before, and the first has the slider's own chance.
pub const STEPS_A_TIER: u8 = 16;
pub const TIERS: usize = 16;

/// The share of a chance that each depth of a climate has, out of 2³¹.
pub const SHARES: [u32; 256] = {
    /// This is 10 to the power of -1/64, out of 2³².
    const STEP: u64 = 4_143_190_109;
    let mut shares = [1 << 31; 256];
    let mut depth = 1;
    while depth < shares.len() {
        shares[depth] = ((shares[depth - 1] as u64 * STEP) >> 32) as u32;
        depth += 1;
    }
    shares
};

pub fn share_at(depth: u8) -> f64 {
    f64::from(SHARES[usize::from(depth)]) / f64::from(SHARES[0])
}

/// How cells die of old age and spring from nothing. By default they do neither.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// The chance, each generation, that a fully aged cell dies.
    pub death: f64,
    /// Up to this age no cell dies of old age.
    pub onset: u16,
    /// The chance of death rises steadily up to this age, which is at most 32,767.
    pub full: u16,
    /// The chance, each generation, that an empty cell comes alive by itself.
    pub birth: f64,
}

impl Default for Chances {
    fn default() -> Self {
        Self { death: 0.0, onset: 200, full: 1000, birth: 0.0 }
    }
}

impl Chances {
    pub(crate) fn check(self) -> Result<()> {
        for (name, chance) in [("death", self.death), ("birth", self.birth)] {
            if !(0.0..=1.0).contains(&chance) {
                refuse!(Invalid, "{name} is a chance from 0 to 1, not {chance}");
            }
        }
        let Self { onset, full, .. } = self;
        if onset >= full || full > MAX_AGE {
            let error = error!(
                Invalid,
                "onset ({onset}) must be below full ({full}), and full at most {MAX_AGE}"
            );
            return Err(error.blaming(&["onset", "full"]));
        }
        Ok(())
    }

    pub(crate) fn is_classic(self) -> bool {
        self.death == 0.0 && self.birth == 0.0
    }

    /// The chance that a cell of this age dies when the rule would keep it.
    pub(crate) fn death_at(self, age: f64) -> f64 {
        let (onset, full) = (f64::from(self.onset), f64::from(self.full));
        self.death * ((age - onset) / (full - onset)).clamp(0.0, 1.0)
    }

    pub(crate) fn thresholds(self) -> Thresholds {
        // Scaling by a power of two is exact, so every machine gets the same integers.
        let fixed = |chance: f64| (chance * CERTAIN as f64) as u64;
        let (death, birth) = (fixed(self.death), fixed(self.birth));
        let screened = death <= CERTAIN >> COINS;
        let gaps = std::array::from_fn(|tier| {
            let birth =
                (u128::from(birth) * u128::from(SHARES[tier * usize::from(STEPS_A_TIER)])) >> 31;
            let mut barren = u128::from(CERTAIN);
            std::array::from_fn(|_| {
                barren = (barren * (u128::from(CERTAIN) - birth)) >> 63;
                CERTAIN - barren as u64
            })
        });
        Thresholds { screened, strike: if screened { death << COINS } else { death }, gaps }
    }
}

#[derive(Clone, Copy)]
pub struct Thresholds {
    /// Whether a cell must first lose [`COINS`] tosses to be at risk.
    pub screened: bool,
    /// The chance that a cell at risk is struck; its age then decides whether it dies.
    pub strike: u64,
    /// Entry n of a tier is the chance of a spontaneous birth among the next n + 1 cells.
    pub gaps: [[u64; RUN as usize]; TIERS],
}

/// Reads `0.01`, `1%` or `1e-2`.
pub fn parse_chance(text: &str) -> Result<f64> {
    let number = text.trim();
    let chance = match number.strip_suffix('%') {
        // Moving the decimal point gives the same value as typing the fraction; dividing may not.
        Some(percent) => format!("{}e-2", percent.trim_end())
            .parse()
            .or_else(|_| percent.trim_end().parse().map(|percent: f64| percent / 100.0)),
        None => number.parse(),
    };
    match chance {
        Ok(chance) if (0.0..=1.0).contains(&chance) => Ok(chance.abs()),
        _ => refuse!(Invalid, "{text:?} is not a chance from 0 to 1: write 0.01, 1% or 1e-4"),
    }
}
