//! The figures at the top of the panel.

use egui::{Label, RichText, Ui};

use crate::app::{Action, App};
use crate::formats::Notes;
use crate::life::ending::Ending;
use crate::life::rule::names;
use crate::life::{Rule, Topology};
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::widgets::{buttons_ui, grouped};

pub fn status_ui(ui: &mut Ui, app: &App) {
    let (document, setup) = (app.session.document(), app.session.setup());
    let identity = document.identity();
    let title = document.title() + if document.is_unsaved() { " (edited)" } else { "" };
    ui.add(Label::new(RichText::new(title).size(18.0).color(TEXT)).truncate());
    if let Some(name) = identity.notes.name.as_ref().filter(|_| identity.file.is_some()) {
        ui.add(Label::new(name).truncate());
    }
    let space = match setup.topology {
        Topology::Unbounded => setup.topology.description().into(),
        Topology::Tube { .. } => setup.extent_in_words(),
        bounded => format!("{} {}", setup.size, bounded.description()),
    };
    let named = names::of(&setup.rule).filter(|_| setup.rule != Rule::CONWAY);
    let rule = named
        .map_or(setup.rule.to_string(), |named| format!("{} ({})", named.name, named.spelling));
    ui.add(Label::new(RichText::new(format!("{space}, {rule}")).weak()).truncate());

    let scale = app.session.viewer.viewport().camera.pixels_per_cell;
    let zoom = if scale >= 1.0 {
        format!("{scale:.1} pixels a cell")
    } else {
        format!("{:.1} cells a pixel", 1.0 / scale)
    };
    let counted =
        app.session.document().counts.population.filter(|_| app.session.timeline().is_steady());
    let population = counted.map_or("counting".into(), |population| {
        let share =
            setup.density_of(population).map(|density| format!("  ({:.1}%)", density * 100.0));
        grouped(population) + &share.unwrap_or_default()
    });
    let rate = if app.map().is_some() { 0.0 } else { app.session.playback.rate };
    let rate = if rate >= 10.0 || rate == 0.0 {
        grouped(rate.round() as u64)
    } else {
        format!("{rate:.1}")
    };
    let generation = grouped(app.session.universe().generation());
    egui::Grid::new("status").spacing([14.0, 0.0]).min_row_height(17.0).show(ui, |ui| {
        for (name, value) in [
            ("Generation", generation),
            ("Live cells", population),
            ("Generations a second", rate),
            ("Zoom", zoom),
        ] {
            ui.label(name);
            ui.colored_label(TEXT, value);
            ui.end_row();
        }
    });
    // This line is always there, so that the buttons below it never move under the pointer.
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            buttons_ui(ui, app, &[Action::Census]);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                state_ui(ui, app)
            });
        });
    });
}

/// Says whether the universe is running, or how its run has ended.
fn state_ui(ui: &mut Ui, app: &App) {
    let ending =
        app.session.document().counts.ending.filter(|&ending| ending != (Ending::Extinct, 0));
    let text = match ending {
        Some((ending, generation)) => {
            RichText::new(ending.in_words(generation, grouped)).color(ACCENT)
        }
        None => RichText::new(match app.session.playback.is_moving() {
            _ if app.map().is_some() => "Waiting while the map is open",
            _ if app.session.playback.is_compiling => "Compiling a kernel for this rule",
            true => "Running",
            false => "Stopped",
        })
        .weak(),
    };
    // There is always room for two lines.
    ui.set_height(2.0 * ui.text_style_height(&egui::TextStyle::Body));
    ui.add(Label::new(text).wrap());
}

pub fn notes_ui(ui: &mut Ui, notes: &Notes) {
    if let Some(name) = &notes.name {
        ui.colored_label(TEXT, name);
    }
    ui.add(Label::new(notes.comments.join("\n")).selectable(true));
}
