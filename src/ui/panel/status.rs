//! The figures at the top of the panel.

use egui::{Label, RichText, Ui};

use crate::app::App;
use crate::formats::Notes;
use crate::life::Rule;
use crate::life::rule::names;
use crate::life::stability::Ending;
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::widgets::grouped;

pub fn status_ui(ui: &mut Ui, app: &App) {
    let (document, setup) = (app.session.document(), app.session.setup());
    let identity = document.identity();
    let title = document.title() + if document.is_unsaved() { " (edited)" } else { "" };
    ui.add(Label::new(RichText::new(title).size(18.0).color(TEXT)).truncate());
    if let Some(name) = identity.notes.name.as_ref().filter(|_| identity.file.is_some()) {
        ui.add(Label::new(name).truncate());
    }
    ui.add(
        Label::new(
            RichText::new(format!(
                "{} {}, {}",
                setup.size,
                setup.topology.description(),
                names::of(&setup.rule).filter(|_| setup.rule != Rule::CONWAY).map_or(
                    setup.rule.to_string(),
                    |named| format!("{} ({})", named.name, named.spelling)
                )
            ))
            .weak(),
        )
        .truncate(),
    );

    let scale = app.session.viewer.viewport().camera.pixels_per_cell;
    let zoom = if scale >= 1.0 {
        format!("{scale:.1} pixels a cell")
    } else {
        format!("{:.1} cells a pixel", 1.0 / scale)
    };
    let counted =
        app.session.document().counts.population.filter(|_| app.session.timeline().is_steady());
    let population = counted.map_or("counting".into(), |population| {
        format!(
            "{}  ({:.1}%)",
            grouped(population),
            population as f64 / setup.size.cells() as f64 * 100.0
        )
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
    let Some((ending, generation)) =
        app.session.document().counts.ending.filter(|&(_, generation)| generation > 0)
    else {
        ui.weak(match app.session.playback.is_moving() {
            _ if app.map().is_some() => "Waiting while the map is open",
            _ if app.session.playback.is_compiling => "Compiling a kernel for this rule",
            true => "Running",
            false => "Stopped",
        });
        return;
    };
    let state = match ending {
        Ending::Extinct => "Extinct".into(),
        Ending::Stable { period } => format!("Stable with period {}", grouped(period)),
    };
    ui.colored_label(ACCENT, format!("{state} by generation {}", grouped(generation)));
}

pub fn notes_ui(ui: &mut Ui, notes: &Notes) {
    if let Some(name) = &notes.name {
        ui.colored_label(TEXT, name);
    }
    ui.add(Label::new(notes.comments.join("\n")).selectable(true));
}
