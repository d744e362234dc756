//! What the program is, for somebody who has never met it.

use egui::{Align2, RichText, ScrollArea, Window};

use super::widgets::floating_width;
use crate::app::{Action, App};

const PARAGRAPHS: [&str; 4] = [
    "This is the Game of Life, which John Conway devised in 1970. Each cell of a grid is alive or dead. \
     A live cell with two or three live neighbours stays alive, and a dead one with three is born.",
    "To senesce is to grow old. Here an old cell may also die, and now and then a cell springs from nothing. \
     A climate makes those chances differ from place to place, and so makes continents, words or a photograph.",
    "From afar the colours show how crowded each place is. Close up they show each cell's age. \
     It all runs on your own graphics card, and nothing is sent anywhere.",
    "Senesce is free software, under the MIT or the Apache 2.0 licence. \
     The library's patterns are credited to their discoverers.",
];

pub fn about_ui(ctx: &egui::Context, app: &App) {
    let mut is_open = app.shown.about;
    let window = Window::new("Senesce").open(&mut is_open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(ctx, |ui| {
        ui.set_width(floating_width(ctx, 440.0));
        ScrollArea::vertical().max_height(ctx.content_rect().height() - 100.0).show(ui, |ui| {
            for paragraph in PARAGRAPHS {
                ui.label(RichText::new(paragraph).size(14.5));
                ui.add_space(6.0);
            }
            ui.weak(format!("Version {}, on {}", env!("CARGO_PKG_VERSION"), app.gpu().info.name));
        });
    });
    if is_open != app.shown.about {
        app.send(Action::About);
    }
}
