//! The library's public face. Everything here is a promise, so it stays small.

mod climate;
mod grid;
mod image;
mod universe;

pub use universe::{Gpu, Universe};
