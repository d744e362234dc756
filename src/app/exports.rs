//! Pictures, figures, films and tables. They need no universe once taken, so it runs on while they are written.
//! The UI draws a picture when it sees that one is wanted.

use std::io::Write;

use super::document::charts::Charts;
use super::document::figure::figure_of;
use super::recording::Recording;
use super::{App, Purpose};
use crate::experiment::figure::{Figure, FigureFormat};
use crate::experiment::map::OutcomeMap;
use crate::experiment::member::Outcome;
use crate::formats::FileHandle;
use crate::formats::file::write;
use crate::formats::image::Image;
use crate::gpu::Readback;
use crate::life::{PerTwin, Result, Size, Work, error};
use crate::scene::Scene;
use crate::task::{Job, Progress};

/// The picture for Save picture. It is taken at the key press, and only then is a file asked for.
#[derive(Default)]
enum Still {
    #[default]
    None,
    Wanted,
    Taken(Box<Readback<Image>>),
}

/// The exports that are under way.
#[derive(Default)]
pub struct Exports {
    /// The UI takes this scene, and films its tour into this file.
    pub wanted_film: Option<(Box<Scene>, FileHandle)>,
    /// It likewise draws this figure.
    pub wanted_figure: Option<(Figure, FigureFormat, FileHandle)>,
    still: Still,
    recording: Option<Recording>,
    /// Each job gives the places that it has saved to.
    jobs: Vec<Job<String>>,
}

impl Exports {
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub(super) fn is_writing(&self) -> bool {
        !self.jobs.is_empty() || self.wanted_figure.is_some()
    }

    pub(super) fn wants_frame(&self) -> bool {
        self.is_recording()
            || self.is_writing()
            || self.wanted_film.is_some()
            || self.wanted_figure.is_some()
            || matches!(self.still, Still::Wanted)
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.jobs.iter().find_map(Job::progress)
    }

    pub(super) fn cancel_oldest(&mut self) {
        if !self.jobs.is_empty() {
            self.jobs.remove(0);
        }
    }

    pub(super) fn take_picture(&mut self) {
        self.still = Still::Wanted;
    }
}

impl App {
    fn picture_size(&self) -> Size {
        self.shown.room.unwrap_or(self.session.viewer.viewport().canvas)
    }

    /// Gives the size of the picture that the UI should draw of this frame, if one is wanted.
    pub fn wanted_picture(&self) -> Option<Size> {
        match self.exports.still {
            Still::Wanted => Some(self.picture_size()),
            _ => self.exports.recording.as_ref()?.wanted_frame(),
        }
    }

    pub fn accept_picture(&mut self, picture: Result<Readback<Image>>) {
        let is_still = matches!(self.exports.still, Still::Wanted);
        match (picture, &mut self.exports.recording) {
            (Ok(picture), _) if is_still => {
                self.exports.still = Still::Taken(Box::new(picture));
                self.ask_for_file(Purpose::Picture);
            }
            (Ok(picture), Some(recording)) => {
                recording.add(picture, self.session.view().style.palette);
            }
            (Ok(_), None) => {}
            (Err(error), _) => {
                if is_still {
                    self.exports.still = Still::None;
                } else {
                    self.stop_recording();
                }
                self.report(Err(error));
            }
        }
    }

    fn export(
        &mut self,
        file: FileHandle,
        run: impl AsyncFnOnce(&FileHandle, Work) -> Result<()> + 'static,
        places: String,
    ) {
        let label = format!("Saving {}", file.name());
        let save = async move |work| run(&file, work).await.map(|()| places);
        let job = Job::start(&self.services.executor, label, self.services.new_work(), save);
        self.exports.jobs.push(job);
    }

    /// Shows the progress of `draw`, which writes `file`, and lets the user cancel it.
    pub fn export_drawing(
        &mut self,
        file: FileHandle,
        draw: impl AsyncFnOnce(&FileHandle, Work) -> Result<()> + 'static,
    ) {
        self.export(file.clone(), draw, file.location());
    }

    pub(super) fn save_picture(&mut self, file: FileHandle) {
        let Still::Taken(picture) = std::mem::take(&mut self.exports.still) else { return };
        let save = async move |file: &FileHandle, work: Work| {
            let image = picture.await?;
            write(file, &work, |out| image.write_png(out, None)).await
        };
        self.export(file.clone(), save, file.location());
    }

    pub(super) fn export_map(&mut self, file: FileHandle) {
        if let Some(format) = FigureFormat::of(&file.name()) {
            self.exports.wanted_figure =
                self.map().and_then(OutcomeMap::figure).map(|figure| (figure, format, file));
            return;
        }
        let outcomes = self.map().map_or(Vec::new(), |map| map.outcomes().to_vec());
        let save = async move |file: &FileHandle, work: Work| {
            write(file, &work, move |out| Outcome::write_csv(&outcomes, out)).await
        };
        self.export(file.clone(), save, file.location());
    }

    pub(super) fn export_charts_figure(&mut self, file: FileHandle) -> Result<()> {
        let format = FigureFormat::of(&file.name())
            .ok_or_else(|| error!(Usage, "a figure's name must end with .png or .svg"))?;
        let timeline = self.session.timeline();
        let figure =
            figure_of(self.session.document().title(), timeline.universes(), timeline.charts());
        self.exports.wanted_figure = Some((figure, format, file));
        Ok(())
    }

    pub(super) fn export_charts(&mut self, file: FileHandle) {
        type Table = fn(&Charts, &mut dyn Write) -> Result<()>;
        let PerTwin { a, b } = self.session.timeline().charts();
        let mut tables: Vec<(FileHandle, Charts, Table)> = vec![
            (file.clone(), a.clone(), Charts::write_csv),
            (file.with_extension(Charts::AGES_EXTENSION), a.clone(), Charts::write_ages_csv),
        ];
        if let Some(b) = b {
            tables.push((
                file.with_extension(Charts::TWIN_EXTENSION),
                b.clone(),
                Charts::write_csv,
            ));
            tables.push((
                file.with_extension(Charts::DIFFERENCES_EXTENSION),
                b.clone(),
                Charts::write_differences_csv,
            ));
        }
        let places = Vec::from_iter(tables.iter().map(|(file, ..)| file.location())).join(" and ");
        let save = async move |_: &FileHandle, work: Work| {
            let (mut outcome, share) = (Ok(()), 1.0 / tables.len() as f64);
            for (index, (file, charts, table)) in tables.into_iter().enumerate() {
                let part = work.part(index as f64 * share..(index + 1) as f64 * share);
                outcome = outcome.and(write(&file, &part, move |out| table(&charts, out)).await);
            }
            outcome
        };
        self.export(file, save, places);
    }

    pub(super) fn toggle_recording(&mut self) {
        if self.exports.is_recording() {
            self.stop_recording();
        } else {
            self.ask_for_file(Purpose::Film);
        }
    }

    pub(super) fn start_recording(&mut self, file: FileHandle) -> Result<()> {
        self.stop_recording();
        let view = self.session.view();
        let recording =
            Recording::start(file, self.picture_size(), view.style.palette, &self.services)?;
        self.exports.recording = Some(recording);
        Ok(())
    }

    pub(super) fn stop_recording(&mut self) {
        if let Some(recording) = self.exports.recording.take() {
            let file = recording.file.clone();
            let finish = async move |_: &FileHandle, work: Work| recording.finish(&work).await;
            self.export(file.clone(), finish, file.location());
        }
    }

    pub(super) fn advance_exports(&mut self, seconds: f64) {
        if let Some(recording) = &mut self.exports.recording
            && let Err(error) = recording.advance(seconds)
        {
            self.exports.recording = None;
            self.report(Err(error));
        }
        for mut job in std::mem::take(&mut self.exports.jobs) {
            match job.take(seconds) {
                None => self.exports.jobs.push(job),
                Some(Ok(places)) => self.tell(format!("Saved {places}.")),
                Some(Err(error)) => self.report(Err(error)),
            }
        }
    }
}
