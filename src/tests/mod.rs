//! Tests that reach inside the crate. Those that need a GPU fail without one.

mod api;
#[cfg(feature = "app")]
mod app;
mod blending;
mod chance;
mod device;
mod edits;
mod ensemble;
mod formats;
mod kernels;
mod layout;
mod model;
mod objects;
mod picture;
mod shaders;
mod skipping;
mod snapshots;
mod support;
mod surface;
