//! What is remembered from one run of the window to the next.

use serde::{Deserialize, Serialize};

use super::platform::FileHandle;
use crate::view::look::USUAL_AFTERGLOW;
use crate::view::{Palette, Style};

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
    pub smooth: bool,
    pub afterglow: u32,
    /// `None` lets the size of the first universe decide.
    pub history_mebibytes: Option<u64>,
    pub fill_percent: f64,
    pub fills_landscape: bool,
    pub large_step: u64,
    pub recent_files: Vec<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        let Style { palette, calm, copies, grid, stretch, .. } = Style::default();
        Self {
            palette,
            calm,
            copies,
            grid,
            stretch,
            smooth: true,
            afterglow: USUAL_AFTERGLOW,
            history_mebibytes: None,
            fill_percent: 35.0,
            fills_landscape: false,
            large_step: 100,
            recent_files: Vec::new(),
        }
    }
}

impl Preferences {
    pub fn style(&self) -> Style {
        let &Self { palette, calm, copies, grid, stretch, smooth, afterglow, .. } = self;
        Style { palette, calm, copies, grid, stretch, smooth, afterglow }
    }

    pub fn set_style(&mut self, style: Style) {
        Style {
            palette: self.palette,
            calm: self.calm,
            copies: self.copies,
            grid: self.grid,
            stretch: self.stretch,
            smooth: self.smooth,
            afterglow: self.afterglow,
        } = style;
    }

    pub fn remember_file(&mut self, file: &FileHandle) {
        let Some(path) = file.lasting_location() else { return };
        self.recent_files.retain(|recent| *recent != path);
        self.recent_files.insert(0, path);
        self.recent_files.truncate(MAX_RECENT_FILES);
    }
}
