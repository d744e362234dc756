//! The tools for drawing and building, and the settings of whichever is in hand.

use egui::{Button, Ui};

use super::row_ui;
use crate::app::session::editor::Tool;
use crate::app::{Action, App, Command, SessionCommand};
use crate::ui::touch::{number_ui, slider_ui};
use crate::ui::widgets::{action_ui, buttons_ui, editing};

pub fn building_ui(ui: &mut Ui, app: &App) {
    row_ui(
        ui,
        app,
        &[Action::Draw, Action::Select, Action::Library, Action::StampWords, Action::StampPicture],
    );
    ui.horizontal_wrapped(|ui| {
        buttons_ui(ui, app, &[Action::Fill]);
        ui.label("with");
        editing(app, app.preferences().fill_percent, Command::SetFillPercent, |percent| {
            number_ui(ui, percent, |number| number.range(0.0..=100.0).max_decimals(2).suffix("%"))
                .on_hover_text("The share of cells that Fill brings to life.")
                .labelled_by(ui.label("alive").id);
        });
        editing(app, app.preferences().fills_landscape, Command::FillLandscape, |is_landscape| {
            ui.checkbox(is_landscape, "as a landscape").on_hover_text(
                "Vary the soup's density from place to place: by the climate, if there is one.",
            );
        });
    });
}

/// These show only while they have a use, and so are never folded away.
pub fn tool_ui(ui: &mut Ui, app: &App) {
    let editor = &app.session.editor;
    editing(app, editor.brush, SessionCommand::SetBrush, |brush| {
        if editor.tool.paints_climate() {
            slider_ui(ui, &mut brush.climate_points, 8.0..=240.0, |slider| {
                slider.logarithmic(true).show_value(false).text("Brush")
            })
            .on_hover_text("The width of the brush on screen. Zoom in to paint finer.");
        } else if editor.tool == Tool::Draw {
            let mut diameter = app.session.brush_diameter();
            let width = slider_ui(ui, &mut diameter, 1..=4096, |slider| {
                slider.logarithmic(true).clamping(egui::SliderClamping::Edits).text("Brush")
            });
            if width
                .on_hover_text(
                    "The width of the brush, in cells. Until you set it, it follows the zoom.",
                )
                .changed()
            {
                brush.diameter = Some(diameter);
            }
            ui.add_enabled_ui(diameter > 1, |ui| {
                slider_ui(ui, &mut brush.spray_percent, 1.0..=100.0, |slider| {
                    slider.max_decimals(0).suffix("%").text("Spray")
                })
                .on_hover_text("The share of cells under the brush that come alive.");
            });
        }
    });
    if let Some((stencil, height)) = editor.stencil.as_ref().filter(|_| editor.held.is_some()) {
        let tallest = stencil.tallest_in(app.session.setup().space().size());
        editing(app, *height, SessionCommand::ScaleStencil, |height| {
            slider_ui(ui, height, tallest.min(5)..=tallest, |slider| {
                slider.logarithmic(true).update_while_editing(false).text("Height")
            })
            .on_hover_text("How many cells high it is.");
        });
    }
    if app.session.has_something_to_rework() {
        ui.horizontal_wrapped(|ui| {
            buttons_ui(
                ui,
                app,
                &[Action::Rotate, Action::FlipLeftRight, Action::FlipTopBottom, Action::Advance],
            );
            // A finger has no Escape key.
            if editor.held.is_some() {
                action_ui(ui, app, Action::Escape, Button::new("Drop"));
            }
        });
    }
    if editor.selection.is_some() && editor.held.is_none() {
        row_ui(
            ui,
            app,
            &[Action::Cut, Action::Copy, Action::ClearSelection, Action::FillSelection],
        );
    }
}
