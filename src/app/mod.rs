//! The application without its window. It knows no toolkit, no thread and no file system.
//!
//! [`App`] holds the state, and [`Command`]s change it. Each file in `handlers` carries out one
//! family of commands; the other modules are the parts that `App` is made of.

pub mod actions;
pub mod command;
mod completion;
pub mod document;
pub mod editor;
pub mod experiment;
mod handlers;
pub mod inspector;
pub mod library;
pub mod link;
pub mod messages;
pub mod naming;
pub mod opener;
pub mod platform;
pub mod playback;
pub mod preferences;
pub mod prompt;
mod recording;
pub mod recovery;
mod reseeding;
pub mod scene;
pub mod source;
pub mod start;
mod state;
mod task;
pub mod viewer;
mod writing;

pub use actions::Action;
pub use command::Command;
pub use prompt::Purpose;
pub use start::Start;
pub use state::App;
