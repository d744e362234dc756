//! Which fonts draw text, and what none of them can.

use std::sync::Arc;

use egui::{FontDefinitions, FontFamily, FontId, FontProvider};

use crate::scene::Scene;

/// Where characters come from that the built-in fonts lack. A page has none.
pub type SystemFonts = Option<Arc<dyn FontProvider>>;

/// For drawing text with no window.
pub fn new_context(system_fonts: SystemFonts) -> egui::Context {
    let ctx = egui::Context::default();
    install(&ctx);
    super::theme::apply(&ctx);
    ctx.set_font_providers(system_fonts.into_iter().collect());
    ctx
}

/// As [`complaint_about`], with no window.
pub fn proofread(scene: &Scene, system_fonts: SystemFonts) -> Option<String> {
    let mut complaint = None;
    let mut output = new_context(system_fonts)
        .run_ui(egui::RawInput::default(), |ui| complaint = complaint_about(ui.ctx(), scene));
    output.textures_delta.clear();
    complaint
}

/// The monospaced font that comes with egui also has arrows and mathematics, which its other lacks.
pub fn install(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    fonts.families.entry(FontFamily::Proportional).or_default().push("Hack".into());
    ctx.set_fonts(fonts);
}

/// A warning, if some of the scene's text would be drawn as boxes. Call it during a frame.
pub fn complaint_about(ctx: &egui::Context, scene: &Scene) -> Option<String> {
    let texts = [&scene.name, &scene.about].into_iter().chain(
        scene
            .tour
            .iter()
            .flat_map(|step| step.marks.iter().map(|mark| &mark.label).chain([&step.caption])),
    );
    let mut missing: Vec<char> =
        texts.flat_map(|text| text.chars()).filter(|symbol| !symbol.is_ascii()).collect();
    missing.sort_unstable();
    missing.dedup();
    ctx.fonts_mut(|fonts| missing.retain(|&symbol| !fonts.has_glyph(&FontId::default(), symbol)));
    let codes: Vec<String> =
        missing.iter().take(4).map(|&symbol| format!("U+{:04X}", u32::from(symbol))).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "No font on this system has {} of this scene's characters, such as {}, so they show as boxes. \
             Install one that has them, such as Noto.",
            missing.len(),
            codes.join(", ")
        )
    })
}
