//! The folded sections for the picture and for time.

use egui::{Button, ComboBox, SliderClamping, Ui};
use strum::VariantArray;

use crate::app::{Action, App, Command, SessionCommand};
use crate::gpu::memory::describe_bytes;
use crate::options::{Options, ViewOptions};
use crate::ui::theme::ACCENT;
use crate::ui::touch::{number_ui, slider_ui};
use crate::ui::widgets::{buttons_ui, editing};
use crate::view::{BlockSize, Look, Palette, Style, ViewMode};

pub fn picture_ui(ui: &mut Ui, app: &App) {
    let view = app.session.view();
    let mut look = app.session.viewer.look();
    let mut style = view.style;
    let before = ViewOptions::capture(look, style);
    choices_ui(ui, &mut look, &mut style, view.main_scheme().block);
    let changes = ViewOptions::capture(look, style).differing_from(before);
    if changes != ViewOptions::default() {
        app.send(SessionCommand::ChangePicture(changes));
    }
}

fn choices_ui(ui: &mut Ui, look: &mut Look, style: &mut Style, mut block: u32) {
    ui.horizontal_wrapped(|ui| {
        for (mode, label, tooltip) in [
            (
                ViewMode::Auto,
                "Auto",
                "Density from far away, passing into ages as single cells come to show.",
            ),
            (ViewMode::Age, "Age", "Each cell's age, or a block's mean age."),
            (ViewMode::Density, "Density", "How many cells of each block are alive."),
        ] {
            ui.selectable_value(&mut look.mode, mode, label).on_hover_text(tooltip);
        }
        palette_ui(ui, &mut style.palette);
    });
    ui.horizontal(|ui| {
        let mut follows_zoom = look.block == BlockSize::Auto;
        let slider = ui.add_enabled_ui(!follows_zoom, |ui| {
            slider_ui(ui, &mut block, 1..=1024, |slider| {
                slider.logarithmic(true).clamping(SliderClamping::Edits).text("Block")
            })
        });
        let slider =
            slider.inner.on_disabled_hover_text("The zoom chooses it. Untick By zoom to choose.");
        if slider
            .on_hover_text(
                "The side of a block, in cells. Close up, blocks still shrink to single cells.",
            )
            .changed()
        {
            look.block = BlockSize::Cells(block);
        }
        if ui
            .checkbox(&mut follows_zoom, "By zoom")
            .on_hover_text("Let the zoom choose the size of the blocks.")
            .changed()
        {
            look.block = if follows_zoom { BlockSize::Auto } else { BlockSize::Cells(block) };
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = 96.0;
        slider_ui(ui, &mut style.afterglow, 0..=2000, |slider| {
            slider.logarithmic(true).clamping(SliderClamping::Edits).text("Afterglow")
        })
        .on_hover_text("For how many generations the past still shows.");
        ui.checkbox(&mut style.smooth, "Smooth")
            .on_hover_text("Blend each block with those round it.");
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut style.stretch, "Stretch")
            .on_hover_text("Spread the colours over the values that are present.");
        ui.checkbox(&mut style.grid, "Grid")
            .on_hover_text("Draw lines between cells when they are large.");
        ui.checkbox(&mut style.copies, "Copies")
            .on_hover_text("Show what lies across each joined edge.");
        ui.checkbox(&mut style.calm, Action::Calm.entry().label)
            .on_hover_text(Action::Calm.entry().tooltip);
    });
}

fn palette_ui(ui: &mut Ui, chosen: &mut Palette) {
    let choice = ComboBox::from_label("Palette")
        .width(70.0)
        .selected_text(chosen.to_string())
        .show_ui(ui, |ui| {
            for &palette in Palette::VARIANTS {
                ui.selectable_value(chosen, palette, palette.to_string());
            }
        });
    choice.response.on_hover_text("All but turbo are safe for colour-blind viewers.");
}

pub fn time_ui(ui: &mut Ui, app: &App, run_to: &mut u64) {
    ui.horizontal(|ui| {
        let button = ui
            .add_enabled(app.map().is_none(), Button::new("Run to generation"))
            .on_hover_text("Run flat out, or rewind, to this generation.");
        number_ui(ui, run_to, |number| number.range(0..=1u64 << 53))
            .labelled_by(button.id)
            .on_hover_text("The generation to stop at.");
        if button.clicked() {
            app.send(SessionCommand::GoToGeneration(*run_to));
        }
    });
    ui.horizontal(|ui| {
        buttons_ui(ui, app, &[Action::LargeStep]);
        editing(app, app.preferences().large_step, Command::SetLargeStep, |generations| {
            let size = number_ui(ui, generations, |number| number.range(1..=1_000_000_000));
            size.on_hover_text("How far a large step goes.")
                .labelled_by(ui.label("generations").id);
        });
    });
    editing(app, app.session.watching.ending, SessionCommand::StopAtEnding, |stops| {
        ui.checkbox(stops, "Stop when extinct or stable").on_hover_text(
        "Check every generation, which is slower, and stop at the first that is empty or repeats.",
    );
    });
    editing(app, app.session.reseeds(), SessionCommand::Reseed, |reseeds| {
        ui.checkbox(reseeds, "Reseed when dead or settled").on_hover_text(
            "Start again from the next seed's soup, for a screen that is left running.",
        );
    });
    ui.horizontal(|ui| {
        let label = ui.label("History budget");
        let mut mebibytes = app.session.documents.budget() >> 20;
        if number_ui(ui, &mut mebibytes, |number| {
            number.range(0..=1 << 20).speed(8).suffix(" MiB").update_while_editing(false)
        })
        .labelled_by(label.id)
        .on_hover_text("The memory that undo and rewinding may use.")
        .changed()
        {
            app.send(SessionCommand::SetHistoryBudget { mebibytes });
        }
        ui.weak(format!("{} used", describe_bytes(app.session.documents.history_bytes())));
    });
    if !app.session.timeline().has_history() {
        let needed = describe_bytes(app.session.universe().layout().checkpoint_bytes());
        ui.colored_label(
            ACCENT,
            format!("No undo or rewinding: this universe needs at least {needed}."),
        );
    }
}
