//! Commands that change what the colours show.

use crate::app::App;
use crate::view::look::{LENS_POINTS, USUAL_AFTERGLOW};
use crate::view::{Style, ViewMode, Zoom};

impl App {
    pub(super) fn points_per_cell(&self) -> f64 {
        self.viewer.viewport().camera.pixels_per_cell / self.pixels_per_point
    }

    /// `style` is the one in force, with something changed. What the user has not touched is not
    /// remembered, since it may be only the scene's choice.
    pub(super) fn restyle(&mut self, style: Style) {
        let (shown, kept, look) =
            (self.view().style, self.preferences.style(), &mut self.viewer.look);
        look.smooth.take_if(|_| style.smooth != shown.smooth);
        look.afterglow.take_if(|_| style.afterglow != shown.afterglow);
        self.preferences.set_style(Style {
            smooth: if look.smooth.is_some() { kept.smooth } else { style.smooth },
            afterglow: if look.afterglow.is_some() { kept.afterglow } else { style.afterglow },
            ..style
        });
    }

    pub(in crate::app) fn toggle_exact(&mut self) {
        let style = self.view().style;
        let blends = !style.is_blended();
        self.restyle(Style {
            smooth: blends,
            afterglow: if blends { USUAL_AFTERGLOW } else { 0 },
            ..style
        });
    }

    pub(in crate::app) fn toggle_activity(&mut self) {
        let mode = &mut self.viewer.look.mode;
        *mode = if *mode == ViewMode::Activity { ViewMode::Auto } else { ViewMode::Activity };
    }

    pub fn shows_lens(&self) -> bool {
        self.shown.lens != self.viewer.stop().is_some_and(|stop| stop.lens)
            && !self.viewer.conceals()
    }

    pub(in crate::app) fn toggle_lens(&mut self) {
        self.shown.lens ^= true;
        self.viewer.fold.is_wanted &= !self.shows_lens();
        if self.shows_lens() && self.points_per_cell() < LENS_POINTS {
            self.viewer.show(Zoom::Close);
        }
    }
}
