//! What an engine can report about its cells.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub population: u64,
    pub dying: u64,
    /// A hash of every cell's state and position.
    pub fingerprint: u64,
}

impl Totals {
    /// The cells that are not dead.
    pub fn occupied(self) -> u64 {
        self.population + self.dying
    }
}

/// What the next generation does to a cell, and why. `shaders/lens.wgsl` uses this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    StaysDead,
    Survives,
    BornByRule,
    BornSpontaneously,
    DiesByRule,
    DiesOfAge,
    /// It is dying, and moves on by one state whatever its neighbours.
    Fades,
}

impl Fate {
    pub const ALL: [Fate; 7] = [
        Self::StaysDead,
        Self::Survives,
        Self::BornByRule,
        Self::BornSpontaneously,
        Self::DiesByRule,
        Self::DiesOfAge,
        Self::Fades,
    ];
}

/// One cell as the rule lens shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    pub neighbours: u8,
    pub fate: Fate,
}

/// How many cells met each fate, in one generation or over several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub survived: u64,
    pub born_by_rule: u64,
    pub born_spontaneously: u64,
    pub died_by_rule: u64,
    pub died_of_age: u64,
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.survived += other.survived;
        self.born_by_rule += other.born_by_rule;
        self.born_spontaneously += other.born_spontaneously;
        self.died_by_rule += other.died_by_rule;
        self.died_of_age += other.died_of_age;
    }
}

impl Tally {
    pub fn count(&mut self, fate: Fate) {
        match fate {
            Fate::StaysDead | Fate::Fades => {}
            Fate::Survives => self.survived += 1,
            Fate::BornByRule => self.born_by_rule += 1,
            Fate::BornSpontaneously => self.born_spontaneously += 1,
            Fate::DiesByRule => self.died_by_rule += 1,
            Fate::DiesOfAge => self.died_of_age += 1,
        }
    }

    /// The population after it, for a tally of one generation.
    pub fn population(self) -> u64 {
        self.survived + self.born_by_rule + self.born_spontaneously
    }
}
