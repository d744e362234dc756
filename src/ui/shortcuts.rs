//! Turns key presses into the actions that the table gives them.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use crate::app::platform::Abilities;
use crate::app::{Action, App, Command, SessionCommand};

fn parse(spelling: &str) -> Option<KeyboardShortcut> {
    let held = |prefix: &str, modifier: Modifiers| {
        if spelling.contains(prefix) { modifier } else { Modifiers::NONE }
    };
    let modifiers = held("Ctrl+", Modifiers::COMMAND) | held("Shift+", Modifiers::SHIFT);
    let key = spelling.trim_start_matches("Ctrl+").trim_start_matches("Shift+");
    Some(KeyboardShortcut::new(modifiers, Key::from_name(key)?))
}

pub fn shortcuts(
    action: Action,
    abilities: &Abilities,
) -> impl Iterator<Item = KeyboardShortcut> + use<> {
    action.entry().keys_on(abilities).filter_map(parse)
}

/// The action's keys, as this system writes them.
pub fn key_texts(ctx: &egui::Context, action: Action, abilities: &Abilities) -> Vec<String> {
    let text = |shortcut: KeyboardShortcut| match shortcut.logical_key {
        key @ (Key::Plus | Key::Equals | Key::OpenBracket | Key::CloseBracket) => {
            key.symbol_or_name().into()
        }
        Key::Minus => "-".into(),
        Key::Period => ">".into(),
        _ => ctx.format_shortcut(&shortcut),
    };
    shortcuts(action, abilities).map(text).collect()
}

pub fn action_for(key: Key, held: Modifiers, abilities: &Abilities) -> Option<Action> {
    let with_shift = |shift: bool| {
        let is_pressed = |KeyboardShortcut { modifiers, logical_key }| {
            (logical_key, modifiers.command, modifiers.shift) == (key, held.command, shift)
        };
        Action::ALL.iter().copied().find(|&action| shortcuts(action, abilities).any(is_pressed))
    };
    // Without Ctrl, Shift may be only how some keyboards reach a symbol.
    with_shift(held.shift).or_else(|| with_shift(false).filter(|_| !held.command))
}

/// On the stage these keys do what they do in slide tools.
fn slide_action(key: Key, held: Modifiers) -> Option<Action> {
    match key {
        _ if held.command => None,
        Key::Space if held.shift => Some(Action::PreviousStep),
        Key::ArrowRight | Key::ArrowDown | Key::Space => Some(Action::NextStep),
        Key::ArrowLeft | Key::ArrowUp | Key::Backspace => Some(Action::PreviousStep),
        Key::Home => Some(Action::FirstStep),
        Key::End => Some(Action::LastStep),
        _ => None,
    }
}

/// Takes this frame's shortcuts out of the input, unless they are being typed into something.
pub fn take_commands(ctx: &egui::Context, app: &App) -> Vec<Command> {
    if ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) {
        return Vec::new();
    }
    let mut commands = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            commands.push(match event {
                Event::Cut => Action::Cut.into(),
                Event::Copy => Action::Copy.into(),
                Event::Paste(text) => SessionCommand::PasteText(text.clone()).into(),
                &Event::Key { key, modifiers, pressed: true, repeat, .. } => {
                    let on_the_stage =
                        slide_action(key, modifiers).filter(|_| app.session.is_on_stage);
                    match on_the_stage.or(action_for(key, modifiers, app.abilities())) {
                        // The clipboard's keys also arrive as the events above.
                        None | Some(Action::Cut | Action::Copy | Action::Paste) => return true,
                        Some(action) if repeat && !action.entry().repeats => return false,
                        // Many clickers send a full stop for a blank screen.
                        Some(Action::Rotate)
                            if app.session.is_on_stage
                                && !app.session.has_something_to_rework() =>
                        {
                            Action::Blank.into()
                        }
                        Some(action) => action.into(),
                    }
                }
                _ => return true,
            });
            false
        });
    });
    if !commands.is_empty() {
        // Tab and the arrows would otherwise also move the focus.
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    commands
}
