//! A camera's moving picture: repainted only when something changed, with a steady colour range.
//! The window, its minimap, films and the benchmark all make their frames here.

use std::collections::VecDeque;
use std::sync::Arc;

use super::canvas::{Canvas, Painted};
use super::{Frame, TileGrid, TilePainter, Tiles, blending};
use crate::gpu::{Gpu, Readback};
use crate::life::{Result, Size};
use crate::sim::Universe;
use crate::view::{Quantity, Range, Scheme, SteadyRange, Style, Survey, View};

pub const OFFSCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// A folded universe is painted whole, however closely it is seen, in at most this many tiles a side.
const SURFACE_TILES: u32 = 1536;

/// The picture of one quantity. Each keeps its own range and afterglow, so that going from one to
/// another causes no flash.
struct Layer {
    painter: TilePainter,
    range: SteadyRange,
    painted: Option<(u64, Tiles)>,
    /// The oldest that is on its way, and the newest.
    surveys: VecDeque<Readback<Survey>>,
    is_drifting: bool,
}

impl Layer {
    fn new(gpu: &Gpu) -> Self {
        Self {
            painter: TilePainter::new(gpu),
            range: SteadyRange::default(),
            painted: None,
            surveys: VecDeque::new(),
            is_drifting: false,
        }
    }

    /// `tiles` are given the range that has been eased to after `seconds`.
    fn paint(&mut self, universe: &Universe, mut tiles: Tiles, seconds: f64) -> Result<Painted> {
        while let Some(survey) =
            self.surveys.front_mut().map(Readback::arrived).transpose()?.flatten()
        {
            self.surveys.pop_front();
            self.range.aim(&survey);
        }
        self.is_drifting = tiles.style.stretch && self.range.advance(seconds);
        let range = Range::of_old_age(tiles.scheme, universe.setup().chances).or(self.range.get());
        tiles.range = range.filter(|_| tiles.style.stretch).unwrap_or(Range::FULL);
        if self.painted != Some((universe.revision(), tiles)) {
            self.surveys.truncate(1);
            self.surveys.push_back(self.painter.paint(universe, tiles)?);
            self.painted = Some((universe.revision(), tiles));
        }
        Ok(Painted { tiles, colours: self.painter.colours().clone() })
    }
}

pub struct Picture {
    canvas: Arc<Canvas>,
    /// By [`Quantity`].
    layers: [Layer; 3],
}

/// What can be shown of `scheme` and `style` without waiting for a compiler.
fn compiled_part(universe: &Universe, scheme: Scheme, style: Style) -> (Scheme, Style) {
    let is_ready = scheme.quantity != Quantity::Activity
        || universe.has_compiled([universe.activity_kernel().variant]);
    let scheme = if is_ready { scheme } else { Scheme { quantity: Quantity::Density, ..scheme } };
    let is_ready = !style.is_blended() || universe.has_compiled(blending::kernels_for(scheme));
    (scheme, if is_ready { style } else { style.exact() })
}

/// One layer for the whole sheet. Its margin shows what lies across the joins, so that they leave no seam.
fn for_surface(view: View, size: Size) -> View {
    let (scheme, least) = (view.main_scheme(), size.width.max(size.height).div_ceil(SURFACE_TILES));
    let scheme = Scheme { block: scheme.block.max(least), ..scheme };
    View { scheme, passage: None, style: Style { copies: true, ..view.style }, ..view }
}

impl Picture {
    /// `format` is that of the targets that it will be drawn on.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            canvas: Arc::new(Canvas::new(gpu, format)),
            layers: [(); 3].map(|()| Layer::new(gpu)),
        }
    }

    /// Forgets the ranges and the afterglow, for a picture that has nothing to do with the last.
    pub fn start_afresh(&mut self) {
        for layer in &mut self.layers {
            (layer.range, layer.painted, layer.surveys) = Default::default();
            layer.painter.forget_afterglow();
        }
    }

    /// Has the next frame painted in full, even if nothing has changed.
    pub fn invalidate(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.painted = None);
    }

    /// The range of ages that was last shown.
    pub fn age_range(&self) -> Option<Range> {
        self.layers[Quantity::Age as usize].painted.map(|(_, tiles)| tiles.range)
    }

    /// The frame that comes `seconds` after the last, coloured by the surveys that have arrived.
    pub fn frame(&mut self, universe: &Universe, view: View, seconds: f64) -> Result<Frame> {
        let (setup, mut is_settling) = (*universe.setup(), false);
        let has_ages =
            |view: &View| setup.ages || view.scheme.block == 1 || !view.scheme.is_by_age();
        let mut view = if view.surface.is_some() { for_surface(view, setup.size) } else { view };
        if !has_ages(&view) {
            view.scheme.quantity = Quantity::Density;
        }
        let mut paint = |scheme: Scheme, style: Style| {
            let wanted = (scheme, style.for_scheme(scheme));
            let (scheme, style) = compiled_part(universe, wanted.0, wanted.1);
            let grid = match view.surface {
                Some(_) => TileGrid::covering(setup.size, scheme.block),
                None => TileGrid::seen_by(view.viewport, scheme.block),
            };
            let grid = grid.with_margin(style.smooth);
            let layer = &mut self.layers[scheme.quantity as usize];
            let tiles = Tiles { grid, scheme, style, range: Range::FULL, exact_survey: false };
            let painted = layer.paint(universe, tiles, seconds);
            is_settling |=
                layer.is_drifting || !layer.surveys.is_empty() || (scheme, style) != wanted;
            painted
        };
        let base = paint(view.scheme, view.style)?;
        // Ages that are fading in need no glow of their own: the density beneath them has it.
        let over = view.passage.map(|passage| {
            paint(passage.scheme, view.style.exact()).map(|over| (over, passage.opacity))
        });
        let over = over.transpose()?;
        Ok(Frame {
            tiles: over
                .as_ref()
                .filter(|(_, opacity)| *opacity >= 0.5)
                .map_or(base.tiles, |(over, _)| over.tiles),
            is_settling,
            pose: view.surface,
            canvas: self.canvas.clone(),
            base,
            over,
            space: setup.space(),
            topology: setup.topology,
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

    /// Lets the afterglow take in a generation that will not be shown. It leaves the ranges alone.
    pub fn expose(&mut self, universe: &Universe, view: View) -> Result<()> {
        self.frame(universe, view, 0.0)?;
        self.layers
            .iter_mut()
            .for_each(|layer| (layer.painted, layer.surveys) = Default::default());
        Ok(())
    }

    async fn await_surveys(&mut self) -> Result<()> {
        for layer in &mut self.layers {
            while let Some(survey) = layer.surveys.pop_front() {
                layer.range.aim(&survey.await?);
            }
        }
        Ok(())
    }
}
