//! What is remembered from one run of the window to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::view::Palette;

const MAX_RECENT_FILES: usize = 8;

/// Missing fields take their defaults, so that any release opens any other's preferences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub palette: Palette,
    pub calm: bool,
    pub copies: bool,
    pub grid: bool,
    pub stretch: bool,
    /// `None` lets the size of the first universe decide.
    pub history_mebibytes: Option<u64>,
    pub fill_percent: f64,
    pub large_step: u64,
    pub recent_files: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            palette: Palette::default(),
            calm: false,
            copies: true,
            grid: true,
            stretch: true,
            history_mebibytes: None,
            fill_percent: 35.0,
            large_step: 100,
            recent_files: Vec::new(),
        }
    }
}

impl Preferences {
    pub fn remember_file(&mut self, path: &Path) {
        // A name that is not Unicode could not be stored, and would lose the other preferences.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MAX_RECENT_FILES);
    }
}
