//! The map of outcomes, and the two ways in which it may touch the document.

use super::saving::tell;
use crate::app::experiment::heat::Measure;
use crate::app::experiment::map::{OutcomeMap, with_setting};
use crate::app::experiment::member::{Member, Outcome, percent_of};
use crate::app::platform::FileHandle;
use crate::app::source::{Recipe, Source};
use crate::app::writing::write;
use crate::app::{App, Command};
use crate::life::{Result, Setup};

impl App {
    /// The document's laws, and the density that it started from or else that of Fill.
    pub fn as_member(&self) -> Member {
        let setup = Setup { chances: self.chances(), ..self.setup() };
        let own = self.document().identity().soup.map(|soup| percent_of(soup.density));
        Member {
            setup,
            percent: own
                .filter(|_| !self.document().is_edited())
                .or(Some(self.preferences.fill_percent)),
        }
    }

    pub(in crate::app) fn toggle_map(&mut self) {
        self.map = self.map.is_none().then(OutcomeMap::default);
    }

    /// For a step of a tour. `None` closes it.
    pub(super) fn show_map(&mut self, measure: Option<Measure>) {
        match measure {
            Some(measure) => self.map.get_or_insert_default().measure = measure,
            None => self.map = None,
        }
    }

    pub(in crate::app) fn poll_map(&mut self, seconds: f64) -> Result<()> {
        let (gpu, model) = (self.gpu().clone(), self.as_member());
        self.map
            .as_mut()
            .map_or(Ok(()), |map| map.poll(&gpu, model, seconds))
            .inspect_err(|_| self.map = None)
    }

    /// Moves the sliders of the map's two axes to where `chosen` has them.
    pub(super) fn choose_member(&mut self, chosen: Member) {
        let (Some(map), before) = (&self.map, self.as_member()) else { return };
        let settings = map
            .scales
            .iter()
            .filter_map(|scale| Some((scale.parameter, chosen.get(scale.parameter)?)));
        let after = settings
            .fold(before, |member, (parameter, value)| with_setting(member, parameter, value));
        if let Some(percent) = after.percent.filter(|_| after.percent != before.percent) {
            self.preferences.fill_percent = percent;
            self.tell(format!("Fill now starts from {percent}%."));
        }
        if !after.setup.ages && after.setup.chances.death > 0.0 {
            self.tell("This universe keeps no ages, so nothing in it dies of old age.");
        }
        self.run(Command::SetChances(after.setup.chances));
    }

    /// Starts it again as a document and runs it to where it was, which gives it its history.
    pub(super) fn open_member(
        &mut self,
        Outcome { member, generation, .. }: Outcome,
    ) -> Result<()> {
        let recipe =
            Recipe { density: member.density(), seed: member.setup.seed, ..Recipe::default() };
        let source = Source { recipe: Some(recipe), ..member.plan()?.into() };
        self.map = None;
        self.open("Opening the member".into(), source, self.new_work(), move |app| {
            app.go_to_generation(generation)
        })
    }

    pub(super) fn export_map(&mut self, file: FileHandle) {
        let outcomes = self.map.as_ref().map_or(Vec::new(), |map| map.outcomes().to_vec());
        self.start_aside(format!("Saving {}", file.name()), async move |work| {
            write(&file, &work, move |out| Outcome::write_csv(&outcomes, out)).await?;
            Ok(tell(format!("Saved {}.", file.location())))
        });
    }
}
