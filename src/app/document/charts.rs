//! The data behind the live charts.

use std::io::Write;

use crate::life::{Chances, Result, Tally};
use crate::sim::{AgeHistogram, Universe};

/// More points than a chart has pixels; beyond this they are thinned, so memory stays flat.
const MAX_SAMPLES: usize = 2048;
/// Counting is slow, so a universe with more cells than this is sampled only this often.
const LARGE_CELLS: u64 = 1 << 20;
const LARGE_SPACING: u64 = 16;
const MAX_MARKS: usize = 64;

/// One point of the charts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub generation: u64,
    /// The step that led to this generation, and the chances that it ran under.
    pub tally: Tally,
    pub chances: Chances,
}

/// A move of a slider, as the charts show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub generation: u64,
    pub label: String,
}

/// The charts of one run.
#[derive(Clone, Default)]
pub struct Charts {
    pub samples: Vec<Sample>,
    pub marks: Vec<Mark>,
    pub ages: AgeHistogram,
    /// In twin B, these are generations with the number of cells that then differed from twin A.
    pub differences: Vec<(u64, u64)>,
    /// How often the samples have been thinned. They lie at multiples of 2 to this power.
    thinnings: u32,
}

impl Charts {
    /// The ages go into a second file, named as the first but for this.
    pub const AGES_EXTENSION: &str = ".ages.csv";
    /// Twin B's samples, and the differences, likewise go into files of their own.
    pub const TWIN_EXTENSION: &str = ".twin-b.csv";
    pub const DIFFERENCES_EXTENSION: &str = ".differences.csv";

    /// Gives the generations from one sample to the next, which are the same at any speed.
    pub fn spacing(&self, universe: &Universe) -> u64 {
        let least = if universe.setup().size.cells() > LARGE_CELLS { LARGE_SPACING } else { 1 };
        least.max(1 << self.thinnings)
    }

    /// Gives each sample's generation, with what `value` makes of it.
    pub fn series(&self, value: impl Fn(Tally) -> f64) -> Vec<[f64; 2]> {
        self.samples.iter().map(|sample| [sample.generation as f64, value(sample.tally)]).collect()
    }

    pub fn difference_series(&self) -> Vec<[f64; 2]> {
        self.differences
            .iter()
            .map(|&(generation, cells)| [generation as f64, cells as f64])
            .collect()
    }

    pub fn add(&mut self, sample: Sample) {
        self.samples
            .truncate(self.samples.partition_point(|old| old.generation < sample.generation));
        // One that was asked for before the last thinning may no longer be wanted.
        self.samples.extend(
            Some(sample).filter(|sample| sample.generation.trailing_zeros() >= self.thinnings),
        );
        while self.samples.len() > MAX_SAMPLES {
            self.thinnings += 1;
            self.samples.retain(|sample| sample.generation.trailing_zeros() >= self.thinnings);
        }
    }

    /// The past is already charted, so a generation that has been rewound to adds nothing.
    pub fn add_difference(&mut self, generation: u64, cells: u64) {
        self.differences.pop_if(|last| last.0 == generation);
        if self.differences.last().is_none_or(|last| last.0 < generation) {
            self.differences.push((generation, cells));
        }
        if let [(first, _), ..] = self.differences[..]
            && self.differences.len() > MAX_SAMPLES
        {
            // One is kept from each stretch of generations, so the early ones grow no sparser than the late.
            let stretch = 2 * (generation - first).div_ceil(MAX_SAMPLES as u64);
            self.differences.dedup_by_key(|&mut (generation, _)| (generation - first) / stretch);
        }
    }

    pub fn forget_after(&mut self, generation: u64) {
        self.differences.retain(|difference| difference.0 <= generation);
        self.marks.retain(|mark| mark.generation <= generation);
        self.samples
            .truncate(self.samples.partition_point(|sample| sample.generation <= generation));
    }

    /// Notes a change of sliders. One that `continues` a drag replaces that drag's mark.
    pub fn mark(&mut self, generation: u64, before: Chances, after: Chances, continues: bool) {
        let label = if after.death != before.death {
            format!("death {}", chance_text(after.death))
        } else if after.birth != before.birth {
            format!("birth {}", chance_text(after.birth))
        } else {
            format!("ages {} to {}", after.onset, after.full)
        };
        let same_slider =
            |mark: &&mut Mark| mark.label.split(' ').next() == label.split(' ').next();
        match self
            .marks
            .last_mut()
            .filter(same_slider)
            .filter(|mark| continues || mark.generation == generation)
        {
            Some(mark) => mark.label = label,
            None => self.marks.push(Mark { generation, label }),
        }
        self.marks.drain(..self.marks.len().saturating_sub(MAX_MARKS));
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(
            out,
            "generation,population,born_by_rule,born_spontaneously,died_by_rule,died_of_age,death,onset,full,birth"
        )?;
        for &Sample { generation, tally, chances } in &self.samples {
            let Tally { born_by_rule, born_spontaneously, died_by_rule, died_of_age, .. } = tally;
            let Chances { death, onset, full, birth } = chances;
            let population = tally.population();
            writeln!(
                out,
                "{generation},{population},{born_by_rule},{born_spontaneously},{died_by_rule},{died_of_age},{death},{onset},{full},{birth}"
            )?;
        }
        Ok(())
    }

    pub fn write_differences_csv(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "generation,differing_cells")?;
        for (generation, cells) in &self.differences {
            writeln!(out, "{generation},{cells}")?;
        }
        Ok(())
    }

    pub fn write_ages_csv(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "from_age,to_age,cells")?;
        for (bin, cells) in self.ages.bins.iter().enumerate() {
            writeln!(out, "{},{},{cells}", 1 << bin, (2 << bin) - 1)?;
        }
        Ok(())
    }
}

/// A chance to three figures, in the shorter of its two spellings.
pub fn chance_text(chance: f64) -> String {
    let rounded: f64 = format!("{chance:.2e}").parse().unwrap_or(chance);
    if rounded == 0.0 || rounded >= 1e-3 { rounded.to_string() } else { format!("{rounded:e}") }
}
