//! The cells that a run started from, kept so that a scene can be saved however far it has run.

use std::sync::Arc;

use super::source::{Opened, Source};
use super::{PlacedPattern, Scene};
use crate::formats::rle;
use crate::gpu::Gpu;
use crate::life::random::Key;
use crate::life::{Area, Cell, Chances, Edit, Engine, Ink, Result, Setup, Work, refuse};
use crate::options::UniverseOptions;
use crate::sim::Universe;

/// How much of a universe may be written out cell by cell.
#[derive(Clone, Copy)]
pub struct Limit {
    cells: u64,
    /// This bounds any area that has to be made or read.
    area: u64,
    /// This bounds the patterns that the start already has.
    bytes: u64,
}

impl Limit {
    /// This is for a scene that the user has asked for.
    pub const ASKED: Self = Self { cells: 1 << 27, area: u64::MAX, bytes: u64::MAX };
    /// This is for a start that is kept in passing, which must take no noticeable time.
    pub const IN_PASSING: Self = Self { cells: 1 << 22, area: 1 << 26, bytes: 1 << 24 };
}

/// Says how to make the cells that a run started from.
#[derive(Clone)]
pub struct Start {
    /// An edit belongs to the start if it is made at this generation.
    pub generation: u64,
    /// Only the universe's options and the patterns of this scene count.
    base: Scene,
    /// These are made after the base.
    pub edits: Vec<Edit>,
    /// The run was also edited after its start, which no scene can hold.
    pub has_later_edits: bool,
}

/// Turns the failure of a start that is too large to keep into `None`.
pub fn if_it_fits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(why) if why.is_lack_of_room() => Ok(None),
        result => result.map(Some),
    }
}

/// Writes out the cells as a pattern, unless there are none.
async fn pattern_of(
    universe: &Universe,
    limit: Limit,
    work: &Work,
) -> Result<Option<PlacedPattern>> {
    let Some(bounds) = universe.bounds().await? else { return Ok(None) };
    let cells = universe.request_totals(universe.setup().rect_of(bounds), false).await?.occupied();
    if cells > limit.cells || bounds.size().cells() > limit.area {
        refuse!(TooLarge, "its {cells} cells are too many for a scene: save a snapshot instead");
    }
    let (rle, bounds) = rle::excerpt(universe, bounds, work).await?;
    let at = Some(bounds.corner());
    Ok(Some(PlacedPattern { rle: Some(Arc::from(rle)), at, ..PlacedPattern::default() }))
}

impl Start {
    pub fn empty(setup: &Setup) -> Self {
        Self { generation: 0, base: Scene::empty(setup), edits: Vec::new(), has_later_edits: false }
    }

    /// Gives the start of a run that begins now, with no cells.
    pub fn afresh(universe: &Universe) -> Self {
        let mut start = Self::empty(universe.setup());
        start.add(&Edit::Climate(universe.climate()));
        start
    }

    /// Takes the present cells of `universe` as a start.
    pub async fn of_cells(universe: &Universe, limit: Limit, work: &Work) -> Result<Self> {
        let mut start = Self { generation: universe.generation(), ..Self::empty(universe.setup()) };
        start.base.patterns.extend(pattern_of(universe, limit, work).await?);
        Ok(start)
    }

    /// Gives the start of a universe that has just been opened, unless it is too large to keep.
    pub async fn of(opened: &Opened, work: &Work) -> Result<Option<Self>> {
        let Opened { universe, source: Source { plan, scene, .. }, edits } = opened;
        let saved = plan.extras.scene.as_ref();
        let has_start = saved.is_none_or(|saved| saved.has_start);
        let base = scene.clone().filter(|scene| {
            has_start && scene.setup().is_ok_and(|setup| setup.same_space(&plan.setup))
        });
        let mut start = Self { generation: plan.generation, ..Self::empty(&plan.setup) };
        if let Some(base) = base {
            let has_later_edits = saved.is_some_and(|saved| saved.has_later_edits);
            start = Self { generation: 0, base, has_later_edits, ..start };
        } else if plan.is_of_snapshot {
            return if_it_fits(Self::of_cells(universe, Limit::IN_PASSING, work).await);
        } else if plan.pattern_box.is_some() {
            start.edits.clone_from(edits);
        } else {
            start.base.universe = plan.options();
        }
        Ok(Some(start))
    }

    /// Goes on with `edit`. The climate is a setting, and a scene can ask for the seed's first soup by its density.
    pub fn add(&mut self, edit: &Edit) {
        let is_blank = self.edits.is_empty()
            && self.base.patterns.is_empty()
            && self.base.universe.random_cells() == UniverseOptions::default();
        let setup = self.base.setup().ok().filter(|setup| is_blank && setup.is_bounded());
        match (edit, setup) {
            (Edit::Climate(climate), _) if is_blank => {
                self.base.universe = self.base.universe.clone().with_climate(climate.clone())
            }
            (Edit::Climate(_), _) => {}
            (Edit::Paint { area: Area::Zone(zone), soup, ink: Ink::Replace }, Some(setup))
                if *zone == setup.arena() && soup.key == Key::for_edit(setup.seed, 0) =>
            {
                self.base.universe.density = Some(soup.density);
                self.base.universe.landscape = soup.landscape.then_some(true);
            }
            _ => self.edits.push(edit.clone()),
        }
    }

    /// Makes `base` and then the edits in a universe of their own.
    async fn make(
        &self,
        mut base: Scene,
        gpu: &Gpu,
        limit: Limit,
        work: &Work,
    ) -> Result<Universe> {
        if base.setup()?.size.cells() > limit.area {
            refuse!(TooLarge, "the universe is too large to make twice");
        }
        base.tour.clear();
        base.universes.clear();
        let plain = UniverseOptions::of_chances(Chances::default());
        let plain = UniverseOptions { ages: Some(false), ..plain };
        let source = work.worker.run(move || Source::from_scene(base, &plain)).await?;
        let mut universe = source.open(gpu, &work.part(0.0..0.0)).await?.universe;
        for edit in &self.edits {
            universe.apply(edit, &work.part(0.0..0.0)).await?;
        }
        Ok(universe)
    }

    /// Gives the start of the universe that this one has been moved into, which has `setup`.
    /// `shift` was added to every position.
    pub async fn moved_to(
        &self,
        setup: &Setup,
        shift: Cell,
        gpu: &Gpu,
        work: &Work,
    ) -> Result<Self> {
        let old = self.base.setup()?;
        if old.same_space(setup) && old.rule.states == setup.rule.states {
            return Ok(self.clone());
        }
        let mut universe = self.make(self.base.clone(), gpu, Limit::IN_PASSING, work).await?;
        let plain = Setup { ages: false, chances: Chances::default(), ..*setup };
        universe = universe.resized(plain, shift, work).await?;
        let start = Self::of_cells(&universe, Limit::IN_PASSING, work).await?;
        Ok(Self { generation: self.generation, has_later_edits: self.has_later_edits, ..start })
    }

    /// Gives a scene that makes these cells under `setup`. It has no name, no view and no tour.
    /// Its soup and its named patterns stay as they were asked for, wherever that gives the same cells.
    pub async fn to_scene(
        &self,
        setup: &Setup,
        gpu: &Gpu,
        limit: Limit,
        work: &Work,
    ) -> Result<Scene> {
        let texts = self.base.patterns.iter().filter_map(|pattern| pattern.rle.as_ref());
        let sizes = texts.map(|rle| rle.len() as u64).chain(self.edits.iter().map(Edit::bytes));
        if sizes.sum::<u64>() > limit.bytes {
            refuse!(TooLarge, "the start has too many cells to keep");
        }
        let old = self.base.setup()?;
        let random = self.base.universe.random_cells();
        let has_other_seed = random != UniverseOptions::default() && old.seed != setup.seed;
        // A scene chooses its random cells after placing its patterns, and a pattern cannot erase.
        let can_add_edits = self.edits.iter().all(Edit::only_adds)
            && (self.edits.is_empty() || random.cells.is_none());
        let keeps_base =
            can_add_edits && !has_other_seed && old.rule.lattice() == setup.rule.lattice();
        let mut scene = Scene::empty(setup);
        if keeps_base {
            scene.universe = self.base.universe.under(setup);
            scene.patterns.clone_from(&self.base.patterns);
        }
        if !keeps_base || !self.edits.is_empty() {
            let base = if keeps_base { Scene::empty(&old) } else { self.base.clone() };
            let universe = self.make(base, gpu, limit, work).await?;
            scene.patterns.extend(pattern_of(&universe, limit, work).await?);
        }
        Ok(scene)
    }
}
