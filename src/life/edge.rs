//! Notices when a pattern that was meant for an unbounded plane reaches the edge of its universe.

use super::{Rect, Size};

/// Nothing travels faster than a cell a generation, so one look vouches for as many generations as
/// there are cells to the nearest edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct EdgeWatch {
    clear_until: u64,
}

impl EdgeWatch {
    /// `bounds` are those of the live cells. Returns what the user should be told, if they touch an edge.
    pub fn observe(&mut self, generation: u64, size: Size, bounds: Option<Rect>) -> Option<String> {
        let margin = bounds.map_or(u64::MAX, |rect| {
            rect.x
                .min(rect.y)
                .min(size.width - rect.right())
                .min(size.height - rect.bottom())
                .into()
        });
        // Whole deep passes are the quickest, and let ash sleep.
        self.clear_until =
            generation.saturating_add(if margin < 16 { margin } else { margin / 16 * 16 });
        (margin == 0).then(|| {
            format!(
                "reached the edge of its {size} universe by generation {generation}, and from \
                 then on may differ from Golly's unbounded plane"
            )
        })
    }

    /// How far the universe may go from `generation` before it needs another look.
    pub fn room(&self, generation: u64) -> u64 {
        self.clear_until.saturating_sub(generation)
    }
}
