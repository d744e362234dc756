//! The options that say what a window does first.

use super::notation::{FLAG, Notation, whole};
use super::options;
use crate::life::engine::MAX_GENERATIONS;

pub(super) const GENERATIONS: Notation<u64> =
    Notation::displayed("N", |text| whole(text, 0..=MAX_GENERATIONS));

options! {
    /// What the command line or a link asks of a window as it opens.
    #[derive(Copy)]
    pub struct LaunchOptions {
        /// Run this many generations first
        generations: u64 = "generations" in GENERATIONS,
        /// Start on the stage: full screen, at the first step of the scene's tour. Alone, that is the talk
        present: bool = "present" in FLAG,
        /// Play the scene's tour
        tour: bool = "tour" in FLAG,
        /// Show only the picture, inside somebody else's page
        embed: bool = "embed" in FLAG,
        /// Start again from the next seed's soup whenever the universe dies or settles
        reseed: bool = "reseed" in FLAG,
    }
}

impl LaunchOptions {
    pub fn presents(self) -> bool {
        self.present == Some(true)
    }

    pub fn is_embedded(self) -> bool {
        self.embed == Some(true)
    }

    /// An audience is not shown the offer, which keeps until another start.
    pub fn offers_recovery(self) -> bool {
        !self.presents() && !self.is_embedded()
    }
}
