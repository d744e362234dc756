//! From a universe and a view to pixels. Nothing here waits or sees a window.

mod canvas;
mod picture;
mod tiles;
mod whole;

pub use canvas::{Drawing, Frame};
pub use picture::{OFFSCREEN_FORMAT, Picture};
pub use tiles::{TileGrid, TilePainter, Tiles};
pub use whole::WholePicture;
