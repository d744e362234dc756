//! `senesce render`.

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;

use super::args::{ColourRange, RenderArguments};
use super::device::open_gpu;
use super::drive::{Driver, catch_interrupts, is_interrupted, progress_bar};
use super::notice;
use crate::app::director::Director;
use crate::app::options::Usage;
use crate::app::session::Opened;
use crate::app::tour::{Cue, Tour};
use crate::blocking::still::WholePicture;
use crate::formats::atomic_file::{self, AtomicFile};
use crate::formats::film::{Film, FilmFormat};
use crate::formats::image::{Image, write_png};
use crate::life::{Setup, Size};
use crate::sim::Universe;
use crate::ui::overlay::Annotations;
use crate::ui::projector::{Projector, Shot};
use crate::view::{BlockSize, Camera, Look, Range, SteadyRange, Viewport};

const DEFAULT_FRAMES: u32 = 100;
const DEFAULT_CANVAS: Size = Size::new(1280, 720);
const MAX_FRAME_SIDE: u32 = 8192;

/// What a tour's "max" speed means in a film, in generations a second.
const FASTEST_FILM_SPEED: f64 = 2000.0;

/// How each frame is framed.
enum Framing {
    Whole(Box<WholePicture>, SteadyRange),
    Camera(Box<Projector>, Viewport),
    Tour(Box<Projector>, Box<Director>, Cue),
}

pub fn render(arguments: &RenderArguments) -> Result<()> {
    let is_film = check_output(arguments)?;
    let plan = arguments.universe.plan()?;
    let size = picture_size(arguments, plan.setup.size, is_film)?;
    let scene = plan.origin.scene.as_ref();
    let look = Look {
        mode: arguments.view,
        block: BlockSize::Cells(arguments.block),
        palette: arguments.palette.or(scene.and_then(|scene| scene.palette)).unwrap_or_default(),
        stretch: arguments.range == ColourRange::Auto,
        calm: arguments.calm,
        copies: arguments.tour,
        grid: arguments.tour,
    };
    let film = is_film
        .then(|| Film::create(&arguments.output, size, arguments.fps, &look.palette.film_colours()))
        .transpose()?;
    let gpu = open_gpu(arguments.universe.adapter.as_deref())?;
    let Opened { mut universe, origin, .. } =
        Opened::from_plan(&gpu, plan, None).with_context(|| arguments.universe.reading())?;

    catch_interrupts()?;
    let mut driver = Driver::default();
    advance(
        &mut driver,
        &mut universe,
        arguments.generations,
        look,
        &progress_bar(Some(arguments.generations), "generations")?,
    )?;
    let mut framing = if arguments.tour {
        let tour = Tour::of(origin.scene.as_ref());
        let cue = Cue { speed: tour.stops[0].speed, chances: universe.setup().chances };
        let mut director = Director::new(universe.setup().size, size, look);
        director.start_tour(tour, true, &universe, cue)?;
        Framing::Tour(Box::new(Projector::new(&gpu)), Box::new(director), cue)
    } else if has_camera(arguments) {
        let centre = arguments.centre.map_or(universe.setup().size.rect().middle(), Into::into);
        let camera = Camera {
            centre,
            pixels_per_cell: f64::from(arguments.pixels) / f64::from(arguments.block),
        };
        Framing::Camera(Box::new(Projector::new(&gpu)), Viewport { camera, canvas: size })
    } else {
        Framing::Whole(
            Box::new(WholePicture::new(&universe, look, arguments.block, arguments.pixels)),
            SteadyRange::default(),
        )
    };

    match (film, &mut framing) {
        (Some(film), _) => shoot_film(arguments, film, &mut framing, &mut universe, look)?,
        (None, Framing::Whole(picture, _)) => {
            // A still has no flicker to avoid, so no value is clipped.
            let range =
                if look.stretch { picture.survey(&universe)?.range(0.0) } else { Range::FULL };
            atomic_file::write(&arguments.output, |out| {
                write_png(out, size, picture.strips(&universe, range))
            })?;
        }
        (None, _) => {
            let image = framing.shoot(&universe, look, 0.0)?;
            atomic_file::write(&arguments.output, |out| write_png(out, size, [Ok(image)]))?;
        }
    }
    let (path, seed) = (arguments.output.display(), universe.setup().seed);
    notice(format_args!(
        "Wrote {path}: {size} pixels, up to generation {}, seed {seed}.",
        universe.generation()
    ));
    Ok(())
}

/// Says whether the output is a film.
fn check_output(arguments: &RenderArguments) -> Result<bool> {
    let path = &arguments.output;
    let film = FilmFormat::of(path);
    if film.is_none()
        && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    {
        bail!(Usage(format!(
            "cannot tell the format of {}: end it with .png, .gif, .mp4 or .webm",
            path.display()
        )));
    }
    if film.is_none()
        && (arguments.tour
            || arguments.every.is_some()
            || arguments.frames.is_some_and(|frames| frames > 1))
    {
        bail!(Usage::of(
            "--frames, --every and --tour make a film: end the output with .gif, .mp4 or .webm"
        ));
    }
    if arguments.centre.is_some_and(|(x, y)| !(x.abs() < 1e8 && y.abs() < 1e8)) {
        bail!(Usage::of("--centre must be a position in cells, such as 512,512"));
    }
    film.map(FilmFormat::check_tools).transpose()?;
    AtomicFile::create(path)?;
    Ok(film.is_some())
}

fn has_camera(arguments: &RenderArguments) -> bool {
    arguments.tour || arguments.image_size.is_some() || arguments.centre.is_some()
}

fn picture_size(arguments: &RenderArguments, universe: Size, is_film: bool) -> Result<Size> {
    let size = match has_camera(arguments) {
        true => arguments.image_size.unwrap_or(DEFAULT_CANVAS),
        false => WholePicture::size_of(universe, arguments.block, arguments.pixels)?,
    };
    if (is_film || has_camera(arguments)) && size.width.max(size.height) > MAX_FRAME_SIDE {
        bail!("a frame of {size} pixels is too large: a side can be at most {MAX_FRAME_SIDE}");
    }
    Ok(size)
}

fn advance(
    driver: &mut Driver,
    universe: &mut Universe,
    generations: u64,
    look: Look,
    bar: &ProgressBar,
) -> Result<()> {
    // A calm picture needs the generation before, which only a single step leaves behind.
    let singly = generations.min(look.calm.into());
    driver.advance(universe, generations - singly, bar)?;
    driver.advance(universe, singly, bar)
}

fn shoot_film(
    arguments: &RenderArguments,
    mut film: Film,
    framing: &mut Framing,
    universe: &mut Universe,
    look: Look,
) -> Result<()> {
    let fps = f64::from(arguments.fps);
    let tour_seconds = match framing {
        Framing::Tour(_, director, _) => {
            director.touring.as_ref().map(|touring| touring.tour.seconds())
        }
        _ => None,
    };
    let frames = arguments
        .frames
        .or(tour_seconds.map(|seconds| (seconds * fps).ceil() as u32))
        .unwrap_or(DEFAULT_FRAMES)
        .max(1);
    let frame_seconds = tour_seconds.map_or(1.0 / fps, |seconds| seconds / f64::from(frames));
    let (bar, mut driver, mut owed) =
        (progress_bar(Some(frames.into()), "frames")?, Driver::default(), 0.0);
    film.push(&framing.shoot(universe, look, 0.0)?)?;
    for _ in (1..frames).take_while(|_| !is_interrupted()) {
        let mut own_pace = 1.0;
        if let Framing::Tour(_, director, cue) = framing {
            *cue = director.advance(frame_seconds, universe, *cue)?.unwrap_or(*cue);
            if cue.chances != universe.setup().chances {
                universe.set_laws(Setup { chances: cue.chances, ..*universe.setup() })?;
            }
            own_pace = cue.speed.min(FASTEST_FILM_SPEED) * frame_seconds;
        }
        owed += arguments.every.map_or(own_pace, f64::from);
        advance(&mut driver, universe, owed as u64, look, &ProgressBar::hidden())?;
        owed = owed.fract();
        film.push(&framing.shoot(universe, look, frame_seconds)?)?;
        bar.inc(1);
    }
    Ok(film.finish()?)
}

impl Framing {
    /// `seconds` have passed since the last frame.
    fn shoot(&mut self, universe: &Universe, look: Look, seconds: f64) -> Result<Image> {
        let has_ages = universe.setup().ages;
        Ok(match self {
            Self::Whole(picture, steady) => {
                if look.stretch {
                    steady.aim(&picture.survey(universe)?);
                    steady.advance(seconds);
                }
                let mut frame = Image { size: Size::default(), pixels: Vec::new() };
                for strip in picture.strips(universe, steady.get().unwrap_or(Range::FULL)) {
                    let strip = strip?;
                    frame.size = Size::new(strip.size.width, frame.size.height + strip.size.height);
                    frame.pixels.extend(strip.pixels);
                }
                frame
            }
            Self::Camera(projector, viewport) => {
                let scheme = look.scheme(*viewport, has_ages);
                projector.shoot(
                    Shot { universe, viewport: *viewport, scheme, look, annotations: None },
                    seconds,
                )?
            }
            Self::Tour(projector, director, _) => {
                let annotations = director.stop().map(|stop| Annotations {
                    caption: director.caption().unwrap_or(""),
                    is_staged: true,
                    conceals: director.conceals(),
                    lens: stop.lens,
                });
                let (viewport, scheme) = (director.viewport(), director.scheme(has_ages));
                projector.shoot(
                    Shot { universe, viewport, scheme, look: director.look, annotations },
                    seconds,
                )?
            }
        })
    }
}
