//! Records the window's view in real time. Frames are encoded on another thread.

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};

use super::projector::{Projector, Shot};
use crate::formats::film::Film;
use crate::formats::image::Image;
use crate::life::{self, Size};
use crate::view::Viewport;

const FPS: u32 = 25;

/// When the window is slower than the film, a frame is repeated, but at most this often.
const MAX_REPEATS: f64 = 8.0;

pub struct Recorder {
    path: PathBuf,
    /// A film keeps its first size, whatever happens to the window.
    size: Size,
    projector: Projector,
    frames_owed: f64,
    frames: SyncSender<(Image, u32)>,
    encoder: JoinHandle<life::Result<()>>,
}

impl Recorder {
    pub fn start(path: PathBuf, shot: Shot<'_>) -> Result<Self> {
        let size = shot.viewport.canvas;
        let mut film = Film::create(&path, size, FPS, &shot.look.palette.film_colours())?;
        // A short queue keeps memory flat: a slow encoder slows the window instead.
        let (frames, queue) = sync_channel::<(Image, u32)>(2);
        let encoder = std::thread::spawn(move || {
            for (image, repeats) in queue {
                (0..repeats).try_for_each(|_| film.push(&image))?;
            }
            film.finish()
        });
        let mut recorder = Self {
            path,
            size,
            projector: Projector::new(shot.universe.gpu()),
            frames_owed: 1.0,
            frames,
            encoder,
        };
        recorder.record(shot, 0.0)?;
        Ok(recorder)
    }

    /// Says whether the encoder is still taking frames.
    pub fn record(&mut self, shot: Shot<'_>, seconds: f64) -> Result<bool> {
        self.frames_owed = (self.frames_owed + seconds * f64::from(FPS)).min(MAX_REPEATS);
        let repeats = self.frames_owed.floor();
        if repeats == 0.0 {
            return Ok(true);
        }
        self.frames_owed -= repeats;
        let shot = Shot { viewport: Viewport { canvas: self.size, ..shot.viewport }, ..shot };
        Ok(self
            .frames
            .send((self.projector.shoot(shot, repeats / f64::from(FPS))?, repeats as u32))
            .is_ok())
    }

    /// Returns where the film was written.
    pub fn finish(self) -> Result<PathBuf> {
        drop(self.frames);
        self.encoder.join().map_err(|_| anyhow!("the recording stopped unexpectedly"))??;
        Ok(self.path)
    }
}
