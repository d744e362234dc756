//! The one place where view options are applied to a viewer, and captured from it.

use super::{Aim, Viewer, search};
use crate::life::Setup;
use crate::options::{Options, ViewOptions};
use crate::sim::Universe;
use crate::view::{BlockSize, Centre, View, ViewMode, Zoom};

/// A thousandth of a cell is less than a pixel at the closest zoom.
const PARTS_OF_A_CELL: f64 = 1000.0;

impl Viewer {
    /// Cuts to whatever camera and picture `options` ask for. The rest stays as it is.
    pub fn apply(&mut self, options: ViewOptions, universe: &Universe) {
        self.picture = options.picture().or(self.picture);
        let centre = match options.centre {
            Some(_) => self.find(options.centre, Some(self.visible()), universe),
            None => self.target().centre,
        };
        if self.is_fitting() && (options.zoom.is_some() || options.fit == Some(false)) {
            self.stop_looking();
        }
        if let Some(zoom) = options.zoom {
            self.aim = Aim::Named(zoom, centre);
        }
        self.aim = self.aim.centred_on(centre);
        if let Some(life) = universe.reach().filter(|_| self.means_the_pattern(options.zoom)) {
            self.aim = Aim::framing(life);
        }
        self.fold.is_wanted = options.surface.unwrap_or(self.fold.is_wanted) && self.has_edges();
        if options.surface == Some(true) && self.has_edges() {
            self.stop_looking();
            self.aim = Aim::Named(Zoom::Fit, self.whole.middle());
        } else if options.fit == Some(true) {
            self.keep_fitting(universe);
            // This glide is over as soon as the pattern has been found, which makes it a cut.
            self.glide_to(self.aim, 0.0);
        }
        self.camera = self.target();
    }

    /// Where there are no edges, the whole universe is as much of it as has life.
    fn means_the_pattern(&self, zoom: Option<Zoom>) -> bool {
        matches!(zoom, Some(Zoom::Fit | Zoom::Fill)) && !self.has_edges()
    }

    /// Gives the options that show this view on any canvas. Nothing comes from the user's taste.
    pub fn capture(&self) -> ViewOptions {
        let zoom = match self.aim {
            Aim::Named(zoom, _) if self.glide.is_none() && !self.means_the_pattern(Some(zoom)) => {
                zoom
            }
            _ => {
                let rows = f64::from(self.canvas.height) / self.camera.pixels_per_cell;
                Zoom::Rows((rows.max(0.1) * PARTS_OF_A_CELL).round() / PARTS_OF_A_CELL)
            }
        };
        let centre = (self.camera.centre * PARTS_OF_A_CELL).round() / PARTS_OF_A_CELL;
        ViewOptions {
            zoom: Some(zoom),
            centre: Some(Centre::At(centre)),
            fit: Some(self.is_fitting()),
            surface: Some(self.fold.is_wanted),
            ..self.asked_picture()
        }
    }

    /// Gives what a tour's step and the universe itself ask of the picture.
    pub fn asked_picture(&self) -> ViewOptions {
        self.step_picture.unwrap_or_default().or(self.picture)
    }

    /// Takes the user's own change to the picture, which no scene or step may then overrule.
    /// The options of taste among `changes` are for the caller to remember.
    pub fn choose(&mut self, changes: ViewOptions) {
        self.step_picture = self.step_picture.map(|step| step.except(changes));
        self.picture = changes.picture().or(self.picture).except(changes.taste());
    }

    /// `taste` decides whatever the step and the universe leave open.
    pub fn view(&self, setup: &Setup, taste: ViewOptions) -> View {
        let (mut look, style) = self.asked_picture().or(taste).apply();
        if let Some(block) = self.gliding_block(setup) {
            look.block = BlockSize::Cells(block);
        }
        View { surface: self.fold.pose(), ..look.view(self.viewport(), setup, style) }
    }

    /// Sets off for the view of a tour's step.
    pub fn glide_to_step(&mut self, step: ViewOptions, seconds: f64, universe: &Universe) {
        let setup = universe.setup();
        let block = self.view(setup, ViewOptions::default()).scheme.block;
        let is_by_zoom = |viewer: &Self| viewer.look().block == BlockSize::Auto;
        let was_by_zoom = is_by_zoom(self);
        let centre = self.find(step.centre, Some(self.visible()), universe);
        self.step_picture = Some(step.picture());
        self.fold.is_wanted = step.surface == Some(true) && self.has_edges();
        let is_seamless =
            is_by_zoom(self) && (was_by_zoom || self.block_at(self.camera, setup) == block);
        self.glide_to(Aim::Toured(step.zoom.unwrap_or(Zoom::Fit), centre), seconds);
        if let Some(glide) = &mut self.glide {
            glide.from_block = (!is_seamless).then_some(block);
        }
        if step.fit == Some(true) {
            self.keep_fitting(universe);
        } else if self.means_the_pattern(step.zoom.or(Some(Zoom::Fit))) {
            self.start_search(search::for_pattern(universe));
        }
    }

    /// Shows a tour's step at once, so that nothing is given away on the way there.
    pub fn cut_to_step(&mut self, step: ViewOptions, universe: &Universe) {
        self.glide_to_step(step, 0.0, universe);
        self.glide_to(self.aim, 0.0);
        self.camera = self.target();
        if !self.fold.is_wanted {
            self.fold.finish();
        }
    }

    /// A step's blocks of density suit only its own zoom, so whoever zooms by hand can still reach the cells.
    pub(super) fn release_blocks(&mut self) {
        if let Some(step) = &mut self.step_picture {
            step.block = Some(BlockSize::Auto);
            step.mode =
                step.mode.map(|mode| if mode == ViewMode::Density { ViewMode::Auto } else { mode });
        }
    }

    /// Goes back to the picture that there was before the tour.
    pub fn leave_tour(&mut self) {
        self.step_picture = None;
    }
}
