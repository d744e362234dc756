//! The form for size, rule, topology and seed. Nothing changes until it is applied.

use egui::{Button, ComboBox, Label, RichText, ScrollArea, TextEdit, Ui};

use crate::app::{App, Command, SessionCommand};
use crate::formats::plan::random_seed;
use crate::life::rule::names;
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::{Chances, Result, Setup, Topology, error};
use crate::options::UniverseOptions;
use crate::options::notation::SIZE;
use crate::ui::theme::ERROR;
use crate::ui::touch::number_ui;
use crate::ui::widgets::floating_width;

/// What the button beside the rule takes from its field.
const PICKER_WIDTH: f32 = 50.0;

#[derive(Clone, PartialEq)]
struct Draft {
    size: String,
    rule: String,
    seed: String,
    topology: Topology,
    shift: (i32, i32),
    ages: bool,
}

impl Draft {
    fn of(setup: &Setup) -> Self {
        Self {
            size: if setup.is_bounded() { (SIZE.spell)(setup.size) } else { String::new() },
            rule: setup.rule.to_string(),
            seed: setup.seed.to_string(),
            topology: setup.topology,
            shift: setup.topology.shift(),
            ages: setup.ages,
        }
    }

    fn setup(&self, current: Setup) -> Result<Setup> {
        let rule: RuleAndBounds = self.rule.parse()?;
        let mut options = UniverseOptions {
            rule: Some(rule),
            seed: Some(
                self.seed
                    .trim()
                    .parse()
                    .map_err(|_| error!(Invalid, "the seed must be a whole number from 0 up"))?,
            ),
            ..UniverseOptions::default()
        };
        // A suffix typed after the rule says all of this itself.
        if rule.bounds == Bounds::Undeclared {
            options.size = self.topology.is_bounded().then(|| self.size.parse()).transpose()?;
            options.topology = Some(self.topology);
            options.shift = Some((self.shift.0.into(), self.shift.1.into()));
        }
        options.apply(Setup { ages: self.ages, chances: Chances::default(), ..current })
    }
}

#[derive(Default)]
pub struct UniverseForm {
    /// The universe as the form last saw it, and the user's version of that.
    drafts: Option<(Draft, Draft)>,
}

fn topology_label(topology: Topology) -> &'static str {
    match topology {
        Topology::Torus { .. } => "Torus",
        Topology::Plane => "Plane",
        Topology::Klein { .. } => "Klein bottle",
        Topology::CrossSurface => "Cross-surface",
        Topology::Sphere => "Sphere",
        Topology::Unbounded => "Unbounded",
        Topology::Tube { .. } => "Tube",
    }
}

impl UniverseForm {
    pub fn ui(&mut self, ui: &mut Ui, app: &App) {
        let setup = app.session.setup();
        let current = Draft::of(&setup);
        if self.drafts.as_ref().is_some_and(|(seen, _)| *seen != current) {
            self.drafts = None;
        }
        let (_, draft) = self.drafts.get_or_insert_with(|| (current.clone(), current.clone()));

        let mut applies = false;
        let has_a_size = draft.topology.is_bounded();
        egui::Grid::new("universe").num_columns(2).show(ui, |ui| {
            for (name, text, tooltip) in [
                ("Size", &mut draft.size, "Width x height in cells. The cells stay, centred."),
                (
                    "Rule",
                    &mut draft.rule,
                    "A name, or a rule such as B36/S23, B2-a/S12, B2/S34H or 345/2/4.",
                ),
                ("Seed", &mut draft.seed, "The same seed always gives the same history."),
            ] {
                let label = ui.label(name);
                let field = ui.horizontal(|ui| {
                    let width = if name == "Rule" { 190.0 - PICKER_WIDTH } else { 190.0 };
                    let field = TextEdit::singleline(text).desired_width(width);
                    let field = ui.add_enabled(has_a_size || name != "Size", field);
                    applies |= name == "Rule" && rule_picker_ui(ui, text);
                    field
                });
                let field = field.inner.labelled_by(label.id).on_hover_text(tooltip);
                applies |=
                    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                ui.end_row();
            }
            topology_ui(ui, draft);
            // A universe that gets edges starts out large enough for all that is alive.
            if draft.topology.is_bounded() && !has_a_size {
                draft.size = (SIZE.spell)(setup.size);
            }
        });
        let wanted = draft.setup(setup);
        ui.horizontal(|ui| {
            let apply = ui.add_enabled(*draft != current && wanted.is_ok(), Button::new("Apply"));
            applies |= apply
                .on_hover_text("Make these changes.")
                .on_disabled_hover_text("Change something above first.")
                .clicked();
            if ui.button("New seed").on_hover_text("Choose a seed at random.").clicked() {
                match random_seed() {
                    Ok(seed) => draft.seed = seed.to_string(),
                    Err(error) => app.send(Command::ShowError(error)),
                }
            }
            ui.checkbox(&mut draft.ages, "Keep ages").on_hover_text(
                "Without ages, a universe takes a ninth of the memory and runs faster.",
            );
        });
        match wanted {
            Ok(wanted) if applies => app.send(SessionCommand::Reshape(wanted)),
            Ok(_) => {}
            Err(why) => drop(ui.colored_label(ERROR, why.to_string())),
        }
    }
}

/// Says whether a rule has been picked.
fn rule_picker_ui(ui: &mut Ui, spelling: &mut String) -> bool {
    let mut picked = None;
    let menu = ui.menu_button("Pick", |ui| {
        ui.set_width(floating_width(ui.ctx(), 420.0));
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6).show(ui, |ui| {
            for named in names::ALL {
                let button = Button::selectable(named.spelling == spelling, named.name);
                if ui.add(button.shortcut_text(named.spelling)).clicked() {
                    picked = Some(named.spelling);
                }
                ui.add(Label::new(RichText::new(named.about).size(12.0).weak()).wrap());
                ui.add_space(3.0);
            }
        });
    });
    menu.response.on_hover_text("Choose among well-known rules.");
    picked.map(|picked| picked.clone_into(spelling)).is_some()
}

fn topology_ui(ui: &mut Ui, draft: &mut Draft) {
    let label = ui.label("Topology");
    let choice = ComboBox::from_id_salt("topology")
        .selected_text(topology_label(draft.topology))
        .show_ui(ui, |ui| {
            for kind in Topology::kinds() {
                if ui
                    .selectable_label(kind.name() == draft.topology.name(), topology_label(kind))
                    .clicked()
                {
                    (draft.topology, draft.shift) = (kind, (0, 0));
                }
            }
        });
    choice
        .response
        .labelled_by(label.id)
        .on_hover_text("How the edges join, or that there are none.");
    ui.end_row();
    if matches!(draft.topology, Topology::Torus { .. } | Topology::Klein { .. }) {
        ui.label("Offset");
        ui.horizontal(|ui| {
            for (axis, shift, tooltip) in [
                (
                    "x",
                    &mut draft.shift.0,
                    "How far along a cell moves as it crosses the bottom edge.",
                ),
                (
                    "y",
                    &mut draft.shift.1,
                    "How far down a cell moves as it crosses the right edge.",
                ),
            ] {
                let label = ui.label(axis);
                number_ui(ui, shift, |number| number).labelled_by(label.id).on_hover_text(tooltip);
            }
        });
        ui.end_row();
    }
}
