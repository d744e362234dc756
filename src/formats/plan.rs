//! How a universe starts: from a file or a soup, under the user's options.

use std::io::Read;
use std::sync::Arc;

use super::interpretation::Interpretation;
use super::placement::{place, roomy_size};
use super::snapshot::{Extras, SnapshotReader};
use super::{Input, PatternFile, ReadOptions};
use crate::life::climate::Ground;
use crate::life::random::Key;
use crate::life::soup::DEFAULT_DENSITY;
use crate::life::sprinkle::sprinkle;
use crate::life::suffix::Bounds;
use crate::life::{
    Climate, Edit, Engine, Pattern, Result, Setup, Size, Soup, Topology, Work, Zone, error,
};

use crate::options::UniverseOptions;

pub const DEFAULT_SIZE: Size = Size::new(1024, 1024);

/// Everything that it takes to make a universe on either engine.
pub struct Plan {
    pub setup: Setup,
    pub climate: Climate,
    pub generation: u64,
    pub extras: Extras,
    /// Where a pattern file's live cells go.
    pub pattern_box: Option<Zone>,
    /// Random cells go here. In a bounded universe that is everywhere.
    pub ground: Zone,
    /// Every cell that it starts with lies here.
    pub extent: Zone,
    /// The pattern is for an unbounded plane, and nobody has chosen a size for it.
    pub is_boundless: bool,
    /// The random fill that it starts from, if any. It is the first of the edits.
    pub soup: Option<Soup>,
    pub is_of_snapshot: bool,
    pub notices: Vec<String>,
    /// If the file had to be interpreted, the first notice says how.
    pub interpretation: Option<Interpretation>,
    pub edits: Vec<Edit>,
    snapshot: Option<Box<SnapshotReader>>,
    /// This many cells come alive at random, after the edits.
    pub random_cells: Option<u64>,
}

pub fn random_seed() -> Result<u64> {
    Ok(getrandom::u32().map_err(|why| error!(Unsupported, "cannot choose a seed: {why}"))?.into())
}

impl Plan {
    /// A universe that has only the random cells that `options` ask for.
    pub fn new(base: Setup, options: &UniverseOptions) -> Result<Self> {
        let setup = options.apply(base)?;
        Ok(Self {
            setup: setup.round(setup.arena())?,
            climate: options.asked_climate()?.unwrap_or_default(),
            ground: setup.arena(),
            extent: setup.arena(),
            generation: 0,
            extras: Extras::default(),
            pattern_box: None,
            is_boundless: false,
            soup: None,
            is_of_snapshot: false,
            notices: Vec::new(),
            interpretation: None,
            edits: Vec::new(),
            snapshot: None,
            random_cells: options.cells,
        })
    }

    /// For when nobody will see them. They are still kept if cells can die of them.
    pub fn forgo_ages(&mut self) {
        self.setup.ages &= self.setup.chances.death > 0.0;
    }

    /// Starts an unbounded universe in an arena round `cells`, and makes all of that its ground.
    fn start_round(&mut self, cells: Zone) -> Result<()> {
        self.setup = self.setup.round(cells)?;
        self.ground = self.setup.arena();
        self.extent = cells;
        Ok(())
    }

    /// Starts an unbounded universe in an arena that suits its edits, so that it need not move for each.
    pub fn fit_arena(&mut self) -> Result<()> {
        let sown = self.edits.iter().filter_map(Edit::sown_zone);
        let cells = sown.chain(self.random_cells.map(|_| self.ground)).reduce(Zone::union);
        self.extent = cells.unwrap_or_default();
        self.setup = self.setup.round(self.extent)?;
        Ok(())
    }

    pub fn add_soup(&mut self, density: f64, landscape: bool) {
        let soup = Soup { key: Key::for_edit(self.setup.seed, 0), density, landscape };
        self.soup = Some(soup);
        self.edits.push(Edit::fill(self.ground, soup));
    }

    pub fn from_nothing(options: &UniverseOptions) -> Result<Self> {
        let ground = options.varied_ground();
        let size = ground.as_ref().map_or(DEFAULT_SIZE, Ground::usual_size);
        let is_sphere = options.topology() == Some(Topology::Sphere);
        let size = if is_sphere { Size::new(size.width, size.width) } else { size };
        let mut plan = Self::new(Setup { seed: random_seed()?, ..Setup::classic(size) }, options)?;
        // A gradient compares settings, so all its places start alike.
        let shows_the_climate = ground.is_some_and(|ground| ground != Ground::Gradient)
            && options.random_cells() == UniverseOptions::default();
        let landscape = options.landscape.unwrap_or(shows_the_climate);
        if options.density.is_some() || options.cells.is_none() || landscape {
            plan.add_soup(options.density.unwrap_or(DEFAULT_DENSITY), landscape);
        }
        Ok(plan)
    }

    /// Reads a pattern whole, or a snapshot as far as its header. `length` is only for progress.
    pub fn from_bytes(
        bytes: impl Read + Send + 'static,
        length: u64,
        reading: &ReadOptions,
    ) -> Result<Self> {
        let ReadOptions { work, universe: options, .. } = reading;
        let parsing = ReadOptions { work: work.part(0.1..0.7), ..reading.clone() };
        match super::open(work.part(0.0..0.1).reading(bytes, length), &parsing)? {
            Input::Pattern(file) => {
                let has_edges = matches!(file.bounds, Bounds::Finite(..));
                let takes_a_torus =
                    reading.needs_edges && !has_edges && options.topology().is_none();
                let topology = options.topology.or(takes_a_torus.then_some(Topology::TORUS));
                Self::from_pattern(*file, &UniverseOptions { topology, ..options.clone() })
            }
            Input::Snapshot(snapshot) => {
                let saved = snapshot.setup.arena();
                let mut plan = Self::new(snapshot.setup.round(saved)?, options)?;
                plan.start_round(saved.moved(plan.setup.shift_for(saved)))?;
                plan.note_lost_states(snapshot.setup.rule.states);
                if plan.setup.is_bounded() && options.asked_climate()?.is_none() {
                    plan.climate = snapshot.climate.clone();
                }
                plan.generation = snapshot.generation;
                plan.extras = snapshot.extras.clone();
                if !plan.setup.same_space(&snapshot.setup) {
                    plan.extras.camera = None;
                }
                plan.is_of_snapshot = true;
                plan.snapshot = Some(snapshot);
                Ok(plan)
            }
        }
    }

    pub fn from_pattern(file: PatternFile, options: &UniverseOptions) -> Result<Self> {
        let roomy = roomy_size(file.pattern.size());
        let side = roomy.width.max(roomy.height);
        let (size, topology) = match file.bounds {
            Bounds::Finite(size, topology) => (size, topology),
            _ if options.topology == Some(Topology::Sphere) => {
                (Size::new(side, side), Topology::Sphere)
            }
            Bounds::Infinite(topology) => (topology.fit(roomy), topology),
            Bounds::Undeclared => (roomy, Topology::Unbounded),
        };
        let base =
            Setup { topology, rule: file.rule, seed: random_seed()?, ..Setup::classic(size) };
        let mut plan = Self::new(base, options)?;
        let (at, moved) = place(&file, &plan.setup)?;
        plan.notices.splice(..0, file.how_it_was_read());
        plan.interpretation = file.interpretation;
        plan.note_lost_states(file.pattern.states());
        plan.notices.extend(file.notices.into_iter().chain(moved));
        plan.is_boundless = !matches!(file.bounds, Bounds::Finite(..)) && options.size().is_none();
        plan.generation = file.generation;
        plan.extras.notes = file.notes;
        let cells = Zone::at(at, file.pattern.size());
        plan.start_round(cells)?;
        plan.pattern_box = Some(cells).filter(|cells| !cells.is_empty());
        plan.edits.push(Edit::Paste { pattern: Arc::new(file.pattern), at });
        Ok(plan)
    }

    /// Gives the cells of a pattern file.
    pub fn pattern(&self) -> Option<&Pattern> {
        if let [Edit::Paste { pattern, .. }] = &self.edits[..] { Some(pattern) } else { None }
    }

    /// For a file whose cells take `states`.
    fn note_lost_states(&mut self, states: u16) {
        let rule = self.setup.rule;
        if states > rule.states {
            let last = rule.states - 1;
            self.notices
                .push(format!("{rule} has no state above {last}, so any cell in one is left dead"));
        }
    }

    /// Gives the options that make this plan's setup, its climate and its random cells.
    pub fn options(&self) -> UniverseOptions {
        let has_random_cells = self.soup.is_some() || self.random_cells.is_some();
        let random = UniverseOptions {
            size: has_random_cells.then_some(self.ground.size()),
            density: self.soup.map(|soup| soup.density),
            landscape: self.soup.filter(|soup| soup.landscape).map(|_| true),
            cells: self.random_cells,
            ..UniverseOptions::default()
        };
        random.with_climate(self.climate.clone()).under(&self.setup)
    }

    /// Moves a snapshot's cells, which can be read only once, into an empty engine.
    pub async fn read_snapshot(&mut self, engine: &mut impl Engine, work: &Work) -> Result<()> {
        match self.snapshot.take() {
            Some(snapshot) => snapshot.read_into(engine, work).await,
            None => Ok(()),
        }
    }

    /// All but the snapshot, as it would be with another seed, and perhaps another density for its soup.
    pub fn reseeded(&self, seed: u64, density: Option<f64>) -> Result<Self> {
        let mut plan = Self::new(Setup { seed, ..self.setup }, &UniverseOptions::default())?;
        if let Some(soup) = self.soup {
            plan.add_soup(density.unwrap_or(soup.density), soup.landscape);
        }
        plan.edits.extend_from_slice(&self.edits[plan.edits.len()..]);
        plan.random_cells = self.random_cells;
        plan.climate = self.climate.clone();
        plan.extras.random_edits = self.extras.random_edits;
        Ok(plan)
    }

    /// Moves the cells into an empty engine that was made with this plan's setup and generation.
    /// Returns the edits that made them, which a snapshot's own cells are not among.
    pub async fn populate(&mut self, engine: &mut impl Engine, work: &Work) -> Result<Vec<Edit>> {
        let work = work.remainder();
        engine.apply(&Edit::Climate(self.climate.clone()), &work).await?;
        self.read_snapshot(engine, &work).await?;
        let mut edits = std::mem::take(&mut self.edits);
        for edit in &edits {
            engine.apply(edit, &work).await?;
        }
        let Some(count) = self.random_cells else {
            return Ok(edits);
        };
        let size = self.ground.size();
        if count > size.cells() {
            let error = error!(
                Usage,
                "cannot add {count} live cells: the universe has only {}",
                size.cells()
            );
            return Err(error.blaming(&["cells"]));
        }
        let key = Key::for_next_edit(self.setup.seed, &mut self.extras.random_edits);
        let sprinkled = sprinkle(engine, self.ground, count, key, &work).await?;
        engine.apply(&sprinkled, &work).await?;
        edits.push(sprinkled);
        Ok(edits)
    }
}
