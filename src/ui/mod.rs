//! The window's contents. They read the application's state and send it commands.

mod canvas;
mod charts;
mod dialogs;
mod library;
mod menus;
mod minimap;
pub mod offscreen;
pub mod overlay;
mod panel;
mod path_prompt;
mod pointer;
pub mod shortcuts;
mod theme;
mod timeline;
mod widgets;
mod window;

pub use window::Window;
