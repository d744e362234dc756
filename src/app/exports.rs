//! Pictures, films and tables. They need no universe once taken, so it runs on while they are written.
//! The UI draws a picture when it sees that one is wanted.

use super::document::charts::Charts;
use super::recording::Recording;
use super::{App, Purpose};
use crate::experiment::member::Outcome;
use crate::formats::FileHandle;
use crate::formats::file::write;
use crate::formats::image::Image;
use crate::gpu::Readback;
use crate::life::{Result, Size, Work};
use crate::scene::Scene;
use crate::task::{Job, Progress};

const CHARTS_PICTURE: Size = Size::new(1920, 600);

/// What a picture is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    MainView,
    Charts,
}

/// The picture for Save picture. It is taken at the key press, and only then is a file asked for.
#[derive(Default)]
enum Still {
    #[default]
    None,
    Wanted(Subject),
    Taken(Box<Readback<Image>>),
}

/// The exports that are under way.
#[derive(Default)]
pub struct Exports {
    /// The UI takes this scene, and films its tour into this file.
    pub wanted_film: Option<(Box<Scene>, FileHandle)>,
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
        !self.jobs.is_empty()
    }

    pub(super) fn wants_frame(&self) -> bool {
        self.is_recording()
            || self.is_writing()
            || self.wanted_film.is_some()
            || matches!(self.still, Still::Wanted(_))
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.jobs.iter().find_map(Job::progress)
    }

    pub(super) fn cancel_oldest(&mut self) {
        if self.is_writing() {
            self.jobs.remove(0);
        }
    }

    pub(super) fn take_picture(&mut self, subject: Subject) {
        self.still = Still::Wanted(subject);
    }
}

impl App {
    /// Gives the picture that the UI should draw of this frame, if one is wanted.
    pub fn wanted_picture(&self) -> Option<(Subject, Size)> {
        match self.exports.still {
            Still::Wanted(Subject::Charts) => Some((Subject::Charts, CHARTS_PICTURE)),
            Still::Wanted(subject) => Some((subject, self.session.viewer.viewport().canvas)),
            _ => Some((Subject::MainView, self.exports.recording.as_ref()?.wanted_frame()?)),
        }
    }

    pub fn accept_picture(&mut self, picture: Result<Readback<Image>>) {
        let is_still = matches!(self.exports.still, Still::Wanted(_));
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

    /// Shows the progress of `film`, which writes `file`, and lets the user cancel it.
    pub fn export_film(
        &mut self,
        file: FileHandle,
        film: impl AsyncFnOnce(&FileHandle, Work) -> Result<()> + 'static,
    ) {
        self.export(file.clone(), film, file.location());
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
        let outcomes = self.map().map_or(Vec::new(), |map| map.outcomes().to_vec());
        let save = async move |file: &FileHandle, work: Work| {
            write(file, &work, move |out| Outcome::write_csv(&outcomes, out)).await
        };
        self.export(file.clone(), save, file.location());
    }

    pub(super) fn export_charts(&mut self, file: FileHandle) {
        let samples = self.session.timeline().charts().clone();
        let ages = samples.clone();
        let ages_file = file.with_extension(Charts::AGES_EXTENSION);
        let places = format!("{} and {}", file.location(), ages_file.location());
        let save = async move |file: &FileHandle, work: Work| {
            let first = write(file, &work.part(0.0..0.5), move |out| samples.write_csv(out)).await;
            let second = write(&ages_file, &work, move |out| ages.write_ages_csv(out)).await;
            first.and(second)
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
            Recording::start(file, view.viewport.canvas, view.style.palette, &self.services)?;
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
