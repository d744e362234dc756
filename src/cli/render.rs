//! `senesce render`.

use indicatif::ProgressBar;

use super::args::{ColourRange, RenderArguments};
use super::device::open_gpu;
use super::outputs::check_writable;
use super::terminal::{self, notice, progress_bar, shown_work};
use crate::app::scene::Scene;
use crate::app::source::Opened;
use crate::app::viewer::Viewer;
use crate::app::viewer::tour::{Sliders, Tour};
use crate::disk::{self, AtomicFile};
use crate::formats::Draft;
use crate::formats::film::{Film, FilmFormat, FilmSettings};
use crate::formats::image::Image;
use crate::life::{Context, Result, Size, refuse};
use crate::native::DiskFile;
use crate::native::signals::{self, is_interrupted};
use crate::render::WholePicture;
use crate::sim::Universe;
use crate::ui::offscreen::FilmCamera;
use crate::ui::overlay::Annotations;
use crate::view::{BlockSize, Camera, Look, Range, SteadyRange, Style, View, Viewport};

const DEFAULT_FRAMES: u32 = 100;
const DEFAULT_CANVAS: Size = Size::new(1280, 720);
const MAX_FRAME_SIDE: u32 = 8192;

/// What a tour's "max" speed means in a film, in generations a second.
const FASTEST_FILM_SPEED: f64 = 2000.0;

enum Framing {
    Whole(Box<WholePicture>, SteadyRange),
    Camera(Box<FilmCamera>, View),
    Tour(Box<FilmCamera>, Box<Viewer>, Sliders),
}

pub async fn render(arguments: &RenderArguments) -> Result<()> {
    let (film_format, path) = (check_output(arguments)?, &arguments.output);
    let loading = shown_work("loaded");
    let mut source = arguments.universe.source(&loading)?;
    let look = Look { mode: arguments.view, ..Look::default() };
    if !arguments.tour && !look.scheme_for_block(arguments.block, true).by_age {
        source.plan.forgo_ages();
    }
    let size = picture_size(arguments, source.plan.setup.size, film_format.is_some())?;
    let style = Style {
        palette: arguments
            .palette
            .or(source.scene.as_ref().and_then(|scene| scene.palette))
            .unwrap_or_default(),
        stretch: arguments.range == ColourRange::Auto,
        calm: arguments.calm,
        copies: arguments.tour,
        grid: arguments.tour,
    };
    let settings = film_format.map(|format| FilmSettings {
        format,
        size,
        fps: arguments.fps,
        colours: style.palette.film_colours(),
    });
    let film = settings
        .map(|settings| DiskFile::at(path).create_film(&settings))
        .transpose()
        .context(disk::cannot_write(path))?;
    let gpu = open_gpu(arguments.universe.adapter.as_deref()).await?;
    let Opened { mut universe, source } = source.open(&gpu, &loading).await?;
    drop(loading);

    signals::catch(|| {})?;
    if film.is_none() {
        universe.economise(arguments.generations, u64::MAX);
    }
    advance(
        &mut universe,
        arguments.generations,
        style,
        &progress_bar(Some(arguments.generations), "generations"),
    )
    .await?;
    let mut framing = Framing::new(arguments, &universe, source.scene.as_ref(), size, style)?;
    let written = match film {
        Some(film) => shoot_film(arguments, film, &mut framing, &mut universe, style).await,
        None => shoot_still(AtomicFile::create(path)?, &mut framing, &universe, style).await,
    };
    written.context(disk::cannot_write(path))?;
    let (generation, seed) = (universe.generation(), universe.setup().seed);
    notice(format_args!(
        "Wrote {}: {size} pixels, up to generation {generation}, seed {seed}.",
        path.display()
    ));
    Ok(())
}

/// Returns the format if the output is a film.
fn check_output(arguments: &RenderArguments) -> Result<Option<FilmFormat>> {
    let path = &arguments.output;
    let film = FilmFormat::of(&path.to_string_lossy());
    if film.is_none()
        && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    {
        refuse!(
            Usage,
            "cannot tell the format of {}: end it with .png, .gif, .mp4 or .webm",
            path.display()
        );
    }
    if film.is_none()
        && (arguments.tour
            || arguments.every.is_some()
            || arguments.frames.is_some_and(|frames| frames > 1))
    {
        refuse!(
            Usage,
            "--frames, --every and --tour make a film: end the output with .gif, .mp4 or .webm"
        );
    }
    if arguments.centre.is_some_and(|(x, y)| !(x.abs() < 1e8 && y.abs() < 1e8)) {
        refuse!(Usage, "--centre must be a position in cells, such as 512,512");
    }
    if arguments.universe.is_read_from(path) {
        refuse!(Usage, "the picture would overwrite {}", path.display());
    }
    check_writable(path).map(|()| film)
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
        refuse!(
            TooLarge,
            "a frame of {size} pixels is too large: a side can be at most {MAX_FRAME_SIDE}"
        );
    }
    Ok(size)
}

async fn advance(
    universe: &mut Universe,
    generations: u64,
    style: Style,
    bar: &ProgressBar,
) -> Result<()> {
    // A calm picture needs the generation before, which only a single step leaves behind.
    let singly = generations.min(style.calm.into());
    terminal::advance(universe, generations - singly, bar).await?;
    terminal::advance(universe, singly, bar).await
}

async fn shoot_still(
    mut file: Box<AtomicFile>,
    framing: &mut Framing,
    universe: &Universe,
    style: Style,
) -> Result<()> {
    if let Framing::Whole(picture, _) = framing {
        let range = picture.still_range(universe).await?;
        picture.write_png(universe, range, &mut file).await?;
    } else {
        framing.shoot(universe, style, 0.0).await?.write_png(&mut file)?;
    }
    file.commit()
}

async fn shoot_film(
    arguments: &RenderArguments,
    mut film: Box<dyn Film>,
    framing: &mut Framing,
    universe: &mut Universe,
    style: Style,
) -> Result<()> {
    let fps = f64::from(arguments.fps);
    let tour_seconds = match framing {
        Framing::Tour(_, viewer, _) => {
            viewer.touring.as_ref().map(|touring| touring.tour.seconds())
        }
        _ => None,
    };
    let frames = arguments
        .frames
        .or(tour_seconds.map(|seconds| (seconds * fps).ceil() as u32))
        .unwrap_or(DEFAULT_FRAMES)
        .max(1);
    let frame_seconds = tour_seconds.map_or(1.0 / fps, |seconds| seconds / f64::from(frames));
    let (bar, mut owed) = (progress_bar(Some(frames.into()), "frames"), 0.0);
    film.push(&framing.shoot(universe, style, 0.0).await?)?;
    for _ in (1..frames).take_while(|_| !is_interrupted()) {
        let mut own_pace = 1.0;
        if let Framing::Tour(_, viewer, sliders) = framing {
            viewer.advance(frame_seconds, universe)?;
            *sliders = viewer.advance_tour(frame_seconds, universe, *sliders)?;
            viewer.finish_searching(universe).await?;
            if sliders.chances != universe.setup().chances {
                universe.set_laws(universe.setup().with_chances(sliders.chances))?;
            }
            own_pace = sliders.speed.min(FASTEST_FILM_SPEED) * frame_seconds;
        }
        owed += arguments.every.map_or(own_pace, f64::from);
        advance(universe, owed as u64, style, &ProgressBar::hidden()).await?;
        owed = owed.fract();
        film.push(&framing.shoot(universe, style, frame_seconds).await?)?;
        bar.inc(1);
    }
    film.finish()
}

impl Framing {
    fn new(
        arguments: &RenderArguments,
        universe: &Universe,
        scene: Option<&Scene>,
        canvas: Size,
        style: Style,
    ) -> Result<Self> {
        let (setup, block) = (universe.setup(), arguments.block);
        let look = Look { mode: arguments.view, block: BlockSize::Cells(block) };
        if !has_camera(arguments) {
            let picture = WholePicture::new(
                universe,
                look.scheme_for_block(block, setup.ages),
                style,
                arguments.pixels,
            );
            return Ok(Self::Whole(Box::new(picture), SteadyRange::default()));
        }
        let film_camera = Box::new(FilmCamera::new(universe.gpu()));
        if arguments.tour {
            let (tour, mut viewer) = (Tour::of(scene), Viewer::new(setup.size, canvas));
            let sliders = Sliders { speed: tour.stops[0].speed, chances: setup.chances };
            viewer.start_tour(tour, true, universe, sliders)?;
            return Ok(Self::Tour(film_camera, Box::new(viewer), sliders));
        }
        let centre = arguments.centre.map_or(setup.size.rect().middle(), Into::into);
        let camera =
            Camera { centre, pixels_per_cell: f64::from(arguments.pixels) / f64::from(block) };
        let viewport = Viewport { camera, canvas };
        Ok(Self::Camera(
            film_camera,
            View { viewport, scheme: look.scheme(viewport, setup.ages), style },
        ))
    }

    /// `seconds` have passed since the last frame.
    async fn shoot(&mut self, universe: &Universe, style: Style, seconds: f64) -> Result<Image> {
        match self {
            Self::Whole(picture, steady) => {
                if style.stretch {
                    steady.aim(&picture.survey(universe).await?);
                    steady.advance(seconds);
                }
                picture.image(universe, steady.get().unwrap_or(Range::FULL)).await
            }
            Self::Camera(camera, view) => camera.shoot(universe, *view, None, seconds).await,
            Self::Tour(camera, viewer, _) => {
                viewer.finish_searching(universe).await?;
                let annotations = viewer.stop().map(|stop| Annotations {
                    caption: viewer.caption().unwrap_or("").into(),
                    is_staged: true,
                    conceals: viewer.conceals(),
                    lens: stop.lens,
                });
                camera
                    .shoot(universe, viewer.view(universe, style), annotations.as_ref(), seconds)
                    .await
            }
        }
    }
}
