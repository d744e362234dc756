//! Which key does what. They follow Golly wherever it has one.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use crate::app::{Action, Command};

pub fn shortcuts(action: Action) -> Vec<KeyboardShortcut> {
    const PLAIN: Modifiers = Modifiers::NONE;
    const CTRL: Modifiers = Modifiers::COMMAND;
    const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
    let keys: &[(Modifiers, Key)] = match action {
        Action::Load => &[(CTRL, Key::O)],
        Action::Save => &[(CTRL, Key::S)],
        Action::SaveAs => &[(CTRL_SHIFT, Key::S)],
        Action::SaveScene | Action::ExportCharts => &[],
        Action::SavePicture => &[(CTRL, Key::P)],
        Action::Record => &[(PLAIN, Key::F9)],
        Action::Quit => &[(CTRL, Key::Q)],
        Action::Undo => &[(CTRL, Key::Z)],
        Action::Redo => &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)],
        Action::Draw => &[(PLAIN, Key::F2)],
        Action::Select => &[(PLAIN, Key::F4)],
        Action::Move => &[(PLAIN, Key::F5)],
        Action::SelectAll => &[(CTRL, Key::A)],
        Action::Cut => &[(CTRL, Key::X)],
        Action::Copy => &[(CTRL, Key::C)],
        Action::Paste => &[(CTRL, Key::V)],
        Action::ClearSelection => &[(PLAIN, Key::Delete)],
        Action::FillSelection => &[(CTRL, Key::Num5)],
        Action::Rotate => &[(PLAIN, Key::Period)],
        Action::FlipLeftRight => &[(PLAIN, Key::X)],
        Action::FlipTopBottom => &[(PLAIN, Key::Y)],
        Action::Library => &[(CTRL, Key::L)],
        Action::Clear => &[(CTRL, Key::N)],
        Action::Random => &[(PLAIN, Key::A)],
        Action::Fill => &[(CTRL, Key::F)],
        Action::GoStop => &[(PLAIN, Key::Enter)],
        Action::Step => &[(PLAIN, Key::Space)],
        Action::LargeStep => &[(PLAIN, Key::Tab)],
        Action::StepBack => &[(PLAIN, Key::Backspace)],
        Action::Reset => &[(CTRL, Key::R)],
        Action::Faster => &[(PLAIN, Key::Plus), (PLAIN, Key::Equals)],
        Action::Slower => &[(PLAIN, Key::Minus)],
        Action::ZoomIn => &[(PLAIN, Key::CloseBracket)],
        Action::ZoomOut => &[(PLAIN, Key::OpenBracket)],
        Action::Fit => &[(PLAIN, Key::F)],
        Action::ZoomBlocks => &[(PLAIN, Key::Num5)],
        Action::ZoomPixel => &[(PLAIN, Key::Num1)],
        Action::ZoomClose => &[(PLAIN, Key::Num0)],
        Action::PanLeft => &[(PLAIN, Key::ArrowLeft)],
        Action::PanRight => &[(PLAIN, Key::ArrowRight)],
        Action::PanUp => &[(PLAIN, Key::ArrowUp)],
        Action::PanDown => &[(PLAIN, Key::ArrowDown)],
        Action::Lens => &[(PLAIN, Key::L)],
        Action::Calm => &[(PLAIN, Key::C)],
        Action::Charts => &[(PLAIN, Key::G)],
        Action::Help => &[(PLAIN, Key::F1)],
        Action::Stage => &[(PLAIN, Key::F11)],
        Action::Reveal => &[(PLAIN, Key::R)],
        Action::NextStep => &[(PLAIN, Key::PageDown)],
        Action::PreviousStep => &[(PLAIN, Key::PageUp)],
        Action::PlayTour => &[(PLAIN, Key::T)],
        Action::NextScene => &[(PLAIN, Key::N)],
        Action::Sliders => &[(PLAIN, Key::S)],
        Action::Escape => &[(PLAIN, Key::Escape)],
    };
    keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect()
}

/// The action's first key, in words; empty if it has none.
pub fn key_text(ctx: &egui::Context, action: Action) -> String {
    let Some(shortcut) = shortcuts(action).first().copied() else {
        return String::new();
    };
    match shortcut.logical_key {
        Key::Plus | Key::OpenBracket | Key::CloseBracket => {
            shortcut.logical_key.symbol_or_name().into()
        }
        Key::Minus => "-".into(),
        Key::Period => ">".into(),
        _ => ctx.format_shortcut(&shortcut),
    }
}

fn action_for(key: Key, held: Modifiers) -> Option<Action> {
    let is_pressed = |shortcut: &KeyboardShortcut| {
        // Without Ctrl, Shift and AltGr are only how some keyboards reach a symbol.
        let wanted = shortcut.modifiers;
        shortcut.logical_key == key
            && wanted.command == held.command
            && (!held.command || wanted.shift == held.shift)
    };
    Action::ALL.iter().copied().find(|&action| shortcuts(action).iter().any(is_pressed))
}

/// Holding a key repeats only what makes sense many times over.
fn repeats(action: Action) -> bool {
    use Action::*;
    matches!(
        action,
        Step | LargeStep
            | StepBack
            | Undo
            | Redo
            | Random
            | ZoomIn
            | ZoomOut
            | PanLeft
            | PanRight
            | PanUp
            | PanDown
            | Faster
            | Slower
    )
}

/// Takes this frame's shortcuts out of the input, unless they are being typed into something.
pub fn take_commands(ctx: &egui::Context) -> Vec<Command> {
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
                    match action_for(key, modifiers) {
                        // The clipboard's keys also arrive as the events above.
                        None | Some(Action::Cut | Action::Copy | Action::Paste) => return true,
                        Some(action) if repeat && !repeats(action) => return false,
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
