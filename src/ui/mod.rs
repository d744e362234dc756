//! The window. It draws the session and turns input into commands.

mod canvas;
mod charts;
mod dialogs;
pub mod launch;
mod library;
mod menus;
mod minimap;
pub mod overlay;
mod panel;
mod path_prompt;
mod pointer;
pub mod projector;
mod recorder;
pub mod shortcuts;
mod theme;
mod timeline;
mod widgets;
pub mod window;
