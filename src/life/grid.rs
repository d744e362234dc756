//! The CPU reference: one cell at a time, with no tricks. Every kernel is tested against it.

use std::fmt::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::engine::{at_once, generation_after};
use super::fingerprint::fingerprint;
use super::random::{Draws, Key, RUN};
use super::rule::Block;
use super::sprinkle::sprinkle;
use super::{
    AgeSummary, Chances, Climate, ClimateMap, Edit, Engine, Error, Fate, Ink, MAX_AGE, Outlook,
    Patch, Record, Recording, Rect, Setup, Size, Tally, Totals, Work, Zone, refuse,
};

/// Two generations at two bytes a cell then take 1 GiB.
const MAX_CELLS: u64 = 1 << 28;
/// Every cell of an arena is stepped, so an unbounded grid keeps its arena tight.
const MARGIN: i64 = 8;

/// A Life universe on the CPU, stepped one cell at a time.
///
/// (0, 0) is the top left. A new grid is an empty torus that follows Conway's rule.
/// Methods that take a position panic if it lies outside the grid, as indexing a slice does.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    setup: Setup,
    climate: Option<Arc<ClimateMap>>,
    generation: u64,
    random_edits: u64,
    /// Row by row. A live cell holds its age, a dead one 0, and a dying one minus its state.
    cells: Vec<i16>,
}

impl Grid {
    /// An empty grid. Fails if a side is 0 or there are more than 2²⁸ cells.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::with_setup(Setup::classic(Size::new(width, height)), 0)
    }

    pub(crate) fn with_setup(setup: Setup, generation: u64) -> Result<Self, Error> {
        let setup = setup.checked()?;
        if setup.size.cells() > MAX_CELLS {
            refuse!(
                TooLarge,
                "{} cells is too large for the CPU engine, which holds up to 16384 × 16384",
                setup.size
            );
        }
        Ok(Self {
            setup,
            climate: None,
            generation,
            random_edits: 0,
            cells: vec![0; setup.size.cells() as usize],
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.setup.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.setup.size.height
    }

    /// The number of steps taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.cells.iter().filter(|&&cell| cell > 0).count() as u64
    }

    /// Sets the rule, such as `B36/S23`, `B2-a/S12`, `345/2/4` or `HighLife`. A Golly suffix of
    /// this grid's size, such as the `:P30,20` of a plane, also sets how the edges join.
    /// A dying cell is left dead if the rule lacks its state.
    pub fn set_rule(&mut self, rule: &str) -> Result<(), Error> {
        self.setup = self.setup.with_rule(rule)?;
        self.refit_climate();
        let states = self.setup.rule.states as i16;
        self.cells.iter_mut().filter(|cell| -**cell >= states).for_each(|cell| *cell = 0);
        Ok(())
    }

    /// Sets the seed that chance and [`Self::add_random`] follow. It starts as 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.setup.seed = seed;
        self.refit_climate();
    }

    /// How cells die of old age and spring from nothing.
    pub fn chances(&self) -> Chances {
        self.setup.chances
    }

    /// Fails, changing nothing, if a chance is not from 0 to 1 or `onset` is not below `full`.
    pub fn set_chances(&mut self, chances: Chances) -> Result<(), Error> {
        self.setup = Setup { chances, ..self.setup }.checked()?;
        Ok(())
    }

    /// Gives each place its share of the chances. It follows any later change of seed or of joins.
    pub fn set_climate(&mut self, climate: &Climate) -> Result<(), Error> {
        self.climate = ClimateMap::of(climate, &self.setup, self.climate.as_ref())?;
        Ok(())
    }

    fn refit_climate(&mut self) {
        self.set_climate(&self.climate())
            .expect("a climate that fitted once fits at the same size");
    }

    fn index(&self, x: u32, y: u32) -> usize {
        let size = self.setup.size;
        assert!(x < size.width && y < size.height, "({x}, {y}) is outside a grid of {size}");
        y as usize * size.width as usize + x as usize
    }

    /// 0 unless it is alive, 1 for a newborn, and one more for each step survived, up to 32,767.
    pub fn age(&self, x: u32, y: u32) -> u16 {
        self.cells[self.index(x, y)].max(0) as u16
    }

    /// 0 for a dead cell and 1 for a live one. Under a Generations rule a cell that dies first
    /// passes through the dying states, from 2 up.
    pub fn state(&self, x: u32, y: u32) -> u8 {
        match self.cells[self.index(x, y)] {
            1.. => 1,
            cell => -cell as u8,
        }
    }

    /// Whether the cell is alive.
    pub fn is_alive(&self, x: u32, y: u32) -> bool {
        self.age(x, y) > 0
    }

    /// Brings the cell to life at age 1. A live cell keeps its age.
    pub fn set_alive(&mut self, x: u32, y: u32) {
        self.set_age(x, y, self.age(x, y).max(1));
    }

    /// Leaves the cell dead at once.
    pub fn kill(&mut self, x: u32, y: u32) {
        self.set_age(x, y, 0);
    }

    fn set_age(&mut self, x: u32, y: u32, age: u16) {
        let index = self.index(x, y);
        self.cells[index] = age as i16;
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.cells.fill(0);
    }

    /// Brings exactly `count` dead cells to life. Fails, changing nothing, if fewer are dead.
    pub fn add_random(&mut self, count: u64) -> Result<(), Error> {
        let key = Key::for_edit(self.setup.seed, self.random_edits + 1);
        let edit = at_once(sprinkle(self, self.setup.arena(), count, key, &Work::default()))?;
        self.random_edits += 1;
        at_once(self.apply(&edit, &Work::default()))
    }

    /// How many of the cell's neighbours are alive, across joined edges too. It has eight, or
    /// six under a hexagonal rule, or four under a von Neumann one.
    pub fn neighbours(&self, x: u32, y: u32) -> u8 {
        self.setup.rule.neighbourhood.live_in(self.block(x, y))
    }

    /// The cell and the eight positions round it.
    fn block(&self, x: u32, y: u32) -> Block {
        let Setup { size, topology, .. } = self.setup;
        assert!(x < size.width && y < size.height, "({x}, {y}) is outside a grid of {size}");
        Block::of(|(dx, dy)| {
            let source = topology.source(size, i64::from(x) + dx, i64::from(y) + dy);
            source.is_some_and(|(x, y)| self.is_alive(x, y))
        })
    }

    /// Advances one generation.
    pub fn step(&mut self) {
        let oldest = if self.setup.ages { MAX_AGE } else { 1 };
        let mut next = Vec::with_capacity(self.cells.len());
        self.foresee(|(x, y), outlook| {
            next.push(match outlook.fate {
                Fate::StaysDead => 0,
                Fate::Survives => (self.age(x, y) + 1).min(oldest) as i16,
                Fate::BornByRule | Fate::BornSpontaneously => 1,
                Fate::DiesByRule | Fate::DiesOfAge | Fate::Fades => {
                    -i16::from(self.setup.rule.state_after(self.state(x, y)))
                }
            });
        });
        self.cells = next;
        self.generation += 1;
    }

    /// Gives each cell that is not dead, with its place in the arena.
    fn occupied_cells(&self) -> impl Iterator<Item = ((u32, u32), i16)> {
        let cells = self.setup.size.rect().positions().zip(self.cells.iter().copied());
        cells.filter(|&(_, cell)| cell != 0)
    }

    fn occupied_zone(&self) -> Option<Zone> {
        Zone::round(self.occupied_cells().map(|(place, _)| self.setup.position_of(place)))
    }

    /// Moves into the arena that lies closely round `zone`, which must take in all life.
    fn move_round(&mut self, zone: Zone) -> Result<(), Error> {
        let setup = self.setup.with_margins(zone, [MARGIN; 2])?;
        if setup == self.setup {
            return Ok(());
        }
        let mut moved = Self::with_setup(setup, self.generation)?;
        for (place, cell) in self.occupied_cells() {
            let Rect { x, y, .. } = setup.rect_of(Zone::of_cell(self.setup.position_of(place)));
            let index = moved.index(x, y);
            moved.cells[index] = cell;
        }
        self.setup = setup;
        self.cells = moved.cells;
        Ok(())
    }

    /// Sees to it that the next generation stays within the arena.
    fn make_way(&mut self) -> Result<(), Error> {
        let life = if self.setup.is_bounded() { None } else { self.occupied_zone() };
        life.map_or(Ok(()), |life| self.move_round(life))
    }

    /// Calls `visit` with the position and the outlook of every cell, row by row.
    pub(crate) fn foresee(&self, mut visit: impl FnMut((u32, u32), Outlook)) {
        let (rule, chances) = (&self.setup.rule, self.setup.chances);
        let draws = Draws::new(self.setup.seed, self.generation, chances, self.climate.as_deref());
        let mut springs_up = [false; RUN as usize];
        for (x, y) in self.setup.size.rect().positions() {
            if x % RUN == 0 {
                springs_up = draws.births(x / RUN, y, RUN.min(self.width() - x));
            }
            let block = self.block(x, y);
            let fate = match (self.state(x, y), rule.lives(block)) {
                (0, true) => Fate::BornByRule,
                (0, false) if springs_up[(x % RUN) as usize] => Fate::BornSpontaneously,
                (0, false) => Fate::StaysDead,
                (1, true) if draws.dies_of_age(self.setup.position_of((x, y)), self.age(x, y)) => {
                    Fate::DiesOfAge
                }
                (1, true) => Fate::Survives,
                (1, false) => Fate::DiesByRule,
                _ => Fate::Fades,
            };
            visit((x, y), Outlook { neighbours: rule.neighbourhood.live_in(block), fate });
        }
    }
}

/// One line per row, with `O` for a live cell and `.` for any other.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells.chunks(self.width() as usize) {
            for &cell in row {
                f.write_char(if cell > 0 { 'O' } else { '.' })?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl Engine for Grid {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn climate_map(&self) -> Option<&Arc<ClimateMap>> {
        self.climate.as_ref()
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    async fn advance(&mut self, generations: u64, work: &Work) -> Result<(), Error> {
        generation_after(self.generation, generations)?;
        for done in 0..generations {
            work.report(done, generations)?;
            self.make_way()?;
            self.step();
        }
        Ok(())
    }

    async fn advance_recording(
        &mut self,
        generations: u64,
        recording: Recording,
        work: &Work,
        mut visit: impl FnMut(&Record) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        generation_after(self.generation, generations)?;
        for done in 0..generations {
            work.report(done, generations)?;
            self.make_way()?;
            let mut tally = Tally::default();
            if recording.with_causes {
                self.foresee(|_, outlook| tally.count(outlook.fate));
            }
            self.step();
            let generation = self.generation;
            let is_mark = recording.is_mark(generation);
            if !is_mark && !recording.with_causes {
                continue;
            }
            let ages = if is_mark && recording.with_ages { Some(self.ages().await?) } else { None };
            if visit(&Record { generation, totals: self.totals().await?, tally, ages }).is_break() {
                break;
            }
        }
        Ok(())
    }

    async fn ages(&self) -> Result<AgeSummary, Error> {
        let ages = self.cells.iter().map(|&cell| cell.max(0) as u16);
        Ok(AgeSummary { total: ages.clone().map(u64::from).sum(), oldest: ages.max().unwrap_or(0) })
    }

    async fn apply(&mut self, edit: &Edit, _work: &Work) -> Result<(), Error> {
        if let Some(zone) = edit.sown_zone().filter(|&zone| !self.setup.arena().contains(zone)) {
            self.move_round(self.occupied_zone().map_or(zone, |life| life.union(zone)))?;
        }
        let setup = self.setup;
        match edit {
            Edit::Climate(climate) => self.set_climate(climate)?,
            Edit::Paste { pattern, at } => {
                let Rect { x, y, .. } = setup.rect_of(Zone::of_cell(*at));
                for patch in pattern.patches((x, y)) {
                    self.add(&patch).await?;
                }
            }
            Edit::Paint { area, soup, ink } => {
                for (x, y) in setup.rect_of(area.bounds()).positions() {
                    let cell = setup.position_of((x, y));
                    if !area.span(cell.1).contains(&cell.0) {
                        continue;
                    }
                    match (ink, soup.chooses(&setup, self.climate.as_deref(), cell)) {
                        (Ink::Add, true) => self.set_alive(x, y),
                        (Ink::Replace, true) => self.set_age(x, y, 1),
                        (Ink::Erase, true) | (Ink::Replace, false) => self.kill(x, y),
                        (Ink::Add | Ink::Erase, false) => {}
                    }
                }
            }
        }
        Ok(())
    }

    async fn add(&mut self, patch: &Patch) -> Result<(), Error> {
        for (x, y) in patch.live_cells() {
            if !self.is_alive(x, y) {
                self.set_age(x, y, if self.setup.ages { patch.age(x, y) } else { 1 });
            }
        }
        for ((x, y), state) in patch.dying_cells() {
            let index = self.index(x, y);
            if self.cells[index] <= 0 && u16::from(state) < self.setup.rule.states {
                self.cells[index] = -i16::from(state);
            }
        }
        Ok(())
    }

    fn read(
        &self,
        rect: Rect,
        with_ages: bool,
    ) -> impl Future<Output = Result<Patch, Error>> + use<> {
        let mut patch = Patch::empty(rect, with_ages && self.setup.ages);
        for (x, y) in rect.positions() {
            match self.state(x, y) {
                0 => {}
                1 => patch.set_alive(x, y, self.age(x, y)),
                state => patch.set_dying(x, y, state),
            }
        }
        std::future::ready(Ok(patch))
    }

    async fn totals(&self) -> Result<Totals, Error> {
        let states = self
            .occupied_cells()
            .map(|((x, y), _)| (self.setup.position_of((x, y)), self.state(x, y)));
        let dying = self.cells.iter().filter(|&&cell| cell < 0).count() as u64;
        Ok(Totals { population: self.population(), dying, fingerprint: fingerprint(states) })
    }

    async fn bounds(&self) -> Result<Option<Zone>, Error> {
        Ok(self.occupied_zone())
    }

    async fn row_populations(&self, rect: Rect) -> Result<Vec<u32>, Error> {
        let count = |y: u32| (rect.x..rect.right()).filter(|&x| self.is_alive(x, y)).count() as u32;
        Ok((rect.y..rect.bottom()).map(count).collect())
    }
}
