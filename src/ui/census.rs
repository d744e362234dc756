//! The table of the census, in which a click goes to the next object of a kind.

use egui::{Align2, Button, Color32, FontId, Painter, Rect, RichText, Sense, Stroke, Ui, vec2};

use super::overlay::Screen;
use super::theme::{ACCENT, TEXT};
use super::widgets::{beside_the_legend, grouped};
use crate::app::session::census::{CensusTable, Row};
use crate::app::{Action, App, SessionCommand};
use crate::life::objects::Cells;

const ROW_HEIGHT: f32 = 44.0;

pub fn census_ui(ctx: &egui::Context, app: &App, canvas: Rect) {
    let Some(table) = app.session.census.as_ref().filter(|_| app.map().is_none()) else { return };
    let mut is_open = true;
    beside_the_legend(ctx, "Census of objects", canvas).open(&mut is_open).show(ctx, |ui| {
        heading_ui(ui, app, table);
        egui::ScrollArea::vertical().auto_shrink([false, true]).show_rows(
            ui,
            ROW_HEIGHT,
            table.rows.len(),
            |ui, shown| {
                for index in shown {
                    if row_ui(ui, &table.rows[index], table.last_visited == Some(index)) {
                        app.send(SessionCommand::VisitNext(index));
                    }
                }
            },
        );
    });
    if !is_open {
        app.send(Action::Census);
    }
}

fn heading_ui(ui: &mut Ui, app: &App, table: &CensusTable) {
    let identified = table.rows.iter().filter(|row| row.species.example.is_some());
    let objects: u64 = identified.map(|row| row.species.count).sum();
    ui.horizontal(|ui| {
        let noun = if objects == 1 { "object" } else { "objects" };
        ui.label(
            RichText::new(format!(
                "{} {noun} at generation {}",
                grouped(objects),
                grouped(table.generation)
            ))
            .color(TEXT),
        );
        if app.session.is_census_outdated()
            && ui
                .add(Button::new("Count again"))
                .on_hover_text("The universe has changed since.")
                .clicked()
        {
            app.send(SessionCommand::RetakeCensus);
        }
    });
}

/// Says whether the row was clicked.
fn row_ui(ui: &mut Ui, row: &Row, is_visited: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let count = grouped(row.species.count);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{}: {count}", row.name))
    });
    let painter = ui.painter_at(rect);
    if is_visited || response.hovered() {
        painter.rect_filled(rect, 3.0, ui.visuals().widgets.hovered.weak_bg_fill);
    }
    let picture = Rect::from_min_size(rect.min, vec2(ROW_HEIGHT, ROW_HEIGHT));
    painter.rect_filled(picture, 3.0, Color32::BLACK);
    match &row.species.example {
        Some(object) => paint_thumbnail(&painter, picture.shrink(4.0), object.cells()),
        None => drop(painter.text(
            picture.center(),
            Align2::CENTER_CENTER,
            "?",
            FontId::proportional(22.0),
            ACCENT,
        )),
    }
    let count = match row.visited.filter(|_| is_visited) {
        Some(index) => format!("{} of {count}", index + 1),
        None => count,
    };
    let counted = painter.text(
        rect.right_top() + vec2(-8.0, 4.0),
        Align2::RIGHT_TOP,
        count,
        FontId::proportional(14.0),
        TEXT,
    );
    let corner = picture.right_top() + vec2(8.0, 4.0);
    // An apgcode can be far longer than the row.
    let name_painter = painter.with_clip_rect(rect.with_max_x(counted.left() - 6.0));
    name_painter.text(corner, Align2::LEFT_TOP, &row.name, FontId::proportional(14.0), TEXT);
    painter.text(
        corner + vec2(0.0, 19.0),
        Align2::LEFT_TOP,
        &row.behaviour,
        FontId::proportional(12.0),
        ui.visuals().text_color(),
    );
    let code = row.apgcode.as_ref().map(|code| format!(" Its apgcode is {code}."));
    response.on_hover_text(format!("Go to the next one.{}", code.unwrap_or_default())).clicked()
}

fn paint_thumbnail(painter: &Painter, frame: Rect, cells: &Cells) {
    let bounds = cells.bounds().unwrap_or_default();
    let sides = vec2(bounds.size().width as f32, bounds.size().height as f32);
    let fitted = (frame.width() / sides.max_elem()).min(7.0);
    let side = if fitted >= 1.0 { fitted.floor() } else { fitted };
    let corner = (frame.center() - sides * side / 2.0).round();
    let gap = if side >= 4.0 { 1.0 } else { 0.0 };
    for ((x, y), state) in cells.iter() {
        let at = corner + vec2((x - bounds.left) as f32, (y - bounds.top) as f32) * side;
        let colour = if state == 1 { ACCENT } else { ACCENT.gamma_multiply(0.3) };
        painter.rect_filled(
            Rect::from_min_size(at, vec2(1.0, 1.0) * (side - gap).max(1.0)),
            0.0,
            colour,
        );
    }
}

/// Rings the object that was last visited, for as long as the census is true.
pub fn paint_visited(painter: &Painter, screen: Screen, app: &App) {
    let table = app.session.census.as_ref().filter(|_| !app.session.is_census_outdated());
    let Some(row) = table.and_then(|table| table.rows.get(table.last_visited?)) else { return };
    let Some(motion) = row.visited_place() else { return };
    let bounds = row.species.example.as_ref().and_then(|object| object.cells().bounds());
    let cells = bounds.map_or(8.0, |bounds| bounds.size().sides().length() as f32 / 2.0 + 1.5);
    let radius = (cells * screen.points_per_cell()).max(8.0);
    painter.circle_stroke(screen.point_from_cell(motion.place), radius, Stroke::new(2.0, ACCENT));
}
