//! Proves that a pattern in an unbounded universe has settled: it is only objects, and they never meet.

use std::sync::Arc;

use glam::DVec2;

use super::separation::{Limits, Sighting, separate};
use super::{Cells, Object};
use crate::life::fingerprint::fingerprint;
use crate::life::geometry::greatest_common_divisor;
use crate::life::{Cell, Setup, Topology};

/// These allow for a large spaceship with a long period, whose parts lie far apart.
const LIMITS: Limits = Limits {
    links: &[2, 3, 5, 9, 18, 40],
    cells: usize::MAX,
    reach: i64::MAX,
    period: 4096,
    updates: 1 << 22,
};
/// Objects that travel together are stepped until all come back at once, if that takes no more than this.
const MOST_UPDATES: u64 = 1 << 26;
/// Cells that are further apart than this share no neighbour.
const TOUCHING: f64 = 2.0;

/// A pattern whose every generation, from now on, is known.
pub struct Ash {
    pub generation: u64,
    setup: Setup,
    sightings: Vec<Sighting>,
}

/// The box that an object stays within as it goes, and its velocity.
#[derive(Clone, Copy)]
struct Track {
    corners: [DVec2; 2],
    velocity: DVec2,
}

impl Track {
    fn of(sighting: &Sighting) -> Self {
        let velocity = sighting.object.velocity();
        let mut corners = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        for generation in 0..sighting.object.period() as i64 {
            for ((x, y), _) in sighting.after(generation) {
                let place = DVec2::new(x as f64, y as f64) - velocity * generation as f64;
                corners = [corners[0].min(place), corners[1].max(place)];
            }
        }
        Self { corners, velocity }
    }

    /// Says whether the two boxes will ever touch. Round a tube they may, whatever their distance.
    fn may_meet(self, other: Track, is_open: [bool; 2]) -> bool {
        let mut times = [0.0, f64::INFINITY];
        for axis in (0..2).filter(|&axis| is_open[axis]) {
            // They touch while the other has gained this much on this one. The half allows for rounding.
            let least = self.corners[0][axis] - other.corners[1][axis] - TOUCHING - 0.5;
            let most = self.corners[1][axis] - other.corners[0][axis] + TOUCHING + 0.5;
            let gain = other.velocity[axis] - self.velocity[axis];
            if gain == 0.0 && !(least..=most).contains(&0.0) {
                return false;
            } else if gain != 0.0 {
                let [a, b] = [least / gain, most / gain];
                times = [a.min(b).max(times[0]), a.max(b).min(times[1])];
            }
        }
        times[0] <= times[1]
    }

    /// Says whether it is clear of a tube's sides, and will never meet one that is a wall.
    fn is_clear_of_the_sides(self, topology: Topology) -> bool {
        let Topology::Tube { girth, is_joined, .. } = topology else { return true };
        let axis = usize::from(topology.open_axes()[0]);
        let is_inside =
            self.corners[0][axis] >= 1.0 && self.corners[1][axis] <= f64::from(girth) - 2.0;
        is_inside && (is_joined || self.velocity[axis] == 0.0)
    }
}

/// Gives the generations after which all of `sightings` have come back at once, if those can be counted.
fn common_period<'a>(sightings: impl IntoIterator<Item = &'a Sighting>) -> Option<u64> {
    sightings.into_iter().try_fold(1, |common: u64, sighting| {
        let period = sighting.object.period();
        (common / greatest_common_divisor(common, period)).checked_mul(period)
    })
}

/// Says whether objects that have one velocity do together what each does alone.
fn leave_each_other_alone(fleet: &[&Sighting], setup: &Setup) -> bool {
    let after = |generations: i64| {
        Cells::from_iter(fleet.iter().flat_map(|sighting| sighting.after(generations)))
    };
    let mut cells = after(0);
    let period = common_period(fleet.iter().copied());
    period.filter(|&period| period <= MOST_UPDATES / cells.len() as u64).is_some_and(|period| {
        (1..=period as i64).all(|generation| {
            cells = cells.stepped(&setup.rule);
            cells == after(generation)
        })
    })
}

fn never_meet(sightings: &[Sighting], setup: &Setup) -> bool {
    let mut tracks =
        Vec::from_iter(sightings.iter().map(|sighting| (Track::of(sighting), sighting)));
    tracks.sort_by_key(|(track, _)| track.velocity.to_array().map(f64::to_bits));
    let fleets = Vec::from_iter(tracks.chunk_by(|a, b| a.0.velocity == b.0.velocity));
    let is_open = setup.topology.open_axes();
    let may_meet = |one: &[(Track, &Sighting)], other: &[(Track, &Sighting)]| {
        one.iter().any(|(a, _)| other.iter().any(|(b, _)| a.may_meet(*b, is_open)))
    };
    tracks.iter().all(|(track, _)| track.is_clear_of_the_sides(setup.topology))
        && (0..fleets.len())
            .all(|index| !fleets[..index].iter().any(|other| may_meet(fleets[index], other)))
        && fleets.iter().all(|fleet| {
            leave_each_other_alone(
                &Vec::from_iter(fleet.iter().map(|&(_, sighting)| sighting)),
                setup,
            )
        })
}

impl Ash {
    /// `cells` are all that there are at `generation`. Gives `None` unless they are sure to have settled.
    pub fn of(cells: &Cells, generation: u64, setup: Setup) -> Option<Self> {
        let separation = separate(cells, setup.rule, LIMITS);
        let apart = Some(separation.sightings).filter(|_| separation.rest.len() == 0);
        let as_one = || {
            let period = LIMITS.period.min(LIMITS.updates / cells.len().max(1));
            let object = Arc::new(Object::within(period, cells.clone(), setup.rule)?);
            Some(vec![Sighting { object, offset: (0, 0) }])
        };
        let is_settled = |sightings: &Vec<Sighting>| never_meet(sightings, &setup);
        let sightings = apart.filter(is_settled).or_else(|| as_one().filter(is_settled))?;
        Some(Self { generation, setup, sightings })
    }

    /// Gives the cells that there were at an earlier `generation`, had it settled by then.
    fn cells_at(&self, generation: u64) -> impl Iterator<Item = (Cell, u8)> {
        let generations = -((self.generation - generation) as i64);
        let space = self.setup.space();
        let round_the_tube = move |((x, y), state): (Cell, u8)| {
            let wrap = |part: i64, [low, high]: [i64; 2]| low + (part - low).rem_euclid(high - low);
            ((wrap(x, space.spans()[0]), wrap(y, space.spans()[1])), state)
        };
        self.sightings
            .iter()
            .flat_map(move |sighting| sighting.after(generations))
            .map(round_the_tube)
    }

    pub fn fingerprint_at(&self, generation: u64) -> u64 {
        fingerprint(self.cells_at(generation))
    }

    /// Gives a function for the population of an earlier generation, had it settled by then.
    pub fn populations(&self) -> impl Fn(u64) -> u64 + use<> {
        // The objects of one period are added up, so that a generation costs little however many there are.
        let mut by_period: Vec<Vec<u64>> = Vec::new();
        for Sighting { object, .. } in &self.sightings {
            let phases = object.phases.iter().map(|phase| phase.live_positions().count() as u64);
            match by_period.iter_mut().find(|sums| sums.len() == object.phases.len()) {
                Some(sums) => sums.iter_mut().zip(phases).for_each(|(sum, cells)| *sum += cells),
                None => by_period.push(phases.collect()),
            }
        }
        let now = self.generation;
        move |generation| {
            let generations = -((now - generation) as i64);
            by_period
                .iter()
                .map(|sums| sums[generations.rem_euclid(sums.len() as i64) as usize])
                .sum()
        }
    }

    /// Gives the period of the whole pattern and how far it moves in one, if it all moves together.
    pub fn period_and_step(&self) -> Option<(u64, Cell)> {
        let first = &self.sightings.first()?.object;
        let period = common_period(&self.sightings)?;
        let laps = (period / first.period()) as i64;
        let is_one_fleet =
            self.sightings.iter().all(|sighting| sighting.object.velocity() == first.velocity());
        is_one_fleet.then(|| (period, (first.displacement.0 * laps, first.displacement.1 * laps)))
    }

    /// Gives the greatest age that any cell will reach, or `None` if one lives for ever.
    pub fn longest_life(&self) -> Option<u64> {
        self.sightings
            .iter()
            .try_fold(0, |longest, sighting| Some(sighting.object.longest_life()?.max(longest)))
    }
}
