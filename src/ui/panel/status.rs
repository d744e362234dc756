//! The panel's words and figures.

use egui::text::LayoutJob;
use egui::{FontId, Label, RichText, Ui};

use crate::app::App;
use crate::experiment::measure::Measure;
use crate::formats::Notes;
use crate::life::ending::Ending;
use crate::life::rule::names;
use crate::life::{Rule, Topology};
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::widgets::grouped;

/// The name of what is open, what it is about, and how far it has got.
pub fn heading_ui(ui: &mut Ui, app: &App) {
    let document = app.session.document();
    let title = document.title() + if document.is_unsaved() { " (edited)" } else { "" };
    ui.add(Label::new(RichText::new(title).size(18.0).color(TEXT)).truncate());
    let identity = document.identity();
    if let Some(name) = identity.notes.name.as_ref().filter(|_| identity.file.is_some()) {
        ui.add(Label::new(name).truncate());
    }
    if !document.scene().about.is_empty() {
        let mut about = LayoutJob::simple(
            document.scene().about.clone(),
            FontId::proportional(12.5),
            ui.visuals().text_color(),
            0.0,
        );
        about.wrap.max_rows = 3;
        ui.add(Label::new(about).wrap());
    }
    let counted = document.counts().population.filter(|_| app.session.timeline().is_steady());
    let population = counted.map_or("counting".into(), |population| {
        let share = app
            .session
            .setup()
            .density_of(population)
            .map(|density| format!("  ({:.1}%)", density * 100.0));
        grouped(population) + &share.unwrap_or_default()
    });
    let timeline = app.session.timeline();
    let mean_age = timeline.charts().get(timeline.chosen()).ages.mean;
    let mean_age = ("Mean age", Measure::Age.show(mean_age));
    let figures =
        [("Generation", grouped(app.session.universe().generation())), ("Live cells", population)];
    figures_ui(
        ui,
        &Vec::from_iter(figures.into_iter().chain(app.session.setup().ages.then_some(mean_age))),
    );
}

fn figures_ui(ui: &mut Ui, figures: &[(&str, String)]) {
    egui::Grid::new(figures[0].0).spacing([14.0, 0.0]).min_row_height(17.0).show(ui, |ui| {
        for (name, value) in figures {
            ui.label(*name);
            ui.colored_label(TEXT, value);
            ui.end_row();
        }
    });
}

/// The size, the topology and the rule.
pub fn laws_ui(ui: &mut Ui, app: &App) {
    let setup = app.session.setup();
    let space = match setup.topology {
        Topology::Unbounded => setup.topology.description().into(),
        Topology::Tube { .. } => setup.extent_in_words(),
        bounded => format!("{} {}", setup.size, bounded.description()),
    };
    let named = names::of(&setup.rule).filter(|_| setup.rule != Rule::CONWAY);
    let rule = named
        .map_or(setup.rule.to_string(), |named| format!("{} ({})", named.name, named.spelling));
    ui.add(Label::new(RichText::new(format!("{space}, {rule}")).weak()).truncate());
}

pub fn pace_ui(ui: &mut Ui, app: &App) {
    let scale = app.session.viewer.viewport().camera.pixels_per_cell;
    let zoom = if scale >= 1.0 {
        format!("{scale:.1} pixels a cell")
    } else {
        format!("{:.1} cells a pixel", 1.0 / scale)
    };
    let rate = if app.map().is_some() { 0.0 } else { app.session.playback.rate };
    let rate = if rate >= 10.0 || rate == 0.0 {
        grouped(rate.round() as u64)
    } else {
        format!("{rate:.1}")
    };
    figures_ui(ui, &[("Generations a second", rate), ("Zoom", zoom)]);
}

/// Says whether the universe is running, or how its run has ended.
pub fn state_ui(ui: &mut Ui, app: &App) {
    let ending =
        app.session.document().counts().ending.filter(|&ending| ending != (Ending::Extinct, 0));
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
    ui.add(Label::new(text).wrap());
}

pub fn notes_ui(ui: &mut Ui, notes: &Notes) {
    if let Some(name) = &notes.name {
        ui.colored_label(TEXT, name);
    }
    ui.add(Label::new(notes.comments.join("\n")).selectable(true));
}
