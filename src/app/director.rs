//! Moves the camera: by hand, by gliding to a named zoom, or along a tour.
//! The window and films share it, and it knows time only as it is told.

use super::lively::lively_spot;
use super::plan::Origin;
use super::scene::value::Centre;
use super::tour::{Cue, Stop, Tour};
use crate::life::{Result, Size};
use crate::sim::Universe;
use crate::view::{BlockSize, Camera, Look, Scheme, ViewMode, Viewport, Zoom};

const QUICK_GLIDE_SECONDS: f64 = 0.3;

/// Where the camera belongs. It is worked out afresh each frame, so it follows a resized canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Aim {
    Named(Zoom, [f64; 2]),
    /// A tour's levels: each is closer than the last, however small the universe.
    Staged(Zoom, [f64; 2]),
    /// A box of this size, with room round it.
    Framing(Size, [f64; 2]),
    Exact(Camera),
}

struct Glide {
    from: Camera,
    from_block: u32,
    seconds: f64,
    elapsed: f64,
}

pub struct Touring {
    pub tour: Tour,
    pub index: usize,
    pub plays_itself: bool,
    /// Seconds since the move to this stop began.
    elapsed: f64,
    arrived: bool,
    cue_before: Cue,
    look_before: Look,
}

pub struct Director {
    pub look: Look,
    pub touring: Option<Touring>,
    camera: Camera,
    universe: Size,
    canvas: Size,
    aim: Aim,
    glide: Option<Glide>,
}

fn ease(elapsed: f64, seconds: f64) -> f64 {
    let time = if elapsed >= seconds { 1.0 } else { elapsed / seconds };
    time * time * (3.0 - 2.0 * time)
}

impl Director {
    pub fn new(universe: Size, canvas: Size, look: Look) -> Self {
        let camera = Camera::centred(Zoom::Fit, universe, canvas);
        Self {
            look,
            touring: None,
            camera,
            universe,
            canvas,
            aim: Aim::Named(Zoom::Fit, camera.centre),
            glide: None,
        }
    }

    /// Cuts to the opening view of a universe that has just been made.
    pub fn open(&mut self, universe: &Universe, origin: &Origin) -> Result<()> {
        self.end_tour();
        *self = Self::new(universe.setup().size, self.canvas, self.look);
        (self.look.mode, self.look.block) = (ViewMode::Auto, BlockSize::Auto);
        if let Some(scene) = &origin.scene {
            self.look.mode = scene.view.unwrap_or_default();
            self.look.block = scene.block.map_or(BlockSize::Auto, |block| block.0);
            self.look.palette = scene.palette.unwrap_or(self.look.palette);
            let centre =
                self.find(Some(scene.centre.map_or(Centre::Middle, |centre| centre.0)), universe)?;
            self.aim = Aim::Named(scene.zoom.map_or(Zoom::Fit, |zoom| zoom.0), centre);
        } else if let Some(saved) = origin.extras.camera {
            self.aim = Aim::Exact(Camera {
                centre: [saved.x, saved.y],
                pixels_per_cell: saved.pixels_per_cell,
            });
        } else if let Some(rect) = origin.pattern_box {
            self.aim = Aim::Framing(rect.size(), rect.middle());
        }
        self.camera = self.target();
        Ok(())
    }

    pub fn viewport(&self) -> Viewport {
        Viewport { camera: self.camera, canvas: self.canvas }
    }

    pub fn set_canvas(&mut self, canvas: Size) {
        self.canvas = canvas;
        if self.glide.is_none() {
            self.camera = self.target();
        }
    }

    pub fn is_moving(&self) -> bool {
        self.glide.is_some()
            || self.touring.as_ref().is_some_and(|touring| touring.plays_itself || !touring.arrived)
    }

    /// The look's scheme, with a tour's change of block size spread over its glide.
    pub fn scheme(&self, has_ages: bool) -> Scheme {
        let Some(glide) = self.glide.as_ref().filter(|_| self.touring.is_some()) else {
            return self.look.scheme(self.viewport(), has_ages);
        };
        let end = self
            .look
            .scheme(Viewport { camera: self.target(), canvas: self.canvas }, has_ages)
            .block;
        let ratio = f64::from(end) / f64::from(glide.from_block);
        let block = f64::from(glide.from_block) * ratio.powf(ease(glide.elapsed, glide.seconds));
        Look { block: BlockSize::Cells(block.round() as u32), ..self.look }
            .scheme(self.viewport(), has_ages)
    }

    fn target(&self) -> Camera {
        let scale = |zoom: Zoom| zoom.pixels_per_cell(self.universe, self.canvas);
        let camera = match self.aim {
            Aim::Exact(camera) => camera,
            Aim::Named(zoom, centre) => Camera { centre, pixels_per_cell: scale(zoom) },
            Aim::Framing(size, centre) => {
                let framed = (Zoom::Fit.pixels_per_cell(size, self.canvas) * 0.6).min(16.0);
                Camera { centre, pixels_per_cell: framed.max(scale(Zoom::Fit)) }
            }
            Aim::Staged(zoom, centre) => {
                let least = match zoom {
                    Zoom::Blocks => scale(Zoom::Fill) * 1.5,
                    Zoom::Pixel => (scale(Zoom::Fill) * 2.5).ceil(),
                    _ => 0.0,
                };
                let camera = Camera {
                    centre,
                    pixels_per_cell: scale(zoom).max(least.min(scale(Zoom::Close))),
                };
                // Only a chosen position may put an edge in view.
                if matches!(zoom, Zoom::Blocks | Zoom::Pixel) {
                    camera.within(self.universe, self.canvas)
                } else {
                    camera
                }
            }
        };
        camera.confined(self.universe, self.canvas)
    }

    fn glide_to(&mut self, aim: Aim, seconds: f64, from_block: u32) {
        self.glide = Some(Glide { from: self.camera, from_block, seconds, elapsed: 0.0 });
        self.aim = aim;
    }

    fn glide_quickly(&mut self, aim: Aim) {
        self.glide_to(aim, QUICK_GLIDE_SECONDS, self.scheme(true).block);
    }

    pub fn cut_to(&mut self, camera: Camera) {
        (self.aim, self.glide) = (Aim::Exact(camera.confined(self.universe, self.canvas)), None);
        self.camera = self.target();
    }

    pub fn zoom_about(&mut self, pixel: [f64; 2], factor: f64) {
        let wanted =
            Camera { pixels_per_cell: self.camera.pixels_per_cell * factor, ..self.camera };
        let scale = wanted.confined(self.universe, self.canvas).pixels_per_cell;
        self.cut_to(self.camera.zoomed_about(self.viewport().cell_from_pixel(pixel), scale));
    }

    pub fn drag(&mut self, pixels: [f64; 2]) {
        let centre = [0, 1]
            .map(|axis| self.camera.centre[axis] - pixels[axis] / self.camera.pixels_per_cell);
        self.cut_to(Camera { centre, ..self.camera });
    }

    /// Glides by a zoom factor and by a fraction of the canvas. Quick presses add up.
    pub fn nudge(&mut self, factor: f64, canvases: [f64; 2]) {
        let Camera { centre, pixels_per_cell } = self.target();
        let sides = [self.canvas.width, self.canvas.height].map(f64::from);
        let centre =
            [0, 1].map(|axis| centre[axis] + canvases[axis] * sides[axis] / pixels_per_cell);
        self.glide_quickly(Aim::Exact(Camera {
            centre,
            pixels_per_cell: pixels_per_cell * factor,
        }));
        // A held key restarts the glide often, so it must start at speed.
        if let Some(glide) = &mut self.glide {
            glide.elapsed = glide.seconds / 4.0;
        }
    }

    pub fn show(&mut self, zoom: Zoom) {
        let whole = matches!(zoom, Zoom::Fit | Zoom::Fill);
        self.glide_quickly(Aim::Named(
            zoom,
            if whole { self.universe.rect().middle() } else { self.target().centre },
        ));
    }

    fn find(&self, centre: Option<Centre>, universe: &Universe) -> Result<[f64; 2]> {
        match centre {
            None => Ok(self.target().centre),
            Some(Centre::Middle) => Ok(self.universe.rect().middle()),
            Some(Centre::At(position)) => Ok(position),
            Some(Centre::Lively) => lively_spot(universe, self.viewport().visible(self.universe)),
        }
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.touring.as_ref().map(|touring| &touring.tour.stops[touring.index])
    }

    /// Whether the picture must still keep its secret. It does until the camera has arrived.
    pub fn conceals(&self) -> bool {
        self.touring.as_ref().is_some_and(|touring| {
            let stops = &touring.tour.stops;
            stops[touring.index].conceal
                || (!touring.arrived && stops[touring.index.saturating_sub(1)].conceal)
        })
    }

    /// The caption that gives a secret away waits until the camera has arrived.
    pub fn caption(&self) -> Option<&str> {
        let stop = self.stop()?;
        Some(if self.conceals() && !stop.conceal { "" } else { &stop.caption })
    }

    /// Starts with a cut to the first stop, so that nothing is given away on the way there.
    pub fn start_tour(
        &mut self,
        tour: Tour,
        plays_itself: bool,
        universe: &Universe,
        cue: Cue,
    ) -> Result<()> {
        self.end_tour();
        let look_before = self.look;
        self.touring = Some(Touring {
            tour,
            index: 0,
            plays_itself,
            elapsed: 0.0,
            arrived: false,
            cue_before: cue,
            look_before,
        });
        self.go_to_stop(0, universe, cue)?;
        (self.glide, self.camera) = (None, self.target());
        Ok(())
    }

    pub fn end_tour(&mut self) {
        if let Some(Touring { look_before, .. }) = self.touring.take() {
            (self.look.mode, self.look.block) = (look_before.mode, look_before.block);
        }
    }

    /// Does nothing beyond the last stop. `cue` is how things stand now.
    pub fn go_to_stop(&mut self, index: usize, universe: &Universe, cue: Cue) -> Result<()> {
        let Some(stop) =
            self.touring.as_ref().and_then(|touring| touring.tour.stops.get(index)).cloned()
        else {
            return Ok(());
        };
        let from_block = self.scheme(true).block;
        let centre = self.find(stop.centre, universe)?;
        (self.look.mode, self.look.block) = (stop.view, stop.block);
        self.glide_to(Aim::Staged(stop.zoom, centre), stop.glide_seconds, from_block);
        if let Some(touring) = &mut self.touring {
            (touring.index, touring.elapsed, touring.arrived, touring.cue_before) =
                (index, 0.0, false, cue);
        }
        Ok(())
    }

    /// Moves on by `seconds`. While a tour is easing the speed and the sliders, returns them.
    pub fn advance(&mut self, seconds: f64, universe: &Universe, cue: Cue) -> Result<Option<Cue>> {
        let size = universe.setup().size;
        if size != self.universe {
            (self.universe, self.aim, self.glide) =
                (size, Aim::Named(Zoom::Fit, size.rect().middle()), None);
        }
        self.camera = self.target();
        if let Some(glide) = &mut self.glide {
            glide.elapsed += seconds;
            self.camera = glide.from.toward(self.camera, ease(glide.elapsed, glide.seconds));
            self.glide.take_if(|glide| glide.elapsed >= glide.seconds);
        }
        let Some(touring) = &mut self.touring else {
            return Ok(None);
        };
        touring.elapsed += seconds;
        let stop = &touring.tour.stops[touring.index];
        let part = if touring.index == 0 && self.glide.is_none() {
            1.0
        } else {
            ease(touring.elapsed, stop.glide_seconds)
        };
        let eased = (!touring.arrived).then(|| touring.cue_before.toward(stop, part));
        touring.arrived |= part >= 1.0;
        if touring.plays_itself && touring.elapsed >= stop.glide_seconds + stop.hold_seconds {
            let next = touring.index + 1;
            touring.plays_itself = next < touring.tour.stops.len();
            self.go_to_stop(next, universe, eased.unwrap_or(cue))?;
        }
        Ok(eased)
    }
}
