//! How far the universe has folded into its surface, and which way that is turned.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use crate::view::Pose;

pub const FOLD_SECONDS: f64 = 3.0;
/// Left alone, the surface sways this far each way, so that its depth shows.
const SWAY_RADIANS: f64 = 0.45;
const SWAY_SECONDS: f64 = 24.0;

/// The folding of a universe, which takes a few seconds each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fold {
    pub is_wanted: bool,
    pose: Pose,
    /// It has been turned by hand, and so no longer turns by itself.
    is_held: bool,
    swayed_seconds: f64,
}

impl Fold {
    /// `None` while it lies flat.
    pub fn pose(self) -> Option<Pose> {
        (self.pose.fold > 0.0).then_some(self.pose)
    }

    pub fn is_moving(self) -> bool {
        self.pose.fold != f64::from(self.is_wanted)
    }

    pub fn advance(&mut self, seconds: f64) {
        let change = if self.is_wanted { seconds } else { -seconds } / FOLD_SECONDS;
        self.pose.fold = (self.pose.fold + change).clamp(0.0, 1.0);
        if self.pose.fold == 0.0 {
            *self = Self { is_wanted: self.is_wanted, ..Self::default() };
        }
    }

    /// Skips the animation.
    pub fn finish(&mut self) {
        self.advance(FOLD_SECONDS);
    }

    pub fn turn_by_hand(&mut self, radians: DVec2) {
        // Within half a turn, so that unfolding goes back the short way.
        self.pose.turn = (self.pose.turn + radians + PI).rem_euclid(DVec2::splat(TAU)) - PI;
        self.is_held = true;
    }

    pub fn turns_by_itself(self) -> bool {
        self.pose.fold == 1.0 && !self.is_held
    }

    pub fn sway(&mut self, seconds: f64) {
        if self.turns_by_itself() {
            self.swayed_seconds += seconds;
            self.pose.turn.x = -SWAY_RADIANS * (self.swayed_seconds / SWAY_SECONDS * TAU).sin();
        }
    }
}
