//! Turns key presses into the actions that the table gives them.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use crate::app::platform::Abilities;
use crate::app::{Action, Command};

fn parse(spelling: &str) -> Option<KeyboardShortcut> {
    let (modifiers, key) = match spelling.strip_prefix("Ctrl+") {
        None => (Modifiers::NONE, spelling),
        Some(rest) => match rest.strip_prefix("Shift+") {
            None => (Modifiers::COMMAND, rest),
            Some(key) => (Modifiers::COMMAND | Modifiers::SHIFT, key),
        },
    };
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
    let is_pressed = |shortcut: KeyboardShortcut| {
        // Without Ctrl, Shift and AltGr are only how some keyboards reach a symbol.
        let wanted = shortcut.modifiers;
        shortcut.logical_key == key
            && wanted.command == held.command
            && (!held.command || wanted.shift == held.shift)
    };
    Action::ALL.iter().copied().find(|&action| shortcuts(action, abilities).any(is_pressed))
}

/// Takes this frame's shortcuts out of the input, unless they are being typed into something.
pub fn take_commands(ctx: &egui::Context, abilities: &Abilities) -> Vec<Command> {
    if ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) {
        return Vec::new();
    }
    let mut commands = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            commands.push(match event {
                Event::Cut => Action::Cut.into(),
                Event::Copy => Action::Copy.into(),
                Event::Paste(text) => Command::PasteText(text.clone()),
                &Event::Key { key, modifiers, pressed: true, repeat, .. } => {
                    match action_for(key, modifiers, abilities) {
                        // The clipboard's keys also arrive as the events above.
                        None | Some(Action::Cut | Action::Copy | Action::Paste) => return true,
                        Some(action) if repeat && !action.entry().repeats => return false,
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
