//! Bytes in and out. Readers are tolerant and bounded; writers are canonical and stream.
//! Nothing here knows a file system.

mod alphabet;
pub mod apgcode;
pub mod board;
pub mod detect;
pub mod file;
pub mod film;
#[cfg(feature = "app")]
pub mod gif;
pub mod image;
pub mod interpretation;
mod json;
mod life105;
mod macrocell;
mod mcell;
pub mod npy;
pub mod output;
pub mod pattern_file;
pub mod picture;
pub mod placement;
pub mod plaintext;
pub mod plan;
mod quoted;
pub mod rle;
mod runs;
mod sink;
pub mod snapshot;
mod statements;
mod text;

pub use detect::{Input, open, parse};
pub use file::{File, FileHandle};
pub use output::OutputFormat;
pub use pattern_file::{Notes, PatternFile, ReadOptions, plain_line};
pub use sink::{Draft, Sink};
pub use text::{Passage, decode as decode_text};
