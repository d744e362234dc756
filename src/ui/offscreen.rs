//! Draws frames, with their captions, into images.

use std::rc::Rc;

use egui::{Painter, Pos2, RawInput, Rect, Ui, vec2};

use super::fonts::{self, SystemFonts};
use super::overlay::{Annotations, Lens, Screen, axes};
use super::panes::Subject;
use crate::formats::image::Image;
use crate::gpu::{Gpu, Readback};
use crate::life::{PerTwin, Result, Size};
use crate::render::{Frame, OFFSCREEN_FORMAT, Picture, capture_drawing};
use crate::sim::Universe;
use crate::task::Executor;
use crate::view::View;

pub struct Offscreen {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    /// The last shapes, whose own draws must outlive their submission.
    drawn: Rc<Vec<egui::ClippedPrimitive>>,
    text: egui::Context,
    text_renderer: egui_wgpu::Renderer,
}

impl Offscreen {
    /// `format` is that of the picture whose frames it will be given.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, system_fonts: SystemFonts) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            format,
            drawn: Rc::default(),
            text: fonts::new_context(system_fonts),
            text_renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
        }
    }

    /// `frame` with whatever `overlay` paints on top.
    pub fn capture(
        &mut self,
        frame: &Frame,
        screen: Screen,
        overlay: impl Fn(&Painter),
    ) -> Result<Readback<Image>> {
        let draw = self.prepare(screen.viewport.canvas, screen.pixels_per_point, |ui| {
            overlay(&ui.painter_at(screen.rect))
        });
        frame.capture(screen.viewport, draw)
    }

    /// `contents` must cover the whole picture.
    pub fn capture_ui(
        &mut self,
        size: Size,
        pixels_per_point: f32,
        mut contents: impl FnMut(&mut Ui),
    ) -> Result<Readback<Image>> {
        let (gpu, format) = (self.gpu.clone(), self.format);
        // Some widgets lay themselves out by what they learnt in the pass before.
        drop(self.prepare(size, pixels_per_point, &mut contents));
        capture_drawing(&gpu, size, format, self.prepare(size, pixels_per_point, contents))
    }

    /// Lays `contents` out, and returns what draws them.
    fn prepare<'a, Contents: FnMut(&mut Ui)>(
        &'a mut self,
        size: Size,
        pixels_per_point: f32,
        contents: Contents,
    ) -> impl FnOnce(&mut wgpu::RenderPass<'static>) + use<'a, Contents> {
        let Self { gpu, text, text_renderer, drawn, .. } = self;
        let rect = Rect::from_min_size(
            Pos2::ZERO,
            vec2(size.width as f32, size.height as f32) / pixels_per_point,
        );
        let mut input = RawInput { screen_rect: Some(rect), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let mut output = text.run_ui(input, contents);
        for (id, deltas) in &output.textures_delta.set {
            deltas.iter().for_each(|delta| {
                text_renderer.update_texture(&gpu.device, &gpu.queue, *id, delta)
            });
        }
        output.textures_delta.clear();
        let shapes = text.tessellate(output.shapes, pixels_per_point);
        let descriptor = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [size.width, size.height],
            pixels_per_point,
        };
        let mut encoder = gpu.encoder("overlay");
        text_renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &shapes, &descriptor);
        gpu.queue.submit([encoder.finish()]);
        let (shapes, renderer) = (Rc::new(shapes), &*text_renderer);
        *drawn = shapes.clone();
        move |pass| renderer.render(pass, &shapes, &descriptor)
    }
}

/// Makes a film's frames with no window. The same calls always give the same pixels.
pub struct FilmCamera {
    picture: Picture,
    pub(super) lenses: [Lens; 2],
    executor: Executor,
    pub(super) offscreen: Offscreen,
    /// Blocks that reach past the universe's last row or column are drawn whole.
    pub has_whole_blocks: bool,
}

impl FilmCamera {
    pub fn new(gpu: &Gpu, system_fonts: SystemFonts) -> Self {
        Self {
            picture: Picture::new(gpu, OFFSCREEN_FORMAT),
            lenses: Default::default(),
            executor: Executor::default(),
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

    /// Makes the pictures of the cells, and has the lenses ready if the annotations want them.
    pub(super) async fn prepare(
        &mut self,
        subject: Subject<'_>,
        view: View,
        annotations: &PerTwin<Annotations>,
        seconds: f64,
    ) -> Result<PerTwin<Frame>> {
        let frames =
            self.picture.surveyed_frames(subject.pictured(), subject.adapt(view), seconds).await?;
        let screen = Screen::offscreen(view.viewport, 1.0);
        for ((twin, universe), lens) in subject.pictured().iter().zip(&mut self.lenses) {
            let wants_lens = annotations.get(twin).wants_lens(frames.get(twin));
            lens.update(&self.executor, universe, screen, wants_lens)?;
            while lens.is_behind() {
                universe.gpu().finished().await?;
                self.executor.run();
                lens.update(&self.executor, universe, screen, wants_lens)?;
            }
        }
        Ok(frames.map(|_, frame| {
            if self.has_whole_blocks { frame.clone().with_whole_blocks() } else { frame.clone() }
        }))
    }

    /// Shoots the cells alone, with the axes of a gradient. `seconds` of the film have passed since the last frame.
    pub async fn shoot(&mut self, universe: &Universe, view: View, seconds: f64) -> Result<Image> {
        let frame =
            self.prepare(Subject::single(universe), view, &PerTwin::default(), seconds).await?.a;
        let screen = Screen::offscreen(view.viewport, 1.0);
        let overlay = |painter: &Painter| {
            if frame.pose.is_none() {
                axes::paint(painter, screen, universe, (screen.rect.height() / 45.0).max(11.0));
            }
        };
        self.offscreen.capture(&frame, screen, overlay)?.await
    }
}
