//! Senesce is a Game of Life visualiser whose cells age, die of old age and spring from nothing.
//!
//! The program runs on the GPU. This library offers its reference engine, [`Grid`], which works
//! one cell at a time on the CPU and is meant to be read.
//!
//! ```
//! use senesce::Grid;
//!
//! // A blinker: three cells in a row turn into three in a column.
//! let mut grid = Grid::new(5, 5)?;
//! for x in 1..=3 {
//!     grid.set_alive(x, 2);
//! }
//! assert_eq!(grid.neighbours(2, 1), 3);
//!
//! grid.step();
//! assert_eq!(grid.to_string(), ".....\n..O..\n..O..\n..O..\n.....\n");
//! assert_eq!(grid.age(2, 2), 2);
//! # Ok::<(), senesce::Error>(())
//! ```

mod app;
mod blocking;
mod cli;
mod formats;
mod gpu;
mod life;
mod render;
mod sim;
mod ui;
mod view;

// These tests need private modules, and making those public would make them a promise.
#[cfg(test)]
#[path = "../tests/internal/mod.rs"]
mod tests;

pub use cli::run_command_line;
pub use life::{Error, Grid};
