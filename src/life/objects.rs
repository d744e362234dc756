//! Picks one object out of its surroundings, and finds out what it does when it is left alone.

use glam::DVec2;

use super::rule::Block;
use super::{Engine, Patch, Result, Rule, Setup};

/// Not reduced to the universe: beyond a join, positions carry straight on.
pub type Cell = (i64, i64);

/// The longest period that is looked for, and the most cells that an object may have in any phase.
const LONGEST_PERIOD: usize = 64;
const MOST_CELLS: usize = 160;
/// Cells this far apart, and no further, are tried as one object. A shuttle's blocks need the last.
const LINKS: [i64; 6] = [1, 2, 3, 5, 9, 18];
/// How far round a position there has to be a view, for any object there to be seen whole.
pub const OBJECT_REACH: u32 = 64;
/// A glider that is found has at least this many generations to live.
const GLIDER_FUTURE: usize = 48;
/// Surroundings are read in squares of this side.
const READ_SIDE: u32 = 256;

/// Live cells on an unbounded plane, sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells(Vec<Cell>);

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        Self(cells)
    }
}

fn distance(a: Cell, b: Cell) -> i64 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

impl Cells {
    fn near(&self, (x, y): Cell, reach: i64) -> impl Iterator<Item = Cell> {
        let from = &self.0[self.0.partition_point(|cell| cell.0 < x - reach)..];
        from.iter()
            .copied()
            .take_while(move |cell| cell.0 <= x + reach)
            .filter(move |cell| (cell.1 - y).abs() <= reach)
    }

    fn stepped(&self, rule: Rule) -> Self {
        // Each live cell adds its bit to the nine blocks that it lies in.
        let blocks = |&(x, y): &Cell| {
            Block::OFFSETS.map(|(dx, dy)| ((x - dx, y - dy), Block::only((dx, dy)).0))
        };
        let mut touched: Vec<(Cell, u16)> = self.0.iter().flat_map(blocks).collect();
        touched.sort_unstable();
        let lives = |same: &&[(Cell, u16)]| rule.lives(Block(same.iter().map(|bit| bit.1).sum()));
        Self(touched.chunk_by(|a, b| a.0 == b.0).filter(lives).map(|same| same[0].0).collect())
    }

    fn moved(&self, (dx, dy): Cell) -> Self {
        Self(self.0.iter().map(|&(x, y)| (x + dx, y + dy)).collect())
    }

    /// The same however the cells are moved, turned or flipped. There must be some.
    fn shape(&self) -> Self {
        let image = |symmetry: u8| {
            let image: Self = (self.0.iter())
                .map(|&(x, y)| if symmetry & 1 == 0 { (x, y) } else { (y, x) })
                .map(|(x, y)| {
                    (if symmetry & 2 == 0 { x } else { -x }, if symmetry & 4 == 0 { y } else { -y })
                })
                .collect();
            image.moved((-image.0[0].0, -image.0[0].1))
        };
        (0..8).map(image).min().unwrap_or_default()
    }

    /// Those that can be reached from `seed` in hops of at most `link`, unless they are too many.
    fn cluster(&self, seed: Cell, link: i64, most: usize) -> Option<Self> {
        let (mut found, mut visited) = (vec![seed], 0);
        while let Some(&cell) = found.get(visited).filter(|_| found.len() <= most) {
            let new: Vec<Cell> =
                self.near(cell, link).filter(|cell| !found.contains(cell)).collect();
            found.extend(new);
            visited += 1;
        }
        (found.len() <= most).then(|| found.into_iter().collect())
    }
}

/// A still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    /// One for each generation of its period, from the present on.
    phases: Vec<Cells>,
    /// How far it moves in a period.
    pub displacement: Cell,
}

impl Object {
    /// `None` unless `cells`, by themselves, come back. Where cells can be dying, the live ones
    /// do not settle that.
    pub fn of(cells: Cells, rule: Rule) -> Option<Self> {
        if rule.has_dying_states() {
            return None;
        }
        let (first, mut phases) = (*cells.0.first()?, vec![cells]);
        while phases.len() <= LONGEST_PERIOD {
            let next = phases[phases.len() - 1].stepped(rule);
            let moved_first = next.0.first().filter(|_| next.0.len() <= MOST_CELLS)?;
            let displacement = (moved_first.0 - first.0, moved_first.1 - first.1);
            if next == phases[0].moved(displacement) {
                return Some(Self { phases, displacement });
            }
            phases.push(next);
        }
        None
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn is_spaceship(&self) -> bool {
        self.displacement != (0, 0)
    }

    /// The same for two objects if they differ only in place, direction and phase.
    pub fn kind(&self) -> Vec<Cells> {
        let mut shapes: Vec<Cells> = self.phases.iter().map(Cells::shape).collect();
        shapes.sort();
        shapes
    }

    /// In cells a generation.
    pub fn velocity(&self) -> DVec2 {
        DVec2::new(self.displacement.0 as f64, self.displacement.1 as f64) / self.period() as f64
    }

    /// Where its middle is now, with the wobble of its phases evened out.
    pub fn middle(&self) -> DVec2 {
        let period = self.period() as f64;
        let mean = |phase: &Cells| {
            let middles = phase.0.iter().map(|&(x, y)| DVec2::new(x as f64, y as f64) + 0.5);
            middles.sum::<DVec2>() / phase.0.len() as f64
        };
        self.phases.iter().map(mean).sum::<DVec2>() / period
            - self.velocity() * (period - 1.0) / 2.0
    }

    /// Whether it does among `all` what it would do alone, for `generations`.
    fn is_left_alone(&self, all: &Cells, rule: Rule, generations: usize) -> bool {
        let seed = self.phases[0].0[0];
        let extent = self.phases[0].0.iter().map(|&cell| distance(cell, seed)).max().unwrap_or(0);
        let mut around: Cells = all.near(seed, extent + generations as i64 + 2).collect();
        (1..=generations).all(|generation| {
            around = around.stepped(rule);
            let laps = (generation / self.phases.len()) as i64;
            let own = self.phases[generation % self.phases.len()]
                .moved((self.displacement.0 * laps, self.displacement.1 * laps));
            own.0.iter().all(|&cell| around.near(cell, 1).eq(own.near(cell, 1)))
        })
    }
}

/// The live cells round a position, as they look from there: across joins too.
pub struct Surroundings {
    centre: Cell,
    cells: Cells,
    rule: Rule,
}

impl Surroundings {
    /// As they are at the call, however late they are awaited.
    pub fn read<E: Engine>(
        engine: &E,
        centre: Cell,
        reach: u32,
    ) -> impl Future<Output = Result<Self>> + use<E> {
        let Setup { size, topology, rule, .. } = *engine.setup();
        // A join is followed only one universe outwards.
        let span = move |middle: i64, side: u32| {
            (middle - i64::from(reach)).max(-i64::from(side))
                ..(middle + i64::from(reach) + 1).min(2 * i64::from(side))
        };
        let sources = move || {
            let positions = span(centre.0, size.width)
                .flat_map(move |x| span(centre.1, size.height).map(move |y| (x, y)));
            positions.filter_map(move |(x, y)| Some(((x, y), topology.source(size, x, y)?)))
        };
        let square_of = |(x, y): (u32, u32)| (x / READ_SIDE * READ_SIDE, y / READ_SIDE * READ_SIDE);
        let mut squares = Vec::new();
        for square in sources().map(|(_, source)| square_of(source)) {
            if !squares.contains(&square) {
                squares.push(square);
            }
        }
        let read = |&(x, y): &(u32, u32)| {
            let corner = |offset: u32| ((x + offset).into(), (y + offset).into());
            engine.read(size.clip(corner(0), corner(READ_SIDE)), false)
        };
        let reads: Vec<_> = squares.iter().map(read).collect();
        async move {
            let mut patches: Vec<Patch> = Vec::new();
            for read in reads {
                patches.push(read.await?);
            }
            let is_alive = |&(_, (x, y)): &(Cell, (u32, u32))| {
                patches.iter().any(|patch| {
                    (patch.rect.x, patch.rect.y) == square_of((x, y)) && patch.age(x, y) > 0
                })
            };
            Ok(Self {
                centre,
                cells: sources().filter(is_alive).map(|(cell, _)| cell).collect(),
                rule,
            })
        }
    }

    fn by_distance(&self, reach: u32) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.cells.near(self.centre, reach.into()).collect();
        cells.sort_by_key(|&(x, y)| (x - self.centre.0).pow(2) + (y - self.centre.1).pow(2));
        cells
    }

    /// The objects that the nearest live cell within `reach` is part of, the smallest first.
    /// `None` if there is no such cell.
    pub fn objects(&self, reach: u32) -> Option<Vec<Object>> {
        let seed = *self.by_distance(reach).first()?;
        let mut clusters: Vec<Cells> = LINKS
            .into_iter()
            .map_while(|link| self.cells.cluster(seed, link, MOST_CELLS))
            .collect();
        clusters.dedup();
        let objects = clusters.into_iter().filter_map(|cluster| Object::of(cluster, self.rule));
        Some(
            objects
                .filter(|object| {
                    object.is_left_alone(&self.cells, self.rule, object.phases.len().max(2))
                })
                .collect(),
        )
    }

    /// The nearest small spaceship within `reach` that is not about to hit anything.
    pub fn glider(&self, reach: u32) -> Option<Object> {
        /// As many as a heavyweight spaceship has.
        const SMALL: usize = 18;
        self.by_distance(reach).into_iter().find_map(|seed| {
            // Each cluster is tried once, from its first cell.
            let cluster =
                self.cells.cluster(seed, 2, SMALL).filter(|cluster| cluster.0[0] == seed)?;
            Object::of(cluster, self.rule).filter(|object| {
                object.is_spaceship() && object.is_left_alone(&self.cells, self.rule, GLIDER_FUTURE)
            })
        })
    }
}
