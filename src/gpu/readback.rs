//! A result on its way back from the GPU. Nothing here waits for it.

use std::sync::{Arc, OnceLock};

use super::Gpu;
use crate::life::{Error, Result, Size};

type Decoder<T> = Box<dyn Fn(&[u32]) -> T + Send>;

pub struct Readback<T> {
    pub gpu: Gpu,
    pub submission: wgpu::SubmissionIndex,
    staging: wgpu::Buffer,
    words: usize,
    mapped: Arc<OnceLock<std::result::Result<(), wgpu::BufferAsyncError>>>,
    decode: Decoder<T>,
}

fn staging_buffer(gpu: &Gpu, words: usize) -> wgpu::Buffer {
    gpu.buffer(
        "readback",
        words as u64 * 4,
        wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
    )
}

impl<T> Readback<T> {
    /// Submits `encoder`, followed by a copy of the first `words` of `source`.
    pub fn of_buffer(
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        words: usize,
        decode: impl Fn(&[u32]) -> T + Send + 'static,
    ) -> Self {
        let staging = staging_buffer(gpu, words);
        encoder.copy_buffer_to_buffer(source, 0, &staging, 0, words as u64 * 4);
        Self::submit(gpu, encoder, staging, words, Box::new(decode))
    }

    fn submit(
        gpu: &Gpu,
        encoder: wgpu::CommandEncoder,
        staging: wgpu::Buffer,
        words: usize,
        decode: Decoder<T>,
    ) -> Self {
        let submission = gpu.queue.submit([encoder.finish()]);
        let mapped = Arc::new(OnceLock::new());
        let on_mapped = mapped.clone();
        staging.map_async(wgpu::MapMode::Read, .., move |result| {
            on_mapped.get_or_init(|| result);
        });
        Self { gpu: gpu.clone(), submission, staging, words, mapped, decode }
    }

    /// The result, if it had arrived when the device was last polled.
    pub fn arrived(&self) -> Result<Option<T>> {
        self.gpu.check()?;
        let failed =
            |why: &dyn std::fmt::Display| Error(format!("cannot read from the GPU: {why}"));
        let Some(mapped) = self.mapped.get() else {
            return Ok(None);
        };
        mapped.as_ref().map_err(|why| failed(why))?;
        let bytes = self.staging.get_mapped_range(..).map_err(|why| failed(&why))?;
        Ok(Some((self.decode)(&bytemuck::cast_slice(&bytes)[..self.words])))
    }
}

impl Readback<Vec<[u8; 4]>> {
    /// Submits `encoder`, followed by a copy of the top left `size` pixels of an RGBA texture.
    pub fn of_pixels(
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        source: &wgpu::Texture,
        size: Size,
    ) -> Self {
        let stride = size.width.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / 4);
        let words = stride as usize * size.height as usize;
        let staging = staging_buffer(gpu, words);
        encoder.copy_texture_to_buffer(
            source.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &staging,
                layout: wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(stride * 4),
                    rows_per_image: None,
                },
            },
            wgpu::Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 },
        );
        let decode = move |words: &[u32]| {
            let rows = words
                .chunks(stride as usize)
                .map(|row| bytemuck::cast_slice(&row[..size.width as usize]));
            rows.collect::<Vec<&[[u8; 4]]>>().concat()
        };
        Self::submit(gpu, encoder, staging, words, Box::new(decode))
    }
}
