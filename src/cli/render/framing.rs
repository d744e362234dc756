//! What the camera of `senesce render` looks at.

use super::tour::FilmedTour;
use crate::app::source::Source;
use crate::app::viewer::Viewer;
use crate::app::viewer::tour::Tour;
use crate::cli::args::RenderArguments;
use crate::cli::terminal::notice;
use crate::formats::image::Image;
use crate::life::{Lattice, Result, Size};
use crate::native::system_fonts;
use crate::render::WholePicture;
use crate::sim::Universe;
use crate::ui::fonts::proofread;
use crate::ui::offscreen::FilmCamera;
use crate::view::{BlockSize, Camera, Look, Range, SteadyRange, Style, View, Viewport};

/// Long enough for a camera that aims itself to get there.
const SETTLING_SECONDS: f64 = 60.0;

pub enum Framing {
    /// In exact blocks, and of any size. The range is `None` if it is not stretched.
    Whole(Box<WholePicture>, Option<SteadyRange>),
    Fixed(Box<FilmCamera>, View),
    /// Fitting the pattern, or showing the surface.
    Aimed(Box<FilmCamera>, Box<Viewer>, Style),
    Tour(Box<FilmedTour>),
}

impl Framing {
    pub fn new(
        arguments: &RenderArguments,
        universe: &Universe,
        source: &Source,
        canvas: Size,
        style: Style,
    ) -> Self {
        let (setup, block, gpu) = (universe.setup(), arguments.block, universe.gpu());
        let scheme = arguments.mode().scheme(block, setup.ages);
        if arguments.tour {
            let (tour, fonts) = (Tour::of(source.scene.as_ref()), system_fonts());
            proofread(&tour.home, fonts.clone())
                .into_iter()
                .for_each(|text| notice(format_args!("note: {text}")));
            return Self::Tour(Box::new(FilmedTour::new(
                FilmCamera::new(gpu, fonts),
                tour,
                universe,
                canvas,
                style,
            )));
        }
        let lattice = arguments.lattice(setup);
        if !arguments.has_camera() && !arguments.is_blended() && lattice == Lattice::Square {
            let picture = WholePicture::new(universe, scheme, style, arguments.pixels);
            return Self::Whole(Box::new(picture), style.stretch.then(SteadyRange::default));
        }
        let mut camera = Box::new(FilmCamera::new(gpu, None));
        if arguments.is_aimed() {
            let mut viewer = Box::new(Viewer::new(setup, canvas));
            let block = if block == 1 { BlockSize::Auto } else { BlockSize::Cells(block) };
            viewer.look = Look { mode: arguments.mode(), block, ..Look::default() };
            viewer.start_with(arguments.fit, arguments.surface, universe);
            return Self::Aimed(camera, viewer, style);
        }
        let pixels_per_cell = f64::from(arguments.pixels) / f64::from(block);
        camera.has_whole_blocks = !arguments.has_camera() && lattice == Lattice::Square;
        let centre = match arguments.centre {
            Some(centre) => centre.into(),
            None if camera.has_whole_blocks => {
                canvas.rect().middle().map(|pixels| pixels / pixels_per_cell)
            }
            None => setup.size.rect().middle(),
        };
        Self::Fixed(
            camera,
            View::flat(
                Viewport { camera: Camera { centre, pixels_per_cell }, canvas, lattice },
                scheme,
                style,
            ),
        )
    }

    /// That of the first frame.
    pub fn afterglow(&self, universe: &Universe) -> u32 {
        let view = match self {
            Self::Whole(..) => return 0,
            Self::Fixed(_, view) => *view,
            Self::Aimed(_, viewer, style) => viewer.view(universe.setup(), *style),
            Self::Tour(tour) => return tour.first_afterglow(),
        };
        view.style.for_scheme(view.scheme).afterglow
    }

    pub fn tour_seconds(&self) -> Option<f64> {
        if let Self::Tour(tour) = self { Some(tour.seconds()) } else { None }
    }

    /// Call once, before anything is exposed or shot.
    pub async fn aim(&mut self, universe: &mut Universe) -> Result<()> {
        match self {
            Self::Tour(tour) => tour.start(universe).await,
            _ => self.catch_up(universe).await,
        }
    }

    /// Takes a camera that is fitting straight to the pattern as it now is.
    async fn catch_up(&mut self, universe: &Universe) -> Result<()> {
        if let Self::Aimed(_, viewer, _) = self
            && viewer.is_fitting()
        {
            viewer.finish_searching(universe).await?;
            viewer.advance(SETTLING_SECONDS, universe)?;
        }
        Ok(())
    }

    pub fn finish_folding(&mut self) {
        if let Self::Aimed(_, viewer, _) = self {
            viewer.fold.finish();
        }
    }

    /// Lets the afterglow take in a generation that is not filmed.
    pub async fn expose(&mut self, universe: &Universe) -> Result<()> {
        self.catch_up(universe).await?;
        match self {
            Self::Whole(..) => Ok(()),
            Self::Fixed(camera, view) => camera.expose(universe, *view),
            Self::Aimed(camera, viewer, style) => {
                camera.expose(universe, viewer.view(universe.setup(), *style))
            }
            Self::Tour(tour) => tour.expose(universe),
        }
    }

    /// How far to step before the frame that comes `seconds` later. A tour may put another universe in place.
    pub async fn generations_for_frame(
        &mut self,
        universe: &mut Universe,
        seconds: f64,
        every: Option<u32>,
    ) -> Result<f64> {
        match self {
            Self::Tour(tour) => tour.advance(universe, seconds, every).await,
            _ => Ok(every.unwrap_or(1).into()),
        }
    }

    /// `seconds` have passed since the last frame.
    pub async fn shoot(&mut self, universe: &Universe, seconds: f64) -> Result<Image> {
        if seconds == 0.0 {
            self.catch_up(universe).await?;
        }
        match self {
            Self::Whole(picture, steady) => {
                if let Some(steady) = steady {
                    steady.aim(&picture.survey(universe).await?);
                    steady.advance(seconds);
                }
                picture
                    .image(universe, steady.and_then(SteadyRange::get).unwrap_or(Range::FULL))
                    .await
            }
            Self::Fixed(camera, view) => camera.shoot(universe, *view, None, seconds).await,
            Self::Aimed(camera, viewer, style) => {
                viewer.finish_searching(universe).await?;
                viewer.fold.sway(seconds);
                viewer.advance(seconds, universe)?;
                camera.shoot(universe, viewer.view(universe.setup(), *style), None, seconds).await
            }
            Self::Tour(tour) => tour.shoot(universe, seconds).await,
        }
    }
}
