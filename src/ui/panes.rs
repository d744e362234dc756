//! Lays out what is pictured: one universe, twins beside each other, or their difference.
//! The window, its pictures and a film all draw through this.

use egui::emath::GuiRounding;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Painter, Pos2, Rect, vec2};

use super::overlay::{Annotations, Lens, Screen, annotate};
use super::theme::{PANEL, TEXT, twin_colour};
use super::widgets::grouped;
use crate::app::App;
use crate::app::document::figure::describe_laws;
use crate::life::{PerTwin, Result, Size, Twin};
use crate::render::Frame;
use crate::sim::Universe;
use crate::view::{Quantity, Scheme, View, Viewport};

/// Twins lie this many points apart.
const GAP: f32 = 4.0;
const GAP_COLOUR: Color32 = Color32::from_gray(110);

/// What is to be pictured.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub universes: PerTwin<&'a Universe>,
    /// The picture of the difference takes the twins' place.
    pub difference: Option<&'a Universe>,
    /// This many cells differ.
    pub differing: Option<u64>,
    /// A film has no chosen twin.
    pub chosen: Option<Twin>,
    pub is_staged: bool,
}

/// Where a subject lies.
#[derive(Clone, Copy)]
pub struct Panes {
    /// Each pictured universe has one, and they have one size.
    pub canvases: PerTwin<Rect>,
    /// Twins have these above them.
    titles: Option<[Rect; 2]>,
    room: Rect,
    text_size: f32,
    pixels_per_point: f32,
}

impl<'a> Subject<'a> {
    pub fn single(universe: &'a Universe) -> Self {
        Self {
            universes: PerTwin::single(universe),
            difference: None,
            differing: None,
            chosen: None,
            is_staged: false,
        }
    }

    pub fn of(app: &'a App) -> Self {
        let (timeline, comparison) = (app.session.timeline(), &app.session.document().comparison);
        Self {
            universes: timeline.universes().map(|_, universe| universe),
            difference: comparison.picture.as_ref().filter(|_| app.session.shows_difference()),
            differing: comparison.count,
            chosen: Some(timeline.chosen()),
            is_staged: app.session.is_on_stage,
        }
    }

    pub fn pictured(&self) -> PerTwin<&'a Universe> {
        self.difference.map_or(self.universes, PerTwin::single)
    }

    /// A difference has neither ages nor a rule, so it is always shown by its density.
    pub fn adapt(&self, view: View) -> View {
        if self.difference.is_none() {
            return view;
        }
        let Scheme { block, .. } = view.main_scheme();
        let quantity = if block == 1 { Quantity::Age } else { Quantity::Density };
        View { scheme: Scheme { block, quantity }, passage: None, ..view }
    }

    /// Gives each pictured universe its annotations. Twins share one legend and one count of generations.
    pub fn annotate(&self, shared: Annotations) -> PerTwin<Annotations> {
        let (pictured, is_difference) = (self.pictured(), self.difference.is_some());
        pictured.map(|twin, _| Annotations {
            has_legend: twin == Twin::A,
            has_generation: shared.is_staged && (twin == Twin::B || !pictured.are_twins()),
            is_difference,
            lens: shared.lens && !is_difference,
            ..shared.clone()
        })
    }

    pub fn lay_out(&self, room: Rect, pixels_per_point: f32) -> Panes {
        let text_size =
            if self.is_staged { (room.size().min_elem() / 28.0).max(13.0) } else { 14.0 };
        let mut panes = Panes {
            canvases: PerTwin::single(room),
            titles: None,
            room,
            text_size,
            pixels_per_point,
        };
        if !self.universes.are_twins() {
            return panes;
        }
        let split_title = |rect: Rect| {
            rect.split_top_bottom_at_y(
                (rect.top() + 1.9 * text_size).round_to_pixels(pixels_per_point),
            )
        };
        if self.difference.is_some() {
            let (title, canvas) = split_title(room);
            panes.titles = Some(halves(title, true, pixels_per_point));
            panes.canvases = PerTwin::single(canvas);
        } else {
            let [a, b] =
                halves(room, room.width() >= room.height(), pixels_per_point).map(split_title);
            panes.titles = Some([a.0, b.0]);
            panes.canvases = PerTwin { a: a.1, b: Some(b.1) };
        }
        panes
    }

    fn paint_titles(&self, painter: &Painter, titles: [Rect; 2], size: f32) {
        let laws = describe_laws(self.universes, false);
        for (twin, rect) in Twin::BOTH.into_iter().zip(titles) {
            let is_chosen = self.chosen == Some(twin);
            let (ground, ink) = if is_chosen {
                (twin_colour(twin), Color32::BLACK)
            } else {
                (PANEL, twin_colour(twin))
            };
            painter.rect_filled(rect, 0.0, ground);
            let mut room = rect.shrink2(vec2(size / 2.0, 0.0));
            let place = |text: String, width: f32, ink: Color32| {
                let mut job = LayoutJob::simple_singleline(text, FontId::proportional(size), ink);
                job.wrap = TextWrapping::truncate_at_width(width);
                painter.layout_job(job)
            };
            if let Some(cells) = self.differing.filter(|_| twin == Twin::B) {
                let text = if cells == 1 {
                    "1 cell differs".into()
                } else {
                    format!("{} cells differ", grouped(cells))
                };
                let count = place(text, room.width() * 0.6, if is_chosen { ink } else { TEXT });
                room.max.x -= count.size().x;
                painter.galley(room.right_center() - vec2(0.0, count.size().y / 2.0), count, ink);
            }
            let name =
                place(format!("{twin}   {}", laws.get(twin).join(", ")), room.width() - size, ink);
            painter.galley(room.left_center() - vec2(0.0, name.size().y / 2.0), name, ink);
        }
    }

    /// Draws the `frames` of the pictured universes, each seen by `viewport`. `tint` paints between a frame and its annotations.
    pub fn paint(
        &self,
        painter: &Painter,
        panes: &Panes,
        viewport: Viewport,
        frames: &PerTwin<Frame>,
        (lenses, annotations): (&[Lens; 2], &PerTwin<Annotations>),
        mut tint: impl FnMut(&Painter, Screen, Twin),
    ) -> Result<()> {
        if let Some(titles) = panes.titles {
            painter.rect_filled(panes.room, 0.0, GAP_COLOUR);
            self.paint_titles(painter, titles, panes.text_size);
        }
        for (twin, universe) in self.pictured().iter() {
            let (screen, frame) = (panes.screen(twin, viewport), frames.get(twin));
            let painter = painter.with_clip_rect(screen.rect);
            screen.draw(&painter, frame)?;
            tint(&painter, screen, twin);
            annotate(
                &painter,
                screen,
                universe,
                frame,
                &lenses[twin as usize],
                annotations.get(twin),
            );
        }
        Ok(())
    }
}

/// Gives two halves of one size in pixels.
fn halves(whole: Rect, are_side_by_side: bool, pixels_per_point: f32) -> [Rect; 2] {
    let half =
        |side: f32| ((side - GAP) / 2.0 * pixels_per_point).floor().max(1.0) / pixels_per_point;
    let size = match are_side_by_side {
        true => vec2(half(whole.width()), whole.height()),
        false => vec2(whole.width(), half(whole.height())),
    };
    [Rect::from_min_size(whole.min, size), Rect::from_min_size(whole.max - size, size)]
}

pub fn pixels_of(rect: Rect, pixels_per_point: f32) -> Size {
    let pixels = (rect.size() * pixels_per_point).round().max(vec2(1.0, 1.0));
    Size::new(pixels.x as u32, pixels.y as u32)
}

impl Panes {
    pub fn pixels(&self) -> Size {
        pixels_of(self.canvases.a, self.pixels_per_point)
    }

    pub fn screen(&self, twin: Twin, viewport: Viewport) -> Screen {
        Screen { rect: *self.canvases.get(twin), viewport, pixels_per_point: self.pixels_per_point }
    }

    /// Gives the twin whose title or whose own canvas is at `point`, if there is one.
    pub fn twin_at(&self, point: Pos2) -> Option<Twin> {
        let titled =
            Twin::BOTH.into_iter().zip(self.titles?).find(|(_, title)| title.contains(point));
        let shown = self
            .canvases
            .iter()
            .find(|(_, canvas)| self.canvases.are_twins() && canvas.contains(point));
        titled.map(|(twin, _)| twin).or(shown.map(|(twin, _)| twin))
    }
}
