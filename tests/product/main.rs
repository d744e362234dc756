//! Tests of the built program and of the repository, as users and contributors meet them.

#![expect(clippy::unwrap_used, reason = "a failed unwrap in a helper fails its test")]

mod layering;
mod outputs;
mod reading;
mod render;
mod rules;
mod run;
mod support;
mod sweep;
#[cfg(target_os = "linux")]
mod unbounded;
mod window;
