//! The application, on a fake platform and through its window.

mod fake;
mod finding;
mod history;
mod library;
mod links;
mod machines;
mod map;
mod monkey;
mod recovery;
mod rig;
mod rules;
mod saving;
mod scenes;
mod slow_frames;
mod talk;
mod tasks;
mod ui;
mod user;
