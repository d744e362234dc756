//! Moves the camera: by hand, by gliding to a named zoom, or to a step of a tour.
//! The window and films share it, and it knows time only as it is told.

pub mod chase;
mod finding;
mod fitting;
pub mod fold;
mod lively;
mod options;
mod search;

use glam::DVec2;

use self::finding::Pursuit;
use self::fold::Fold;
use self::search::Found;
use crate::life::{Lattice, Result, Setup, Size, Zone};
use crate::options::ViewOptions;
use crate::sim::Universe;
use crate::task::{Executor, Task};
use crate::view::{Camera, Look, Style, Viewport, Zoom};

/// While it keeps fitting, the camera closes all but 1/e of the gap in this time.
const TRAILING_SECONDS: f64 = 0.3;
/// A drag across the height of the canvas turns the surface this far.
const DRAG_RADIANS: f64 = 4.0;
const QUICK_GLIDE_SECONDS: f64 = 0.3;
const UNFOLDING_ZOOM: f64 = 5.0;

/// Where the camera belongs. It is worked out afresh each frame, so it follows a resized canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Aim {
    Named(Zoom, DVec2),
    /// In a tour each named zoom is closer than the last, however small the universe.
    Toured(Zoom, DVec2),
    /// A box of this size, with room round it.
    Framing(Size, DVec2),
    Exact(Camera),
}

impl Aim {
    fn framing(zone: Zone) -> Self {
        Self::Framing(zone.size(), zone.middle())
    }

    /// The camera may stop short of this centre, to keep an edge out of view.
    fn centre(self) -> DVec2 {
        match self {
            Self::Named(_, centre) | Self::Toured(_, centre) | Self::Framing(_, centre) => centre,
            Self::Exact(camera) => camera.centre,
        }
    }

    fn centred_on(self, centre: DVec2) -> Self {
        match self {
            Self::Named(zoom, _) => Self::Named(zoom, centre),
            Self::Toured(zoom, _) => Self::Toured(zoom, centre),
            Self::Framing(size, _) => Self::Framing(size, centre),
            Self::Exact(camera) => Self::Exact(Camera { centre, ..camera }),
        }
    }
}

/// A move of the camera that is under way.
struct Glide {
    from: Camera,
    /// This is set where a tour changes the size of the blocks by more than the zoom would.
    from_block: Option<u32>,
    seconds: f64,
    elapsed: f64,
}

/// The camera on one universe, and the picture that has been asked of it.
pub struct Viewer {
    /// This is what the universe's scene, its link or the user asks of the picture.
    pub picture: ViewOptions,
    /// During a tour, the step's picture lies over that.
    step_picture: Option<ViewOptions>,
    pub fold: Fold,
    executor: Executor,
    camera: Camera,
    space: Zone,
    /// The zooms that are about the whole universe show this. Where there are no edges it is only
    /// a first view, and they look for the pattern instead.
    whole: Zone,
    canvas: Size,
    lattice: Lattice,
    aim: Aim,
    glide: Option<Glide>,
    /// The search will give the aim its centre. Until it does, glides and tours wait.
    search: Option<Task<Result<Found>>>,
    /// The camera goes back to this aim if the search finds nothing.
    retreat: Option<Aim>,
    pursuit: Option<Pursuit>,
}

/// Gives how far a move of `seconds` has got, from 0 to 1. It starts and ends slowly.
pub fn ease(elapsed: f64, seconds: f64) -> f64 {
    let time = if elapsed >= seconds { 1.0 } else { elapsed / seconds };
    time * time * (3.0 - 2.0 * time)
}

impl Viewer {
    /// Shows the whole universe.
    pub fn new(executor: &Executor, setup: &Setup, canvas: Size) -> Self {
        let lattice = setup.rule.lattice();
        let pixels_per_cell = Zoom::Fit.pixels_per_cell(setup.size, canvas, lattice);
        let camera = Camera { centre: setup.arena().middle(), pixels_per_cell };
        Self {
            picture: ViewOptions::default(),
            step_picture: None,
            fold: Fold::default(),
            executor: executor.clone(),
            camera,
            space: setup.space(),
            whole: setup.arena(),
            canvas,
            lattice,
            aim: Aim::Named(Zoom::Fit, camera.centre),
            glide: None,
            search: None,
            retreat: None,
            pursuit: None,
        }
    }

    /// Makes a viewer that shows another universe of this size in the same way.
    pub fn alike(&self, setup: &Setup) -> Self {
        let &Self { fold, camera, aim, .. } = self;
        let picture = self.asked_picture();
        Self { picture, fold, camera, aim, ..Self::new(&self.executor, setup, self.canvas) }
    }

    /// The surface is seen whole, wherever the camera was.
    pub fn toggle_surface(&mut self) {
        self.fold.is_wanted ^= true;
        if self.fold.is_wanted {
            self.show(Zoom::Fit);
        }
    }

    pub fn look(&self) -> Look {
        self.asked_picture().apply().0
    }

    pub fn visible(&self) -> Zone {
        self.space.clip(self.viewport().visible())
    }

    fn has_edges(&self) -> bool {
        self.whole == self.space
    }

    pub fn viewport(&self) -> Viewport {
        Viewport { camera: self.camera, canvas: self.canvas, lattice: self.lattice }
    }

    pub fn set_canvas(&mut self, canvas: Size) {
        if canvas == self.canvas {
            return;
        }
        self.canvas = canvas;
        if self.glide.is_none() {
            self.camera = self.target();
        }
    }

    pub fn is_moving(&self) -> bool {
        self.camera != self.target()
            || self.glide.is_some()
            || self.is_looking()
            || self.fold.is_moving()
    }

    fn block_at(&self, camera: Camera, setup: &Setup) -> u32 {
        let viewport = Viewport { camera, ..self.viewport() };
        self.look().view(viewport, setup, Style::default()).scheme.block
    }

    /// Spreads a tour's change of block size over its glide.
    fn gliding_block(&self, setup: &Setup) -> Option<u32> {
        let glide = self.glide.as_ref()?;
        let start = f64::from(glide.from_block?);
        let end = f64::from(self.block_at(self.target(), setup));
        Some((start * (end / start).powf(ease(glide.elapsed, glide.seconds))).round() as u32)
    }

    /// Gives the camera that the aim comes to on this canvas.
    fn target(&self) -> Camera {
        let viewport = self.viewport();
        let scale = |zoom: Zoom| viewport.scale_for(zoom, self.whole.size());
        let camera = match self.aim {
            Aim::Exact(camera) => camera,
            Aim::Named(zoom, centre) => Camera { centre, pixels_per_cell: scale(zoom) },
            Aim::Framing(size, centre) => {
                let framed =
                    (viewport.scale_for(Zoom::Fit, size) * 0.72).min(scale(Zoom::Close) * 0.6);
                // A pattern that takes up most of the universe is shown as the universe is.
                match self.has_edges() && framed <= scale(Zoom::Fit) {
                    true => {
                        Camera { centre: self.whole.middle(), pixels_per_cell: scale(Zoom::Fit) }
                    }
                    false => Camera { centre, pixels_per_cell: framed },
                }
            }
            Aim::Toured(zoom @ (Zoom::Blocks | Zoom::Pixel), centre) if self.has_edges() => {
                let least = match zoom {
                    Zoom::Blocks => scale(Zoom::Fill) * 1.5,
                    _ => (scale(Zoom::Fill) * 2.5).ceil(),
                };
                let pixels_per_cell = scale(zoom).max(least.min(scale(Zoom::Close)));
                viewport.keep_within(Camera { centre, pixels_per_cell }, self.whole.size())
            }
            Aim::Toured(zoom, centre) => Camera { centre, pixels_per_cell: scale(zoom) },
        };
        viewport.confine(camera, self.space)
    }

    fn glide_to(&mut self, aim: Aim, seconds: f64) {
        self.glide = Some(Glide { from: self.camera, from_block: None, seconds, elapsed: 0.0 });
        self.aim = aim;
    }

    fn glide_quickly(&mut self, aim: Aim) {
        self.stop_looking();
        self.glide_to(aim, QUICK_GLIDE_SECONDS);
    }

    fn cut_to_aim(&mut self, aim: Aim) {
        self.stop_looking();
        self.glide = None;
        self.aim = aim;
        self.camera = self.target();
    }

    pub fn cut_to(&mut self, camera: Camera) {
        self.cut_to_aim(Aim::Exact(self.viewport().confine(camera, self.space)));
    }

    pub fn cut_to_pattern(&mut self, zone: Zone) {
        self.cut_to_aim(Aim::framing(zone));
    }

    /// Makes a move that only zooms, and so does not let go of a spaceship.
    fn zooming(&mut self, zoom: impl FnOnce(&mut Self)) {
        self.release_blocks();
        let chase = if self.is_following() { self.pursuit.take() } else { None };
        zoom(self);
        self.pursuit = chase;
        // A surface has too few tiles to show cells, so on a tour it unfolds for whoever zooms in on it.
        let closest = self.viewport().scale_for(Zoom::Fit, self.whole.size()) * UNFOLDING_ZOOM;
        self.fold.is_wanted &=
            self.step_picture.is_none() || self.target().pixels_per_cell < closest;
    }

    pub fn zoom_about(&mut self, pixel: DVec2, factor: f64) {
        let wanted =
            Camera { pixels_per_cell: self.camera.pixels_per_cell * factor, ..self.camera };
        let scale = self.viewport().confine(wanted, self.space).pixels_per_cell;
        let anchor = if self.is_following() {
            self.camera.centre
        } else {
            self.viewport().cell_from_pixel(pixel)
        };
        self.zooming(|viewer| viewer.cut_to(viewer.camera.zoomed_about(anchor, scale)));
    }

    /// Pans, or turns the surface.
    pub fn drag(&mut self, pixels: DVec2) {
        if self.fold.is_wanted {
            self.fold.turn_by_hand(pixels / f64::from(self.canvas.height) * DRAG_RADIANS);
        } else {
            self.cut_to(self.panned(self.camera, -pixels));
        }
    }

    fn panned(&self, camera: Camera, pixels: DVec2) -> Camera {
        let cells = self.lattice.position_at(pixels / camera.pixels_per_cell);
        Camera { centre: camera.centre + cells, ..camera }
    }

    /// Glides by a zoom factor. Quick presses add up.
    pub fn zoom_by(&mut self, factor: f64) {
        let target = self.target();
        self.zooming(|viewer| {
            viewer.nudge(Camera { pixels_per_cell: target.pixels_per_cell * factor, ..target })
        });
    }

    /// Glides a good way closer, with `place` staying where it is on screen.
    pub fn dive_at(&mut self, place: DVec2) {
        const FACTOR: f64 = 4.0;
        self.release_blocks();
        let target = self.target();
        self.stop_looking();
        self.glide_to(
            Aim::Exact(target.zoomed_about(place, target.pixels_per_cell * FACTOR)),
            2.0 * QUICK_GLIDE_SECONDS,
        );
    }

    /// Glides by a fraction of the canvas.
    pub fn pan_by(&mut self, canvases: DVec2) {
        self.nudge(self.panned(self.target(), canvases * self.canvas.sides()));
    }

    fn nudge(&mut self, camera: Camera) {
        self.glide_quickly(Aim::Exact(camera));
        // A held key restarts the glide often, so the glide must start at speed.
        if let Some(glide) = &mut self.glide {
            glide.elapsed = glide.seconds / 4.0;
        }
    }

    pub fn show(&mut self, zoom: Zoom) {
        if matches!(zoom, Zoom::Fit | Zoom::Fill) {
            self.glide_quickly(Aim::Named(zoom, self.whole.middle()));
        } else {
            self.zooming(|viewer| viewer.glide_quickly(Aim::Named(zoom, viewer.target().centre)));
        }
    }

    /// Moves the camera on by `seconds`. Returns what the user should be told, if anything.
    pub fn advance(&mut self, seconds: f64, universe: &Universe) -> Result<Option<&'static str>> {
        self.lattice = universe.setup().rule.lattice();
        let remark = self.look_around(seconds, universe)?;
        self.fold.advance(seconds);
        if self.is_searching() {
            return Ok(remark);
        }
        let target = self.target();
        if let Some(glide) = &mut self.glide {
            glide.elapsed += seconds;
            self.camera = glide.from.toward(target, ease(glide.elapsed, glide.seconds));
            if glide.elapsed >= glide.seconds {
                self.glide = None;
            }
        } else if self.is_fitting() && !self.camera.is_like(target) {
            self.camera = self.camera.toward(target, 1.0 - (-seconds / TRAILING_SECONDS).exp());
        } else {
            self.camera = target;
        }
        Ok(remark)
    }
}
