//! Moves the camera: by hand, by gliding to a named zoom, or along a tour.
//! The window and films share it, and it knows time only as it is told.

pub mod chase;
mod finding;
mod fitting;
pub mod fold;
mod lively;
mod search;
pub mod tour;
mod touring;

use self::finding::Pursuit;
use self::fold::Fold;
use self::search::Search;
use self::touring::Touring;
use super::scene::value::Centre;
use super::source::Source;
use crate::life::{Lattice, Rect, Result, Setup, Size};
use crate::sim::Universe;
use crate::view::{BlockSize, Camera, Look, Style, View, Viewport, Zoom};

/// While it keeps fitting, the camera closes all but 1/e of the gap in this time.
const TRAILING_SECONDS: f64 = 0.3;
/// How far a drag across the height of the canvas turns the surface.
const DRAG_RADIANS: f64 = 4.0;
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

impl Aim {
    /// The camera may stop short of it, to keep an edge out of view.
    fn centre(self) -> [f64; 2] {
        match self {
            Self::Named(_, centre) | Self::Staged(_, centre) | Self::Framing(_, centre) => centre,
            Self::Exact(camera) => camera.centre,
        }
    }

    fn centred_on(self, centre: [f64; 2]) -> Self {
        match self {
            Self::Named(zoom, _) => Self::Named(zoom, centre),
            Self::Staged(zoom, _) => Self::Staged(zoom, centre),
            Self::Framing(size, _) => Self::Framing(size, centre),
            Self::Exact(camera) => Self::Exact(Camera { centre, ..camera }),
        }
    }
}

struct Glide {
    from: Camera,
    /// Where a tour changes the size of the blocks by more than the zoom would.
    from_block: Option<u32>,
    seconds: f64,
    elapsed: f64,
}

pub struct Viewer {
    pub look: Look,
    pub touring: Option<Touring>,
    pub fold: Fold,
    camera: Camera,
    universe: Size,
    canvas: Size,
    lattice: Lattice,
    aim: Aim,
    glide: Option<Glide>,
    /// Will give the aim its centre. Until it does, glides and tours wait.
    search: Option<Search>,
    /// The aim to go back to if the search finds nothing.
    retreat: Option<Aim>,
    pursuit: Option<Pursuit>,
}

fn ease(elapsed: f64, seconds: f64) -> f64 {
    let time = if elapsed >= seconds { 1.0 } else { elapsed / seconds };
    time * time * (3.0 - 2.0 * time)
}

impl Viewer {
    /// Shows the whole universe.
    pub fn new(setup: &Setup, canvas: Size) -> Self {
        Self::fitting(setup.size, canvas, setup.rule.lattice())
    }

    fn fitting(universe: Size, canvas: Size, lattice: Lattice) -> Self {
        let camera = Viewport::centred(Zoom::Fit, universe, canvas, lattice).camera;
        let aim = Aim::Named(Zoom::Fit, camera.centre);
        Self {
            look: Look::default(),
            touring: None,
            camera,
            universe,
            canvas,
            lattice,
            aim,
            glide: None,
            search: None,
            retreat: None,
            pursuit: None,
            fold: Fold::default(),
        }
    }

    /// One that shows another universe of this size in the same way.
    pub fn alike(&self) -> Self {
        let &Self { look, fold, camera, aim, .. } = self;
        Self { look, fold, camera, aim, ..Self::fitting(self.universe, self.canvas, self.lattice) }
    }

    /// The opening view of a universe that has just been made from `source`.
    pub fn opening(universe: &Universe, source: &Source, canvas: Size) -> Result<Self> {
        let mut viewer = Self::new(universe.setup(), canvas);
        if let Some(scene) = &source.scene {
            viewer.look = scene.look();
            viewer.aim_at(
                scene.zoom.map(|zoom| zoom.0),
                scene.centre.map(|centre| centre.0),
                universe,
            )?;
            viewer.start_with(scene.fit, scene.surface, universe);
        } else if let Some(saved) = source.plan.extras.camera {
            viewer.aim = Aim::Exact(Camera {
                centre: [saved.x, saved.y],
                pixels_per_cell: saved.pixels_per_cell,
            });
        } else if let Some(rect) = source.plan.pattern_box {
            viewer.aim = Aim::Framing(rect.size(), rect.middle());
        }
        viewer.camera = viewer.target();
        Ok(viewer)
    }

    /// Cuts to a zoom and a centre. Whichever is left out stays as it is.
    pub fn aim_at(
        &mut self,
        zoom: Option<Zoom>,
        centre: Option<Centre>,
        universe: &Universe,
    ) -> Result<()> {
        let centre = match centre {
            Some(_) => self.find(centre, Some(self.visible()), universe)?,
            None => self.target().centre,
        };
        if let Some(zoom) = zoom {
            self.search.take_if(|_| matches!(self.pursuit, Some(Pursuit::Pattern(_))));
            (self.aim, self.pursuit) = (Aim::Named(zoom, centre), None);
        }
        self.aim = self.aim.centred_on(centre);
        self.camera = self.target();
        Ok(())
    }

    /// Starts out fitting the pattern, or folding into the surface, or neither.
    pub fn start_with(&mut self, fits: bool, folds: bool, universe: &Universe) {
        if fits {
            self.keep_fitting(universe);
            // Over as soon as the pattern has been found, which makes the first move a cut.
            self.glide_to(self.aim, 0.0);
        }
        if folds {
            self.aim = Aim::Named(Zoom::Fit, self.universe.rect().middle());
            (self.camera, self.search, self.pursuit, self.fold.is_wanted) =
                (self.target(), None, None, true);
        }
    }

    /// The surface is seen whole, wherever the camera was.
    pub fn toggle_surface(&mut self) {
        self.fold.is_wanted ^= true;
        if self.fold.is_wanted {
            self.show(Zoom::Fit);
        }
    }

    /// The camera's zoom, in terms that mean the same on any canvas.
    pub fn zoom(&self) -> Zoom {
        match self.aim {
            Aim::Named(zoom, _) if self.glide.is_none() => zoom,
            _ => Zoom::Rows((f64::from(self.canvas.height) / self.camera.pixels_per_cell).max(0.1)),
        }
    }

    pub fn view(&self, setup: &Setup, style: Style) -> View {
        let block = self.gliding_block(setup).map_or(self.look.block, BlockSize::Cells);
        View {
            surface: self.fold.pose(),
            ..Look { block, ..self.look }.view(self.viewport(), setup, style)
        }
    }

    pub fn visible(&self) -> Rect {
        self.viewport().visible(self.universe)
    }

    pub fn viewport(&self) -> Viewport {
        Viewport { camera: self.camera, canvas: self.canvas, lattice: self.lattice }
    }

    pub fn set_canvas(&mut self, canvas: Size) {
        if std::mem::replace(&mut self.canvas, canvas) != canvas && self.glide.is_none() {
            self.camera = self.target();
        }
    }

    pub fn is_moving(&self) -> bool {
        let is_touring = self.touring.as_ref().is_some_and(Touring::is_moving);
        self.camera != self.target()
            || self.glide.is_some()
            || self.is_looking()
            || self.fold.is_moving()
            || is_touring
    }

    fn block_at(&self, camera: Camera, setup: &Setup) -> u32 {
        self.look.view(Viewport { camera, ..self.viewport() }, setup, Style::default()).scheme.block
    }

    /// Spreads a tour's change of block size over its glide.
    fn gliding_block(&self, setup: &Setup) -> Option<u32> {
        let glide = self.glide.as_ref()?;
        let (start, end) =
            (f64::from(glide.from_block?), f64::from(self.block_at(self.target(), setup)));
        Some((start * (end / start).powf(ease(glide.elapsed, glide.seconds))).round() as u32)
    }

    fn target(&self) -> Camera {
        let viewport = self.viewport();
        let scale = |zoom: Zoom| viewport.scale_for(zoom, self.universe);
        let camera = match self.aim {
            Aim::Exact(camera) => camera,
            Aim::Named(zoom, centre) => Camera { centre, pixels_per_cell: scale(zoom) },
            Aim::Framing(size, centre) => {
                let framed =
                    (viewport.scale_for(Zoom::Fit, size) * 0.72).min(scale(Zoom::Close) * 0.6);
                // What takes up most of the universe is shown as the universe is.
                let centre =
                    if framed > scale(Zoom::Fit) { centre } else { self.universe.rect().middle() };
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
                    viewport.keep_within(camera, self.universe)
                } else {
                    camera
                }
            }
        };
        viewport.confine(camera, self.universe)
    }

    fn glide_to(&mut self, aim: Aim, seconds: f64) {
        self.glide = Some(Glide { from: self.camera, from_block: None, seconds, elapsed: 0.0 });
        self.aim = aim;
    }

    fn glide_quickly(&mut self, aim: Aim) {
        (self.search, self.retreat, self.pursuit) = (None, None, None);
        self.glide_to(aim, QUICK_GLIDE_SECONDS);
    }

    /// Makes a move that only zooms, and so does not let go of a spaceship.
    fn zooming(&mut self, zoom: impl FnOnce(&mut Self)) {
        let chase = self.pursuit.take_if(|pursuit| matches!(pursuit, Pursuit::Ship(_)));
        zoom(self);
        self.pursuit = chase;
    }

    pub fn cut_to(&mut self, camera: Camera) {
        self.aim = Aim::Exact(self.viewport().confine(camera, self.universe));
        (self.glide, self.search, self.pursuit) = (None, None, None);
        self.camera = self.target();
    }

    pub fn zoom_about(&mut self, pixel: [f64; 2], factor: f64) {
        let wanted =
            Camera { pixels_per_cell: self.camera.pixels_per_cell * factor, ..self.camera };
        let scale = self.viewport().confine(wanted, self.universe).pixels_per_cell;
        let anchor = if self.is_following() {
            self.camera.centre
        } else {
            self.viewport().cell_from_pixel(pixel)
        };
        self.zooming(|viewer| viewer.cut_to(viewer.camera.zoomed_about(anchor, scale)));
    }

    /// Pans, or turns the surface.
    pub fn drag(&mut self, pixels: [f64; 2]) {
        if self.fold.is_wanted {
            return self.fold.turn_by_hand(
                pixels.map(|pixels| pixels / f64::from(self.canvas.height) * DRAG_RADIANS),
            );
        }
        self.cut_to(self.panned(self.camera, pixels.map(|pixels| -pixels)));
    }

    fn panned(&self, camera: Camera, pixels: [f64; 2]) -> Camera {
        let cells = self.lattice.position_at(pixels.map(|pixels| pixels / camera.pixels_per_cell));
        Camera { centre: [0, 1].map(|axis| camera.centre[axis] + cells[axis]), ..camera }
    }

    /// Glides by a zoom factor. Quick presses add up.
    pub fn zoom_by(&mut self, factor: f64) {
        let target = self.target();
        self.zooming(|viewer| {
            viewer.nudge(Camera { pixels_per_cell: target.pixels_per_cell * factor, ..target })
        });
    }

    /// Glides by a fraction of the canvas.
    pub fn pan_by(&mut self, canvases: [f64; 2]) {
        let sides = [self.canvas.width, self.canvas.height].map(f64::from);
        self.nudge(self.panned(self.target(), [0, 1].map(|axis| canvases[axis] * sides[axis])));
    }

    fn nudge(&mut self, camera: Camera) {
        self.glide_quickly(Aim::Exact(camera));
        // A held key restarts the glide often, so it must start at speed.
        if let Some(glide) = &mut self.glide {
            glide.elapsed = glide.seconds / 4.0;
        }
    }

    pub fn show(&mut self, zoom: Zoom) {
        match zoom {
            Zoom::Fit | Zoom::Fill => {
                self.glide_quickly(Aim::Named(zoom, self.universe.rect().middle()))
            }
            _ => self
                .zooming(|viewer| viewer.glide_quickly(Aim::Named(zoom, viewer.target().centre))),
        }
    }

    /// Moves the camera on by `seconds`. Returns what the user should be told, if anything.
    pub fn advance(&mut self, seconds: f64, universe: &Universe) -> Result<Option<&'static str>> {
        self.lattice = universe.setup().rule.lattice();
        let remark = self.look_around(seconds, universe)?;
        self.fold.advance(seconds);
        let (target, is_fitting) = (self.target(), self.is_fitting());
        match &mut self.glide {
            _ if self.search.is_some() => {}
            Some(glide) => {
                glide.elapsed += seconds;
                self.camera = glide.from.toward(target, ease(glide.elapsed, glide.seconds));
                self.glide.take_if(|glide| glide.elapsed >= glide.seconds);
            }
            None if is_fitting && !self.camera.is_like(target) => {
                self.camera = self.camera.toward(target, 1.0 - (-seconds / TRAILING_SECONDS).exp());
            }
            None => self.camera = target,
        }
        Ok(remark)
    }
}
