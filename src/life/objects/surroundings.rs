//! Reads the cells round a place, and picks one object out of them.

use super::separation::{Clustering, LINKS};
use super::{Cells, Object};
use crate::life::{Cell, Engine, Patch, Rect, Result, Rule, Setup, Zone};

/// An object that is pointed at may have this many cells.
const MOST_CELLS: usize = 160;
/// How far round a position there has to be a view, for any object there to be seen whole.
pub const OBJECT_REACH: u32 = 64;
/// A glider that is found has at least this many generations to live.
const GLIDER_FUTURE: u64 = 48;

/// The cells of a zone as they have been read, before they are listed.
pub(super) struct Reading {
    setup: Setup,
    /// Each part of the zone has the patch that it shows, which may lie across a join.
    parts: Vec<(Zone, Patch)>,
}

/// Cuts `view`, which counts from the arena's top left, into parts that each show one rectangle of the arena.
fn parts_of(view: Zone, setup: &Setup) -> Vec<(Zone, Rect)> {
    let (size, topology) = (setup.size, setup.topology);
    let shift = <[i32; 2]>::from(topology.shift()).map(i64::from);
    let spans = [0, 1].map(|axis| {
        let side = i64::from([size.width, size.height][axis]);
        let [low, high] = view.spans()[axis];
        // A join is followed only one universe outwards. An offset brings a seam within each copy.
        let seams =
            (-2..=3).flat_map(|laps| [-1, 0, 1].map(|sign| laps * side + sign * shift[axis]));
        let mut cuts =
            Vec::from_iter(seams.map(|seam| seam.clamp(-side, 2 * side).clamp(low, high)));
        cuts.sort_unstable();
        cuts.dedup();
        Vec::from_iter(cuts.windows(2).map(|pair| [pair[0], pair[1]]))
    });
    let part = |zone: Zone| {
        let corner =
            |x: i64, y: i64| topology.source(size, x, y).map(|(x, y)| Rect::new(x, y, 1, 1));
        Some((zone, corner(zone.left, zone.top)?.union(corner(zone.right - 1, zone.bottom - 1)?)))
    };
    let zones =
        spans[0].iter().flat_map(|&x| spans[1].iter().map(move |&y| Zone::spanning([x, y])));
    zones.filter_map(part).collect()
}

impl Reading {
    /// Reads the cells as they are at the call, however late they are awaited. Beyond a join,
    /// positions carry straight on. `zone` must be no larger than one of [`Rect::strips`].
    pub fn of<E: Engine>(engine: &E, zone: Zone) -> impl Future<Output = Result<Self>> + use<E> {
        let setup = *engine.setup();
        let view = zone.moved((-setup.origin.0, -setup.origin.1));
        let read = |(part, rect): (Zone, Rect)| (part, engine.read(rect, false));
        let reads = Vec::from_iter(parts_of(view, &setup).into_iter().map(read));
        async move {
            let mut parts = Vec::new();
            for (part, read) in reads {
                parts.push((part, read.await?));
            }
            Ok(Self { setup, parts })
        }
    }

    pub fn cells(&self) -> Cells {
        let Setup { size, topology, origin, .. } = self.setup;
        let mut cells = Vec::new();
        for (part, patch) in &self.parts {
            if Zone::from(size).contains(*part) {
                cells.extend(
                    patch
                        .cells_and_states()
                        .map(|(place, state)| (self.setup.position_of(place), state)),
                );
                continue;
            }
            let seen = part.positions().filter_map(|(x, y)| {
                let (source_x, source_y) = topology.source(size, x, y)?;
                Some(((origin.0 + x, origin.1 + y), patch.state(source_x, source_y)))
            });
            cells.extend(seen.filter(|&(_, state)| state != 0));
        }
        cells.into_iter().collect()
    }
}

/// The cells round a position, as they look from there: across joins too.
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
        let reading = Reading::of(engine, Zone::of_cell(centre).widened(reach.into()));
        let rule = engine.setup().rule;
        async move { Ok(Self { centre, cells: reading.await?.cells(), rule }) }
    }

    /// Gives the indices of the cells within `reach`, the nearest first.
    fn by_distance(&self, reach: u32) -> Vec<usize> {
        let mut indices = Vec::from_iter(self.cells.near(self.centre, reach.into()));
        indices.sort_by_key(|&index| {
            let ((x, y), _) = self.cells.0[index];
            (x - self.centre.0).pow(2) + (y - self.centre.1).pow(2)
        });
        indices
    }

    /// Says whether `object` does here what it would do alone, for `generations`.
    fn is_left_alone(&self, object: &Object, generations: u64) -> bool {
        let sight = object.cells().bounds().unwrap_or_default().widened(generations as i64 + 2);
        let mut around: Cells = self.cells.iter().filter(|&(cell, _)| sight.has(cell)).collect();
        (1..=generations as i64).all(|generation| {
            around = around.stepped(&self.rule);
            let own: Cells = object.after(generation).collect();
            let is_alike = |cell: Cell| {
                around
                    .near(cell, 1)
                    .map(|index| around.0[index])
                    .eq(own.near(cell, 1).map(|index| own.0[index]))
            };
            own.positions().all(is_alike)
        })
    }

    /// The objects that the nearest cell within `reach` is part of, the smallest first.
    /// `None` if there is no such cell.
    pub fn objects(&self, reach: u32) -> Option<Vec<Object>> {
        let seed = *self.by_distance(reach).first()?;
        let cluster =
            |link: i64| Clustering::new(&self.cells, link).cluster_of(seed, MOST_CELLS, i64::MAX);
        let links = std::iter::once(1).chain(LINKS);
        let mut clusters =
            Vec::from_iter(links.map_while(cluster).map(|cluster| self.cells.pick(&cluster)));
        clusters.dedup();
        let objects = clusters.into_iter().filter_map(|cluster| Object::of(cluster, self.rule));
        Some(objects.filter(|object| self.is_left_alone(object, object.period().max(2))).collect())
    }

    /// The nearest small spaceship within `reach` that is not about to hit anything.
    pub fn glider(&self, reach: u32) -> Option<Object> {
        /// As many as a heavyweight spaceship has.
        const SMALL: usize = 18;
        let mut clustering = Clustering::new(&self.cells, 2);
        self.by_distance(reach).into_iter().find_map(|seed| {
            let cluster = clustering.cluster_of(seed, SMALL, i64::MAX)?;
            Object::of(self.cells.pick(&cluster), self.rule)
                .filter(|object| object.is_spaceship() && self.is_left_alone(object, GLIDER_FUTURE))
        })
    }
}
