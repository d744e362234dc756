//! Records the window's view in real time. The worker encodes one frame while the next is drawn.

use std::collections::VecDeque;

use super::platform::{FileHandle, LocalFuture};
use super::task::poll_once;
use crate::formats::film::{Film, FilmFormat, FilmSettings};
use crate::formats::image::Image;
use crate::gpu::Readback;
use crate::life::{Context, Result, Size, Work, Worker, error};

const FPS: u32 = 25;

/// When the window or the encoder is slower than the film, a frame is repeated, but at most this often.
const MAX_REPEATS: f64 = 8.0;

/// Keeps memory flat behind a slow encoder.
const MAX_QUEUED_FRAMES: usize = 6;

pub struct Recording {
    pub file: FileHandle,
    /// A film keeps its first size, whatever happens to the window.
    size: Size,
    worker: Worker,
    frames_owed: f64,
    /// Each with the number of times that it is shown.
    frames: VecDeque<(Readback<Image>, u32)>,
    /// Gives the film back when the worker is ready for the next frame.
    encoder: LocalFuture<Result<Box<dyn Film>>>,
}

fn encode(
    worker: &Worker,
    mut film: Box<dyn Film>,
    image: Image,
    repeats: u32,
) -> LocalFuture<Result<Box<dyn Film>>> {
    Box::pin(worker.run(move || (0..repeats).try_for_each(|_| film.push(&image)).map(|()| film)))
}

impl Recording {
    pub fn start(
        file: FileHandle,
        size: Size,
        colours: Vec<[u8; 3]>,
        worker: Worker,
    ) -> Result<Self> {
        let format = FilmFormat::of(&file.name())
            .ok_or_else(|| error!(Usage, "a film's name must end with .gif, .mp4 or .webm"))?;
        let (theirs, settings) = (file.clone(), FilmSettings { format, size, fps: FPS, colours });
        let encoder = Box::pin(worker.run(move || theirs.create_film(&settings)));
        Ok(Self { file, size, worker, frames_owed: 1.0, frames: VecDeque::new(), encoder })
    }

    pub fn wanted_frame(&self) -> Option<Size> {
        (self.frames_owed >= 1.0 && self.frames.len() < MAX_QUEUED_FRAMES).then_some(self.size)
    }

    pub fn add(&mut self, frame: Readback<Image>) {
        self.frames.push_back((frame, self.frames_owed as u32));
        self.frames_owed = self.frames_owed.fract();
    }

    pub fn poll(&mut self, seconds: f64) -> Result<()> {
        self.frames_owed = (self.frames_owed + seconds * f64::from(FPS)).min(MAX_REPEATS);
        let Some(film) = poll_once(self.encoder.as_mut()) else { return Ok(()) };
        let film = film.context(self.file.cannot_write())?;
        let image =
            self.frames.front_mut().map(|(frame, _)| frame.arrived()).transpose()?.flatten();
        self.encoder = match image.and_then(|image| Some((image, self.frames.pop_front()?.1))) {
            Some((image, repeats)) => encode(&self.worker, film, image, repeats),
            None => Box::pin(std::future::ready(Ok(film))),
        };
        Ok(())
    }

    pub async fn finish(self, work: &Work) -> Result<()> {
        let Self { file, frames, encoder, .. } = self;
        let finishing = async {
            let (mut film, count) = (encoder.await?, frames.len() as u64);
            for (done, (frame, repeats)) in (0..).zip(frames) {
                work.report(done, count)?;
                // Even on a lost device, the frames so far still make a film.
                let Ok(image) = frame.await else { break };
                film = encode(&work.worker, film, image, repeats).await?;
            }
            work.worker.run(|| film.finish()).await
        };
        finishing.await.context(file.cannot_write())
    }
}
