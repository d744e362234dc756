//! Draws a view, with its captions, into an image. The same calls always give the same pixels.

use egui::{Pos2, RawInput, Rect, vec2};

use super::overlay::{Annotations, Lens, Screen, annotate};
use crate::blocking::{Wait, wait_idle};
use crate::formats::image::Image;
use crate::gpu::{Gpu, Readback};
use crate::life::{Result, refuse};
use crate::render::{
    Canvas, OFFSCREEN_FORMAT, Scenery, TileGrid, TileJob, clearing_pass, offscreen_target,
};
use crate::sim::Universe;
use crate::view::{Look, Scheme, Viewport};

#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub universe: &'a Universe,
    pub viewport: Viewport,
    pub scheme: Scheme,
    pub look: Look,
    /// `None` draws the cells alone.
    pub annotations: Option<Annotations<'a>>,
}

pub struct Projector {
    gpu: Gpu,
    scenery: Scenery,
    canvas: Canvas,
    lens: Lens,
    text: egui::Context,
    text_renderer: egui_wgpu::Renderer,
}

impl Projector {
    pub fn new(gpu: &Gpu) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            scenery: Scenery::new(gpu),
            canvas: Canvas::new(gpu, OFFSCREEN_FORMAT),
            lens: Lens::default(),
            text: egui::Context::default(),
            text_renderer: egui_wgpu::Renderer::new(&gpu.device, OFFSCREEN_FORMAT, options),
        }
    }

    /// `seconds` of the film have passed since the last shot.
    pub fn shoot(&mut self, shot: Shot<'_>, seconds: f64) -> Result<Image> {
        let Shot { universe, viewport, scheme, look, .. } = shot;
        let size = viewport.canvas;
        if size.width.max(size.height) > self.gpu.device.limits().max_texture_dimension_2d {
            refuse!("a picture of {size} pixels is too large for this adapter");
        }
        // The first update surveys this frame, and the second colours it by what was found.
        for seconds in [0.0, seconds] {
            self.scenery.update(
                universe,
                TileGrid::seen_by(viewport, scheme.block),
                scheme,
                look,
                seconds,
            )?;
            wait_idle(&self.gpu)?;
        }
        let Some(job) = self.scenery.painted() else {
            refuse!("nothing was painted");
        };
        let paint =
            self.canvas.prepare(self.scenery.colours(), job, viewport, universe.setup().size);
        let overlay = self.lay_out_overlay(shot, job)?;
        let descriptor = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [size.width, size.height],
            pixels_per_point: 1.0,
        };
        let target = offscreen_target(&self.gpu, size);
        let mut encoder = self.gpu.encoder("projector");
        self.text_renderer.update_buffers(
            &self.gpu.device,
            &self.gpu.queue,
            &mut encoder,
            &overlay,
            &descriptor,
        );
        let mut pass = clearing_pass(&mut encoder, &target);
        paint.draw(&mut pass);
        self.text_renderer.render(&mut pass, &overlay, &descriptor);
        drop(pass);
        Ok(Image { size, pixels: Readback::of_pixels(&self.gpu, encoder, &target, size).wait()? })
    }

    fn lay_out_overlay(
        &mut self,
        shot: Shot<'_>,
        job: TileJob,
    ) -> Result<Vec<egui::ClippedPrimitive>> {
        let Some(annotations) = shot.annotations else {
            return Ok(Vec::new());
        };
        let canvas = shot.viewport.canvas;
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(canvas.width as f32, canvas.height as f32));
        let screen = Screen { rect, viewport: shot.viewport, pixels_per_point: 1.0 };
        let mut drawn = Ok(());
        let mut output =
            self.text.run_ui(RawInput { screen_rect: Some(rect), ..Default::default() }, |ui| {
                drawn = annotate(
                    &ui.painter_at(rect),
                    screen,
                    shot.universe,
                    job,
                    &mut self.lens,
                    annotations,
                );
            });
        for (id, deltas) in &output.textures_delta.set {
            deltas.iter().for_each(|delta| {
                self.text_renderer.update_texture(&self.gpu.device, &self.gpu.queue, *id, delta)
            });
        }
        output.textures_delta.clear();
        drawn.map(|()| self.text.tessellate(output.shapes, 1.0))
    }
}
