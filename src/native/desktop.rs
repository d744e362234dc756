//! The platform of Linux, macOS and Windows.

use std::path::PathBuf;

use super::{DiskFile, recovery, signals};
use crate::app::platform::{Abandoned, Abilities, PendingCopy, Platform};
use crate::formats::FileHandle;
use crate::life::{Result, Worker, error};
use crate::task::LocalFuture;

/// What a desktop offers the application.
pub struct Desktop {
    /// Owns the clipboard.
    pub context: egui::Context,
    pub worker: Worker,
    pub recovery_folder: Option<PathBuf>,
}

fn expanded(path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}

impl Platform for Desktop {
    fn abilities(&self) -> Abilities {
        Abilities::DESKTOP
    }

    fn worker(&self) -> Worker {
        self.worker.clone()
    }

    fn frame_requester(&self) -> Box<dyn Fn() + Send + Sync> {
        let context = self.context.clone();
        Box::new(move || context.request_repaint())
    }

    fn file_named(&self, path: &str) -> FileHandle {
        DiskFile::at(expanded(path))
    }

    fn list_folder(&self, path: &str) -> LocalFuture<Vec<String>> {
        let folder = expanded(path).join(".");
        let name = |entry: std::fs::DirEntry| {
            Some(
                entry.file_name().into_string().ok()?
                    + if entry.path().is_dir() { "/" } else { "" },
            )
        };
        let names =
            self.worker.run(move || Ok(folder.read_dir()?.flatten().filter_map(name).collect()));
        Box::pin(async { names.await.unwrap_or_default() })
    }

    fn choose_file(
        &self,
        title: &str,
        suggested_name: Option<&str>,
    ) -> LocalFuture<Option<FileHandle>> {
        let (dialog, name) =
            (rfd::AsyncFileDialog::new().set_title(title), suggested_name.map(String::from));
        Box::pin(async {
            let chosen = match name {
                Some(name) => dialog.set_file_name(name).save_file().await,
                None => dialog.pick_file().await,
            };
            chosen.map(|file| DiskFile::at(file.path()))
        })
    }

    fn begin_copy(&self) -> PendingCopy {
        let context = self.context.clone();
        Box::new(move |text| {
            context.copy_text(text);
            Box::pin(std::future::ready(Ok(())))
        })
    }

    fn delivery_of(&self, _: &FileHandle) -> LocalFuture<()> {
        Box::pin(std::future::ready(()))
    }

    fn request_paste(&self) {
        self.context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
    }

    fn is_interrupted(&self) -> bool {
        signals::is_interrupted()
    }

    fn new_recovery_file(&self) -> Result<FileHandle> {
        let folder = self
            .recovery_folder
            .as_ref()
            .ok_or_else(|| error!(Unsupported, "there is no home folder"))?;
        Ok(recovery::create(folder)?)
    }

    fn claim_abandoned(&self) -> Vec<Abandoned> {
        self.recovery_folder.as_deref().map(recovery::claim_abandoned).unwrap_or_default()
    }
}
