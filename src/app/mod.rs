//! The application without its window: how a universe starts, runs, is edited and is shown.

pub mod charts;
pub mod command;
pub mod director;
pub mod editor;
mod job;
pub mod library;
pub mod lively;
pub mod monitor;
pub mod options;
pub mod plan;
pub mod preferences;
pub mod runner;
pub mod scene;
pub mod session;
pub mod showcase;
pub mod tour;
pub mod world;

pub use command::{Action, Command, PathPurpose};
pub use session::Session;
