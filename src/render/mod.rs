//! From a universe and a camera to pixels. Nothing here waits or sees a window.

mod canvas;
mod scenery;
mod tiles;

pub use canvas::{Canvas, CanvasPaint, OFFSCREEN_FORMAT, clearing_pass, offscreen_target};
pub use scenery::Scenery;
pub use tiles::{TileGrid, TileJob, TilePainter};
