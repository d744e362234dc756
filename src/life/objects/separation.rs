//! Separates cells into objects, as Catagolue does: things that merely lie close together count
//! apart, and things that need each other count as one.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Cells, Object};
use crate::life::{Cell, Rule, Zone};

/// Cells this far apart share a neighbour, so they may affect each other at once.
const TOUCHING: i64 = 2;
/// Cells that are no object are tried again with all that lies this near them.
/// The blocks of a shuttle need the last.
pub(super) const LINKS: [i64; 5] = [TOUCHING, 3, 5, 9, 18];
/// An object with more cells than this is not looked into for parts, which would take too long.
const MOST_PARTED_CELLS: usize = 400;

/// What bounds the search for objects.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub links: &'static [i64],
    /// An object has at most this many cells, and none further than `reach` from another.
    pub cells: usize,
    pub reach: i64,
    pub period: usize,
    /// One try may step this many cells in all.
    pub updates: usize,
}

/// An object in its place.
#[derive(Clone)]
pub(super) struct Sighting {
    pub object: Arc<Object>,
    /// This is added to the object's own positions.
    pub offset: Cell,
}

impl Sighting {
    pub fn after(&self, generations: i64) -> impl Iterator<Item = (Cell, u8)> {
        let (dx, dy) = self.offset;
        self.object.after(generations).map(move |((x, y), state)| ((x + dx, y + dy), state))
    }
}

pub(super) struct Separation {
    pub sightings: Vec<Sighting>,
    /// These cells belong to no object.
    pub rest: Cells,
}

/// Gathers cells into clusters. The cells of one cluster are joined by hops of at most `link`.
pub(super) struct Clustering<'a> {
    cells: &'a Cells,
    link: i64,
    /// Each cell has the index of the seed from which it was reached.
    seeds: Vec<Option<usize>>,
}

impl<'a> Clustering<'a> {
    pub fn new(cells: &'a Cells, link: i64) -> Self {
        Self { cells, link, seeds: vec![None; cells.len()] }
    }

    /// Gives the indices of the cluster that holds `seed`. It gives each cluster only once, and
    /// none that has over `most_cells` or is wider than `reach`.
    pub fn cluster_of(&mut self, seed: usize, most_cells: usize, reach: i64) -> Option<Vec<usize>> {
        if self.seeds[seed].is_some() {
            return None;
        }
        self.seeds[seed] = Some(seed);
        let mut cluster = vec![seed];
        let mut bounds = Zone::of_cell(self.cells.0[seed].0);
        let mut visited = 0;
        while let Some(&index) = cluster.get(visited) {
            let (cell, _) = self.cells.0[index];
            bounds = bounds.union(Zone::of_cell(cell));
            if cluster.len() > most_cells
                || bounds.spans().iter().any(|[low, high]| high - low > reach)
            {
                return None;
            }
            for near in self.cells.near(cell, self.link) {
                match *self.seeds[near].get_or_insert_with(|| {
                    cluster.push(near);
                    seed
                }) {
                    // An earlier search was given up, so this cluster is known to be too large.
                    earlier if earlier != seed => return None,
                    _ => {}
                }
            }
            visited += 1;
        }
        Some(cluster)
    }

    /// Gives every cluster, however large.
    pub fn all(mut self) -> impl Iterator<Item = Vec<usize>> {
        (0..self.cells.len()).filter_map(move |seed| self.cluster_of(seed, usize::MAX, i64::MAX))
    }
}

/// Gives the cells that are touching in clumps.
pub(super) fn clumps(cells: &Cells) -> impl Iterator<Item = Cells> {
    Clustering::new(cells, TOUCHING).all().map(|cluster| cells.pick(&cluster))
}

pub(super) fn separate(cells: &Cells, rule: Rule, limits: Limits) -> Separation {
    // Ash has few different shapes, so each is stepped only once.
    let mut known: HashMap<Cells, Vec<Arc<Object>>> = HashMap::new();
    let mut found: Vec<Vec<Sighting>> = Vec::new();
    // Each cell has the index among `found` of the objects that it is part of.
    let mut owners: Vec<Option<usize>> = vec![None; cells.len()];
    for &link in limits.links {
        let mut clustering = Clustering::new(cells, link);
        for seed in 0..cells.len() {
            if owners[seed].is_none()
                && let Some(cluster) = clustering.cluster_of(seed, limits.cells, limits.reach)
            {
                let own = cells.pick(&cluster);
                let objects = known.entry(own.normalised()).or_insert_with_key(|shape| {
                    let period = limits.period.min(limits.updates / shape.len());
                    let whole = Object::within(period, shape.clone(), rule);
                    whole.into_iter().flat_map(parts_of).map(Arc::new).collect()
                });
                if objects.is_empty() {
                    continue;
                }
                for index in cluster {
                    // What seemed to be an object by itself may be part of this one.
                    if let Some(earlier) = owners[index].replace(found.len()) {
                        found[earlier].clear();
                    }
                }
                let offset = own.first().unwrap_or_default();
                found.push(
                    objects
                        .iter()
                        .map(|object| Sighting { object: object.clone(), offset })
                        .collect(),
                );
            }
        }
    }
    let unowned = cells.iter().zip(owners).filter(|(_, owner)| owner.is_none());
    Separation { sightings: found.concat(), rest: unowned.map(|(cell, _)| cell).collect() }
}

/// Splits an object into the smallest parts that each do alone what they do together.
fn parts_of(whole: Object) -> Vec<Object> {
    let cells = whole.cells();
    if cells.len() > MOST_PARTED_CELLS {
        return vec![whole];
    }
    let mut parts: Vec<Cells> =
        Clustering::new(cells, 1).all().map(|island| cells.pick(&island)).collect();
    while parts.len() > 1 {
        let Some(bound) = first_bond(&parts, &whole) else {
            let objects =
                parts.into_iter().map(|part| Object::within(whole.phases.len(), part, whole.rule));
            return objects.collect::<Option<_>>().unwrap_or_else(|| vec![whole]);
        };
        let joined: Cells = bound.iter().flat_map(|&index| parts[index].iter()).collect();
        for &index in bound.iter().rev() {
            parts.remove(index);
        }
        parts.push(joined);
    }
    vec![whole]
}

/// Steps the parts by themselves for a period. Gives the ascending indices of the first few that
/// turn out to need each other.
fn first_bond(parts: &[Cells], whole: &Object) -> Option<Vec<usize>> {
    let those = |is_bound: &dyn Fn(usize) -> bool| {
        Some(Vec::from_iter((0..parts.len()).filter(|&index| is_bound(index))))
            .filter(|bound| bound.len() > 1)
    };
    let mut alone = parts.to_vec();
    for generation in 1..=whole.period() as i64 {
        let next = Vec::from_iter(alone.iter().map(|part| part.stepped(&whole.rule)));
        let apart: Cells = next.iter().flat_map(Cells::iter).collect();
        let together: Cells = whole.after(generation).collect();
        if apart != together {
            let alike = apart.iter().zip(together.iter()).take_while(|(a, b)| a == b).count();
            let (fault, _) =
                [&apart, &together].into_iter().filter_map(|cells| cells.0.get(alike)).min()?;
            return those(&|index| alone[index].near(*fault, 1).next().is_some());
        }
        alone = next;
    }
    // A spark dies away alone, and another part makes it anew.
    let (dx, dy) = whole.displacement;
    alone.iter().enumerate().find_map(|(maker, cells)| {
        let is_made = |index: usize| {
            cells.positions().any(|(x, y)| parts[index].index_of((x - dx, y - dy)).is_some())
        };
        those(&|index| index == maker || is_made(index))
    })
}
