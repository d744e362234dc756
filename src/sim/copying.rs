//! Copies cells from one arena's textures into another's. Both rectangles must start at the same lane.

use super::layout::{BandLayout, GHOST, STAMP_TEXELS_PER_COLUMN};
use super::storage::{Band, Storage};
use crate::gpu::Gpu;
use crate::life::Rect;
use crate::life::random::RUN;

/// The source or the destination of a copy. Its methods count rows and columns from the top left of `rect`.
pub(super) struct Side<'a> {
    pub storage: &'a Storage,
    pub front: usize,
    pub rect: Rect,
}

impl Side<'_> {
    /// Gives the band that holds a row, and the row's number within it.
    fn band_of(&self, row: u32) -> (&Band, BandLayout, u32) {
        let y = self.rect.y + row;
        let index = self.storage.bands.partition_point(|band| band.top <= y) - 1;
        let band = &self.storage.bands[index];
        (band, self.storage.layout.bands[index], y - band.top)
    }

    fn rows_in_one_piece(&self, row: u32) -> u32 {
        let (_, layout, band_row) = self.band_of(row);
        let layer_rows = 1 << layout.layer_shift;
        let rest_of_layer = layer_rows - (band_row + GHOST) % layer_rows;
        rest_of_layer.min(layout.rows - band_row).min(self.rect.height - row)
    }

    fn columns_in_panel(&self, column: u32) -> u32 {
        let panel_columns = self.storage.layout.panel_columns;
        panel_columns - (self.rect.x / RUN + column) % panel_columns
    }

    fn cells(&self, plane: u32, row: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let (band, layout, band_row) = self.band_of(row);
        let stored = band_row + GHOST;
        let origin = wgpu::Origin3d {
            x: plane * (self.storage.layout.columns + 2) + self.rect.x / RUN + 1,
            y: stored % (1 << layout.layer_shift),
            z: stored >> layout.layer_shift,
        };
        wgpu::TexelCopyTextureInfo { origin, ..band.cells[self.front].as_image_copy() }
    }

    fn stamps(&self, column: u32, row: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let (band, _, y) = self.band_of(row);
        let (column, panel_columns) =
            (self.rect.x / RUN + column, self.storage.layout.panel_columns);
        let x = column % panel_columns * STAMP_TEXELS_PER_COLUMN;
        let origin = wgpu::Origin3d { x, y, z: column / panel_columns };
        wgpu::TexelCopyTextureInfo { origin, ..band.stamps.as_image_copy() }
    }
}

/// Copies whole texels and their stamps, in as few pieces as the two layouts allow.
pub(super) fn copy_rect(gpu: &Gpu, from: Side<'_>, to: Side<'_>) {
    let columns = from.rect.right().div_ceil(RUN) - from.rect.x / RUN;
    let mut row = 0;
    while row < from.rect.height && !from.rect.is_empty() {
        let rows = from.rows_in_one_piece(row).min(to.rows_in_one_piece(row));
        let mut encoder = gpu.encoder("growth");
        let extent = |width: u32| wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 };
        for plane in 0..from.storage.layout.planes {
            encoder.copy_texture_to_texture(
                from.cells(plane, row),
                to.cells(plane, row),
                extent(columns),
            );
        }
        let mut column = 0;
        while from.storage.layout.panel_columns > 0 && column < columns {
            let width = from
                .columns_in_panel(column)
                .min(to.columns_in_panel(column))
                .min(columns - column);
            let stamps = extent(width * STAMP_TEXELS_PER_COLUMN);
            encoder.copy_texture_to_texture(
                from.stamps(column, row),
                to.stamps(column, row),
                stamps,
            );
            column += width;
        }
        gpu.queue.submit([encoder.finish()]);
        row += rows;
    }
}
