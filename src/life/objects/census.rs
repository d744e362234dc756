//! Counts the objects of a whole universe, a square at a time, so that memory stays flat.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use glam::DVec2;

use super::object::USUAL_PERIODS;
use super::separation::{LINKS, Limits, clumps, separate};
use super::surroundings::Reading;
use super::{Cells, Object};
use crate::life::topology::Motion;
use crate::life::{Cell, Engine, Result, Setup, Size, Work, Zone};

const LIMITS: Limits =
    Limits { links: &LINKS, cells: 320, reach: 100, period: USUAL_PERIODS, updates: usize::MAX };
const SQUARE_SIDE: u32 = 2048;
/// With this much round it, a square sees the whole of any object that has a cell in it, and sees that it is whole.
const MARGIN: i64 = LIMITS.reach + LINKS[LINKS.len() - 1];
/// The places of this many objects of a species are remembered.
const MOST_PLACES: usize = 1000;

/// All the objects that differ only in place, direction and phase.
#[derive(Clone)]
pub struct Species {
    /// This is one of them. It is `None` for the clumps of cells that are no object.
    pub example: Option<Arc<Object>>,
    pub count: u64,
    /// Each is the middle of one of the first few, with its velocity.
    pub places: Vec<Motion>,
}

/// What a universe consists of.
#[derive(Clone)]
pub struct Census {
    pub generation: u64,
    /// The commonest is first, and what is no object is last.
    pub species: Vec<Species>,
}

/// Each species is kept under its shape. What is no object has an empty one.
#[derive(Default)]
struct Tallies(HashMap<Cells, Species>);

impl Tallies {
    fn add(&mut self, shape: &Cells, more: Species) {
        let Some(species) = self.0.get_mut(shape) else {
            self.0.insert(shape.clone(), more);
            return;
        };
        species.count += more.count;
        species.places.extend(more.places.into_iter().take(MOST_PLACES - species.places.len()));
    }
}

/// Counts the objects that belong to `square`, out of those in it and round it.
fn tally(reading: &Reading, square: Zone, setup: &Setup) -> Tallies {
    // An object that lies across squares or joins is seen several times. It belongs to the square
    // that has its first cell, in an order that is the same from every side.
    let source =
        |(x, y): Cell| setup.topology.source(setup.size, x - setup.origin.0, y - setup.origin.1);
    let belongs = |cells: &mut dyn Iterator<Item = Cell>| {
        cells
            .min_by_key(|&cell| (source(cell), !square.has(cell)))
            .is_some_and(|first| square.has(first))
    };
    let one = |example: Option<Arc<Object>>, place: DVec2, velocity: DVec2| Species {
        example,
        count: 1,
        places: vec![Motion { place, velocity }],
    };
    let separation = separate(&reading.cells(), setup.rule, LIMITS);
    let mut tallies = Tallies::default();
    // The sightings of one shape share their object.
    let mut described: HashMap<*const Object, (Cells, DVec2)> = HashMap::new();
    for sighting in &separation.sightings {
        if belongs(&mut sighting.after(0).map(|(cell, _)| cell)) {
            let object = &sighting.object;
            let (shape, middle) = described
                .entry(Arc::as_ptr(object))
                .or_insert_with(|| (object.shape(), object.middle()));
            let place = *middle + DVec2::new(sighting.offset.0 as f64, sighting.offset.1 as f64);
            tallies.add(shape, one(Some(object.clone()), place, object.velocity()));
        }
    }
    for clump in clumps(&separation.rest).filter(|clump| belongs(&mut clump.positions())) {
        let place = clump.bounds().unwrap_or_default().middle();
        tallies.add(&Cells::default(), one(None, place, DVec2::ZERO));
    }
    tallies
}

/// Cuts `zone` into squares.
fn squares_of(zone: Zone) -> Vec<Zone> {
    let [columns, rows] = zone.spans().map(|[low, high]| (low..high).step_by(SQUARE_SIDE as usize));
    let corners = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    corners.map(|corner| zone.clip(Zone::at(corner, Size::new(SQUARE_SIDE, SQUARE_SIDE)))).collect()
}

impl Census {
    /// The engine must stay as it is meanwhile.
    pub async fn of(engine: &impl Engine, work: &Work) -> Result<Self> {
        let setup = *engine.setup();
        let squares = squares_of(engine.bounds().await?.unwrap_or_default());
        let mut unread = squares.iter().copied();
        let mut counting = VecDeque::new();
        let mut all = Tallies::default();
        for done in 0..squares.len() {
            while counting.len() < work.worker.cores()
                && let Some(square) = unread.next()
            {
                let reading = Reading::of(engine, square.widened(MARGIN)).await?;
                counting.push_back(work.worker.run(move || Ok(tally(&reading, square, &setup))));
            }
            work.report(done as u64, squares.len() as u64)?;
            if let Some(tallies) = counting.pop_front() {
                tallies.await?.0.into_iter().for_each(|(shape, species)| all.add(&shape, species));
            }
        }
        let mut species = Vec::from_iter(all.0);
        species.sort_by_cached_key(|(shape, species)| {
            (
                species.example.is_none(),
                std::cmp::Reverse(species.count),
                shape.len(),
                shape.clone(),
            )
        });
        let species = species.into_iter().map(|(_, species)| species).collect();
        Ok(Self { generation: engine.generation(), species })
    }
}
