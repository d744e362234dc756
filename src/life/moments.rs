//! Means over a stretch of generations. The sums are whole numbers, so no order of adding changes them.

/// One universe in one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headcount {
    pub population: u64,
    pub has_dying_cells: bool,
    /// The ages of the live cells, added up; 0 where they were not looked at.
    pub total_age: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    generations: u128,
    population: u128,
    population_squared: u128,
    total_age: u128,
}

impl From<Headcount> for Moments {
    fn from(Headcount { population, total_age, .. }: Headcount) -> Self {
        let population = u128::from(population);
        Self {
            generations: 1,
            population,
            population_squared: population.pow(2),
            total_age: total_age.into(),
        }
    }
}

impl std::ops::Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            generations: self.generations + other.generations,
            population: self.population + other.population,
            population_squared: self.population_squared + other.population_squared,
            total_age: self.total_age + other.total_age,
        }
    }
}

impl Moments {
    pub fn generations(self) -> u64 {
        self.generations as u64
    }

    pub fn mean_population(self) -> f64 {
        self.population as f64 / self.generations.max(1) as f64
    }

    /// The root mean square of the population's distance from its mean.
    pub fn population_deviation(self) -> f64 {
        // About the whole part of the mean, so that a steady population gives exactly 0.
        let count = self.generations.max(1);
        let (whole, fraction) =
            (self.population / count, (self.population % count) as f64 / count as f64);
        let squares = self.population_squared + count * whole * whole - 2 * whole * self.population;
        (squares as f64 / count as f64 - fraction * fraction).max(0.0).sqrt()
    }

    /// Over every live cell of every generation. `None` if there were none, or they had no ages.
    pub fn mean_age(self) -> Option<f64> {
        (self.total_age > 0).then(|| self.total_age as f64 / self.population as f64)
    }
}
