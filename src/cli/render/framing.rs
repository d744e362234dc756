//! What the camera of `senesce render` looks at.

use glam::DVec2;

use super::MAX_FRAME_SIDE;
use crate::cli::args::RenderArguments;
use crate::cli::terminal::notice;
use crate::formats::image::Image;
use crate::life::climate::Ground;
use crate::life::{Lattice, Result, Size, Work};
use crate::native::system_fonts;
use crate::options::ViewOptions;
use crate::render::{TileGrid, WholePicture};
use crate::scene::source::Source;
use crate::scene::tour::Tour;
use crate::sim::Universe;
use crate::task::Executor;
use crate::ui::film::FilmedTour;
use crate::ui::fonts::proofread;
use crate::ui::offscreen::FilmCamera;
use crate::view::{BlockSize, Camera, Centre, Range, SteadyRange, Style, View, Viewport};
use crate::viewer::Viewer;

/// Long enough for a camera that aims itself to get there.
const SETTLING_SECONDS: f64 = 60.0;

/// The four ways to make a frame.
pub enum Framing {
    /// The whole universe is shown in exact blocks, at any size.
    Whole(Box<WholePicture>, SteadyRange, Style),
    Fixed(Box<FilmCamera>, View),
    /// The camera fits the pattern, or shows the surface.
    Aimed(Box<FilmCamera>, Box<Viewer>),
    Tour(Box<FilmedTour>),
}

impl Framing {
    pub fn new(
        arguments: &RenderArguments,
        universe: &Universe,
        source: &Source,
        canvas: Size,
        taste: ViewOptions,
    ) -> Result<Self> {
        // The universe may have moved, but the picture's size was worked out from its first arena.
        let setup = &source.plan.setup;
        let gpu = universe.gpu();
        let block = arguments.block();
        let (_, style) = taste.apply();
        let scheme = arguments.mode().scheme(block, setup.ages);
        if arguments.tour {
            let tour = Tour::of(&source.fitted_scene());
            let fonts = system_fonts();
            proofread(&tour.home, fonts.clone())
                .into_iter()
                .for_each(|text| notice(format_args!("note: {text}")));
            return Ok(Self::Tour(Box::new(FilmedTour::new(
                FilmCamera::new(gpu, fonts),
                tour,
                universe,
                canvas,
                arguments.view.0.colours(),
                taste,
            ))));
        }
        let lattice = arguments.lattice(setup);
        // Only a camera labels axes. A picture of single cells has none, since it has to read back.
        let has_axes = source.plan.climate.ground == Ground::Gradient
            && block > 1
            && canvas.width.max(canvas.height) <= MAX_FRAME_SIDE;
        if !arguments.has_camera()
            && !arguments.is_blended()
            && !has_axes
            && lattice == Lattice::Square
        {
            let mut picture = WholePicture::new(universe, scheme, style, arguments.pixels());
            picture.show(setup.arena())?;
            return Ok(Self::Whole(Box::new(picture), SteadyRange::default(), style));
        }
        let mut camera = Box::new(FilmCamera::new(gpu, None));
        if arguments.is_aimed() {
            let mut viewer = Box::new(Viewer::new(&Executor::default(), setup, canvas));
            let block = (block > 1).then_some(BlockSize::Cells(block));
            let ViewOptions { fit, surface, mode, .. } = arguments.view.0;
            viewer.apply(ViewOptions { fit, surface, mode, block, ..taste }, universe);
            return Ok(Self::Aimed(camera, viewer));
        }
        let pixels_per_cell = f64::from(arguments.pixels()) / f64::from(block);
        camera.has_whole_blocks = !arguments.has_camera() && lattice == Lattice::Square;
        let centre = match arguments.view.0.centre {
            Some(Centre::At(centre)) => centre,
            _ if camera.has_whole_blocks => {
                let first_block =
                    TileGrid::covering(setup.arena(), block).origin.map(|tile| tile as f64);
                DVec2::from(first_block) * f64::from(block)
                    + canvas.rect().middle() / pixels_per_cell
            }
            _ if setup.is_bounded() => setup.arena().middle(),
            _ => universe.reach().unwrap_or_default().middle(),
        };
        let viewport = Viewport { camera: Camera { centre, pixels_per_cell }, canvas, lattice };
        Ok(Self::Fixed(camera, View::flat(viewport, scheme, style)))
    }

    /// Gives the style of the next frame.
    pub fn style(&self, universe: &Universe) -> Style {
        let view = match self {
            Self::Whole(.., style) => return *style,
            Self::Fixed(_, view) => *view,
            Self::Aimed(_, viewer) => viewer.view(universe.setup(), ViewOptions::default()),
            Self::Tour(tour) => tour.view(universe),
        };
        view.style.for_scheme(view.scheme)
    }

    pub fn tour_seconds(&self) -> Option<f64> {
        if let Self::Tour(tour) = self { Some(tour.seconds()) } else { None }
    }

    /// Call once, before anything is exposed or shot.
    pub async fn aim(&mut self, universe: &mut Universe) -> Result<()> {
        match self {
            Self::Tour(tour) => tour.start(universe, &Work::default()).await,
            _ => self.catch_up(universe).await,
        }
    }

    /// Takes a camera that is fitting straight to the pattern as it now is.
    async fn catch_up(&mut self, universe: &Universe) -> Result<()> {
        if let Self::Aimed(_, viewer) = self
            && viewer.is_fitting()
        {
            viewer.finish_searching(universe).await?;
            viewer.advance(SETTLING_SECONDS, universe)?;
        }
        Ok(())
    }

    pub fn finish_folding(&mut self) {
        if let Self::Aimed(_, viewer) = self {
            viewer.fold.finish();
        }
    }

    /// Lets the afterglow take in a generation that is not filmed.
    pub async fn expose(&mut self, universe: &Universe) -> Result<()> {
        self.catch_up(universe).await?;
        match self {
            Self::Whole(..) => Ok(()),
            Self::Fixed(camera, view) => camera.expose(universe, *view),
            Self::Aimed(camera, viewer) => {
                camera.expose(universe, viewer.view(universe.setup(), ViewOptions::default()))
            }
            Self::Tour(tour) => tour.expose(universe),
        }
    }

    /// `seconds` have passed since the last frame.
    pub async fn shoot(&mut self, universe: &Universe, seconds: f64) -> Result<Image> {
        if seconds == 0.0 {
            self.catch_up(universe).await?;
        }
        match self {
            Self::Whole(picture, steady, _) => {
                let fixed = picture.fixed_range(universe);
                if fixed.is_none() {
                    steady.aim([picture.survey(universe).await?.steady_range()]);
                    steady.advance(seconds);
                }
                picture.image(universe, fixed.or(steady.get()).unwrap_or(Range::FULL)).await
            }
            Self::Fixed(camera, view) => camera.shoot(universe, *view, seconds).await,
            Self::Aimed(camera, viewer) => {
                viewer.finish_searching(universe).await?;
                viewer.fold.sway(seconds);
                viewer.advance(seconds, universe)?;
                camera
                    .shoot(universe, viewer.view(universe.setup(), ViewOptions::default()), seconds)
                    .await
            }
            Self::Tour(tour) => tour.shoot(universe, seconds).await,
        }
    }
}
