//! The window's contents. They read the application's state and send it commands.

mod about;
mod canvas;
mod caption;
mod census;
mod charts;
mod climate;
mod dialogs;
mod drawer;
pub mod figure;
pub mod film;
pub mod fonts;
mod gallery;
mod heat_map;
mod help;
mod hints;
mod input_queue;
mod library;
mod line_prompt;
mod map;
mod menus;
mod minimap;
pub mod offscreen;
pub mod overlay;
mod panel;
mod panes;
mod path_prompt;
mod pointer;
mod preview;
pub mod shortcuts;
mod speaker;
mod spotlight;
mod stage_buttons;
mod stage_panels;
#[cfg_attr(not(test), allow(dead_code, reason = "only a page has a use for it"))]
pub mod summary;
mod theme;
mod thumbnails;
mod timeline;
mod tools;
mod touch;
mod tour_editor;
mod widgets;
mod window;

pub use window::Window;
