//! Pictures and films of the view. The UI draws them, when it sees that one is wanted.

use super::saving::tell;
use crate::app::platform::FileHandle;
use crate::app::recording::Recording;
use crate::app::writing::write;
use crate::app::{App, Purpose};
use crate::formats::image::Image;
use crate::gpu::Readback;
use crate::life::{Result, Size};

const CHARTS_PICTURE: Size = Size::new(1920, 600);

/// The picture for Save picture. It is taken at the key press, and only then is a file asked for.
pub enum Still {
    None,
    Wanted,
    /// Of the charts, in place of the view.
    WantedOfCharts,
    Taken(Box<Readback<Image>>),
}

impl App {
    /// The size of the picture that the UI should draw of this frame, if one is wanted.
    pub fn wanted_picture(&self) -> Option<Size> {
        match self.still {
            Still::Wanted => Some(self.viewer.viewport().canvas),
            Still::WantedOfCharts => Some(CHARTS_PICTURE),
            _ => self.recording.as_ref().and_then(Recording::wanted_frame),
        }
    }

    pub fn wants_picture_of_charts(&self) -> bool {
        matches!(self.still, Still::WantedOfCharts)
    }

    pub(in crate::app) fn take_picture_of_charts(&mut self) {
        self.still = Still::WantedOfCharts;
    }

    pub fn accept_picture(&mut self, picture: Result<Readback<Image>>) {
        let is_for_saving = matches!(self.still, Still::Wanted | Still::WantedOfCharts);
        match (self.report(picture), is_for_saving) {
            (Some(picture), true) => {
                self.still = Still::Taken(Box::new(picture));
                self.ask_for_file(Purpose::Picture);
            }
            (Some(picture), false) => {
                if let Some(recording) = &mut self.recording {
                    recording.add(picture);
                }
            }
            (None, true) => self.still = Still::None,
            (None, false) => self.stop_recording(),
        }
    }

    pub(in crate::app) fn take_picture(&mut self) {
        self.still = Still::Wanted;
    }

    pub(super) fn save_picture(&mut self, file: FileHandle) {
        if let Still::Taken(picture) = std::mem::replace(&mut self.still, Still::None) {
            self.start_aside(format!("Saving {}", file.name()), async move |work| {
                let image = picture.await?;
                write(&file, &work, |out| image.write_png(out)).await?;
                Ok(tell(format!("Saved {}.", file.location())))
            });
        }
    }

    pub(in crate::app) fn toggle_recording(&mut self) {
        match self.recording {
            Some(_) => self.stop_recording(),
            None => self.ask_for_file(Purpose::Film),
        }
    }

    pub(super) fn start_recording(&mut self, file: FileHandle) -> Result<()> {
        self.stop_recording();
        let (size, colours) =
            (self.viewer.viewport().canvas, self.preferences.palette.film_colours());
        self.recording = Some(Recording::start(file, size, colours, self.platform.worker())?);
        Ok(())
    }

    pub(in crate::app) fn poll_recording(&mut self, seconds: f64) -> Result<()> {
        let result = self.recording.as_mut().map_or(Ok(()), |recording| recording.poll(seconds));
        result.inspect_err(|_| self.recording = None)
    }

    pub(super) fn stop_recording(&mut self) {
        if let Some(recording) = self.recording.take() {
            let file = recording.file.clone();
            self.start_aside(format!("Saving {}", file.name()), async move |work| {
                recording.finish(&work).await?;
                Ok(tell(format!("Saved {}.", file.location())))
            });
        }
    }
}
