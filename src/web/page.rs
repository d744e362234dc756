//! What the page's scripts do for us. They are described where they are written, in `web/site`.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::life::{Error, error};

#[wasm_bindgen]
extern "C" {
    /// A name with its bytes.
    pub type Contents;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Contents) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Contents) -> Uint8Array;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = pickFile)]
    pub async fn pick_file() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = reasonFor)]
    fn reason_for(thrown: &JsValue) -> String;
}

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    /// A copy that has begun, and is waiting for its text.
    pub type Copying;

    #[wasm_bindgen(js_name = beginCopy)]
    pub fn begin_copy() -> Copying;

    #[wasm_bindgen(method, catch)]
    pub async fn finish(this: &Copying, text: String) -> Result<(), JsValue>;

    #[wasm_bindgen(method)]
    pub fn abandon(this: &Copying);

    #[wasm_bindgen(catch, js_name = readClipboard)]
    pub async fn read_clipboard() -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "./downloads.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = askIfItArrived)]
    pub fn ask_if_it_arrived(name: &str) -> js_sys::Promise;
}

#[wasm_bindgen(raw_module = "./device.js")]
extern "C" {
    #[wasm_bindgen(js_name = watchDevice)]
    pub fn watch_device(device: &JsValue, on_error: &JsValue);

    #[wasm_bindgen(js_name = noteReadback)]
    pub fn note_readback(change: i32);
}

#[wasm_bindgen(raw_module = "./recovery.js")]
extern "C" {
    #[wasm_bindgen(js_name = claimNewName)]
    pub fn claim_new_name() -> String;

    #[wasm_bindgen(js_name = secondsSinceClaim)]
    pub fn seconds_since_claim(name: &str) -> f64;

    #[wasm_bindgen(catch, js_name = keepSnapshot)]
    pub async fn keep_snapshot(name: String, bytes: Vec<u8>) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = removeSnapshot)]
    pub async fn remove_snapshot(name: String) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = abandonedSnapshots)]
    pub async fn abandoned_snapshots() -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = canAskBeforeLeaving)]
    pub fn can_ask_before_leaving() -> bool;

    #[wasm_bindgen(js_name = hasCoarsePointer)]
    pub fn has_coarse_pointer() -> bool;

    #[wasm_bindgen(js_name = showQuery)]
    pub fn show_query(query: &str);

    #[wasm_bindgen(js_name = showEmbedded)]
    pub fn show_embedded();

    #[wasm_bindgen(js_name = showWords)]
    pub fn show_words(title: &str, status: &str, message: &str);

    #[wasm_bindgen(js_name = showState)]
    pub fn show_state(is_running: bool, is_staged: bool, has_unsaved_edits: bool);

    #[wasm_bindgen(js_name = showBadLink)]
    pub fn show_bad_link(reason: &str);

    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(reason: &str);
}

/// What a script threw.
pub fn refusal(thrown: JsValue) -> Error {
    error!(Unsupported, "{}", reason_for(&thrown))
}
