//! The side panel: playing, the two sliders, the climate and the scenes first, and the rest folded away.

mod settings;
pub mod sliders;
mod status;
mod tools;
mod universe_form;

use egui::{Button, CollapsingHeader, RichText, Ui};

use self::universe_form::UniverseForm;
use super::theme::{ACCENT, TEXT, twin_colour};
use super::timeline::timeline_ui;
use super::widgets::{action_ui, buttons_ui};
use crate::app::{Action, App, SessionCommand};
use crate::life::Twin;

pub const WIDTH: f32 = 316.0;

#[derive(Default)]
pub struct SidePanel {
    form: UniverseForm,
    run_to: u64,
}

fn section_ui(ui: &mut Ui, title: &str, tooltip: &str, body: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(title);
    header.show_unindented(ui, body).header_response.on_hover_text(tooltip);
}

fn row_ui(ui: &mut Ui, app: &App, actions: &[Action]) {
    ui.horizontal_wrapped(|ui| buttons_ui(ui, app, actions));
}

impl SidePanel {
    /// In a drawer the handle has Go and Step, and the sliders come first.
    pub fn ui(&mut self, ui: &mut Ui, app: &App, is_in_drawer: bool) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            if !is_in_drawer {
                status::heading_ui(ui, app);
                ui.add_space(2.0);
                ui.horizontal(|ui| {
                    go_ui(ui, app);
                    buttons_ui(ui, app, &[Action::Step, Action::Gallery, Action::CopyLink]);
                });
                ui.separator();
            }
            twins_ui(ui, app);
            sliders::chances_ui(ui, app);
            ui.separator();
            climate_ui(ui, app);
            tools::tool_ui(ui, app);
            ui.separator();
            if is_in_drawer {
                row_ui(ui, app, &[Action::Gallery, Action::CopyLink]);
                timeline_ui(ui, app);
            }
            row_ui(
                ui,
                app,
                &[Action::Save, Action::Load, Action::Clear, Action::Random, Action::Undo],
            );
            self.sections_ui(ui, app);
            ui.separator();
            if is_in_drawer {
                status::heading_ui(ui, app);
            }
            status::laws_ui(ui, app);
            status::state_ui(ui, app);
        });
    }

    fn sections_ui(&mut self, ui: &mut Ui, app: &App) {
        section_ui(ui, "Draw and build", "Draw cells, place patterns and make soups.", |ui| {
            tools::building_ui(ui, app)
        });
        section_ui(ui, "Speed and zoom", "How fast it runs, and how close the view is.", |ui| {
            sliders::speed_ui(ui, app);
            row_ui(
                ui,
                app,
                &[Action::Fit, Action::ZoomBlocks, Action::ZoomPixel, Action::ZoomClose],
            );
            status::pace_ui(ui, app);
        });
        section_ui(ui, "Look closer", "Other ways to see what is going on.", |ui| {
            row_ui(
                ui,
                app,
                &[
                    Action::Charts,
                    Action::Twins,
                    Action::Lens,
                    Action::Activity,
                    Action::Census,
                    Action::Surface,
                    Action::Map,
                ],
            );
        });
        section_ui(ui, "Aging", "When old age sets in.", |ui| sliders::aging_ui(ui, app));
        section_ui(ui, "Size, rule and topology", "The size, rule, topology and seed.", |ui| {
            self.form.ui(ui, app)
        });
        section_ui(ui, "Colours", "What the colours show.", |ui| {
            settings::picture_ui(ui, app);
            row_ui(ui, app, &[Action::Exact]);
        });
        section_ui(ui, "Long runs", "Long runs, endings and the memory for history.", |ui| {
            settings::time_ui(ui, app, &mut self.run_to);
        });
        let identity = app.session.document().identity();
        let notes = &identity.notes;
        if identity.file.is_some() && (notes.name.is_some() || !notes.comments.is_empty()) {
            section_ui(ui, "Notes", "The name and comments that came with this universe.", |ui| {
                status::notes_ui(ui, notes)
            });
        }
    }
}

/// Says which twin the controls below it change. It is empty without twins.
pub fn twins_ui(ui: &mut Ui, app: &App) {
    if !app.session.has_twins() {
        return;
    }
    let chosen = app.session.timeline().chosen();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for twin in Twin::BOTH {
            let name = RichText::new(format!("Twin {twin}"));
            let button = match twin == chosen {
                true => Button::new(name.color(egui::Color32::BLACK)).fill(twin_colour(twin)),
                false => Button::new(name.color(twin_colour(twin))),
            };
            if ui
                .add(button)
                .on_hover_text("Give the sliders and the tools to this twin.")
                .clicked()
            {
                app.send(SessionCommand::ChooseTwin(twin));
            }
        }
        buttons_ui(
            ui,
            app,
            &[Action::Difference, if chosen == Twin::A { Action::KeepA } else { Action::KeepB }],
        );
    });
    ui.separator();
}

fn climate_ui(ui: &mut Ui, app: &App) {
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(RichText::new("Climate").size(14.0).color(TEXT));
        ui.weak("where life thrives");
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        row_ui(
            ui,
            app,
            &[
                Action::NoClimate,
                Action::Continents,
                Action::Gradient,
                Action::ClimateWords,
                Action::ClimatePicture,
            ],
        );
    });
    row_ui(
        ui,
        app,
        &[Action::Move, Action::PaintFertile, Action::PaintBarren, Action::ShowClimate],
    );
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
