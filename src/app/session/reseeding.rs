//! Notices when there is nothing more to see, for a screen that is left running.

use super::Session;
use crate::app::document::Document;
use crate::life::Result;
use crate::options::UniverseOptions;
use crate::scene::source::Source;

/// How long the end is left on show.
const LINGER_SECONDS: f64 = 3.0;
/// Ash with a glider in it may take a hundred thousand generations to repeat, and under old age it
/// never counts as repeating. So a universe has also settled once its population has taken no new
/// value for this many generations, and as many counts.
const QUIET_GENERATIONS: u64 = 600;
const QUIET_COUNTS: u32 = 12;
/// Ash has fewer populations than this.
const MOST_POPULATIONS: usize = 64;

/// Watches one universe's population for the end of its life.
#[derive(Default)]
pub struct Reseeder {
    /// The universe's serial number and lineage, which the rest is about.
    subject: (u64, (u64, usize)),
    populations: Vec<u64>,
    /// The population last took a new value at this generation.
    last_novelty: u64,
    last_counted: u64,
    /// This many counts since then have repeated a known population.
    repeats: u32,
    lingered_seconds: f64,
}

impl Reseeder {
    /// Call in each frame in which the universe runs. It says yes once for each ending.
    fn is_due(&mut self, document: &Document, seconds: f64) -> bool {
        let (timeline, counts) = (&document.timeline, document.counts());
        let subject = (timeline.serial(), timeline.lineage());
        let generation = timeline.generation();
        if subject != self.subject || self.populations.len() > MOST_POPULATIONS {
            *self = Self { subject, last_novelty: generation, ..Self::default() };
        }
        let is_new_count = generation != self.last_counted;
        self.last_counted = generation;
        match counts.population.filter(|_| is_new_count) {
            Some(population) if self.populations.contains(&population) => self.repeats += 1,
            Some(population) => {
                self.populations.push(population);
                self.last_novelty = generation;
                self.repeats = 0;
            }
            None => {}
        }
        let is_quiet = generation.saturating_sub(self.last_novelty) >= QUIET_GENERATIONS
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

impl Session {
    /// The next seed's soup opens as a new document, so that it is no edit to be saved or recovered.
    pub(super) fn reseed_when_due(&mut self, seconds: f64) -> Result<()> {
        let is_free = self.playback.is_running && self.is_free();
        let Some(reseeder) = self.reseeder.as_mut().filter(|_| is_free) else { return Ok(()) };
        if !reseeder.is_due(self.documents.open(), seconds) {
            return Ok(());
        }
        let identity = self.document().identity().clone();
        let (density, landscape) =
            identity.soup.map_or(self.fill_settings(), |soup| (soup.density, soup.landscape));
        let mut source = Source::from_options(&UniverseOptions {
            density: Some(density),
            landscape: landscape.then_some(true),
            seed: Some(self.setup().seed.wrapping_add(1)),
            ..UniverseOptions::capture(&self.setup())
        })?;
        source.plan.extras.notes = identity.notes;
        let viewer = self.viewer.alike(&self.setup());
        self.open("Reseeding".into(), source, self.services.new_work(), |session| {
            session.viewer = viewer;
            session.playback.is_running = true;
            Ok(())
        })
    }
}
