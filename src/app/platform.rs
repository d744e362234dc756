//! The one seam between the application and the system that it runs on.

use std::cell::RefCell;
use std::rc::Rc;

use super::preferences::Preferences;
use crate::formats::FileHandle;
use crate::life::{Result, Work, Worker};
use crate::task::{Executor, LocalFuture};

/// How one platform differs from another, as far as the user can see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// Files can be named by path. Otherwise they are picked, and saved as downloads.
    pub has_paths: bool,
    pub encodes_video: bool,
    pub can_quit: bool,
    /// The system keeps these keys of the table of actions for itself.
    pub kept_keys: &'static [&'static str],
    /// Where links can be opened, this goes before their `?`.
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

    /// Gives the abilities of a page at `address`.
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

/// A recovery snapshot that no running window owns. It is ours while we hold its file.
pub struct Abandoned {
    pub file: FileHandle,
    pub age_seconds: f64,
}

/// Call it with the text to finish the copy. Dropping it leaves the clipboard as it was.
pub type PendingCopy = Box<dyn FnOnce(String) -> LocalFuture<Result<()>>>;

/// What the application needs from a desktop or a browser.
pub trait Platform {
    fn abilities(&self) -> Abilities;

    fn worker(&self) -> Worker;

    /// Gives a function that asks the window for a frame, from any thread.
    fn frame_requester(&self) -> Box<dyn Fn() + Send + Sync>;

    /// Gives the file that a typed path, or a file's lasting location, stands for.
    fn file_named(&self, path: &str) -> FileHandle;

    /// Lists the names in a typed folder, where an empty path is the current one.
    /// The names of folders end with a slash. A folder that cannot be read has no names.
    fn list_folder(&self, path: &str) -> LocalFuture<Vec<String>>;

    /// Opens the system's own dialog: for saving if a name is suggested, and otherwise for opening.
    fn choose_file(
        &self,
        title: &str,
        suggested_name: Option<&str>,
    ) -> LocalFuture<Option<FileHandle>>;

    /// Call this as soon as the user has asked, since Safari allows a copy only within the gesture.
    fn begin_copy(&self) -> PendingCopy;

    /// Finishes once a file that has been written is known to have reached the user.
    /// A browser may block a download without a word, so there only the user can tell.
    fn delivery_of(&self, file: &FileHandle) -> LocalFuture<()>;

    /// The clipboard's text arrives later, as if the user had pasted it.
    fn request_paste(&self);

    /// Says whether a signal has asked the program to end.
    fn is_interrupted(&self) -> bool;

    /// Makes a place of its own for one recovery snapshot.
    fn new_recovery_file(&self) -> Result<FileHandle>;

    /// Claims every abandoned recovery snapshot, in any order.
    fn claim_abandoned(&self) -> Vec<Abandoned>;
}

/// What a window shares with each of its sessions.
pub struct Services {
    pub platform: Box<dyn Platform>,
    pub abilities: Abilities,
    pub executor: Executor,
    pub preferences: RefCell<Preferences>,
}

impl Services {
    pub fn new(platform: Box<dyn Platform>, preferences: Preferences) -> Rc<Self> {
        Rc::new(Self {
            abilities: platform.abilities(),
            executor: Executor::new(platform.frame_requester()),
            platform,
            preferences: RefCell::new(preferences),
        })
    }

    pub fn new_work(&self) -> Work {
        Work::on(self.platform.worker())
    }
}
