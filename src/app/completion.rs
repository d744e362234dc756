//! The names in the folder that a path is being typed in.

use super::platform::Services;
use crate::task::Task;

/// Both are taken everywhere, so that no part of the application has to know the system.
pub const SEPARATORS: [char; 2] = ['/', '\\'];

/// The folder of a path that is being typed.
#[derive(Default)]
pub struct Folder {
    /// As typed, up to and including the last separator. `None` before anything is.
    path: Option<String>,
    /// What has been typed of a name in it.
    start: String,
    /// Sorted. Those of folders end with a slash.
    names: Vec<String>,
    listing: Option<Task<Vec<String>>>,
}

impl Folder {
    pub fn follow(&mut self, typed: &str, services: &Services) {
        let (path, start) = typed.split_at(typed.rfind(SEPARATORS).map_or(0, |at| at + 1));
        self.start = start.to_lowercase();
        if self.path.as_deref() != Some(path) {
            self.path = Some(path.into());
            self.names.clear();
            self.listing = Some(services.executor.spawn(services.platform.list_folder(path)));
        }
    }

    pub fn take_listing(&mut self) {
        if let Some(names) = Task::take_from(&mut self.listing) {
            self.names = names;
            self.names.sort_by_cached_key(|name| (!name.ends_with('/'), name.to_lowercase()));
        }
    }

    /// Lists the names that go on from what has been typed. Hidden files need their dot.
    pub fn matches(&self) -> impl Iterator<Item = &str> {
        let is_shown = |name: &&str| {
            name.to_lowercase().starts_with(&self.start)
                && !(self.start.is_empty() && name.starts_with('.'))
        };
        self.names.iter().map(String::as_str).filter(is_shown)
    }

    pub fn path_to(&self, name: &str) -> String {
        format!("{}{name}", self.path.as_deref().unwrap_or(""))
    }

    /// Gives the path as far as all the matches agree, if that is no less than has been typed.
    pub fn completed(&self) -> Option<String> {
        let common = self.matches().reduce(|common, name| {
            let agreed = common.chars().zip(name.chars()).take_while(|(a, b)| a == b);
            &common[..agreed.map(|(symbol, _)| symbol.len_utf8()).sum()]
        });
        common.filter(|common| common.len() >= self.start.len()).map(|common| self.path_to(common))
    }

    /// Gives the path into the folder whose whole name has been typed.
    pub fn entered(&self) -> Option<String> {
        let is_it = |name: &&str| {
            name.strip_suffix('/').is_some_and(|name| name.to_lowercase() == self.start)
        };
        self.matches().find(is_it).map(|name| self.path_to(name))
    }
}
