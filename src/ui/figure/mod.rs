//! Turns a figure into the bytes of a file. A picture and an SVG are drawn by the same code.

mod drawing;
mod painter;

use plotters::prelude::SVGBackend;

use self::drawing::draw;
use self::painter::PainterBackend;
use super::fonts::SystemFonts;
use super::offscreen::Offscreen;
use crate::experiment::figure::{Figure, FigureFormat};
use crate::gpu::Gpu;
use crate::life::{Result, Worker};
use crate::render::OFFSCREEN_FORMAT;

pub fn svg_of(figure: &Figure) -> Result<String> {
    let mut svg = String::new();
    draw(SVGBackend::with_string(&mut svg, (figure.size.width, figure.size.height)), figure)?;
    Ok(svg)
}

pub async fn bytes_of(
    figure: &Figure,
    format: FigureFormat,
    gpu: &Gpu,
    fonts: SystemFonts,
    worker: &Worker,
) -> Result<Vec<u8>> {
    if format == FigureFormat::Svg {
        return svg_of(figure).map(String::into_bytes);
    }
    let mut offscreen = Offscreen::new(gpu, OFFSCREEN_FORMAT, fonts);
    let mut drawn = Ok(());
    let image = offscreen
        .capture_ui(figure.size, 1.0, |ui| drawn = draw(PainterBackend(ui.painter()), figure));
    let image = drawn.and(image)?.await?;
    let mut png = Vec::new();
    worker.run(move || image.write_png(&mut png, None).map(|()| png)).await
}
