//! Records the window's view in real time. The worker encodes one frame while the next is drawn.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use super::platform::Services;
use crate::formats::FileHandle;
use crate::formats::film::{FilmFormat, FilmSettings};
use crate::formats::image::Image;
use crate::gpu::Readback;
use crate::life::{Context, Result, Size, Work, Worker, error};
use crate::task::Task;
use crate::view::Palette;

const FPS: u32 = 25;
/// When the window or the encoder is slower than the film, a frame is repeated, but at most this often.
const MAX_REPEATS: f64 = 8.0;
/// This keeps memory flat behind a slow encoder.
const MAX_QUEUED_FRAMES: usize = 6;

struct Frame {
    image: Readback<Image>,
    palette: Palette,
    repeats: u32,
}

/// The frames that wait for the encoder. `None` among them ends the film.
type Queue = Rc<RefCell<VecDeque<Option<Frame>>>>;

/// A film that is being recorded.
pub struct Recording {
    pub file: FileHandle,
    /// A film keeps its first size, whatever happens to the window.
    size: Size,
    frames_owed: f64,
    queue: Queue,
    encoder: Task<Result<()>>,
}

/// Neither this nor [`Recording::finish`] needs waking, since frames keep coming until a film is saved.
async fn encode(
    file: FileHandle,
    settings: FilmSettings,
    queue: Queue,
    worker: Worker,
) -> Result<()> {
    let mut film = worker.run(move || file.create_film(&settings)).await?;
    let next = || poll_fn(|_| queue.borrow_mut().pop_front().map_or(Poll::Pending, Poll::Ready));
    while let Some(Frame { image, palette, repeats }) = next().await {
        // Even on a lost device, the frames so far still make a film.
        let Ok(image) = image.await else { break };
        let push = move || (0..repeats).try_for_each(|_| film.push(&image, palette)).map(|()| film);
        film = worker.run(push).await?;
    }
    worker.run(|| film.finish()).await
}

impl Recording {
    pub fn start(
        file: FileHandle,
        size: Size,
        palette: Palette,
        services: &Services,
    ) -> Result<Self> {
        let format = FilmFormat::of(&file.name())
            .ok_or_else(|| error!(Usage, "a film's name must end with .gif, .mp4 or .webm"))?;
        let settings = FilmSettings { format, size, fps: FPS, palette };
        let queue = Queue::default();
        let encoding = encode(file.clone(), settings, queue.clone(), services.platform.worker());
        Ok(Self { file, size, frames_owed: 1.0, queue, encoder: services.executor.spawn(encoding) })
    }

    pub fn wanted_frame(&self) -> Option<Size> {
        let has_room = self.queue.borrow().len() < MAX_QUEUED_FRAMES;
        (self.frames_owed >= 1.0 && has_room).then_some(self.size)
    }

    pub fn add(&mut self, image: Readback<Image>, palette: Palette) {
        let frame = Frame { image, palette, repeats: self.frames_owed as u32 };
        self.queue.borrow_mut().push_back(Some(frame));
        self.frames_owed = self.frames_owed.fract();
    }

    /// Fails if the encoder has.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        self.frames_owed = (self.frames_owed + seconds * f64::from(FPS)).min(MAX_REPEATS);
        self.encoder.take().unwrap_or(Ok(())).context(self.file.cannot_write())
    }

    pub async fn finish(mut self, work: &Work) -> Result<()> {
        self.queue.borrow_mut().push_back(None);
        let frames = self.queue.borrow().len() as u64;
        let ended = poll_fn(|_| {
            work.report(frames - self.queue.borrow().len() as u64, frames)?;
            self.encoder.take().map_or(Poll::Pending, Poll::Ready)
        });
        ended.await.context(self.file.cannot_write())
    }
}
