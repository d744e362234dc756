//! Moves the camera: by hand, by gliding to a named zoom, or along a tour.
//! The window and films share it, and it knows time only as it is told.

mod lively;
pub mod tour;
mod touring;

use self::lively::LivelySearch;
use self::touring::Touring;
use super::scene::value::Centre;
use super::source::Source;
use crate::life::{Result, Size};
use crate::sim::Universe;
use crate::view::{BlockSize, Camera, Look, Scheme, Style, View, Viewport, Zoom};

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

pub struct Viewer {
    pub look: Look,
    pub touring: Option<Touring>,
    camera: Camera,
    universe: Size,
    canvas: Size,
    aim: Aim,
    glide: Option<Glide>,
    /// Will give the aim its centre. Until it does, glides and tours wait.
    search: Option<LivelySearch>,
}

fn ease(elapsed: f64, seconds: f64) -> f64 {
    let time = if elapsed >= seconds { 1.0 } else { elapsed / seconds };
    time * time * (3.0 - 2.0 * time)
}

impl Viewer {
    /// Shows the whole universe.
    pub fn new(universe: Size, canvas: Size) -> Self {
        let camera = Camera::centred(Zoom::Fit, universe, canvas);
        let aim = Aim::Named(Zoom::Fit, camera.centre);
        Self {
            look: Look::default(),
            touring: None,
            camera,
            universe,
            canvas,
            aim,
            glide: None,
            search: None,
        }
    }

    /// The opening view of a universe that has just been made from `source`.
    pub fn opening(universe: &Universe, source: &Source, canvas: Size) -> Result<Self> {
        let mut viewer = Self::new(universe.setup().size, canvas);
        if let Some(scene) = &source.scene {
            viewer.look = scene.look();
            viewer.aim_at(
                scene.zoom.map(|zoom| zoom.0),
                scene.centre.map(|centre| centre.0),
                universe,
            )?;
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
            Some(_) => self.find(centre, universe)?,
            None => self.target().centre,
        };
        self.aim = match (zoom, self.aim) {
            (Some(zoom), _) | (None, Aim::Named(zoom, _) | Aim::Staged(zoom, _)) => {
                Aim::Named(zoom, centre)
            }
            (None, Aim::Framing(size, _)) => Aim::Framing(size, centre),
            (None, Aim::Exact(camera)) => Aim::Exact(Camera { centre, ..camera }),
        };
        self.camera = self.target();
        Ok(())
    }

    /// The camera's zoom, in terms that mean the same on any canvas.
    pub fn zoom(&self) -> Zoom {
        match self.aim {
            Aim::Named(zoom, _) if self.glide.is_none() => zoom,
            _ => Zoom::Rows((f64::from(self.canvas.height) / self.camera.pixels_per_cell).max(0.1)),
        }
    }

    pub fn view(&self, universe: &Universe, style: Style) -> View {
        View { viewport: self.viewport(), scheme: self.scheme(universe.setup().ages), style }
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
            || self.is_searching()
            || self.touring.as_ref().is_some_and(Touring::is_moving)
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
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
        self.search = None;
        self.glide_to(aim, QUICK_GLIDE_SECONDS, self.scheme(true).block);
    }

    pub fn cut_to(&mut self, camera: Camera) {
        self.aim = Aim::Exact(camera.confined(self.universe, self.canvas));
        (self.glide, self.search) = (None, None);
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

    /// Where to aim for now. A lively spot takes its place once it has been found.
    fn find(&mut self, centre: Option<Centre>, universe: &Universe) -> Result<[f64; 2]> {
        let visible = self.viewport().visible(self.universe);
        self.search = (centre == Some(Centre::Lively))
            .then(|| LivelySearch::start(universe, visible))
            .transpose()?;
        Ok(match centre {
            None | Some(Centre::Lively) => self.target().centre,
            Some(Centre::Middle) => self.universe.rect().middle(),
            Some(Centre::At(position)) => position,
        })
    }

    /// Moves the camera on by `seconds`.
    pub fn advance(&mut self, seconds: f64, universe: &Universe) -> Result<()> {
        if let Some(mut search) = self.search.take() {
            match (search.poll(universe)?, &mut self.aim) {
                (None, _) => {
                    self.search = Some(search);
                    return Ok(());
                }
                (Some(found), Aim::Named(_, centre) | Aim::Staged(_, centre)) => *centre = found,
                (Some(_), Aim::Framing(..) | Aim::Exact(_)) => {}
            }
        }
        self.camera = self.target();
        if let Some(glide) = &mut self.glide {
            glide.elapsed += seconds;
            self.camera = glide.from.toward(self.camera, ease(glide.elapsed, glide.seconds));
            self.glide.take_if(|glide| glide.elapsed >= glide.seconds);
        }
        Ok(())
    }

    /// For a film, which must be the same every time: sees any search through.
    pub async fn finish_searching(&mut self, universe: &Universe) -> Result<()> {
        while self.is_searching() {
            universe.gpu().finished().await?;
            self.advance(0.0, universe)?;
        }
        Ok(())
    }
}
