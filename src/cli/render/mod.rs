//! `senesce render`.

mod framing;

use indicatif::ProgressBar;

use self::framing::Framing;
use super::args::RenderArguments;
use super::device::open_gpu;
use super::outputs::check_writable;
use super::terminal::{self, notice, progress_bar, shown_work};
use crate::disk::{self, AtomicFile};
use crate::formats::film::{Film, FilmFormat, FilmSettings};
use crate::formats::snapshot::Extras;
use crate::formats::{Draft, Notes, OutputFormat};
use crate::life::zone::FARTHEST;
use crate::life::{Context, Engine, Error, Lattice, Result, Setup, Size, Work, refuse};
use crate::native::DiskFile;
use crate::native::signals::{self, is_interrupted};
use crate::options::{Options, ViewOptions};
use crate::render::WholePicture;
use crate::scene::source::{Opened, Source};
use crate::sim::Universe;
use crate::view::{BlockSize, Centre, ViewMode};
use crate::viewer::fold::FOLD_SECONDS;

const DEFAULT_FRAMES: u32 = 100;
const DEFAULT_FPS: u32 = 25;
const DEFAULT_CANVAS: Size = Size::new(1280, 720);
const MAX_FRAME_SIDE: u32 = 8192;
/// A pattern with less than this share of its universe's area is a speck.
const SPECK: f64 = 1.0 / 400.0;
/// The cells of such a universe add little to its picture.
const SMALL_UNIVERSE_CELLS: u64 = 1 << 22;
/// The pixels of a larger picture are more than can be read.
const MOST_HELD_CELLS: u64 = 1 << 27;
/// An afterglow takes in three times its own length, by when what is older has faded, in about this many samples.
const EXPOSURES: u64 = 96;

pub async fn render(mut arguments: RenderArguments) -> Result<()> {
    let film_format = check_output(&arguments)?;
    check_view(&arguments)?;
    let loading = shown_work("loaded");
    let has_surface = arguments.view.0.surface == Some(true);
    let mut source =
        arguments.universe.source(&arguments.universe.options.0, has_surface, &loading)?;
    if has_surface && !source.plan.setup.is_bounded() {
        refuse!(Usage, "--surface needs a bounded universe: give --size, or another --topology");
    }
    let holds_cells = film_format.is_none() && arguments.would_hold_cells(&source);
    if arguments.would_show_a_speck(&source) {
        arguments.view.0.fit = Some(true);
    }
    let arguments = &arguments;
    let path = &arguments.output;
    if !arguments.shows_ages() {
        source.plan.forgo_ages();
    }
    let mut size = picture_size(arguments, &source.plan.setup, film_format.is_some())?;
    let taste = arguments.taste(&source);
    let settings = film_format.map(|format| FilmSettings {
        format,
        size,
        fps: arguments.fps(),
        palette: taste.palette.unwrap_or_default(),
    });
    let film = settings
        .map(|settings| DiskFile::at(path).create_film(&settings))
        .transpose()
        .context(disk::cannot_write(path))?;

    let gpu = open_gpu(arguments.universe.adapter.as_deref()).await?;
    let Opened { mut universe, source, .. } = source.open(&gpu, &loading).await?;
    drop(loading);
    signals::catch(|| {})?;
    if film.is_none() {
        universe.economise(arguments.generations);
    }
    let mut framing = Framing::new(arguments, &universe, &source, size, taste)?;
    // A universe that has outgrown the memory is whole, and is pictured like any other.
    let mut outgrown =
        unless_outgrown(run_up(arguments.generations, &mut framing, &mut universe).await)?;
    if outgrown.is_some() {
        framing.aim(&mut universe).await?;
    }
    let written = match film {
        Some(film) => {
            let shot = shoot_film(arguments, film, &mut framing, &mut universe).await;
            shot.map(|why| outgrown = outgrown.take().or(why))
        }
        None => {
            if let Framing::Whole(picture, ..) = &mut framing {
                let arena = source.plan.setup.arena();
                picture.show(universe.bounds().await?.map_or(arena, |life| life.union(arena)))?;
                size = picture.size();
            }
            let notes = holds_cells.then_some(&source.plan.extras.notes);
            shoot_still(AtomicFile::create(path)?, &mut framing, &mut universe, notes).await
        }
    };
    written.context(disk::cannot_write(path))?;

    let generation = universe.generation();
    let seed = source.plan.setup.seed;
    notice(format_args!(
        "Wrote {}: {size} pixels, up to generation {generation}, seed {seed}.",
        path.display()
    ));
    outgrown.map_or(Ok(()), Err)
}

/// Gives the error of a universe that has no room to grow, and fails with any other.
fn unless_outgrown(stepped: Result<()>) -> Result<Option<Error>> {
    match stepped {
        Err(why) if why.is_lack_of_room() => Ok(Some(why)),
        stepped => stepped.map(|()| None),
    }
}

impl RenderArguments {
    fn block(&self) -> u32 {
        if let Some(BlockSize::Cells(cells)) = self.view.0.block { cells } else { 1 }
    }

    fn pixels(&self) -> u32 {
        self.pixels.unwrap_or(1)
    }

    fn fps(&self) -> u32 {
        self.fps.unwrap_or(DEFAULT_FPS)
    }

    /// The zoom chooses the blocks of a camera that aims itself.
    fn is_aimed(&self) -> bool {
        self.tour || self.view.0.fit == Some(true) || self.view.0.surface == Some(true)
    }

    fn has_camera(&self) -> bool {
        self.is_aimed() || self.image_size.is_some() || self.view.0.centre.is_some()
    }

    /// Says whether the picture would be of a small pattern in the room that we gave it to grow in.
    fn would_show_a_speck(&self, Source { plan, .. }: &Source) -> bool {
        let is_speck =
            |pattern: Size| (pattern.cells() as f64) < SPECK * plan.setup.size.cells() as f64;
        let has_scale = self.pixels.is_some() || self.view.0.block.is_some();
        let is_free = !self.has_camera() && !has_scale && self.view.0.fit.is_none();
        let pattern = plan.pattern_box.filter(|_| plan.is_boundless).map(|zone| zone.size());
        // Where there are no edges, a soup or a snapshot is framed like the smallest pattern.
        is_free && pattern.map_or(!plan.setup.is_bounded(), is_speck)
    }

    /// Says whether the PNG should also hold the cells, so that it opens again exactly. That is for
    /// a picture of all of them. Only a large one whose every pixel is plainly a cell does without.
    fn would_hold_cells(&self, source: &Source) -> bool {
        let setup = &source.plan.setup;
        let is_plain = !setup.rule.has_dying_states() && self.lattice(setup) == Lattice::Square;
        let needs_them = !is_plain
            || !setup.is_bounded()
            || setup.size.cells() <= SMALL_UNIVERSE_CELLS
            || self.would_show_a_speck(source);
        let shows_every_cell = !self.has_camera() && self.block() == 1 && !self.is_blended();
        shows_every_cell && needs_them && setup.size.cells() <= MOST_HELD_CELLS
    }

    /// Blended blocks are not each by themselves, so the picture cannot be made in pieces.
    fn is_blended(&self) -> bool {
        let (look, style) = self.view.0.apply();
        style.is_blended() || look.mode == ViewMode::Activity
    }

    /// Single cells would not be smoothed, so `--smooth` alone means their density.
    fn mode(&self) -> ViewMode {
        let (look, style) = self.view.0.apply();
        let means_density = look.mode == ViewMode::Auto && style.smooth && !self.is_aimed();
        if means_density { ViewMode::Density } else { look.mode }
    }

    /// Puts the command line's options over the scene's colours.
    fn taste(&self, source: &Source) -> ViewOptions {
        let plain = ViewOptions {
            copies: Some(self.tour),
            grid: Some(self.is_aimed()),
            ..ViewOptions::default()
        };
        self.view.0.taste().or(source.view.colours()).or(plain)
    }

    /// Gives the size of a picture that holds a whole universe of hexagons.
    fn slanted_size(&self, universe: Size) -> Size {
        let scale = f64::from(self.pixels()) / f64::from(self.block());
        let pixels = (Lattice::Hexagonal.extent(universe) * scale).ceil();
        Size::new(pixels.x as u32, pixels.y as u32)
    }

    /// Only a camera draws hexagons, and a picture can be larger than a camera's.
    fn lattice(&self, setup: &Setup) -> Lattice {
        let Size { width, height } = self.slanted_size(setup.size);
        match self.has_camera() || width.max(height) <= MAX_FRAME_SIDE {
            true => setup.rule.lattice(),
            false => Lattice::Square,
        }
    }

    fn shows_ages(&self) -> bool {
        self.tour || self.mode().scheme(self.block(), true).is_by_age()
    }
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
    if film.is_none() && arguments.fps.is_some() {
        notice("note: --fps is only for a film");
    }
    if arguments.universe.is_read_from(path) {
        refuse!(Usage, "the picture would overwrite {}", path.display());
    }
    check_writable(path).map(|()| film)
}

/// A picture has no camera that could look for a place, and no zoom that could choose its blocks.
fn check_view(arguments: &RenderArguments) -> Result<()> {
    let is_position =
        |centre| matches!(centre, Centre::At(at) if at.abs().max_element() < FARTHEST as f64);
    if !arguments.view.0.centre.is_none_or(is_position) {
        refuse!(Usage, "--centre must be a position in cells, such as 512,512");
    }
    if arguments.view.0.block == Some(BlockSize::Large) {
        refuse!(Usage, "--block must be a number of cells, such as 4");
    }
    Ok(())
}

fn picture_size(arguments: &RenderArguments, setup: &Setup, is_film: bool) -> Result<Size> {
    let size = match arguments.lattice(setup) {
        _ if arguments.has_camera() => arguments.image_size.unwrap_or(DEFAULT_CANVAS),
        Lattice::Hexagonal => arguments.slanted_size(setup.size),
        Lattice::Square => {
            WholePicture::size_of(setup.arena(), arguments.block(), arguments.pixels())?
        }
    };
    if arguments.lattice(setup) != setup.rule.lattice() {
        notice(
            "note: the picture is too large for hexagons, so its cells are square: raise --block",
        );
    }
    if (is_film || arguments.has_camera() || arguments.is_blended())
        && size.width.max(size.height) > MAX_FRAME_SIDE
    {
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
    is_calm: bool,
    bar: &ProgressBar,
) -> Result<()> {
    // A calm picture needs the generation before, which only a single step leaves behind.
    let singly = generations.min(is_calm.into());
    terminal::advance(universe, generations - singly, bar).await?;
    terminal::advance(universe, singly, bar).await
}

/// Runs the generations before the first frame. An afterglow takes in the last of them.
async fn run_up(generations: u64, framing: &mut Framing, universe: &mut Universe) -> Result<()> {
    let bar = progress_bar(Some(generations), "generations");
    let style = framing.style(universe);
    let glowing = 3 * u64::from(style.afterglow);
    let mut left = generations.min(glowing);
    advance(universe, generations - left, style.calm, &bar).await?;
    framing.aim(universe).await?;
    while left > 0 && !is_interrupted() {
        framing.expose(universe).await?;
        // An odd stride sees both phases of a blinker.
        let stride = left.min((glowing / EXPOSURES) | 1);
        advance(universe, stride, style.calm, &bar).await?;
        left -= stride;
    }
    Ok(())
}

/// Given `notes`, the file holds them and the cells beside its pixels.
async fn shoot_still(
    mut file: Box<AtomicFile>,
    framing: &mut Framing,
    universe: &mut Universe,
    notes: Option<&Notes>,
) -> Result<()> {
    let mut cells = None;
    if let Some(notes) = notes {
        let extras = Extras { notes: notes.clone(), ..Extras::default() };
        cells = Some(
            OutputFormat::RleGzip.write(Vec::new(), universe, &extras, &Work::default()).await?.0,
        );
    }
    if let Framing::Whole(picture, ..) = framing {
        let range = picture.still_range(universe).await?;
        picture.write_png(universe, range, &mut file, cells.as_deref()).await?;
    } else {
        framing.finish_folding();
        framing.shoot(universe, 0.0).await?.write_png(&mut file, cells.as_deref())?;
    }
    file.commit()
}

/// The film ends early if the universe has no room to grow, and that error is then given.
async fn shoot_film(
    arguments: &RenderArguments,
    mut film: Box<dyn Film>,
    framing: &mut Framing,
    universe: &mut Universe,
) -> Result<Option<Error>> {
    let fps = f64::from(arguments.fps());
    let tour_seconds = framing.tour_seconds();
    let frames = arguments
        .frames
        .or(tour_seconds.map(|seconds| (seconds * fps).ceil() as u32))
        .unwrap_or(DEFAULT_FRAMES)
        .max(1);
    let frame_seconds = tour_seconds.map_or(1.0 / fps, |seconds| seconds / f64::from(frames));
    // A film that would be over before the fold is shows the surface throughout.
    if f64::from(frames) / fps < FOLD_SECONDS {
        framing.finish_folding();
    }
    let bar = progress_bar(Some(frames.into()), "frames");

    film.push(&framing.shoot(universe, 0.0).await?, framing.style(universe).palette)?;
    for _ in (1..frames).take_while(|_| !is_interrupted()) {
        let is_calm = framing.style(universe).calm;
        let stepped = match framing {
            Framing::Tour(tour) => {
                tour.advance(universe, frame_seconds, arguments.every, &Work::default()).await
            }
            _ => {
                advance(
                    universe,
                    arguments.every.unwrap_or(1).into(),
                    is_calm,
                    &ProgressBar::hidden(),
                )
                .await
            }
        };
        if let Some(why) = unless_outgrown(stepped)? {
            return film.finish().map(|()| Some(why));
        }

        film.push(&framing.shoot(universe, frame_seconds).await?, framing.style(universe).palette)?;
        bar.inc(1);
    }
    film.finish().map(|()| None)
}
