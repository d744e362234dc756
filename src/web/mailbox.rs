//! Commands that come from outside a frame: from the page's own controls, or from a promise.

use std::cell::{OnceCell, RefCell};

use egui::{Key, Modifiers};
use wasm_bindgen::prelude::*;

use super::file::BrowserFile;
use super::page::{self, Contents};
use crate::app::platform::Abilities;
use crate::app::{Action, Command, Purpose};
use crate::life::{Context, Result};
use crate::ui::shortcuts::action_for;

thread_local! {
    static COMMANDS: RefCell<Vec<Command>> = const { RefCell::new(Vec::new()) };
    static WINDOW: OnceCell<egui::Context> = const { OnceCell::new() };
}

/// From now on, a command brings a frame.
pub fn wake_with(context: &egui::Context) {
    WINDOW.with(|window| drop(window.set(context.clone())));
}

pub fn post(command: Command) {
    COMMANDS.with_borrow_mut(|commands| commands.push(command));
    ask_for_frame();
}

pub fn ask_for_frame() {
    WINDOW.with(|window| window.get().map(egui::Context::request_repaint));
}

pub fn collect() -> Vec<Command> {
    COMMANDS.take()
}

/// Lets a script's promise run on, and tells the user if it fails.
pub fn watch(
    failure: &'static str,
    promise: impl Future<Output = std::result::Result<(), JsValue>> + 'static,
) {
    wasm_bindgen_futures::spawn_local(async move {
        let outcome: Result<()> = promise.await.map_err(page::refusal).context(failure);
        if let Err(error) = outcome {
            post(Command::ShowError(error));
        }
    });
}

/// Opens a file that has been dropped or pasted, once the page has read it.
#[wasm_bindgen(js_name = openFile)]
pub fn open_file(reading: js_sys::Promise) {
    watch("cannot open the file", async {
        let contents: Contents =
            wasm_bindgen_futures::JsFuture::from(reading).await?.unchecked_into();
        post(Command::UseFile(Purpose::Load, BrowserFile::opened(&contents)));
        Ok(())
    });
}

/// What the play button does.
#[wasm_bindgen(js_name = goOrStop)]
pub fn go_or_stop() {
    post(Action::GoStop.into());
}

/// For an Escape that the browser has spent on leaving full screen.
#[wasm_bindgen(js_name = pressEscape)]
pub fn press_escape() {
    post(Action::Escape.into());
}

fn action_of(key: &str, command: bool, shift: bool) -> Option<Action> {
    let held = Modifiers { command, shift, ..Modifiers::NONE };
    action_for(Key::from_name(key)?, held, &Abilities::of_page(String::new()))
}

/// Says whether a key is one of ours, so that the browser should not act on it too.
#[wasm_bindgen(js_name = claimsKey)]
pub fn claims_key(key: &str, command: bool, shift: bool) -> bool {
    // The browser turns the clipboard's keys into the events that carry its text.
    !matches!(
        action_of(key, command, shift),
        None | Some(Action::Cut | Action::Copy | Action::Paste)
    )
}

#[wasm_bindgen(js_name = copiesLink)]
pub fn copies_link(key: &str, command: bool, shift: bool) -> bool {
    action_of(key, command, shift) == Some(Action::CopyLink)
}
