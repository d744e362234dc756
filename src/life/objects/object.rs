//! Finds out what some cells do when they are left alone.

use glam::DVec2;
use strum::Display;

use super::Cells;
use crate::life::{Cell, Lattice, Rule, Turning};

/// The longest period that is looked for, unless a caller has time for more.
pub(super) const USUAL_PERIODS: usize = 100;

/// The ways in which an object can come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Kind {
    #[strum(to_string = "still life")]
    StillLife,
    #[strum(to_string = "oscillator")]
    Oscillator,
    #[strum(to_string = "spaceship")]
    Spaceship,
}

/// A still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    /// One for each generation of its period, from the present on.
    pub phases: Vec<Cells>,
    /// How far it moves in a period.
    pub displacement: Cell,
    pub rule: Rule,
}

impl Object {
    /// `None` unless `cells`, by themselves, come back.
    pub fn of(cells: Cells, rule: Rule) -> Option<Self> {
        Self::within(USUAL_PERIODS, cells, rule)
    }

    pub(super) fn within(longest_period: usize, cells: Cells, rule: Rule) -> Option<Self> {
        // No phase of any object that is likely to be met is so much larger than another.
        let most_cells = 3 * cells.len() + 100;
        let first = cells.first()?;
        let mut phases = vec![cells];
        while phases.len() <= longest_period {
            let next = phases[phases.len() - 1].stepped(&rule);
            let (x, y) = next.first().filter(|_| next.len() <= most_cells)?;
            let displacement = (x - first.0, y - first.1);
            if next.len() == phases[0].len() && next == phases[0].moved(displacement) {
                return Some(Self { phases, displacement, rule });
            }
            // Most cells that are no object soon turn into ash.
            if phases.iter().rev().take(2).any(|phase| *phase == next) {
                return None;
            }
            phases.push(next);
        }
        None
    }

    pub fn cells(&self) -> &Cells {
        &self.phases[0]
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn is_spaceship(&self) -> bool {
        self.displacement != (0, 0)
    }

    pub fn kind(&self) -> Kind {
        match self.period() {
            _ if self.is_spaceship() => Kind::Spaceship,
            1 => Kind::StillLife,
            _ => Kind::Oscillator,
        }
    }

    /// Gives its cells as they are this many generations from now, or were if that is negative.
    pub(super) fn after(&self, generations: i64) -> impl Iterator<Item = (Cell, u8)> {
        let period = self.period() as i64;
        let laps = generations.div_euclid(period);
        let (dx, dy) = (self.displacement.0 * laps, self.displacement.1 * laps);
        let phase = &self.phases[generations.rem_euclid(period) as usize];
        phase.iter().map(move |((x, y), state)| ((x + dx, y + dy), state))
    }

    /// Gives each of its phases, turned and flipped in every way that the rule cannot tell apart.
    pub fn appearances(&self) -> impl Iterator<Item = Cells> {
        let lattice = self.rule.lattice();
        let (turns, sides) = match lattice {
            Lattice::Square if self.rule.is_isotropic() => (4, 2),
            Lattice::Hexagonal if !self.rule.is_map() => (6, 2),
            _ => (1, 1),
        };
        let turned = move |turning: Turning, cells: &Cells| -> Cells {
            cells.iter().map(|(cell, state)| (turning.apply(lattice, cell), state)).collect()
        };
        let images = move |cells: Cells, turning: Turning, count: usize| {
            std::iter::successors(Some(cells), move |cells| Some(turned(turning, cells)))
                .take(count)
        };
        (self.phases.iter())
            .flat_map(move |phase| images(phase.clone(), Turning::LeftRight, sides))
            .flat_map(move |side| images(side, Turning::Clockwise, turns))
    }

    /// The same for two objects if they differ only in place, direction and phase.
    pub fn shape(&self) -> Cells {
        let shapes = self.appearances().map(|cells| cells.normalised());
        shapes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()
    }

    /// In cells a generation.
    pub fn velocity(&self) -> DVec2 {
        DVec2::new(self.displacement.0 as f64, self.displacement.1 as f64) / self.period() as f64
    }

    /// Where its middle is now, with the wobble of its phases evened out.
    pub fn middle(&self) -> DVec2 {
        let period = self.period() as f64;
        let mean = |phase: &Cells| {
            let middles = phase.positions().map(|(x, y)| DVec2::new(x as f64, y as f64) + 0.5);
            middles.sum::<DVec2>() / phase.len() as f64
        };
        self.phases.iter().map(mean).sum::<DVec2>() / period
            - self.velocity() * (period - 1.0) / 2.0
    }

    /// Gives the greatest age that any of its cells reaches, or `None` if one lives for ever.
    pub(super) fn longest_life(&self) -> Option<u64> {
        // A cell that outlives this has outlived a whole period in one place, or the passing of the whole object.
        let size = self.cells().bounds()?.size();
        let most = self.period() * u64::from(size.width + size.height + 1) + self.period().pow(2);
        let is_alive = |(x, y): Cell, generations: u64| {
            let laps = (generations / self.period()) as i64;
            let phase = &self.phases[(generations % self.period()) as usize];
            let index =
                phase.index_of((x - self.displacement.0 * laps, y - self.displacement.1 * laps));
            index.is_some_and(|index| phase.0[index].1 == 1)
        };
        let cells = (0..)
            .zip(&self.phases)
            .flat_map(|(start, phase)| phase.live_positions().map(move |cell| (start, cell)));
        let mut lives =
            cells.map(|(start, cell)| (1..=most).find(|life| !is_alive(cell, start + life)));
        lives.try_fold(0, |longest, life| Some(life?.max(longest)))
    }
}
