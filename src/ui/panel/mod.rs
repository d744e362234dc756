//! The side panel: the common controls first, the rest folded away.

mod settings;
pub mod sliders;
mod status;
mod universe_form;

use egui::{Button, CollapsingHeader, DragValue, RichText, Slider, Ui};

use self::universe_form::UniverseForm;
use super::theme::ACCENT;
use super::widgets::{action_ui, buttons_ui};
use crate::app::editor::Tool;
use crate::app::scene::presets;
use crate::app::{Action, Command, Session};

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
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            status::status_ui(ui, session);
            ui.separator();
            running_ui(ui, session);
            ui.separator();
            tools_ui(ui, session);
            ui.separator();
            section_ui(
                ui,
                "Aging and birth",
                "How cells die of old age and spring from nothing.",
                true,
                |ui| {
                    sliders::chances_ui(ui, session);
                },
            );
            section_ui(ui, "Scenes", "Universes that are ready to show.", false, |ui| {
                scenes_ui(ui, session)
            });
            section_ui(ui, "Universe", "The size, rule, topology and seed.", false, |ui| {
                self.form.ui(ui, session)
            });
            section_ui(ui, "Picture", "What the colours show.", false, |ui| {
                settings::picture_ui(ui, session)
            });
            section_ui(ui, "Time", "Long runs, endings and the memory for history.", false, |ui| {
                settings::time_ui(ui, session, &mut self.run_to);
            });
            let notes = &session.identity().notes;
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
            let adapter = &session.world.universe().gpu().info.name;
            ui.label(RichText::new(adapter).weak().size(11.0))
                .on_hover_text("The adapter that runs the universe.");
        });
    }
}

fn running_ui(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        let label = RichText::new(if session.runner.is_running { "Stop" } else { "Go" })
            .color(egui::Color32::BLACK);
        action_ui(
            ui,
            session,
            Action::GoStop,
            Button::new(label).fill(ACCENT).min_size([64.0, 0.0].into()),
        );
        buttons_ui(ui, session, &[Action::Step, Action::Save, Action::Load, Action::Charts]);
    });
    sliders::speed_ui(ui, session);
    ui.horizontal(|ui| {
        buttons_ui(ui, session, &[Action::Clear, Action::Random, Action::Fill]);
        let percent = DragValue::new(&mut session.preferences.fill_percent)
            .range(0.0..=100.0)
            .max_decimals(2)
            .suffix("%");
        let response =
            ui.add(percent).on_hover_text("The share of cells that Fill brings to life.");
        response.labelled_by(ui.label("density").id);
    });
    ui.horizontal(|ui| {
        buttons_ui(
            ui,
            session,
            &[Action::Fit, Action::ZoomBlocks, Action::ZoomPixel, Action::ZoomClose, Action::Lens],
        );
    });
}

fn tools_ui(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        buttons_ui(
            ui,
            session,
            &[Action::Move, Action::Draw, Action::Select, Action::Library, Action::Undo],
        )
    });
    let editor = &mut session.editor;
    if editor.tool == Tool::Draw {
        ui.add(Slider::new(&mut editor.brush_diameter, 1..=4096).logarithmic(true).text("Brush"))
            .on_hover_text("The width of the brush, in cells.");
        let spray = Slider::new(&mut editor.spray_percent, 1.0..=100.0)
            .max_decimals(0)
            .suffix("%")
            .text("Spray");
        ui.add_enabled(editor.brush_diameter > 1, spray)
            .on_hover_text("The share of cells under the brush that come alive.");
    }
    if session.editor.ghost.is_some() {
        ui.horizontal_wrapped(|ui| {
            buttons_ui(ui, session, &[Action::Rotate, Action::FlipLeftRight, Action::FlipTopBottom])
        });
    } else if session.editor.selection.is_some() {
        ui.horizontal_wrapped(|ui| {
            buttons_ui(
                ui,
                session,
                &[Action::Cut, Action::Copy, Action::ClearSelection, Action::FillSelection],
            )
        });
    }
}

fn scenes_ui(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| buttons_ui(ui, session, &[Action::Reveal, Action::PlayTour, Action::Stage]));
    for preset in presets::all() {
        let scene = &preset.scene;
        if ui
            .button(&scene.name)
            .on_hover_text(format!("Open this scene (--preset {}).", preset.key))
            .clicked()
        {
            session.run(Command::OpenScene(Box::new(scene.clone())));
        }
        ui.label(RichText::new(&scene.about).size(11.5));
    }
}
