//! The one seam between the application and the system that it runs on.

use std::fmt::Debug;
use std::io::Read;
use std::pin::Pin;
use std::sync::Arc;

use crate::formats::Draft;
use crate::formats::film::{Film, FilmFormat, FilmSettings};
use crate::formats::gif::Gif;
use crate::life::{Result, Worker};

pub type LocalFuture<T> = Pin<Box<dyn Future<Output = T>>>;

/// How one platform differs from another, as far as the user can see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// Files can be named by path. Otherwise they are picked, and saved as downloads.
    pub has_paths: bool,
    pub encodes_video: bool,
    pub can_quit: bool,
    /// Keys of the table of actions that the system keeps for itself.
    pub kept_keys: &'static [&'static str],
    /// What goes before the `?` of a link, where links can be opened.
    pub address: Option<String>,
}

impl Abilities {
    pub const DESKTOP: Self = Self {
        has_paths: true,
        encodes_video: true,
        can_quit: true,
        kept_keys: &[],
        address: None,
    };

    /// Those of a page at `address`.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the browser's platform has these"))]
    pub fn of_page(address: String) -> Self {
        Self {
            has_paths: false,
            encodes_video: false,
            can_quit: false,
            kept_keys: &["F5", "F11", "Ctrl+L", "Ctrl+N", "Ctrl+Q", "Ctrl+R", "Ctrl+5"],
            address: Some(address),
        }
    }
}

pub trait Platform {
    fn abilities(&self) -> Abilities;

    fn worker(&self) -> Worker;

    /// The file that a typed path, or a [`File::lasting_location`], stands for.
    fn file_named(&self, path: &str) -> FileHandle;

    /// The names in a typed folder, where nothing is the current one. Those of folders end with a
    /// slash. One that cannot be read has none.
    fn list_folder(&self, path: &str) -> LocalFuture<Vec<String>>;

    /// The system's own dialog: for saving if a name is suggested, and otherwise for opening.
    fn choose_file(
        &self,
        title: &str,
        suggested_name: Option<&str>,
    ) -> LocalFuture<Option<FileHandle>>;

    fn copy_text(&self, text: String);

    /// The clipboard's text arrives later, as if the user had pasted it.
    fn request_paste(&self);

    /// Whether a signal has asked the program to end.
    fn is_interrupted(&self) -> bool;

    /// A place of its own for one recovery snapshot.
    fn new_recovery_file(&self) -> Result<FileHandle>;

    /// A recovery snapshot that no running window owns. It is ours while we hold the handle.
    fn abandoned_recovery_file(&self) -> Option<FileHandle>;
}

pub type FileHandle = Arc<dyn File>;

/// A name with a reader or a writer. Reading and writing may block, so they belong on the worker.
pub trait File: Debug + Send + Sync {
    /// Without any folder.
    fn name(&self) -> String;

    /// As the user would type it.
    fn location(&self) -> String;

    /// What will find this file again in another run, if anything will.
    fn lasting_location(&self) -> Option<String>;

    /// The file beside this one that has `extension`, such as `.rle`, in place of this one's.
    fn with_extension(&self, extension: &str) -> FileHandle;

    fn exists(&self) -> bool;

    /// The contents, and their length.
    fn open(&self) -> Result<(Box<dyn Read + Send>, u64)>;

    fn create(&self) -> Result<Box<dyn Draft>>;

    /// A film in a format that needs the system's encoder.
    fn create_video(&self, settings: &FilmSettings) -> Result<Box<dyn Film>>;

    fn remove(&self) -> Result<()>;
}

impl dyn File {
    pub fn create_film(&self, settings: &FilmSettings) -> Result<Box<dyn Film>> {
        let FilmSettings { format, size, fps, colours } = settings;
        match format {
            FilmFormat::Gif => Ok(Box::new(Gif::new(self.create()?, *size, *fps, colours)?)),
            FilmFormat::Mp4 | FilmFormat::WebM => self.create_video(settings),
        }
    }

    /// What goes before an error that came from reading this file.
    pub fn cannot_open(&self) -> String {
        format!("cannot open {}", self.location())
    }

    /// What goes before an error that came from writing this file.
    pub fn cannot_write(&self) -> String {
        format!("cannot write {}", self.location())
    }
}
