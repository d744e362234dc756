//! The GPU universe, as other programs see it.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use crate::formats::OutputFormat;
use crate::formats::ReadOptions;
use crate::formats::image::Image;
use crate::formats::plan::Plan;
use crate::formats::snapshot::Extras;
use crate::gpu::{self, GpuOptions};
use crate::life::random::Key;
use crate::life::stability::StabilityWatch;
use crate::life::{
    Chances, Climate, Context, Edit, Engine, Error, Grid, Record, Recording, Rect, Setup, Size,
    Soup, Work, refuse,
};
use crate::render::WholePicture;
use crate::view::look::MAX_BLOCK;
use crate::view::{Style, ViewMode};
use crate::{disk, sim};

/// An open graphics adapter. It is cheap to clone, and any number of universes can share it.
#[derive(Clone)]
pub struct Gpu(gpu::Gpu);

impl Gpu {
    /// Opens the adapter that is likely to be fastest, which may be a software one.
    pub async fn open() -> Result<Self, Error> {
        gpu::Gpu::open(None, GpuOptions::from_environment()?).await.map(Self)
    }

    /// The adapter's name, as its driver gives it.
    pub fn name(&self) -> &str {
        &self.0.info.name
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Gpu").field(&self.name()).finish()
    }
}

/// A Life universe on the GPU. It gives the same cells and ages as a [`Grid`], for the same seed.
///
/// (0, 0) is the top left. A new universe is an empty torus that follows Conway's rule, with seed 0.
pub struct Universe {
    cells: sim::Universe,
    /// What came with a loaded file, kept so that saving loses nothing.
    extras: Extras,
}

impl Universe {
    /// An empty universe whose cells have ages. It takes about 18.5 bits of GPU memory a cell.
    pub async fn new(gpu: &Gpu, width: u32, height: u32) -> Result<Self, Error> {
        Self::empty(gpu, Setup::classic(Size::new(width, height)), 0).await
    }

    /// An empty universe whose cells never age. It takes about 2.2 bits a cell, and is much faster.
    pub async fn without_ages(gpu: &Gpu, width: u32, height: u32) -> Result<Self, Error> {
        Self::empty(gpu, Setup { ages: false, ..Setup::classic(Size::new(width, height)) }, 0).await
    }

    async fn empty(gpu: &Gpu, setup: Setup, generation: u64) -> Result<Self, Error> {
        let cells = sim::Universe::new(&gpu.0, setup, generation).await?;
        Ok(Self { cells, extras: Extras::default() })
    }

    /// A copy of `grid`, with its ages, rule, chances, climate, seed and generation.
    pub async fn from_grid(gpu: &Gpu, grid: &Grid) -> Result<Self, Error> {
        let mut universe = Self::empty(gpu, *grid.setup(), grid.generation()).await?;
        universe.cells.set_climate(&grid.climate())?;
        for strip in grid.setup().size.rect().strips() {
            universe.cells.add(&grid.read(strip, true).await?).await?;
        }
        Ok(universe)
    }

    /// Opens a snapshot, or a pattern in any format that the program reads.
    /// A pattern gets a random seed, and an unbounded plane unless it declares a grid.
    /// The size and the positions of an unbounded universe are those of the part that is held in
    /// memory. That takes in all life, and changes as life spreads.
    pub async fn load(gpu: &Gpu, path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, work) = (path.as_ref(), Work::default());
        let loading = async {
            let (file, length) = disk::open(path)?;
            let mut plan = Plan::from_bytes(file, length, &ReadOptions::default())?;
            let mut cells = sim::Universe::for_plan(&gpu.0, &plan).await?;
            plan.populate(&mut cells, &work).await?;
            Ok::<_, Error>(Self { cells, extras: plan.extras })
        };
        loading.await.context(format!("cannot open {}", path.display()))
    }

    /// Writes a `.senesce` snapshot, which holds everything, or `.rle`, `.rle.gz`, `.cells`, `.txt`
    /// or `.npy`, by the extension. Only snapshots and RLE hold dying cells.
    /// If that fails, any file at `path` stays as it was.
    pub async fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let format = OutputFormat::of(&path.as_ref().to_string_lossy())?;
        disk::save(path.as_ref(), format, &self.cells, &self.extras, &Work::default())
            .await
            .map(drop)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.cells.setup().size.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.cells.setup().size.height
    }

    /// The number of steps taken.
    pub fn generation(&self) -> u64 {
        self.cells.generation()
    }

    /// Sets the rule, as [`Grid::set_rule`] does, if it has as many states as the one in force.
    pub fn set_rule(&mut self, rule: &str) -> Result<(), Error> {
        let setup = self.cells.setup().with_rule(rule)?;
        if setup.rule.states != self.cells.setup().rule.states {
            refuse!(Usage, "{} has another number of states: use change_rule", setup.rule);
        }
        self.set_laws(setup)
    }

    /// An unbounded universe gets edges where it is, if `setup` needs them.
    fn set_laws(&mut self, setup: Setup) -> Result<(), Error> {
        if self.cells.setup().is_bounded() || !(setup.is_bounded() || setup.chances.birth > 0.0) {
            return self.cells.set_laws(setup);
        }
        let setup = setup.bounded().checked()?;
        self.cells.bound()?;
        self.cells.set_laws(setup)
    }

    /// As [`Self::set_rule`], for any rule. Another number of states moves the cells to new memory.
    pub async fn change_rule(&mut self, rule: &str) -> Result<(), Error> {
        let setup = self.cells.setup().with_rule(rule)?;
        if setup.rule.states == self.cells.setup().rule.states {
            return self.set_laws(setup);
        }
        let shift = setup.shift_for(self.cells.setup().arena());
        self.cells = self.cells.resized(setup, shift, &Work::default()).await?;
        Ok(())
    }

    /// Sets the seed that chance and [`Self::fill`] follow.
    pub fn set_seed(&mut self, seed: u64) -> Result<(), Error> {
        self.cells.set_laws(Setup { seed, ..*self.cells.setup() })
    }

    /// Sets the chances, as [`Grid::set_chances`] does. Without ages, `death` must be 0.
    /// A `birth` above 0 gives an unbounded universe edges, at the size that it has.
    pub fn set_chances(&mut self, chances: Chances) -> Result<(), Error> {
        self.set_laws(Setup { chances, ..*self.cells.setup() })
    }

    /// Sets the climate, as [`Grid::set_climate`] does. One that varies gives an unbounded universe edges.
    pub fn set_climate(&mut self, climate: &Climate) -> Result<(), Error> {
        if !climate.is_even() {
            self.set_laws(self.cells.setup().bounded())?;
        }
        self.cells.set_climate(climate)
    }

    /// Replaces every cell with the seed's random soup, in which `density`, from 0 to 1, are alive.
    pub async fn fill(&mut self, density: f64) -> Result<(), Error> {
        if !(0.0..=1.0).contains(&density) {
            refuse!(Invalid, "a density is a fraction from 0 to 1, not {density}");
        }
        let setup = *self.cells.setup();
        let soup = Soup { key: Key::for_edit(setup.seed, 0), density, landscape: false };
        self.cells.apply(&Edit::fill(setup.arena(), soup), &Work::default()).await
    }

    /// Advances by `generations`. Dropping the future stops at a whole generation on the way.
    pub async fn step(&mut self, generations: u64) -> Result<(), Error> {
        self.cells.advance(generations, &Work::default()).await
    }

    /// Steps until the universe repeats itself, but by at most `limit` generations. Gives the period,
    /// which is 1 for an empty universe. Without old age it stops at the first repeat, a period after its cycle began.
    /// Nothing repeats under spontaneous birth, nor while a spaceship flies off on an unbounded plane.
    pub async fn step_until_stable(&mut self, limit: u64) -> Result<Option<u64>, Error> {
        let setup = *self.cells.setup();
        let with_ages = setup.chances.death > 0.0;
        let (mut watch, mut period) = (StabilityWatch::default(), None);
        let mut visit = |record: &Record| {
            let oldest = record.ages.map(|ages| ages.oldest);
            period = watch.observe(record.generation, record.totals, oldest, setup.chances);
            if period.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let ages = if with_ages { Some(self.cells.ages().await?) } else { None };
        let totals = self.cells.totals().await?;
        let _ = visit(&Record { generation: self.generation(), totals, ages, ..Record::default() });
        let recording = Recording { with_ages, stops_exactly: true, ..Recording::EACH };
        self.cells.advance_recording(limit, recording, &Work::default(), visit).await?;
        Ok(period)
    }

    /// Kills the cell at (x, y) if it is alive, and otherwise brings it to life.
    pub async fn flip(&mut self, x: u32, y: u32) -> Result<(), Error> {
        let setup = *self.cells.setup();
        if !setup.size.contains(x.into(), y.into()) {
            refuse!(Invalid, "({x}, {y}) does not lie inside {}", setup.size);
        }
        let edit = self.cells.request_flip(setup.position_of((x, y))).await?;
        self.cells.apply(&edit, &Work::default()).await
    }

    /// The number of live cells.
    pub async fn population(&self) -> Result<u64, Error> {
        Ok(self.cells.request_totals(self.cells.setup().size.rect(), false).await?.population)
    }

    /// The cells and ages of the rectangle whose top left is (x, y), as a grid of its size with
    /// this universe's rule, chances, seed and generation. Only the whole keeps the topology and the climate too.
    pub async fn read(&self, x: u32, y: u32, width: u32, height: u32) -> Result<Grid, Error> {
        let (whole, size) = (self.cells.setup().bounded(), Size::new(width, height));
        if !whole
            .size
            .contains(i64::from(x) + i64::from(width) - 1, i64::from(y) + i64::from(height) - 1)
        {
            refuse!(Invalid, "{size} cells at ({x}, {y}) do not lie inside {}", whole.size);
        }
        let topology =
            if size == whole.size { whole.topology } else { Setup::classic(size).topology };
        let mut grid = Grid::with_setup(Setup { size, topology, ..whole }, self.generation())?;
        if size == whole.size {
            grid.set_climate(&self.cells.climate())?;
        }
        for strip in Rect::new(x, y, width, height).strips() {
            let mut patch = self.cells.read(strip, true).await?;
            (patch.rect.x, patch.rect.y) = (0, strip.y - y);
            grid.add(&patch).await?;
        }
        Ok(grid)
    }

    /// The whole universe, with one pixel for each `block` × `block` cells, in square rows under any rule.
    /// Single cells are coloured by their age, and larger blocks by their density.
    pub async fn render(&self, block: u32) -> Result<Image, Error> {
        if !(1..=MAX_BLOCK).contains(&block) {
            refuse!(Invalid, "a block is from 1 to {MAX_BLOCK} cells wide, not {block}");
        }
        let setup = self.cells.setup();
        WholePicture::size_of(setup.arena(), block, 1)?;
        let scheme = ViewMode::Auto.scheme(block, setup.ages);
        let mut picture = WholePicture::new(&self.cells, scheme, Style::default(), 1);
        let range = picture.still_range(&self.cells).await?;
        picture.image(&self.cells, range).await
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("setup", self.cells.setup())
            .field("generation", &self.generation())
            .finish_non_exhaustive()
    }
}
