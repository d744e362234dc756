//! Tests that reach inside the crate. Those that need a GPU fail without one.

mod api;
#[cfg(feature = "app")]
mod app;
mod blending;
mod board_forms;
mod board_pictures;
mod boards;
mod census;
mod chance;
mod climate;
mod device;
mod difference;
mod edits;
mod ensemble;
mod families;
#[cfg(feature = "app")]
mod figures;
mod formats;
mod kernels;
mod lattice;
mod layout;
mod ledger;
mod library;
mod model;
mod objects;
#[cfg(feature = "app")]
mod options;
mod picture;
mod rules;
mod settling;
mod shaders;
mod skipping;
mod snapshots;
mod support;
mod surface;
mod tiles;
mod unbounded;
mod waiting;
