//! The dialog that shows how a file has been understood.

use std::fmt::Display;

use egui::{
    Button, Color32, ColorImage, ComboBox, DragValue, Grid, Id, Key, Label, RichText, ScrollArea,
    Sense, TextEdit, TextureHandle, TextureOptions, Ui, vec2,
};
use strum::VariantArray;

use super::theme::{ACCENT, ERROR, TEXT};
use super::widgets::{editing, floating_width, grouped, is_narrow};
use crate::app::Purpose;
use crate::app::preview::{Outcome, Preview, Sketch};
use crate::app::{App, Command};
use crate::formats::interpretation::OF_PICTURES;
use crate::life::rule::names;
use crate::options::FileOptions;
use crate::options::file::{Format, MOST_CELL_PIXELS, Order, Symbols};
use crate::scene::source::Source;
use crate::view::palette::BACKGROUND;

const WIDTH: f32 = 640.0;
const USUAL_HEIGHT: f32 = 480.0;
const SKETCH_HEIGHT: f32 = 210.0;
/// A cell is drawn no larger than this, and has lines round it from the size that follows.
const LARGEST_CELL: f32 = 24.0;
const SMALLEST_OUTLINED_CELL: f32 = 6.0;
const AUTOMATIC: &str = "automatic";

#[derive(Default)]
pub struct PreviewDialog {
    /// This is of the outcome with this serial number.
    sketch: Option<(u64, TextureHandle)>,
    live: String,
}

impl PreviewDialog {
    pub fn ui(&mut self, ctx: &egui::Context, app: &App) {
        let Some(preview) = app.modal.preview() else { return *self = Self::default() };
        // The key that confirmed the path may still be held, and in a field it only ends the typing.
        let is_enter = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        };
        let is_entered = self.sketch.is_some()
            && ctx.memory(|memory| memory.focused().is_none())
            && ctx.input(|input| input.events.iter().any(is_enter));
        let id = Id::unique("preview");
        let top = ((ctx.content_rect().height() - USUAL_HEIGHT) / 2.0).max(8.0);
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
        let modal = egui::Modal::new(id).area(area).show(ctx, |ui| {
            ui.set_width(floating_width(ctx, WIDTH));
            ui.add(
                Label::new(RichText::new(format!("Open {}", preview.origin.name())).heading())
                    .truncate(),
            );
            let room = ctx.content_rect().height() - top - 100.0;
            ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room)
                .show(ui, |ui| self.contents_ui(ui, app, preview));
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                let open = ui.add_enabled(preview.source().is_some(), Button::new("Open"));
                if open.on_hover_text("Open the cells that are shown.  (Enter)").clicked()
                    || is_entered
                {
                    app.send(Command::AcceptPreview);
                }
                if let Some(file) = preview.origin.file().filter(|_| preview.bearing == OF_PICTURES)
                {
                    for (purpose, label, tooltip) in [
                        (
                            Purpose::Stamp,
                            "Stamp it",
                            "Pick it up as cells, to scale and place in this universe.",
                        ),
                        (
                            Purpose::Climate,
                            "Make it the climate",
                            "Let life thrive where the picture is bright.",
                        ),
                    ] {
                        if ui.button(label).on_hover_text(tooltip).clicked() {
                            app.send(Command::UseFile(purpose, file.clone()));
                        }
                    }
                }
                if ui.button("Cancel").on_hover_text("Leave everything as it is.").clicked() {
                    ui.close();
                }
                if preview.is_reading() {
                    ui.weak("Reading…");
                }
            });
        });
        if modal.should_close() {
            app.send(Command::ClosePreview);
        }
    }

    fn contents_ui(&mut self, ui: &mut Ui, app: &App, preview: &Preview) {
        let Some(outcome) = &preview.outcome else { return };
        let has_excerpt =
            !outcome.excerpt.is_empty() && preview.bearing != OF_PICTURES && !is_narrow(ui.ctx());
        ui.columns(1 + usize::from(has_excerpt), |columns| {
            if let [excerpt, _] = columns {
                excerpt_ui(excerpt, outcome, preview.options.skip_lines.unwrap_or(0));
            }
            self.sketch_ui(
                &mut columns[usize::from(has_excerpt)],
                outcome.sketch.as_ref(),
                preview.serial,
            );
        });
        // What changes comes last, so that a control neither moves nor loses the focus while it is in use.
        editing(app, preview.options, Command::ReadAs, |options| {
            self.options_ui(ui, preview, options)
        });
        ui.separator();
        match &outcome.source {
            Ok(source) => facts_ui(ui, source, preview.choices.is_empty()),
            Err(why) => drop(ui.colored_label(ERROR, why.to_string())),
        }
        choices_ui(ui, app, preview);
    }

    fn sketch_ui(&mut self, ui: &mut Ui, sketch: Option<&Sketch>, serial: u64) {
        let (room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), SKETCH_HEIGHT), Sense::hover());
        let Some(sketch) = sketch else { return };
        self.sketch.take_if(|(known, _)| *known != serial);
        let (_, texture) =
            self.sketch.get_or_insert_with(|| (serial, texture_of(ui.ctx(), sketch)));
        let cells = texture.resolution_vec2();
        let fitting = (room.size() / cells).min_elem().min(LARGEST_CELL);
        let scale = if fitting >= 2.0 { fitting.floor() } else { fitting };
        let rect = egui::Rect::from_center_size(room.center(), (cells * scale).max(vec2(2.0, 2.0)));
        egui::Image::new(&*texture).paint_at(ui, rect);
        let line = egui::Stroke::new(1.0, Color32::from_gray(44));
        ui.painter().rect_stroke(rect, 0.0, line, egui::StrokeKind::Outside);
        if scale >= SMALLEST_OUTLINED_CELL {
            let painter = ui.painter();
            for x in 1..sketch.size.width {
                painter.vline(rect.left() + x as f32 * scale, rect.y_range(), line);
            }
            for y in 1..sketch.size.height {
                painter.hline(rect.x_range(), rect.top() + y as f32 * scale, line);
            }
        }
    }

    fn options_ui(&mut self, ui: &mut Ui, preview: &Preview, options: &mut FileOptions) {
        let columns = if is_narrow(ui.ctx()) { 1 } else { 2 };
        Grid::new("options").spacing([12.0, 6.0]).show(ui, |ui| {
            for row in preview.bearing.chunks(columns) {
                row.iter().for_each(|name| self.option_ui(ui, name, preview, options));
                ui.end_row();
            }
        });
    }

    fn option_ui(&mut self, ui: &mut Ui, name: &str, preview: &Preview, options: &mut FileOptions) {
        match name {
            "format" => choice_ui(ui, "Format", &mut options.format, Format::VARIANTS),
            "order" => choice_ui(ui, "Order of a position", &mut options.order, Order::VARIANTS),
            "skip-lines" => {
                number_ui(ui, "Lines to skip", &mut options.skip_lines, 1_000_000, "none")
            }
            "cell-pixels" => number_ui(
                ui,
                "Pixels a cell",
                &mut options.cell_pixels,
                MOST_CELL_PIXELS,
                AUTOMATIC,
            ),
            _ if preview.bearing == OF_PICTURES => {
                let shades =
                    ["dark", "light"].map(|shade| Symbols::from(shade).unwrap_or_default());
                choice_ui(ui, "Live cells", &mut options.live, &shades);
            }
            _ => {
                let label = ui.label("Live symbols");
                let field = TextEdit::singleline(&mut self.live)
                    .hint_text(AUTOMATIC)
                    .char_limit(16)
                    .min_size(vec2(110.0, 0.0))
                    .desired_width(110.0);
                let field = ui.add(field).labelled_by(label.id).on_hover_text("Such as # or 1,2.");
                if field.changed() {
                    options.live =
                        Symbols::from(self.live.trim()).ok().filter(|live| !live.is_empty());
                } else if !field.has_focus() {
                    self.live = options.live.unwrap_or_default().to_string();
                }
            }
        }
    }
}

fn texture_of(ctx: &egui::Context, sketch: &Sketch) -> TextureHandle {
    let ground = Color32::from_rgb(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2]);
    // A few cells among many would otherwise not show.
    let colour = |&share: &f32| {
        ground.lerp_to_gamma(ACCENT, if share > 0.0 { share.sqrt().clamp(0.3, 1.0) } else { 0.0 })
    };
    let sides = [sketch.size.width as usize, sketch.size.height as usize];
    let options =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    ctx.load_texture(
        "sketch",
        ColorImage::new(sides, sketch.shares.iter().map(colour).collect()),
        options,
    )
}

fn excerpt_ui(ui: &mut Ui, outcome: &Outcome, skipped: u32) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add_space(6.0);
    for (number, line) in (1..).zip(&outcome.excerpt) {
        let text = RichText::new(format!("{number} | {line}")).monospace();
        let text = if number <= skipped { text.weak().strikethrough() } else { text };
        ui.add(Label::new(text).truncate());
    }
}

fn facts_ui(ui: &mut Ui, Source { plan, .. }: &Source, has_summary: bool) {
    let size = match plan.pattern_box.filter(|_| plan.is_boundless) {
        Some(rect) => format!("A pattern of {}", rect.size()),
        None => format!("A universe of {}", plan.setup.extent_in_words()),
    };
    let population = grouped(plan.pattern().map_or(0, |pattern| pattern.population()));
    let rule = plan.setup.rule;
    let rule =
        names::of(&rule).map_or(rule.to_string(), |named| format!("{} ({rule})", named.name));
    ui.label(
        RichText::new(format!("{size}, with {population} alive, under {rule}."))
            .size(15.0)
            .color(TEXT),
    );
    if let Some(found) = plan.interpretation.as_ref().filter(|_| has_summary) {
        ui.label(format!("It is read as {}.", found.summary()));
    }
}

fn choices_ui(ui: &mut Ui, app: &App, preview: &Preview) {
    if preview.choices.is_empty() {
        return;
    }
    ui.colored_label(ACCENT, "It can be read in several ways. Which is meant?");
    let chosen = preview.choices.iter().position(|choice| choice.options == preview.options);
    for (index, choice) in preview.choices.iter().enumerate() {
        if ui.radio(index == chosen.unwrap_or(0), &choice.summary).clicked() {
            app.send(Command::ReadAs(choice.options));
        }
    }
}

fn choice_ui<T: Copy + PartialEq + Display>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Option<T>,
    all: &[T],
) {
    let label_id = ui.label(label).id;
    let text = chosen.map_or(AUTOMATIC.into(), |chosen| chosen.to_string());
    let menu = ComboBox::from_id_salt(label)
        .width(118.0)
        .height(400.0)
        .selected_text(text)
        .show_ui(ui, |ui| {
            ui.selectable_value(chosen, None, AUTOMATIC);
            for &choice in all {
                ui.selectable_value(chosen, Some(choice), choice.to_string());
            }
        });
    menu.response.labelled_by(label_id);
}

/// 0 stands for no number, and shows as `unset`.
fn number_ui(ui: &mut Ui, label: &str, chosen: &mut Option<u32>, most: u32, unset: &'static str) {
    let label = ui.label(label);
    let mut number = chosen.unwrap_or(0);
    let field = DragValue::new(&mut number).range(0..=most).speed(0.05);
    let field =
        field.custom_formatter(
            move |number, _| if number == 0.0 { unset.into() } else { number.to_string() },
        );
    ui.add(field).labelled_by(label.id);
    *chosen = Some(number).filter(|&number| number > 0);
}
