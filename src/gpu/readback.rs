//! A result on its way back from the GPU. It is a future, and can also be checked once a frame.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use futures_channel::oneshot;
use web_time::Instant;

use super::submissions::Submission;
use super::{Buffer, Gpu, wait};
use crate::life::{Result, Size, error};

type Decoder<T> = Box<dyn Fn(&[u32]) -> T + Send + Sync>;

pub struct Readback<T> {
    gpu: Gpu,
    submission: wgpu::SubmissionIndex,
    /// The result's words, and then the count of finished passes.
    staging: Buffer,
    words: usize,
    expected_passes: u32,
    mapped: oneshot::Receiver<std::result::Result<(), wgpu::BufferAsyncError>>,
    decode: Decoder<T>,
    #[cfg(test)]
    due: super::quirks::Due,
}

fn staging_buffer(gpu: &Gpu, words: usize) -> Buffer {
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    gpu.buffer("readback", (words as u64 + 1) * 4, usage)
}

impl Gpu {
    /// Arrives when everything that has been submitted so far is done.
    pub fn finished(&self) -> Readback<()> {
        self.finished_with(|| ())
    }

    /// As [`Self::finished`], for a caller that awaits it among readbacks of another type.
    pub fn finished_with<T: 'static>(&self, result: fn() -> T) -> Readback<T> {
        let submission = Submission::new(self, "fence");
        Readback::submit(self, submission, staging_buffer(self, 0), 0, Box::new(move |_| result()))
    }

    /// Gives the seconds that a readback takes when the GPU has nothing to do. It is measured once.
    /// That is microseconds natively, but a browser may answer only on a timer.
    pub async fn latency(&self) -> Result<f64> {
        if let Some(&seconds) = self.latency.get() {
            return Ok(seconds);
        }
        self.finished().await?;
        let started = Instant::now();
        self.finished().await?;
        Ok(*self.latency.get_or_init(|| started.elapsed().as_secs_f64()))
    }
}

impl<T> Readback<T> {
    /// Submits, and then copies the first `words` of `source`.
    pub(super) fn of_buffer(
        gpu: &Gpu,
        mut submission: Submission,
        source: &wgpu::Buffer,
        words: usize,
        decode: impl Fn(&[u32]) -> T + Send + Sync + 'static,
    ) -> Self {
        let staging = staging_buffer(gpu, words);
        submission.encoder.copy_buffer_to_buffer(source, 0, &staging, 0, words as u64 * 4);
        Self::submit(gpu, submission, staging, words, Box::new(decode))
    }

    /// The top left `size` pixels of an RGBA or BGRA texture, given to `decode` as RGBA.
    pub fn of_pixels(
        gpu: &Gpu,
        source: &wgpu::Texture,
        size: Size,
        decode: impl Fn(Vec<[u8; 4]>) -> T + Send + Sync + 'static,
    ) -> Self {
        let stride = size.width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let words = stride as usize * size.height as usize;
        let (staging, mut submission) =
            (staging_buffer(gpu, words), Submission::new(gpu, "pixels"));
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(stride * 4),
            rows_per_image: None,
        };
        submission.encoder.copy_texture_to_buffer(
            source.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &staging, layout },
            wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 },
        );
        let is_bgra = source.format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
        let decode = move |words: &[u32]| {
            let rows = words
                .chunks(stride as usize)
                .map(|row| bytemuck::cast_slice(&row[..size.width as usize]));
            let mut pixels = rows.collect::<Vec<&[[u8; 4]]>>().concat();
            if is_bgra {
                pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
            }
            decode(pixels)
        };
        Self::submit(gpu, submission, staging, words, Box::new(decode))
    }

    fn submit(
        gpu: &Gpu,
        mut submission: Submission,
        staging: Buffer,
        words: usize,
        decode: Decoder<T>,
    ) -> Self {
        let counter = &gpu.submissions.finished_passes;
        submission.encoder.copy_buffer_to_buffer(counter, 0, &staging, words as u64 * 4, 4);
        let (submission, expected_passes) = submission.submit(gpu);
        let (sender, mapped) = oneshot::channel();
        let on_readback = gpu.on_readback;
        on_readback(1);
        staging.map_async(wgpu::MapMode::Read, .., move |result| {
            on_readback(-1);
            // Nobody may be waiting for it any more.
            let _ = sender.send(result);
        });
        Self {
            gpu: gpu.clone(),
            submission,
            staging,
            words,
            expected_passes,
            mapped,
            decode,
            #[cfg(test)]
            due: gpu.quirks.note_readback(),
        }
    }

    /// The result, if it had arrived when the device was last polled. It is given only once.
    pub fn arrived(&mut self) -> Result<Option<T>> {
        self.take(&mut Context::from_waker(Waker::noop()))
    }

    fn take(&mut self, context: &mut Context<'_>) -> Result<Option<T>> {
        self.gpu.check()?;
        #[cfg(test)]
        if !self.gpu.quirks.has_come(self.due) {
            return Ok(None);
        }
        let Poll::Ready(mapped) = Pin::new(&mut self.mapped).poll(context) else {
            return Ok(None);
        };
        let unreadable =
            |why: &dyn std::fmt::Display| error!(Gpu, "cannot read from the GPU: {why}");
        mapped.map_err(|why| unreadable(&why))?.map_err(|why| unreadable(&why))?;
        let bytes = self.staging.get_mapped_range(..).map_err(|why| unreadable(&why))?;
        let words: &[u32] = bytemuck::cast_slice(&bytes);
        if words[self.words] != self.expected_passes {
            let why = error!(
                Gpu,
                "the system stopped the GPU in mid-work, so its cells cannot be trusted"
            );
            return Err(self.gpu.fail(why));
        }
        Ok(Some((self.decode)(&words[..self.words])))
    }
}

impl<T> Future for Readback<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        self.gpu.poll_device(wgpu::PollType::Poll)?;
        if let Some(result) = self.take(context)? {
            return Poll::Ready(Ok(result));
        }
        // Outside a browser, a device tells nobody anything unless it is polled.
        if !self.gpu.is_in_browser() {
            wait::note_awaited(&self.gpu, &self.submission);
            context.waker().wake_by_ref();
        }
        Poll::Pending
    }
}
