//! A rectangle of cells as kernels see it: one piece per band.

use super::Universe;
use super::band::Band;
use crate::life::Rect;
use crate::life::random::RUN;

/// Twin of `Region` in `shaders/shared/region.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Region {
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
    first_y: u32,
    now: u32,
    height: u32,
    with_ages: u32,
}

impl Region {
    pub fn rows(self) -> u32 {
        self.bottom - self.top
    }

    /// The texels that the region touches, across and down.
    pub fn texels(self) -> [u32; 2] {
        [self.right.div_ceil(RUN) - self.left / RUN, self.rows()]
    }

    pub fn with_ages(self, with_ages: bool) -> Self {
        Self { with_ages: with_ages.into(), ..self }
    }
}

impl Universe {
    pub(super) fn regions(&self, rect: Rect) -> impl Iterator<Item = (&Band, Region)> {
        self.bands.iter().filter_map(move |band| {
            let (top, bottom) = (rect.y.max(band.top), rect.bottom().min(band.top + band.rows));
            let region = Region {
                left: rect.x,
                right: rect.right(),
                top,
                bottom,
                first_y: rect.y,
                now: self.now(),
                height: rect.height,
                with_ages: 0,
            };
            (top < bottom && rect.width > 0).then_some((band, region))
        })
    }
}
