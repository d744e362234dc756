//! A camera's moving picture: repainted only when something changed, with a steady colour range.
//! The window, its minimap, films and the benchmark all make their frames here.

use std::collections::VecDeque;

use super::canvas::Canvas;
use super::{Frame, TileGrid, TilePainter, Tiles};
use crate::gpu::{Gpu, Readback};
use crate::life::Result;
use crate::sim::Universe;
use crate::view::{Range, SteadyRange, Survey, View};

pub const OFFSCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Picture {
    painter: TilePainter,
    canvas: Canvas,
    /// Density and age keep separate ranges, so that zooming from one to the other causes no flash.
    ranges: [SteadyRange; 2],
    painted: Option<(u64, Tiles)>,
    /// The oldest that is on its way, and the newest.
    surveys: VecDeque<Readback<Survey>>,
}

impl Picture {
    /// `format` is that of the targets that it will be drawn on.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            painter: TilePainter::new(gpu),
            canvas: Canvas::new(gpu, format),
            ranges: Default::default(),
            painted: None,
            surveys: VecDeque::new(),
        }
    }

    /// Forgets the ranges, for a picture that has nothing to do with the last.
    pub fn start_afresh(&mut self) {
        (self.ranges, self.painted, self.surveys) = Default::default();
    }

    /// The frame that comes `seconds` after the last, coloured by the surveys that have arrived.
    pub fn frame(&mut self, universe: &Universe, view: View, seconds: f64) -> Result<Frame> {
        while let Some(survey) =
            self.surveys.front_mut().map(Readback::arrived).transpose()?.flatten()
        {
            self.surveys.pop_front();
            self.aim(&survey);
        }
        let View { viewport, scheme, style } = view;
        let steady = &mut self.ranges[usize::from(scheme.by_age)];
        let is_drifting = style.stretch && steady.advance(seconds);
        let range = steady.get().filter(|_| style.stretch).unwrap_or(Range::FULL);
        let grid = TileGrid::seen_by(viewport, scheme.block);
        let tiles = Tiles { grid, scheme, style, range, exact_survey: false };
        if self.painted != Some((universe.revision(), tiles)) {
            self.surveys.truncate(1);
            self.surveys.push_back(self.painter.paint(universe, tiles)?);
            self.painted = Some((universe.revision(), tiles));
        }
        Ok(Frame {
            tiles,
            is_settling: is_drifting || !self.surveys.is_empty(),
            canvas: self.canvas.clone(),
            colours: self.painter.colours().clone(),
            universe: universe.setup().size,
        })
    }

    /// As [`Self::frame`], but coloured by its own survey, so that a film is the same every time.
    pub async fn surveyed_frame(
        &mut self,
        universe: &Universe,
        view: View,
        seconds: f64,
    ) -> Result<Frame> {
        self.await_surveys().await?;
        self.frame(universe, view, 0.0)?;
        self.await_surveys().await?;
        self.frame(universe, view, seconds)
    }

    async fn await_surveys(&mut self) -> Result<()> {
        while let Some(survey) = self.surveys.pop_front() {
            self.aim(&survey.await?);
        }
        Ok(())
    }

    fn aim(&mut self, survey: &Survey) {
        self.ranges[usize::from(survey.scheme.by_age)].aim(survey);
    }
}
