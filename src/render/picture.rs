//! A camera's moving picture: repainted only when something changed, with a steady colour range.
//! The window, its minimap, films and the benchmark all make their frames here.

use std::collections::VecDeque;
use std::sync::Arc;

use super::canvas::{Canvas, Painted};
use super::{Frame, TileGrid, TilePainter, Tiles, blending};
use crate::gpu::{Gpu, Readback};
use crate::life::{PerTwin, Result, Size, Twin};
use crate::sim::Universe;
use crate::view::{Quantity, Range, Scheme, SteadyRange, Style, Survey, View};

pub const OFFSCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// A folded universe is painted whole, however closely it is seen, in at most this many tiles a side.
const SURFACE_TILES: u32 = 1536;

/// One universe's share of a layer.
struct Exposure {
    painter: TilePainter,
    painted: Option<(u64, Tiles)>,
    /// The oldest that is on its way, and the newest.
    surveys: VecDeque<Readback<Survey>>,
    /// The last survey that has arrived called for this range.
    wanted_range: Option<Range>,
}

/// The picture of one quantity. Each keeps its own range and afterglow, so that going from one to
/// another causes no flash. Twins share the range, so that one colour means one value in both.
#[derive(Default)]
struct Layer {
    /// These are by [`Twin`].
    exposures: Vec<Exposure>,
    range: SteadyRange,
    is_drifting: bool,
}

impl Layer {
    fn aim(&mut self) {
        self.range.aim(self.exposures.iter().filter_map(|exposure| exposure.wanted_range));
    }

    fn is_settling(&self) -> bool {
        self.is_drifting || self.exposures.iter().any(|exposure| !exposure.surveys.is_empty())
    }

    /// `tiles` are given the range that has been eased to after `seconds`.
    fn paint(
        &mut self,
        universes: PerTwin<&Universe>,
        mut tiles: Tiles,
        seconds: f64,
    ) -> Result<PerTwin<Painted>> {
        self.exposures.resize_with(universes.values().count(), || Exposure {
            painter: TilePainter::new(universes.a.gpu()),
            painted: None,
            surveys: VecDeque::new(),
            wanted_range: None,
        });
        for Exposure { surveys, wanted_range, .. } in &mut self.exposures {
            while let Some(survey) =
                surveys.front_mut().map(Readback::arrived).transpose()?.flatten()
            {
                surveys.pop_front();
                *wanted_range = Some(survey.steady_range());
            }
        }
        self.aim();
        self.is_drifting = tiles.style.stretch && self.range.advance(seconds);
        let of_old_age = universes
            .values()
            .filter_map(|universe| Range::of_old_age(tiles.scheme, universe.setup().chances));
        let range =
            of_old_age.reduce(|a, b| if b.high > a.high { b } else { a }).or(self.range.get());
        tiles.range = range.filter(|_| tiles.style.stretch).unwrap_or(Range::FULL);
        universes.try_map(|twin, universe| {
            let exposure = &mut self.exposures[twin as usize];
            if exposure.painted != Some((universe.revision(), tiles)) {
                exposure.surveys.truncate(1);
                exposure.surveys.push_back(exposure.painter.paint(universe, tiles)?);
                exposure.painted = Some((universe.revision(), tiles));
            }
            Ok(Painted { tiles, colours: exposure.painter.colours().clone() })
        })
    }
}

pub struct Picture {
    /// These are by [`Twin`], since each has a texture that a surface is drawn into.
    canvases: [Arc<Canvas>; 2],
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
            canvases: Twin::BOTH.map(|_| Arc::new(Canvas::new(gpu, format))),
            layers: Default::default(),
        }
    }

    fn exposures(&mut self) -> impl Iterator<Item = &mut Exposure> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.exposures)
    }

    /// Forgets the ranges and the afterglow, for a picture that has nothing to do with the last.
    pub fn start_afresh(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.range = SteadyRange::default());
        for exposure in self.exposures() {
            (exposure.painted, exposure.surveys, exposure.wanted_range) = Default::default();
            exposure.painter.forget_afterglow();
        }
    }

    /// Has the next frame painted in full, even if nothing has changed.
    pub fn invalidate(&mut self) {
        self.exposures().for_each(|exposure| exposure.painted = None);
    }

    /// The range of ages that was last shown.
    pub fn age_range(&self) -> Option<Range> {
        self.layers[Quantity::Age as usize].exposures.first()?.painted.map(|(_, tiles)| tiles.range)
    }

    /// The frame that comes `seconds` after the last, coloured by the surveys that have arrived.
    pub fn frame(&mut self, universe: &Universe, view: View, seconds: f64) -> Result<Frame> {
        self.frames(PerTwin::single(universe), view, seconds).map(|frames| frames.a)
    }

    /// As [`Self::frame`], for each twin.
    pub fn frames(
        &mut self,
        universes: PerTwin<&Universe>,
        view: View,
        seconds: f64,
    ) -> Result<PerTwin<Frame>> {
        let (setup, mut is_settling) = (*universes.a.setup(), false);
        let keep_ages = universes.values().all(|universe| universe.setup().ages);
        let has_ages =
            |view: &View| keep_ages || view.scheme.block == 1 || !view.scheme.is_by_age();
        let mut view = if view.surface.is_some() { for_surface(view, setup.size) } else { view };
        if !has_ages(&view) {
            view.scheme.quantity = Quantity::Density;
        }
        let mut paint = |scheme: Scheme, style: Style| {
            let wanted = (scheme, style.for_scheme(scheme));
            let (scheme, style) = universes
                .values()
                .fold(wanted, |(scheme, style), universe| compiled_part(universe, scheme, style));
            let grid = match view.surface {
                Some(_) => TileGrid::covering(setup.size, scheme.block),
                None => TileGrid::seen_by(view.viewport, scheme.block),
            };
            let grid = grid.with_margin(style.smooth);
            let layer = &mut self.layers[scheme.quantity as usize];
            let tiles = Tiles { grid, scheme, style, range: Range::FULL, exact_survey: false };
            let painted = layer.paint(universes, tiles, seconds);
            is_settling |= layer.is_settling() || (scheme, style) != wanted;
            painted
        };
        let base = paint(view.scheme, view.style)?;
        // Ages that are fading in need no glow of their own: the density beneath them has it.
        let over = view.passage.map(|passage| {
            paint(passage.scheme, view.style.exact()).map(|over| (over, passage.opacity))
        });
        let over = over.transpose()?;
        Ok(universes.map(|twin, universe| {
            let base = base.get(twin).clone();
            let over = over.as_ref().map(|(over, opacity)| (over.get(twin).clone(), *opacity));
            Frame {
                tiles: over
                    .as_ref()
                    .filter(|(_, opacity)| *opacity >= 0.5)
                    .map_or(base.tiles, |(over, _)| over.tiles),
                is_settling,
                pose: view.surface,
                canvas: self.canvases[twin as usize].clone(),
                base,
                over,
                space: universe.setup().space(),
                topology: universe.setup().topology,
            }
        }))
    }

    /// As [`Self::frame`], but coloured by its own survey, so that a film is the same every time.
    pub async fn surveyed_frame(
        &mut self,
        universe: &Universe,
        view: View,
        seconds: f64,
    ) -> Result<Frame> {
        self.surveyed_frames(PerTwin::single(universe), view, seconds).await.map(|frames| frames.a)
    }

    pub async fn surveyed_frames(
        &mut self,
        universes: PerTwin<&Universe>,
        view: View,
        seconds: f64,
    ) -> Result<PerTwin<Frame>> {
        self.await_surveys().await?;
        self.frames(universes, view, 0.0)?;
        self.await_surveys().await?;
        self.frames(universes, view, seconds)
    }

    /// Lets the afterglow take in a generation that will not be shown. It leaves the ranges alone.
    pub fn expose(&mut self, universe: &Universe, view: View) -> Result<()> {
        self.frame(universe, view, 0.0)?;
        self.exposures()
            .for_each(|exposure| (exposure.painted, exposure.surveys) = Default::default());
        Ok(())
    }

    async fn await_surveys(&mut self) -> Result<()> {
        for exposure in self.exposures() {
            while let Some(survey) = exposure.surveys.pop_front() {
                exposure.wanted_range = Some(survey.await?.steady_range());
            }
        }
        self.layers.iter_mut().for_each(Layer::aim);
        Ok(())
    }
}
