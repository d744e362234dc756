//! A key reaches only what the user can see.

use super::rig::{Rig, lively};
use crate::app::actions::Menu;
use crate::app::{Action, Command, SessionCommand};

/// Tries every action of `menus`, and a paste, each from behind whatever `cover` puts up.
fn nothing_changes_behind(cover: Action, menus: &[Menu]) {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(SessionCommand::Toggle((1, 1)));
    rig.run(SessionCommand::GoToGeneration(3));
    rig.run(Action::SelectAll);
    let state = |rig: &Rig| {
        let session = &rig.app.session;
        (rig.everything(), session.view(), session.editor.selection, session.editor.held.is_some())
    };
    let before = state(&rig);
    let is_tried =
        |action: &&Action| menus.contains(&action.entry().menu) && **action != Action::Map;
    let actions = Action::ALL.iter().filter(is_tried).map(|&action| Command::Do(action));
    let paste = SessionCommand::PasteText("3o!".into());
    for command in actions.chain((cover != Action::GoTo).then(|| paste.into())) {
        if rig.app.map().is_none() && !rig.app.modal.is_dialog() && !rig.app.modal.is_blank() {
            rig.run(cover);
        }
        rig.run(command.clone());
        rig.frame();
        assert!(state(&rig) == before, "{command:?} behind {cover:?}");
    }
}

#[test]
fn the_map_a_blank_screen_and_a_dialog_keep_every_key_from_the_universe() {
    for cover in [Action::Map, Action::Blank, Action::GoTo] {
        nothing_changes_behind(cover, &[Menu::Edit, Menu::Run, Menu::View, Menu::Find]);
    }
}

#[test]
fn a_file_that_is_opened_from_the_map_is_shown() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(Action::Map);
    rig.load_fixture("formats/plain.rle");
    assert!(rig.app.map().is_none());
}
