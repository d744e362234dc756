//! What the command line, a link, a scene or a tour's step asks of a universe before the user has it:
//! that it be run to some generation, and perhaps split into twins on the way.

use super::reseeding::Reseeder;
use super::{Session, SessionCommand};
use crate::app::Action;
use crate::life::Result;
use crate::options::{LaunchOptions, TwinOptions, ViewOptions};

/// A launch that is under way.
pub struct Launch {
    options: LaunchOptions,
    /// These twins have yet to be made.
    twins: Option<TwinOptions>,
    /// The launch goes on once the universe with this serial number reaches this generation.
    serial: u64,
    awaited: u64,
    last_generation: u64,
    /// The launch itself has asked for a stopped universe, whatever a tour may do.
    is_paused: bool,
    runs: bool,
}

impl Session {
    /// Any twins that are asked for take the place of the scene's.
    pub fn launch(&mut self, options: LaunchOptions, view: ViewOptions, twins: TwinOptions) {
        self.reseeder = (options.reseed == Some(true)).then(Reseeder::default);
        self.playback.choose_speed(view.speed.or(self.playback.chosen_speed));
        self.viewer.apply(view, self.documents.open().universe());
        let paused = view.paused.or(self.document().identity().opening_view.paused);
        let own = self.document().scene().twins.clone();
        let only_asks_to_show =
            TwinOptions { difference: None, ..twins.clone() } == TwinOptions::default();
        let twins = if only_asks_to_show {
            TwinOptions { difference: twins.difference.or(own.difference), ..own }
        } else {
            twins
        };
        let generation =
            self.timeline().generation().saturating_add(options.generations.unwrap_or(0));
        self.set_off(twins, generation, paused != Some(true));
        if let Some(launch) = &mut self.launch {
            launch.options = options;
            launch.is_paused = view.paused == Some(true);
        }
        let launched = self.continue_launch();
        self.report(launched);
    }

    /// From the next frame on, it runs to `generation` and makes any twins on the way. Then it stops, or `runs` on.
    pub(super) fn set_off(&mut self, twins: TwinOptions, generation: u64, runs: bool) {
        self.playback.stop();
        self.launch = Some(Launch {
            options: LaunchOptions::default(),
            twins: Some(twins).filter(TwinOptions::are_asked_for),
            serial: self.timeline().serial(),
            awaited: self.timeline().generation(),
            last_generation: generation,
            is_paused: false,
            runs,
        });
    }

    pub(super) fn continue_launch(&mut self) -> Result<()> {
        let is_ready = self.playback.goal.is_none() && self.is_free();
        let Some(mut launch) = self.launch.take_if(|_| is_ready) else { return Ok(()) };
        // The user may have stopped it on the way, or opened something else.
        let generation = self.timeline().generation();
        if self.timeline().serial() != launch.serial || generation != launch.awaited {
            return Ok(());
        }
        launch.awaited = match &launch.twins {
            Some(twins) => twins.at.unwrap_or(generation),
            None => launch.last_generation,
        };
        if launch.awaited > generation {
            self.step(launch.awaited - generation);
            self.launch = Some(launch);
        } else if let Some(twins) = launch.twins.take() {
            self.split(twins, false, move |session| {
                session.launch = Some(Launch { awaited: generation, ..launch });
                session.continue_launch()
            });
        } else {
            return self.finish_launch(launch);
        }
        Ok(())
    }

    fn finish_launch(&mut self, launch: Launch) -> Result<()> {
        self.playback.is_running = launch.runs;
        if launch.options.tour == Some(true) {
            self.play_tour()?;
        } else if launch.options.presents() && self.document().scene().is_staged() {
            self.send(SessionCommand::Do(Action::NextStep));
        }
        self.playback.is_running &= !launch.is_paused;
        Ok(())
    }
}
