//! Tests that reach inside the crate. Those that need a GPU fail without one.

mod chance;
mod edits;
mod formats;
mod history;
mod kernels;
mod layout;
mod library;
mod model;
mod picture;
mod scenes;
mod shaders;
mod snapshots;
mod support;
mod ui;
mod user;
