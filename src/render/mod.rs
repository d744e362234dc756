//! From a universe and a view to pixels. Nothing here waits or sees a window.

mod blending;
mod canvas;
mod frame;
mod picture;
mod surface;
mod tiles;
mod whole;

pub use frame::{Drawing, Frame, capture_drawing};
pub use picture::{OFFSCREEN_FORMAT, Picture};
pub use tiles::{TileGrid, TilePainter, Tiles};
pub use whole::WholePicture;
