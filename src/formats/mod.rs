//! Bytes in and out. Readers are tolerant and bounded; writers are canonical and stream.

pub mod atomic_file;
pub mod binary_grid;
pub mod detect;
pub mod document;
pub mod film;
mod grid_file;
pub mod image;
mod life105;
mod macrocell;
mod mcell;
mod npy;
pub mod output;
pub mod placement;
pub mod plaintext;
pub mod rle;
mod runs;
pub mod snapshot;
mod text;

pub use detect::{Input, open, parse};
pub use document::{Document, Notes, ReadOptions};
pub use output::OutputFormat;
pub use text::decode as decode_text;
