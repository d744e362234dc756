//! The application without its window. It knows no toolkit, no thread and no file system.
//!
//! A [`Session`] is one universe that the user works on. [`App`] routes [`Command`]s to it, and
//! holds what belongs to the window as a whole: what fills the centre, and what is modal.

pub mod actions;
mod closing;
pub mod command;
mod completion;
pub mod document;
pub mod exports;
pub mod hints;
mod mapping;
pub mod messages;
pub mod modal;
mod offers;
pub mod platform;
pub mod preferences;
pub mod preview;
pub mod prompt;
mod recording;
mod routing;
pub mod session;
mod state;

pub use actions::Action;
pub use command::Command;
pub use modal::Modal;
pub use prompt::Purpose;
pub use session::{Session, SessionCommand};
pub use state::App;
