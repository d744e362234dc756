//! The searchable window of classic patterns.

use egui::{Color32, Rect, RichText, Sense, TextEdit, TextureHandle, Ui, pos2, vec2};

use super::theme::ACCENT;
use super::widgets::{beside_the_legend, silhouette};
use crate::app::{Action, App, Command, SessionCommand};
use crate::life::Rule;
use crate::scene::library::{self, Entry};

const THUMBNAIL: f32 = 56.0;

#[derive(Default)]
pub struct LibraryWindow {
    query: String,
    thumbnails: Vec<TextureHandle>,
    was_open: bool,
}

impl LibraryWindow {
    pub fn ui(&mut self, ctx: &egui::Context, app: &App, canvas: Rect) {
        let just_opened = !std::mem::replace(&mut self.was_open, app.shown.library);
        if !app.shown.library {
            return;
        }
        if self.thumbnails.is_empty() {
            let thumbnail =
                |entry: &Entry| silhouette(ctx, &entry.pattern().unwrap_or_default(), 64);
            self.thumbnails = library::entries().iter().map(thumbnail).collect();
        }
        let (mut chosen, runs_conway) = (None, app.session.setup().rule == Rule::CONWAY);
        let mut is_open = true;
        beside_the_legend(ctx, "Pattern library", canvas).open(&mut is_open).show(ctx, |ui| {
            if just_opened {
                self.query.clear();
            }
            let is_confirmed =
                ui.horizontal(|ui| search_ui(ui, &mut self.query, just_opened)).inner;
            if !runs_conway {
                ui.colored_label(ACCENT, "These patterns are for Conway's rule, B3/S23.");
            }
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (index, entry) in library::search(&self.query) {
                    if entry_ui(ui, entry, &self.thumbnails[index]) || is_confirmed {
                        chosen = chosen.or(Some(entry));
                    }
                }
            });
        });
        if let Some(entry) = chosen {
            match entry.pattern() {
                Ok(pattern) => app.send(SessionCommand::PickUp(pattern.into())),
                Err(error) => app.send(Command::ShowError(error)),
            }
        } else if !is_open {
            app.send(Action::Library);
        }
    }
}

/// Says whether Enter was pressed.
fn search_ui(ui: &mut Ui, query: &mut String, takes_focus: bool) -> bool {
    let label = ui.label("Search");
    let field = ui
        .add(TextEdit::singleline(query).hint_text("name, kind or discoverer"))
        .labelled_by(label.id);
    if takes_focus {
        field.request_focus();
    }
    field.on_hover_text("Enter picks up the first match.").lost_focus()
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Says whether the entry was chosen.
fn entry_ui(ui: &mut Ui, entry: &Entry, thumbnail: &TextureHandle) -> bool {
    const TOOLTIP: &str = "Pick this pattern up, then click to place it.";
    let row = ui.horizontal(|ui| {
        let (frame, picture) = ui.allocate_exact_size(vec2(THUMBNAIL, THUMBNAIL), Sense::click());
        picture.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Button,
                true,
                format!("Picture of {}", entry.name),
            )
        });
        let cells = thumbnail.resolution_vec2();
        let fitted = ((THUMBNAIL - 6.0) / cells.max_elem()).min(8.0);
        let scale = if fitted >= 1.0 { fitted.floor() } else { fitted };
        let corner = (frame.center() - cells * scale / 2.0).round();
        ui.painter().rect_filled(frame, 3.0, Color32::BLACK);
        ui.painter().image(
            thumbnail.id(),
            Rect::from_min_size(corner, cells * scale),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            ACCENT,
        );
        let name = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let name = ui.button(&entry.name);
            ui.label(entry.summary());
            if let Some(discoverer) = &entry.discoverer {
                ui.label(RichText::new(discoverer).weak());
            }
            name
        });
        picture.on_hover_text(TOOLTIP).clicked() | name.inner.on_hover_text(TOOLTIP).clicked()
    });
    row.inner
}
