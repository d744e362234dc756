//! What every kind of film has in common.

use super::image::Image;
use crate::life::{Result, Size};
use crate::view::Palette;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmFormat {
    Gif,
    Mp4,
    WebM,
}

impl FilmFormat {
    pub const ALL: [Self; 3] = [Self::Gif, Self::Mp4, Self::WebM];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Gif => ".gif",
            Self::Mp4 => ".mp4",
            Self::WebM => ".webm",
        }
    }

    pub fn of(file_name: &str) -> Option<Self> {
        let name = file_name.to_ascii_lowercase();
        Self::ALL.into_iter().find(|format| name.ends_with(format.extension()))
    }
}

#[derive(Clone, Debug)]
pub struct FilmSettings {
    pub format: FilmFormat,
    pub size: Size,
    pub fps: u32,
    /// The first frame is drawn in this palette.
    pub palette: Palette,
}

/// Takes frames of one size, one at a time. Dropped unfinished, it leaves no file.
pub trait Film: Send {
    /// `palette` is the one that the frame was drawn in.
    fn push(&mut self, frame: &Image, palette: Palette) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}
