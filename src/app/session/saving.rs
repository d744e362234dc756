//! Saves the document as a snapshot, as a pattern or as a scene, and keeps track of what is then safe.

use super::{Event, Session, SessionCommand};
use crate::app::Action;
use crate::app::Purpose;
use crate::app::messages::{Question, sequel};
use crate::formats::file::{save_universe, write};
use crate::formats::{FileHandle, OutputFormat};
use crate::life::{Result, Twin, refuse};
use crate::options::{Options, ViewOptions};
use crate::scene::is_scene_file;
use crate::scene::start::{Limit, Start};
use crate::scene::twins::MOST_HELD_CELLS;
use crate::sim::Universe;

impl Session {
    /// Saves a snapshot in place. Anything else is asked about, in the format that holds the work.
    pub(in crate::app) fn save(&mut self) {
        self.return_to_edited_tour();
        let document = self.document();
        let file = document.identity().file.clone();
        let name = file.as_ref().map(|file| file.name()).unwrap_or_default();
        if let Some(file) = file.filter(|_| OutputFormat::of(&name) == Ok(OutputFormat::Snapshot)) {
            return self.save_as(OutputFormat::Snapshot, file);
        }
        let is_scene = is_scene_file(&name) || document.has_unsaved_steps();
        let scene_holds_all = self.timeline().start().is_some() && self.scene_holds_all_edits();
        let purpose = if is_scene && scene_holds_all { Purpose::Scene } else { Purpose::Save };
        self.events.push(Event::FileWanted(purpose));
    }

    /// A scene holds the start of the run on screen, and so no edit that has been rewound past.
    /// It makes twin B from twin A, so it holds the edits to them only if they can be said in options.
    fn scene_holds_all_edits(&self) -> bool {
        let timeline = self.timeline();
        let edits = timeline.edits();
        let holds_twins = self.capture_twins().1
            || Twin::BOTH.into_iter().all(|twin| !timeline.has_edits_of_its_own(twin));
        holds_twins
            && edits.present == edits.last
            && timeline.start().is_none_or(|start| !start.has_later_edits)
    }

    /// As [`Self::save`], but with any edits that have been rewound past.
    pub(in crate::app) fn save_everything(&mut self) -> Result<()> {
        // The open editor would have its own document saved in place of this one.
        self.close_tour_editor();
        self.timeline_mut().seek_last_edit()?;
        self.send(SessionCommand::Do(Action::Save));
        Ok(())
    }

    pub(super) fn save_universe(&mut self, file: FileHandle) -> Result<()> {
        self.save_as(OutputFormat::of(&file.name())?, file);
        Ok(())
    }

    fn save_as(&mut self, format: OutputFormat, file: FileHandle) {
        let is_snapshot = format == OutputFormat::Snapshot;
        let viewpoint = self.viewpoint();
        let mut extras = self.document().extras(viewpoint.camera, !self.playback.is_running);
        let (universes, chosen) = (self.timeline().universes(), self.timeline().chosen());
        let twin = universes
            .b
            .as_ref()
            .filter(|b| is_snapshot && b.setup().size.cells() <= MOST_HELD_CELLS)
            .map(Universe::reader);
        let saved = if twin.is_some() { Twin::A } else { chosen };
        let is_one_of_two = self.has_twins() && twin.is_none();
        let holds_all_edits =
            !is_one_of_two || !self.timeline().has_edits_of_its_own(saved.other());
        let mut draft = is_snapshot.then(|| self.document().draft(viewpoint.view));
        // The start is twin A's.
        draft.iter_mut().filter(|_| saved == Twin::B).for_each(|draft| draft.start = None);
        let (universe, difference) = (universes.get(saved).reader(), self.shows_difference());
        self.start_vital_job(format!("Saving {}", file.name()), async move |work| {
            if let Some(mut draft) = draft {
                draft.hold_twin(twin.as_deref(), difference, &work.part(0.0..0.0)).await?;
                extras = draft.into_extras(extras, universe.gpu(), &work.part(0.0..0.0)).await?;
            }
            let warning = save_universe(&file, format, &*universe, &extras, &work).await?;
            let remark = warning
                .map(String::from)
                .or(format.losses(universe.setup(), universe.climate_map().is_some()));
            Ok(sequel(move |session: &mut Self| {
                let whose = is_one_of_two.then(|| format!("It holds only twin {saved}."));
                session
                    .tell_saved(&file, &Vec::from_iter(whose.into_iter().chain(remark)).join(" "));
                // A warning means that the cells cannot be read back as they are.
                if warning.is_none() {
                    let edit = session.timeline().edits().present;
                    session.note_saved(file, holds_all_edits.then_some(edit), is_snapshot);
                }
                Ok(())
            }))
        });
    }

    /// Saves the universe as it was set up: its start, its settings, its view and its tour.
    pub(super) fn save_scene(&mut self, file: FileHandle) -> Result<()> {
        let file_name = file.name();
        if !is_scene_file(&file_name) {
            refuse!(Usage, "a scene's name must end with .toml");
        }
        self.return_to_edited_tour();
        let mut draft = self.document().draft(ViewOptions::default());
        draft.scene.view = self.view_for_scene();
        draft.scene.twins = self.capture_twins().0;
        if draft.scene.name.is_empty() {
            draft.scene.name = file_name[..file_name.len() - ".toml".len()].into();
        }
        let kept_start = draft.start.take();
        if kept_start.is_none() && self.timeline().generations_run() > 0 {
            refuse!(
                TooLarge,
                "this universe's start was too large to keep aside: rewind to it first"
            );
        }
        let edits = self.timeline().edits();
        let holds_all_edits = self.scene_holds_all_edits();
        let universe = self.timeline().universes().a.reader();
        self.start_vital_job(format!("Saving {file_name}"), async move |work| {
            let start = match kept_start {
                Some(start) => start,
                None => Start::of_cells(&universe, Limit::ASKED, &work.part(0.0..0.8)).await?,
            };
            let generation = start.generation;
            draft.start = Some(start);
            let scene = draft.into_scene(universe.gpu(), &work.part(0.0..0.8)).await?;
            let text = work.worker.run(move || scene.to_text()).await?;
            write(&file, &work, move |out| Ok(out.write_all(text.as_bytes())?)).await?;
            Ok(sequel(move |session: &mut Self| {
                session.finish_saving_scene(
                    file,
                    generation,
                    holds_all_edits.then_some(edits.last),
                );
                Ok(())
            }))
        });
        Ok(())
    }

    /// A scene always names its palette and its blending, so that it looks the same to everybody.
    fn view_for_scene(&self) -> ViewOptions {
        let view = self.capture_view();
        let ViewOptions { palette, smooth, afterglow, .. } = view;
        ViewOptions { palette, smooth, afterglow, ..view.differing_from(ViewOptions::usual()) }
    }

    /// The scene starts with the cells of `generation`, and holds the edits up to `last_edit`, if it holds all.
    fn finish_saving_scene(&mut self, file: FileHandle, generation: u64, last_edit: Option<u64>) {
        self.note_saved(file.clone(), last_edit, true);
        if last_edit.is_some() || !self.document().has_unsaved_edits() {
            return self.tell_saved(
                &file,
                &format!("It starts from the cells of generation {generation}."),
            );
        }
        let text = format!(
            "Saved {}. A scene holds only the start, so the edits after generation {generation} are still not saved.",
            file.location()
        );
        self.ask(Question::new(text).choice("Save a snapshot", |session: &mut Self| {
            session.events.push(Event::FileWanted(Purpose::Save));
            Ok(())
        }));
    }

    fn tell_saved(&mut self, file: &FileHandle, remark: &str) {
        let verb = if self.services.abilities.has_paths { "Saved" } else { "Downloading" };
        self.tell(format!("{verb} {}. {remark}", file.location()).trim_end());
    }

    fn note_saved(&mut self, file: FileHandle, last_edit: Option<u64>, holds_the_tour: bool) {
        self.services.preferences.borrow_mut().remember_file(&file);
        let delivery = self.services.platform.delivery_of(&file);
        let mark_saved = self.document().marker_of_saved(last_edit, holds_the_tour);
        self.documents.open_mut().set_file(file);
        self.deliveries.retain_mut(|delivery| delivery.take().is_none());
        self.deliveries.push(self.services.executor.spawn(async {
            delivery.await;
            mark_saved();
        }));
    }
}
