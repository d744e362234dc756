//! Asking for a file, and writing universes, scenes and charts to it.

use super::editing::excerpt;
use crate::app::document::charts::Charts;
use crate::app::messages::{Deed, deed};
use crate::app::platform::FileHandle;
use crate::app::prompt::Prompt;
use crate::app::scene::value::{
    AfterglowValue, BlockValue, Centre, CentreValue, SpeedValue, ZoomValue,
};
use crate::app::scene::{PlacedPattern, Scene, is_scene_file};
use crate::app::writing::{save_universe, write};
use crate::app::{App, Command, Purpose};
use crate::formats::OutputFormat;
use crate::life::{Result, refuse};

pub(super) fn tell(text: String) -> Deed {
    deed(|app| {
        app.tell(text);
        Ok(())
    })
}

/// `holds_the_cells` says whether the user's edits are safe in `file`.
fn saved(file: FileHandle, holds_the_cells: bool, remark: Option<&'static str>) -> Deed {
    deed(move |app| {
        app.tell(format!("Saved {}. {}", file.location(), remark.unwrap_or("")).trim_end());
        if holds_the_cells {
            app.preferences.remember_file(&file);
            app.documents.open_mut().mark_saved(file);
        }
        Ok(())
    })
}

impl App {
    pub(in crate::app) fn ask_for_file(&mut self, purpose: Purpose) {
        let own_file = self.document().identity().file.clone();
        self.prompt = Some(Prompt::new(purpose, own_file, self.platform.as_ref()));
    }

    pub(super) fn type_path(&mut self, text: String) {
        self.prompt
            .iter_mut()
            .for_each(|prompt| prompt.set_text(text.clone(), self.platform.as_ref()));
    }

    pub(super) fn complete_path(&mut self) {
        if let Some(text) = self.prompt.as_ref().and_then(Prompt::completed) {
            self.type_path(text);
        }
    }

    pub(super) fn browse(&mut self) {
        self.prompt.iter_mut().for_each(|prompt| prompt.browse(self.platform.as_ref()));
    }

    pub(super) fn confirm_path(&mut self) {
        if let Some(folder) = self.prompt.as_ref().and_then(Prompt::typed_folder) {
            return self.type_path(folder);
        }
        if let Some(prompt) = self.prompt.take_if(|prompt| prompt.is_valid()) {
            self.run(Command::UseFile(prompt.purpose, prompt.file));
        }
    }

    pub(in crate::app) fn poll_prompt(&mut self) -> Result<()> {
        self.prompt.iter_mut().for_each(|prompt| prompt.folder.poll());
        if self.prompt.as_mut().is_some_and(|prompt| prompt.poll_dialog()) {
            self.confirm_path();
        }
        // With no path to type, the dialog was all that there was to the prompt.
        self.prompt.take_if(|prompt| prompt.dialog_gave_nothing && !self.abilities.has_paths);
        Ok(())
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, file: FileHandle) -> Result<()> {
        match purpose {
            Purpose::Load => self.load(file, |_| Ok(())),
            Purpose::Save => self.save_as(OutputFormat::of(&file.name())?, file),
            Purpose::Scene => self.save_scene(file)?,
            Purpose::Picture => self.save_picture(file),
            Purpose::Film => self.start_recording(file)?,
            Purpose::Map => self.export_map(file),
            Purpose::Charts => self.export_charts(file),
        }
        Ok(())
    }

    pub(in crate::app) fn save(&mut self) {
        if self.document().has_unsaved_steps() {
            return self.ask_for_file(Purpose::Scene);
        }
        let own_file = self.document().identity().file.clone();
        match own_file.filter(|file| OutputFormat::of(&file.name()) == Ok(OutputFormat::Snapshot)) {
            Some(file) => self.save_as(OutputFormat::Snapshot, file),
            None => self.ask_for_file(Purpose::Save),
        }
    }

    fn save_as(&mut self, format: OutputFormat, file: FileHandle) {
        let extras =
            self.document().extras(self.viewer.viewport().camera, !self.playback.is_running);
        let universe = self.document().universe().share();
        self.start_vital(format!("Saving {}", file.name()), async move |work| {
            let warning = save_universe(&file, format, &universe, &extras, &work).await?;
            Ok(saved(file, warning.is_none(), warning.or(format.losses())))
        });
    }

    /// An unedited scene keeps its recipe. Anything else is written out cell by cell.
    fn save_scene(&mut self, file: FileHandle) -> Result<()> {
        let name = file.name();
        if !is_scene_file(&name) {
            refuse!(Usage, "a scene's name must end with .toml");
        }
        let document = self.document();
        let keeps_recipe = document.identity().scene.is_some() && !document.is_edited();
        let mut scene = self.as_scene(&name[..name.len() - ".toml".len()])?;
        let (universe, steps) =
            (document.universe().share(), document.identity().added_steps.len());
        self.start_vital(format!("Saving {name}"), async move |work| {
            if !keeps_recipe {
                let (rle, bounds) =
                    excerpt(&universe, scene.size.0.rect(), "a scene", &work.part(0.0..0.8))
                        .await?;
                let at = Some((bounds.x.into(), bounds.y.into()));
                (scene.density, scene.landscape) = (None, false);
                scene.patterns =
                    vec![PlacedPattern { rle: Some(rle), at, ..PlacedPattern::default() }];
            }
            write(&file, &work, move |out| Ok(out.write_all(scene.to_text()?.as_bytes())?)).await?;
            Ok(deed(move |app| {
                app.documents.open_mut().mark_steps_saved(steps);
                saved(file, true, Some("A scene starts from generation 0, with no ages."))(app)
            }))
        });
        Ok(())
    }

    /// The open document's scene, or a blank one, with the laws, view and pace of the present.
    fn as_scene(&self, name: &str) -> Result<Scene> {
        let (setup, viewport, look) = (self.setup(), self.viewer.viewport(), self.viewer.look);
        let mut scene = self.toured_scene()?;
        scene.adopt(&setup);
        Ok(Scene {
            name: name.into(),
            paused: !self.playback.is_running,
            speed: Some(SpeedValue(self.playback.speed)),
            zoom: Some(ZoomValue(self.viewer.zoom())),
            centre: Some(CentreValue(Centre::At(viewport.camera.centre))),
            fit: self.viewer.is_fitting(),
            surface: self.viewer.fold.is_wanted,
            smooth: look.smooth,
            afterglow: look.afterglow.map(AfterglowValue),
            view: Some(look.mode),
            block: Some(BlockValue(look.block)),
            palette: Some(self.preferences.palette),
            ..scene
        })
    }

    fn export_charts(&mut self, file: FileHandle) {
        let (charts, ages_file) =
            (self.timeline().charts().clone(), file.with_extension(Charts::AGES_EXTENSION));
        self.start_aside(format!("Saving {}", file.name()), async move |work| {
            let ages = charts.clone();
            let samples_written =
                write(&file, &work.part(0.0..0.5), move |out| charts.write_csv(out)).await;
            let ages_written = write(&ages_file, &work, move |out| ages.write_ages_csv(out)).await;
            samples_written.and(ages_written)?;
            Ok(tell(format!("Saved {} and {}.", file.location(), ages_file.location())))
        });
    }
}
