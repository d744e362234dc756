//! One frame of a picture, drawn on the screen or into an image.

use std::sync::Arc;

use super::Tiles;
use super::canvas::{Bound, Canvas, Painted, Target};
use crate::formats::image::Image;
use crate::gpu::{Gpu, Readback, Texture};
use crate::life::{Result, Size, Topology, Zone};
use crate::view::{Pose, Viewport};

/// A picture's tiles, ready to be drawn until that picture is next updated.
#[derive(Clone)]
pub struct Frame {
    /// Those that show most.
    pub tiles: Tiles,
    /// The picture will change again even if nothing else does.
    pub is_settling: bool,
    /// `None` while the universe lies flat.
    pub pose: Option<Pose>,
    pub(super) canvas: Arc<Canvas>,
    pub(super) base: Painted,
    /// With its opacity.
    pub(super) over: Option<(Painted, f32)>,
    pub(super) space: Zone,
    pub(super) topology: Topology,
}

/// Prepared draws. They fill the viewport of whatever pass they are given, and must outlive that
/// pass's submission.
pub struct Drawing(Vec<Bound>);

impl Drawing {
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        for layer in &self.0 {
            layer.set(pass);
            pass.draw(0..3, 0..1);
        }
    }
}

impl Frame {
    /// Has blocks that reach past the last row or column drawn whole, as if they lay inside.
    pub fn with_whole_blocks(self) -> Self {
        let block = i64::from(self.tiles.scheme.block);
        let whole = |[low, high]: [i64; 2]| [low, high + (-high).rem_euclid(block)];
        Self { space: Zone::spanning(self.space.spans().map(whole)), ..self }
    }

    /// `viewport` may differ from the one that the tiles were made for, if it shows no more.
    pub fn drawing(&self, viewport: Viewport) -> Result<Drawing> {
        let canvas = &self.canvas;
        if let Some(pose) = self.pose {
            // The window's own pass has no depth, so the surface is drawn aside.
            return Ok(Drawing(vec![canvas.image(&canvas.surface().draw(self, pose, viewport)?)]));
        }
        let layers = [(&self.base, 1.0)]
            .into_iter()
            .chain(self.over.iter().map(|(over, opacity)| (over, *opacity)));
        Ok(Drawing(
            layers
                .map(|(layer, opacity)| canvas.tiles(layer, self.space, viewport, opacity))
                .collect(),
        ))
    }

    /// Draws into a texture that lasts until the next such call, and lets `overlay` draw on top.
    pub fn draw_offscreen(
        &self,
        viewport: Viewport,
        overlay: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> Result<Texture> {
        let (gpu, target) = (&self.canvas.gpu, self.canvas.offscreen_target(viewport.canvas)?);
        let (drawing, mut encoder) = (self.drawing(viewport)?, gpu.encoder("offscreen"));
        let mut pass = covering_pass(&mut encoder, &target);
        drawing.draw(&mut pass);
        overlay(&mut pass);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(target)
    }

    /// As [`Self::draw_offscreen`], but brought back as an image.
    pub fn capture(
        &self,
        viewport: Viewport,
        overlay: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> Result<Readback<Image>> {
        let (target, size) = (self.draw_offscreen(viewport, overlay)?, viewport.canvas);
        Ok(Readback::of_pixels(&self.canvas.gpu, &target, size, move |pixels| Image {
            size,
            pixels,
        }))
    }
}

/// An image of whatever `draw` covers a new texture with.
pub fn capture_drawing(
    gpu: &Gpu,
    size: Size,
    format: wgpu::TextureFormat,
    draw: impl FnOnce(&mut wgpu::RenderPass<'static>),
) -> Result<Readback<Image>> {
    let (target, mut encoder) =
        (Target::default().of_size(gpu, size, format, 1)?, gpu.encoder("drawing"));
    draw(&mut covering_pass(&mut encoder, &target));
    gpu.queue.submit([encoder.finish()]);
    Ok(Readback::of_pixels(gpu, &target, size, move |pixels| Image { size, pixels }))
}

/// For draws that cover every pixel, so that nothing needs clearing.
fn covering_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("offscreen"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
