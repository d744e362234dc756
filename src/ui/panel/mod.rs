//! The side panel: the common controls first, the rest folded away.

mod settings;
pub mod sliders;
mod status;
mod universe_form;

use egui::{Button, CollapsingHeader, DragValue, RichText, Slider, Ui};

use self::universe_form::UniverseForm;
use super::theme::ACCENT;
use super::widgets::{action_ui, buttons_ui, editing};
use crate::app::session::editor::Tool;
use crate::app::{Action, App, Command, SessionCommand};

pub const WIDTH: f32 = 316.0;

#[derive(Default)]
pub struct SidePanel {
    form: UniverseForm,
    run_to: u64,
}

fn section_ui(ui: &mut Ui, title: &str, tooltip: &str, is_open: bool, body: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).strong()).default_open(is_open);
    header.show_unindented(ui, body).header_response.on_hover_text(tooltip);
}

impl SidePanel {
    /// In a drawer the handle has Go and Step, and the controls come before the figures.
    pub fn ui(&mut self, ui: &mut Ui, app: &App, is_in_drawer: bool) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            if is_in_drawer {
                ui.horizontal(|ui| {
                    buttons_ui(ui, app, &[Action::Save, Action::Load, Action::Charts])
                });
            } else {
                status::status_ui(ui, app);
                ui.separator();
                ui.horizontal(|ui| {
                    go_ui(ui, app);
                    buttons_ui(
                        ui,
                        app,
                        &[Action::Step, Action::Save, Action::Load, Action::Charts],
                    );
                });
            }
            running_ui(ui, app);
            ui.separator();
            tools_ui(ui, app);
            ui.separator();
            section_ui(
                ui,
                "Aging and birth",
                "How cells die of old age and spring from nothing.",
                true,
                |ui| {
                    sliders::chances_ui(ui, app);
                },
            );
            section_ui(ui, "Universe", "The size, rule, topology and seed.", false, |ui| {
                self.form.ui(ui, app)
            });
            section_ui(ui, "Picture", "What the colours show.", false, |ui| {
                settings::picture_ui(ui, app)
            });
            section_ui(ui, "Time", "Long runs, endings and the memory for history.", false, |ui| {
                settings::time_ui(ui, app, &mut self.run_to);
            });
            let identity = app.session.document().identity();
            let notes = &identity.notes;
            if notes.name.is_some() || !notes.comments.is_empty() {
                section_ui(
                    ui,
                    "Notes",
                    "The name and comments that came with this universe.",
                    false,
                    |ui| {
                        status::notes_ui(ui, notes);
                    },
                );
            }
            if is_in_drawer {
                status::status_ui(ui, app);
            }
            let adapter = &app.gpu().info.name;
            ui.label(RichText::new(adapter).weak().size(11.0))
                .on_hover_text("The adapter that runs the universe.");
        });
    }
}

pub fn go_ui(ui: &mut Ui, app: &App) {
    let label =
        RichText::new(if app.is_running() { "Stop" } else { "Go" }).color(egui::Color32::BLACK);
    action_ui(
        ui,
        app,
        Action::GoStop,
        Button::new(label).fill(ACCENT).min_size([64.0, 0.0].into()),
    );
}

fn running_ui(ui: &mut Ui, app: &App) {
    sliders::speed_ui(ui, app);
    ui.horizontal(|ui| buttons_ui(ui, app, &[Action::Gallery, Action::Clear, Action::Random]));
    ui.horizontal(|ui| {
        buttons_ui(ui, app, &[Action::Fill]);
        ui.label("with");
        editing(app, app.preferences().fill_percent, Command::SetFillPercent, |percent| {
            let percent = DragValue::new(percent).range(0.0..=100.0).max_decimals(2).suffix("%");
            let response =
                ui.add(percent).on_hover_text("The share of cells that Fill brings to life.");
            response.labelled_by(ui.label("alive").id);
        });
        editing(app, app.preferences().fills_landscape, Command::FillLandscape, |is_landscape| {
            ui.checkbox(is_landscape, "as a landscape")
                .on_hover_text("Vary the soup's density from place to place.");
        });
    });
    ui.separator();
    ui.horizontal(|ui| {
        buttons_ui(
            ui,
            app,
            &[Action::Fit, Action::ZoomBlocks, Action::ZoomPixel, Action::ZoomClose, Action::Lens],
        );
    });
    ui.horizontal(|ui| {
        buttons_ui(ui, app, &[Action::Exact, Action::Activity, Action::Surface, Action::Map])
    });
}

fn tools_ui(ui: &mut Ui, app: &App) {
    ui.horizontal(|ui| {
        buttons_ui(
            ui,
            app,
            &[Action::Move, Action::Draw, Action::Select, Action::Library, Action::Undo],
        )
    });
    if app.session.editor.tool == Tool::Draw {
        editing(app, app.session.editor.brush, SessionCommand::SetBrush, |brush| {
            ui.add(Slider::new(&mut brush.diameter, 1..=4096).logarithmic(true).text("Brush"))
                .on_hover_text("The width of the brush, in cells.");
            let spray = Slider::new(&mut brush.spray_percent, 1.0..=100.0)
                .max_decimals(0)
                .suffix("%")
                .text("Spray");
            ui.add_enabled(brush.diameter > 1, spray)
                .on_hover_text("The share of cells under the brush that come alive.");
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
            if app.session.editor.held.is_some() {
                action_ui(ui, app, Action::Escape, Button::new("Drop"));
            }
        });
    }
    if app.session.editor.selection.is_some() && app.session.editor.held.is_none() {
        ui.horizontal_wrapped(|ui| {
            buttons_ui(
                ui,
                app,
                &[Action::Cut, Action::Copy, Action::ClearSelection, Action::FillSelection],
            )
        });
    }
}
