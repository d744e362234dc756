//! Draws frames, with their captions, into images.

use egui::{Painter, RawInput};

use super::fonts::{self, SystemFonts};
use super::overlay::{Annotations, Lens, Screen, annotate};
use crate::formats::image::Image;
use crate::gpu::{Gpu, Readback};
use crate::life::Result;
use crate::render::{Frame, OFFSCREEN_FORMAT, Picture};
use crate::sim::Universe;
use crate::view::View;

pub struct Offscreen {
    gpu: Gpu,
    text: egui::Context,
    text_renderer: egui_wgpu::Renderer,
}

impl Offscreen {
    /// `format` is that of the picture whose frames it will be given.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, system_fonts: SystemFonts) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            text: fonts::new_context(system_fonts),
            text_renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
        }
    }

    pub fn capture(
        &mut self,
        frame: &Frame,
        screen: Screen,
        overlay: impl Fn(&Painter),
    ) -> Result<Readback<Image>> {
        let Self { gpu, text, text_renderer } = self;
        let Screen { rect, viewport, pixels_per_point } = screen;
        let mut input = RawInput { screen_rect: Some(rect), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let mut output = text.run_ui(input, |ui| overlay(&ui.painter_at(rect)));
        for (id, deltas) in &output.textures_delta.set {
            deltas.iter().for_each(|delta| {
                text_renderer.update_texture(&gpu.device, &gpu.queue, *id, delta)
            });
        }
        output.textures_delta.clear();
        let shapes = text.tessellate(output.shapes, pixels_per_point);
        let descriptor = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [viewport.canvas.width, viewport.canvas.height],
            pixels_per_point,
        };
        let mut encoder = gpu.encoder("overlay");
        text_renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &shapes, &descriptor);
        gpu.queue.submit([encoder.finish()]);
        frame.capture(viewport, |pass| text_renderer.render(pass, &shapes, &descriptor))
    }
}

/// Makes a film's frames with no window. The same calls always give the same pixels.
pub struct FilmCamera {
    picture: Picture,
    lens: Lens,
    offscreen: Offscreen,
    /// Blocks that reach past the universe's last row or column are drawn whole.
    pub has_whole_blocks: bool,
}

impl FilmCamera {
    pub fn new(gpu: &Gpu, system_fonts: SystemFonts) -> Self {
        Self {
            picture: Picture::new(gpu, OFFSCREEN_FORMAT),
            lens: Lens::default(),
            offscreen: Offscreen::new(gpu, OFFSCREEN_FORMAT, system_fonts),
            has_whole_blocks: false,
        }
    }

    /// For a universe that has nothing to do with the last.
    pub fn start_afresh(&mut self) {
        self.picture.start_afresh();
    }

    /// Lets the afterglow take in a generation that is not filmed.
    pub fn expose(&mut self, universe: &Universe, view: View) -> Result<()> {
        self.picture.expose(universe, view)
    }

    /// `seconds` of the film have passed since the last frame. Without annotations it is the cells alone.
    pub async fn shoot(
        &mut self,
        universe: &Universe,
        view: View,
        annotations: Option<&Annotations>,
        seconds: f64,
    ) -> Result<Image> {
        let frame = self.picture.surveyed_frame(universe, view, seconds).await?;
        let frame = if self.has_whole_blocks { frame.with_whole_blocks() } else { frame };
        let screen = Screen::offscreen(view.viewport, 1.0);
        let wants_lens = annotations.is_some_and(|annotations| annotations.wants_lens(&frame));
        self.lens.update(universe, screen, wants_lens)?;
        while self.lens.is_behind() {
            universe.gpu().finished().await?;
            self.lens.update(universe, screen, wants_lens)?;
        }
        let overlay = |painter: &Painter| {
            annotations.into_iter().for_each(|annotations| {
                annotate(painter, screen, universe, &frame, &self.lens, annotations)
            });
        };
        self.offscreen.capture(&frame, screen, overlay)?.await
    }
}
