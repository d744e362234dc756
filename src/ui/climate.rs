//! The climate as a tint over the cells.

use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Painter, TextureHandle, TextureOptions, pos2};

use super::overlay::Screen;
use crate::life::ClimateMap;
use crate::sim::Universe;

const FERTILE: Color32 = Color32::from_rgb(70, 220, 110);
const BARREN: Color32 = Color32::from_rgb(20, 60, 160);
const OPACITY: f32 = 0.45;

/// Depths are shown in bands this wide, so that the tint has contours. Each is a factor of about 3.
const BAND: u8 = 32;

/// Keeps the picture of the climate that was last shown.
#[derive(Default)]
pub struct ClimateOverlay {
    drawn: Option<(Arc<ClimateMap>, TextureHandle)>,
}

fn texture_of(ctx: &egui::Context, map: &ClimateMap) -> TextureHandle {
    let last_band = u8::MAX / BAND;
    let tints = Vec::from_iter(
        (0..=last_band)
            .map(|band| FERTILE.lerp_to_gamma(BARREN, f32::from(band) / f32::from(last_band))),
    );
    let pixels = map.depths.pixels().map(|point| tints[usize::from(point.0[0] / BAND)]).collect();
    let sides = [map.depths.width(), map.depths.height()].map(|side| side as usize);
    ctx.load_texture("climate", ColorImage::new(sides, pixels), TextureOptions::NEAREST)
}

impl ClimateOverlay {
    pub fn paint(
        &mut self,
        painter: &Painter,
        screen: Screen,
        universe: &Universe,
        is_shown: bool,
    ) {
        let map = universe.climate_map().filter(|_| is_shown);
        self.drawn.take_if(|(drawn, _)| map.is_none_or(|map| !Arc::ptr_eq(drawn, map)));
        let Some(map) = map else { return };
        let (_, texture) =
            self.drawn.get_or_insert_with(|| (map.clone(), texture_of(painter.ctx(), map)));
        let setup = universe.setup();
        let vertex = |pos| {
            let share =
                screen.viewport.cell_from_pixel(screen.pixel_from_point(pos)) / setup.size.sides();
            Vertex {
                pos,
                uv: pos2(share.x as f32, share.y as f32),
                color: Color32::WHITE.gamma_multiply(OPACITY),
            }
        };
        let vertices = screen.near_corners_of(setup.arena()).map(vertex).into();
        painter.add(Mesh { indices: vec![0, 1, 2, 0, 2, 3], vertices, texture_id: texture.id() });
    }
}
