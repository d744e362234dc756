//! What the tools draw over the universe: the selection, the pattern in hand, the brush and the readout.

use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{Align2, Color32, Mesh, Painter, Stroke, TextureHandle, pos2, vec2};

use super::overlay::{Screen, plate};
use super::theme::{ACCENT, TEXT};
use super::widgets::{grouped, odds, silhouette};
use crate::app::App;
use crate::app::session::editor::Tool;
use crate::app::session::inspector::Probe;
use crate::life::{Cell, Pattern, Zone};

const SELECTION: Color32 = Color32::from_rgb(86, 180, 233);

/// Keeps the picture of the cells that follow the pointer.
#[derive(Default)]
pub struct ToolsView {
    ghost: Option<(Arc<Pattern>, TextureHandle)>,
}

impl ToolsView {
    pub fn paint(&mut self, painter: &Painter, screen: Screen, app: &App, hovered: Option<Cell>) {
        let editor = &app.session.editor;
        let space = app.session.setup().space();
        let drawn = self.ghost.take();
        let mut paint_ghost = |pattern: &Arc<Pattern>, zone: Zone| {
            let kept = drawn.clone().filter(|(drawn, _)| Arc::ptr_eq(drawn, pattern));
            let texture = kept
                .map_or_else(|| silhouette(painter.ctx(), pattern, 1024), |(_, texture)| texture);
            painter.add(stretched(&texture, screen.corners_of(zone)));
            self.ghost = Some((pattern.clone(), texture));
        };
        if let Some(selection) = editor.selection {
            let moved = selection.moved(editor.dragged.unwrap_or_default()).kept_in(space);
            painter.add(screen.outline(
                moved,
                SELECTION.gamma_multiply(0.15),
                Stroke::new(1.5, SELECTION),
            ));
            if let Some((pattern, at)) = app.session.inspector.dragged_cells() {
                let shift = (moved.left - selection.left, moved.top - selection.top);
                paint_ghost(pattern, Zone::at(*at, pattern.size()).moved(shift));
            }
        }
        let pointed = hovered.unwrap_or_else(|| screen.cell_from_point(screen.rect.center()));
        if let Some((held, zone)) = editor.held.as_ref().zip(editor.held_zone(pointed, space)) {
            paint_ghost(held, zone);
            painter.add(screen.outline(zone, Color32::TRANSPARENT, Stroke::new(1.0, ACCENT)));
            paint_hint(
                painter,
                screen,
                "Click to place.  > rotates, X and Y flip, Shift+Space advances, Escape drops.",
            );
        } else if let Some(cell) =
            hovered.filter(|_| editor.tool == Tool::Draw || editor.tool.paints_climate())
        {
            let radius = screen.points_per_cell() * app.session.brush_diameter() as f32 / 2.0;
            painter.circle_stroke(
                screen.point_from_cell(Zone::of_cell(cell).middle()),
                radius,
                Stroke::new(1.0, TEXT),
            );
        }
    }
}

/// Gives a pattern's picture, between corners that go clockwise from the top left.
fn stretched(texture: &TextureHandle, corners: [egui::Pos2; 4]) -> Mesh {
    let uvs = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
    let vertex = |(pos, uv)| Vertex { pos, uv, color: Color32::WHITE.gamma_multiply(0.75) };
    let vertices = corners.into_iter().zip(uvs).map(vertex).collect();
    Mesh { indices: vec![0, 1, 2, 0, 2, 3], vertices, texture_id: texture.id() }
}

fn paint_hint(painter: &Painter, screen: Screen, text: &str) {
    let at = screen.rect.center_bottom() - vec2(0.0, 46.0);
    plate(painter, at, Align2::CENTER_BOTTOM, text, 14.0, screen.rect.width() - 40.0);
}

/// Says where the pointer is, what is there, and what is selected.
pub fn paint_readout(painter: &Painter, screen: Screen, app: &App) {
    let (inspector, editor) = (&app.session.inspector, &app.session.editor);
    if let Some(selection) = editor.selection.filter(|_| editor.held.is_none()) {
        let alive =
            inspector.selected_population().map(|cells| format!(", {} alive", grouped(cells)));
        let moved = editor.dragged.map(|(dx, dy)| format!(", moved by ({dx}, {dy})"));
        let text = format!(
            "Selected {}{}{}",
            selection.size(),
            alive.unwrap_or_default(),
            moved.unwrap_or_default()
        );
        paint_hint(painter, screen, &text);
    }
    let Some(((x, y), probe)) = inspector.cell.zip(inspector.probe()) else { return };
    let found = match probe {
        Probe::Cell { state: 0, .. } => "dead".into(),
        Probe::Cell { state: state @ 2.., .. } => format!("dying, in state {state}"),
        Probe::Cell { age, .. } if app.session.setup().ages => {
            format!("age {}", grouped(age.into()))
        }
        Probe::Cell { .. } => "alive".into(),
        Probe::Block { zone, population } => {
            format!("{} of {} cells alive", grouped(population), zone.size())
        }
    };
    let at = screen.rect.center_bottom() - vec2(0.0, 10.0);
    let universe = app.session.timeline().universes().get(inspector.twin);
    let setup = universe.setup();
    let map = universe.climate_map().filter(|_| setup.space().has((x, y)));
    let local = map.map(|map| map.chances_at(setup.chances, x as u32, y as u32));
    let local = local
        .map(|local| format!("  ·  birth here {}, death {}", odds(local.birth), odds(local.death)));
    let text = format!("({x}, {y})  {found}{}", local.unwrap_or_default());
    plate(painter, at, Align2::CENTER_BOTTOM, &text, 12.5, screen.rect.width() - 30.0);
}
