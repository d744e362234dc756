//! The system's fonts, for captions in pictures and films.

use std::sync::Arc;

use egui_system_font_provider::SystemFontProvider;

use crate::ui::fonts::SystemFonts;

pub fn system_fonts() -> SystemFonts {
    Some(Arc::new(SystemFontProvider::new()))
}
