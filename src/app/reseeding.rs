//! Notices when there is nothing more to see, for a screen that is left running.

use super::document::Document;

/// How long the end is left on show.
const LINGER_SECONDS: f64 = 3.0;
/// Ash with a glider in it may take a hundred thousand generations to repeat, and under old age it
/// never counts as repeating. So a universe has also settled once its population has taken no new
/// value for this many generations, and as many counts.
const QUIET_GENERATIONS: u64 = 600;
const QUIET_COUNTS: u32 = 12;
/// Ash has fewer populations than this.
const MOST_POPULATIONS: usize = 64;

#[derive(Default)]
pub struct Reseeder {
    /// The universe's serial number and lineage, which the rest is about.
    subject: (u64, (u64, usize)),
    populations: Vec<u64>,
    /// The generations of the last new population and of the last count, and the counts between.
    novelty: u64,
    counted: u64,
    repeats: u32,
    lingered_seconds: f64,
}

impl Reseeder {
    /// Call in each frame in which the universe runs. It says yes once for each ending.
    pub fn is_due(&mut self, document: &Document, seconds: f64) -> bool {
        let (timeline, counts) = (&document.timeline, &document.counts);
        let (subject, generation) =
            ((timeline.serial(), timeline.lineage()), timeline.generation());
        if subject != self.subject || self.populations.len() > MOST_POPULATIONS {
            *self = Self { subject, novelty: generation, ..Self::default() };
        }
        match counts
            .population
            .filter(|_| std::mem::replace(&mut self.counted, generation) != generation)
        {
            Some(population) if self.populations.contains(&population) => self.repeats += 1,
            Some(population) => {
                self.populations.push(population);
                (self.novelty, self.repeats) = (generation, 0);
            }
            None => {}
        }
        let is_quiet = generation.saturating_sub(self.novelty) >= QUIET_GENERATIONS
            && self.repeats >= QUIET_COUNTS;
        // Spontaneous birth can always start something.
        if document.setup().chances.birth > 0.0 || !(is_quiet || counts.ending.is_some()) {
            return false;
        }
        let had_lingered = self.lingered_seconds >= LINGER_SECONDS;
        self.lingered_seconds += seconds;
        !had_lingered && self.lingered_seconds >= LINGER_SECONDS
    }
}
