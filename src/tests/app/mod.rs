//! The application, on a fake platform and through its window.

mod building;
mod fake;
mod finding;
mod history;
mod keeping;
mod links;
mod machines;
mod map;
mod modes;
mod monkey;
mod preferences;
mod preview;
mod recovery;
mod rig;
mod rules;
mod saving;
mod scene_files;
mod scenes;
mod sessions;
mod slow_frames;
mod talk;
mod tasks;
mod ui;
mod unbounded;
mod user;
