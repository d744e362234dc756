//! The platform of a page.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use super::file::BrowserFile;
use super::page::Contents;
use super::{mailbox, page};
use crate::app::SessionCommand;
use crate::app::platform::{Abandoned, Abilities, PendingCopy, Platform};
use crate::formats::FileHandle;
use crate::life::{Context, Result, Worker};
use crate::task::LocalFuture;

pub struct Browser {
    address: String,
    /// Storage answers only between frames, so these are fetched before the first.
    abandoned: RefCell<Vec<Abandoned>>,
}

impl Browser {
    pub async fn new(address: String, offers_recovery: bool) -> Self {
        // Where storage is blocked there is nothing to recover, and the first edit will say so.
        let found = if offers_recovery { page::abandoned_snapshots().await.ok() } else { None };
        let files = found.iter().flat_map(js_sys::Array::from).map(|contents| {
            let contents: Contents = contents.unchecked_into();
            let file = BrowserFile::for_recovery(contents.name(), Some(contents.bytes()));
            Abandoned { file, age_seconds: page::seconds_since_claim(&contents.name()) }
        });
        Self { address, abandoned: RefCell::new(files.collect()) }
    }
}

/// The browser waits for a copy's text until it is told that none will come.
struct BegunCopy(page::Copying);

impl BegunCopy {
    async fn finish(self, text: String) -> Result<()> {
        self.0
            .finish(text)
            .await
            .map_err(page::refusal)
            .context("the browser did not allow the copy")
    }
}

impl Drop for BegunCopy {
    fn drop(&mut self) {
        self.0.abandon();
    }
}

impl Platform for Browser {
    fn abilities(&self) -> Abilities {
        Abilities::of_page(self.address.clone())
    }

    /// Threads would need headers that not every host can send.
    fn worker(&self) -> Worker {
        Worker::default()
    }

    fn frame_requester(&self) -> Box<dyn Fn() + Send + Sync> {
        Box::new(mailbox::ask_for_frame)
    }

    fn file_named(&self, name: &str) -> FileHandle {
        BrowserFile::to_download(name)
    }

    /// A page sees no folder.
    fn list_folder(&self, _: &str) -> LocalFuture<Vec<String>> {
        Box::pin(std::future::ready(Vec::new()))
    }

    /// Only ever for opening: a download needs no dialog.
    fn choose_file(&self, _: &str, _: Option<&str>) -> LocalFuture<Option<FileHandle>> {
        let (sender, receiver) = futures_channel::oneshot::channel();
        mailbox::watch("cannot open the file", async {
            let picked = page::pick_file().await?;
            if !picked.is_undefined() {
                // The prompt may have been closed meanwhile.
                let _ = sender.send(BrowserFile::opened(&picked.unchecked_into()));
            }
            Ok(())
        });
        Box::pin(async { receiver.await.ok() })
    }

    fn begin_copy(&self) -> PendingCopy {
        let copy = BegunCopy(page::begin_copy());
        Box::new(|text| Box::pin(copy.finish(text)))
    }

    fn delivery_of(&self, file: &FileHandle) -> LocalFuture<()> {
        let answer = JsFuture::from(page::ask_if_it_arrived(&file.name()));
        Box::pin(async { drop(answer.await) })
    }

    fn request_paste(&self) {
        mailbox::watch(
            "the browser did not give up the clipboard, so paste with the keys",
            async {
                let text = page::read_clipboard().await?.as_string();
                mailbox::post(SessionCommand::PasteText(text.unwrap_or_default()).into());
                Ok(())
            },
        );
    }

    fn is_interrupted(&self) -> bool {
        false
    }

    fn new_recovery_file(&self) -> Result<FileHandle> {
        Ok(BrowserFile::for_recovery(page::claim_new_name(), None))
    }

    fn claim_abandoned(&self) -> Vec<Abandoned> {
        self.abandoned.take()
    }
}
