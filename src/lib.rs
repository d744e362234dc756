//! Senesce is a Game of Life visualiser whose cells age, die of old age and spring from nothing.
//!
//! The library has two engines, which give the same cells. With `default-features = false` it
//! builds without the window and the command line.
//!
//! [`Grid`] works one cell at a time on the CPU, and is meant to be read.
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
//!
//! [`Universe`] holds billions of cells on the GPU. Whatever takes time is a future, which
//! [`block_on`] or any other executor can run.
//!
//! ```
//! use senesce::{Chances, Gpu, Universe};
//!
//! senesce::block_on(async {
//!     let mut universe = Universe::new(&Gpu::open().await?, 512, 256).await?;
//!     universe.set_chances(Chances { death: 0.01, birth: 1e-4, ..Chances::default() })?;
//!     universe.fill(0.35).await?;
//!     universe.step(300).await?;
//!     assert!(universe.population().await? > 0);
//!     assert_eq!(universe.render(4).await?.width(), 128);
//!     Ok::<(), senesce::Error>(())
//! })?;
//! # Ok::<(), senesce::Error>(())
//! ```

// The engine has much that only the native program uses.
#![cfg_attr(any(not(feature = "app"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "app")]
mod app;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
mod cli;
mod disk;
mod experiment;
mod formats;
mod gpu;
mod life;
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
mod native;
mod options;
mod render;
mod scene;
mod sim;
mod task;
#[cfg(test)]
mod tests;
#[cfg(feature = "app")]
mod ui;
mod view;
mod viewer;
#[cfg(all(feature = "app", target_arch = "wasm32"))]
mod web;

pub use api::{Gpu, Universe};
#[cfg(all(feature = "app", not(target_arch = "wasm32")))]
pub use cli::run_command_line;
pub use formats::image::Image;
pub use gpu::wait::block_on;
pub use life::{Chances, Climate, Error, ErrorKind, Grid};
