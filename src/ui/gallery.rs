//! The built-in scenes, as pictures to choose from.

use egui::{Button, ColorImage, Image, RichText, TextureHandle, Ui, Vec2, vec2};

use super::theme::TEXT;
use super::widgets::{buttons_ui, floating_width};
use crate::app::{Action, App, SessionCommand};
use crate::formats::image::read_png;
use crate::scene::presets::{self, Preset};

const THUMBNAIL: Vec2 = vec2(192.0, 108.0);
const GAP: f32 = 12.0;
const FEWEST_COLUMNS: f32 = 2.0;
const MOST_COLUMNS: f32 = 4.0;

#[derive(Default)]
pub struct Gallery {
    thumbnails: Vec<TextureHandle>,
}

fn thumbnail(ctx: &egui::Context, preset: &Preset) -> TextureHandle {
    let image = read_png(preset.thumbnail).expect("a test reads every thumbnail");
    let sides = [image.width(), image.height()].map(|side| side as usize);
    let image = ColorImage::from_rgba_unmultiplied(sides, image.pixels().as_flattened());
    ctx.load_texture(preset.key, image, egui::TextureOptions::LINEAR)
}

impl Gallery {
    pub fn ui(&mut self, ctx: &egui::Context, app: &App) {
        if !app.shown.gallery {
            return;
        }
        if self.thumbnails.is_empty() {
            self.thumbnails = presets::all().iter().map(|preset| thumbnail(ctx, preset)).collect();
        }
        let pitch = THUMBNAIL.x + GAP;
        let room = floating_width(ctx, MOST_COLUMNS * pitch);
        let columns = (room / pitch).floor().max(FEWEST_COLUMNS);
        let size = THUMBNAIL * (((room + GAP) / columns - GAP) / THUMBNAIL.x).min(1.0);
        let (mut is_open, height) = (
            true,
            ctx.content_rect().height() - 95.0 - 2.0 * ctx.global_style().spacing.interact_size.y,
        );
        let window = egui::Window::new("Scene gallery")
            .open(&mut is_open)
            .collapsible(false)
            .resizable(false);
        window.anchor(egui::Align2::CENTER_CENTER, Vec2::ZERO).show(ctx, |ui| {
            ui.horizontal(|ui| {
                buttons_ui(ui, app, &[Action::Reveal, Action::PlayTour, Action::Stage])
            });
            let scroll =
                egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.show(ui, |ui| self.cards_ui(ui, app, columns as usize, size));
        });
        if !is_open {
            app.send(Action::Gallery);
        }
    }

    fn cards_ui(&self, ui: &mut Ui, app: &App, columns: usize, size: Vec2) {
        ui.spacing_mut().item_spacing.x = GAP;
        for (presets, thumbnails) in
            presets::all().chunks(columns).zip(self.thumbnails.chunks(columns))
        {
            ui.horizontal_top(|ui| {
                for (preset, thumbnail) in presets.iter().zip(thumbnails) {
                    ui.vertical(|ui| card_ui(ui, app, preset, thumbnail, size));
                }
            });
        }
    }
}

fn card_ui(
    ui: &mut Ui,
    app: &App,
    Preset { key, scene, .. }: &Preset,
    thumbnail: &TextureHandle,
    size: Vec2,
) {
    ui.set_width(size.x);
    (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.y) = (Vec2::ZERO, 2.0);
    let picture = Image::new((thumbnail.id(), size)).corner_radius(3.0).alt_text(&scene.name);
    if ui
        .add(Button::new(picture))
        .on_hover_text(format!("{} (--preset {key})", scene.about))
        .clicked()
    {
        app.send(SessionCommand::OpenScene(Box::new(scene.clone())));
    }
    ui.label(RichText::new(&scene.name).color(TEXT));
    ui.add_space(4.0);
}
