//! The tour editor: a strip of steps, and the words and timing of the one that is selected.

use egui::{
    Align2, Button, Color32, ComboBox, FontId, Label, Rect, RichText, ScrollArea, Sense, Stroke,
    StrokeKind, TextEdit, TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};
use strum::VariantArray;

use super::overlay::plate;
use super::theme::{ACCENT, TEXT};
use super::thumbnails::Thumbnails;
use super::touch::number_ui;
use super::widgets::{action_ui, buttons_ui, grouped};
use crate::app::session::tour_editing::TourEdit;
use crate::app::{Action, App, SessionCommand};
use crate::scene::Step;
use crate::scene::tour::{USUAL_GLIDE_SECONDS, USUAL_HOLD_SECONDS};

const THUMBNAIL: Vec2 = vec2(128.0, 72.0);

/// The editor, and what it keeps from one frame to the next.
#[derive(Default)]
pub struct TourStrip {
    thumbnails: Thumbnails,
    /// The strip was last scrolled to this step.
    scrolled_to: Option<usize>,
    /// This is what is being typed into the step with this index, which may be ahead of the document.
    draft: Option<(usize, Step)>,
}

fn send(app: &App, edit: TourEdit) {
    app.send(SessionCommand::EditTour(edit));
}

impl TourStrip {
    pub fn ui(&mut self, ui: &mut Ui, app: &App) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| toolbar_ui(ui, app));
        let textures = self.thumbnails.update(ui.ctx(), app);
        let selected = app.session.selected_step();
        let index = selected.map(|(index, _)| index);
        let has_moved = std::mem::replace(&mut self.scrolled_to, index) != index;
        ScrollArea::horizontal().id_salt("steps").show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(THUMBNAIL.y + 22.0);
                if app.session.own_steps().is_empty() {
                    empty_ui(ui, app);
                }
                for (place, (step, texture)) in
                    app.session.own_steps().iter().zip(&textures).enumerate()
                {
                    let card =
                        card_ui(ui, app, place, step, texture.as_ref(), index == Some(place));
                    if has_moved && index == Some(place) {
                        ui.scroll_to_rect(card, None);
                    }
                }
            });
        });
        // The fields are always there, so that the picture keeps its size when a step is chosen.
        let is_typing = ui.ctx().text_edit_focused() || app.is_busy();
        let draft = self
            .draft
            .take()
            .filter(|draft| is_typing && Some(draft.0) == index)
            .map(|(_, step)| step);
        let mut step = draft.or(selected.map(|(_, step)| step.clone())).unwrap_or_default();
        let field = ui.add_enabled_ui(index.is_some(), |ui| fields_ui(ui, &mut step)).inner;
        if let Some((index, field)) = index.zip(field) {
            send(app, TourEdit::Rewrite { index, like: Box::new(step.clone()), field });
        }
        self.draft = index.map(|index| (index, step));
        ui.add_space(2.0);
    }
}

fn toolbar_ui(ui: &mut Ui, app: &App) {
    action_ui(
        ui,
        app,
        Action::AddStep,
        Button::new(RichText::new("Add this view").color(Color32::BLACK)).fill(ACCENT),
    );
    let selected = app.session.selected_step().map(|(index, _)| index);
    let (index, map) = (selected.unwrap_or(0), app.map().map(|map| map.measure));
    for (label, tooltip, edit) in [
        (
            "Update from view",
            "Give the selected step what is on screen now.",
            TourEdit::Update { index, map },
        ),
        ("Duplicate", "Add a copy of the selected step.", TourEdit::Duplicate(index)),
        ("Delete", "Remove the selected step.", TourEdit::Delete(index)),
    ] {
        if ui.add_enabled(selected.is_some(), Button::new(label)).on_hover_text(tooltip).clicked() {
            send(app, edit);
        }
    }
    buttons_ui(ui, app, &[Action::Mark]);
    ui.separator();
    ui.add_enabled_ui(!app.session.own_steps().is_empty(), |ui| {
        buttons_ui(
            ui,
            app,
            &[Action::PlayTour, Action::Stage, Action::SaveScene, Action::FilmTour],
        );
    });
    action_ui(ui, app, Action::EditTour, Button::new("Close"));
}

fn empty_ui(ui: &mut Ui, app: &App) {
    ui.label("Set up a view, and add it as the first step. Stop the universe first to keep those very cells.");
    let has_own = app.session.documents.with_the_tour().has_built_in_tour();
    let label = if has_own { "Copy this scene's tour" } else { "Copy the built-in talk" };
    if ui.button(label).on_hover_text("Start from those steps, and make them your own.").clicked() {
        send(app, TourEdit::CopyBuiltIn);
    }
}

/// A click goes to the step, and a drag moves it. Returns where the card is.
fn card_ui(
    ui: &mut Ui,
    app: &App,
    index: usize,
    step: &Step,
    texture: Option<&TextureHandle>,
    is_selected: bool,
) -> Rect {
    let (card, response) =
        ui.allocate_exact_size(THUMBNAIL + vec2(0.0, 18.0), Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::Button, true, format!("Step {}", index + 1))
    });
    let picture = Rect::from_min_size(card.min, THUMBNAIL);
    let painter = ui.painter_at(card);
    painter.rect_filled(picture, 0.0, Color32::BLACK);
    if let Some(texture) = texture {
        egui::Image::new(texture).paint_at(ui, picture);
    }
    plate(&painter, picture.min, Align2::LEFT_TOP, &(index + 1).to_string(), 12.0, f32::INFINITY);
    let caption = step.caption.lines().next().unwrap_or("");
    painter.text(
        picture.left_bottom() + vec2(1.0, 2.0),
        Align2::LEFT_TOP,
        caption,
        FontId::proportional(12.0),
        TEXT,
    );
    let outline = if is_selected || response.dragged() {
        Stroke::new(2.0, ACCENT)
    } else {
        Stroke::new(1.0, Color32::DARK_GRAY)
    };
    painter.rect_stroke(picture, 0.0, outline, StrokeKind::Inside);

    response.dnd_set_drag_payload(index);
    if let Some(from) = response.dnd_hover_payload::<usize>().filter(|from| **from != index) {
        let side = if *from < index { card.right() + 3.0 } else { card.left() - 3.0 };
        ui.painter().vline(side, card.y_range(), Stroke::new(3.0, ACCENT));
    }
    if let Some(from) = response.dnd_release_payload::<usize>() {
        send(app, TourEdit::Move { from: *from, to: index });
    }
    if response.on_hover_text("Click to go to this step, or drag to move it.").clicked() {
        app.send(SessionCommand::GoToStep(index));
    }
    card
}

/// Says whether the text has changed.
fn text_ui(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> bool {
    let label = ui.label(name);
    let field = if text.contains('\n') {
        TextEdit::multiline(text).desired_rows(1)
    } else {
        TextEdit::singleline(text)
    };
    ui.add(field.desired_width(width)).labelled_by(label.id).changed()
}

fn seconds_ui(
    ui: &mut Ui,
    name: &str,
    tooltip: &str,
    seconds: &mut Option<f64>,
    usual: f64,
) -> bool {
    let (label, mut value) = (ui.label(name), seconds.unwrap_or(usual));
    let number = number_ui(ui, &mut value, |number| {
        number.range(0.0..=3600.0).speed(0.05).max_decimals(1).suffix(" s")
    });
    let has_changed = number.labelled_by(label.id).on_hover_text(tooltip).changed();
    *seconds = if has_changed { Some(value) } else { *seconds };
    has_changed
}

fn choice_ui<T: VariantArray + Copy + PartialEq + ToString>(
    ui: &mut Ui,
    nothing: &str,
    chosen: &mut Option<T>,
) -> bool {
    let (before, name) =
        (*chosen, |choice: Option<T>| choice.map_or(nothing.into(), |choice| choice.to_string()));
    let choices =
        ComboBox::from_id_salt(nothing).width(76.0).selected_text(name(before)).show_ui(ui, |ui| {
            for choice in [None].into_iter().chain(T::VARIANTS.iter().copied().map(Some)) {
                ui.selectable_value(chosen, choice, name(choice));
            }
        });
    choices.response.on_hover_text("This is shown under the picture, at the stage's size.");
    *chosen != before
}

/// Returns the name of the field that has been changed, if one has.
fn fields_ui(ui: &mut Ui, step: &mut Step) -> Option<&'static str> {
    let mut changed = None;
    let mut note =
        |field: &'static str, has_changed: bool| changed = changed.or(has_changed.then_some(field));
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 130.0) / 2.0;
        note("caption", text_ui(ui, "Caption", &mut step.caption, width));
        note("notes", text_ui(ui, "Notes", &mut step.notes, width));
    });
    ui.horizontal_wrapped(|ui| {
        let staging = &mut step.staging;
        note(
            "glide",
            seconds_ui(
                ui,
                "Glide",
                "How long the camera takes to get here.",
                &mut staging.glide,
                USUAL_GLIDE_SECONDS,
            ),
        );
        note(
            "hold",
            seconds_ui(
                ui,
                "Hold",
                "How long a film, or a tour that plays by itself, stays here.",
                &mut staging.hold,
                USUAL_HOLD_SECONDS,
            ),
        );
        note("slider", choice_ui(ui, "no slider", &mut staging.slider));
        note("chart", choice_ui(ui, "no chart", &mut staging.chart));
        if let Some(generation) = staging.generation {
            let mut runs_on = step.view.paused == Some(false);
            let label = format!("Run on from generation {}", grouped(generation));
            note(
                "pause",
                ui.checkbox(&mut runs_on, label)
                    .on_hover_text("Start from these very cells, and let them run.")
                    .changed(),
            );
            step.view.paused = Some(!runs_on);
        } else {
            ui.add(Label::new(RichText::new("At any generation").weak()).extend());
        }
        step.marks.retain_mut(|mark| {
            note(
                "label",
                text_ui(
                    ui,
                    if mark.radius > 0.0 { "Ring" } else { "Label" },
                    &mut mark.label,
                    90.0,
                ),
            );
            let is_removed = ui.button("×").on_hover_text("Remove this mark.").clicked();
            note("marks", is_removed);
            !is_removed
        });
    });
    changed
}
