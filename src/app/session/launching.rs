//! What the command line or a link asks of a session as it opens.

use super::reseeding::Reseeder;
use super::{Session, SessionCommand};
use crate::app::Action;
use crate::options::{LaunchOptions, ViewOptions};

/// A launch that is waiting for its generations to be run.
pub struct Launch {
    options: LaunchOptions,
    /// The launch goes on once the universe with this serial number reaches this generation.
    serial: u64,
    generation: u64,
    /// The launch itself has asked for a stopped universe, whatever a tour may do.
    is_paused: bool,
    runs: bool,
}

impl Session {
    pub fn launch(&mut self, options: LaunchOptions, view: ViewOptions) {
        self.reseeder = (options.reseed == Some(true)).then(Reseeder::default);
        self.playback.choose_speed(view.speed.or(self.playback.chosen_speed));
        self.viewer.apply(view, self.documents.open().universe());
        let paused = view.paused.or(self.document().identity().opening_view.paused);
        let generations = options.generations.unwrap_or(0);
        self.launch = Some(Launch {
            options,
            serial: self.timeline().serial(),
            generation: self.timeline().generation().saturating_add(generations),
            is_paused: view.paused == Some(true),
            runs: paused != Some(true),
        });
        if generations > 0 {
            self.step(generations);
        }
        self.finish_launch();
    }

    pub(super) fn finish_launch(&mut self) {
        if self.playback.goal.is_some() {
            return;
        }
        let Some(launch) = self.launch.take() else { return };
        // The user may have stopped it on the way, or opened something else.
        let timeline = self.timeline();
        if timeline.serial() != launch.serial || timeline.generation() != launch.generation {
            return;
        }
        self.playback.is_running = launch.runs;
        if launch.options.tour == Some(true) {
            let result = self.play_tour();
            self.report(result);
        } else if launch.options.presents() && self.document().scene().is_staged() {
            self.send(SessionCommand::Do(Action::NextStep));
        }
        self.playback.is_running &= !launch.is_paused;
    }
}
