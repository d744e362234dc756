//! Rotating and flipping the pattern that is being placed, or the selection where it lies.

use std::sync::Arc;

use super::Session;
use super::editing::MAX_HELD_CELLS;
use crate::app::document::Change;
use crate::app::messages::sequel;
use crate::life::engine::fold_strips;
use crate::life::{
    Edit, Patch, Pattern, PatternBuilder, Rect, Result, Setup, Size, Turning, refuse,
};

/// Where a selection goes: it turns about its middle, and moves as far as it must to stay inside.
#[derive(Clone, Copy)]
struct Move {
    /// The box round what is turned.
    to: Rect,
    /// What is added to a cell's position once it has been turned about (0, 0).
    offset: (i64, i64),
}

impl Move {
    fn of(rect: Rect, turning: Turning, setup: &Setup) -> Result<Self> {
        let (right, bottom) = (rect.right() - 1, rect.bottom() - 1);
        let corners = [(rect.x, rect.y), (right, rect.y), (rect.x, bottom), (right, bottom)]
            .map(|(x, y)| turning.apply(setup.rule.lattice(), (x.into(), y.into())));
        let span = |mut positions: [i64; 4]| {
            positions.sort_unstable();
            (positions[0], (positions[3] - positions[0] + 1) as u32)
        };
        let (left, width) = span(corners.map(|(x, _)| x));
        let (top, height) = span(corners.map(|(_, y)| y));
        let size = Size::new(width, height);
        let universe = setup.size;
        if width > universe.width || height > universe.height {
            refuse!(
                TooLarge,
                "turned, the selection needs {size} cells, but the universe is {universe}"
            );
        }
        // Halving towards zero lets the next turn take back this one's rounding.
        let start = |start: u32, side: u32, new_side: u32, room: u32| {
            (i64::from(start) + (i64::from(side) - i64::from(new_side)) / 2)
                .clamp(0, (room - new_side).into())
        };
        let x = start(rect.x, rect.width, width, universe.width);
        let y = start(rect.y, rect.height, height, universe.height);
        Ok(Self { to: Rect::new(x as u32, y as u32, width, height), offset: (x - left, y - top) })
    }
}

impl Session {
    pub fn has_something_to_turn(&self) -> bool {
        self.editor.held.is_some() || self.editor.selection.is_some()
    }

    pub(in crate::app) fn turn(&mut self, turning: Turning) -> Result<()> {
        match (self.editor.held.clone(), self.editor.selection) {
            (Some(held), _) => self.turn_held(held, turning),
            (None, Some(rect)) => {
                self.turn_selection(rect, Move::of(rect, turning, &self.setup())?, turning)
            }
            (None, None) => {}
        }
        Ok(())
    }

    fn turn_held(&mut self, held: Arc<Pattern>, turning: Turning) {
        let lattice = self.setup().rule.lattice();
        self.start_job("Turning the pattern", self.services.new_work(), async move |work| {
            let turned = work.worker.run(move || held.turned(turning, lattice)).await?;
            // It may have been dropped meanwhile.
            Ok(sequel(|session: &mut Self| {
                if session.editor.held.is_some() {
                    session.pick_up(Arc::new(turned))
                } else {
                    Ok(())
                }
            }))
        });
    }

    /// Cells outside `rect` that come to lie in the turned box stay alive.
    fn turn_selection(&mut self, rect: Rect, Move { to, offset }: Move, turning: Turning) {
        let universe = self.universe().reader();
        let lattice = self.setup().rule.lattice();
        self.start_vital_job("Turning the selection", async move |work| {
            if universe.request_totals(rect, false).await?.occupied() > MAX_HELD_CELLS {
                refuse!(
                    TooLarge,
                    "a selection of more than {MAX_HELD_CELLS} cells cannot be turned"
                );
            }
            let gather = move |cells: &mut PatternBuilder, patch: &Patch| {
                for ((x, y), state) in
                    patch.live_cells().map(|cell| (cell, 1)).chain(patch.dying_cells())
                {
                    let (x, y) = turning.apply(lattice, (x.into(), y.into()));
                    cells.add_states((x + offset.0).into(), (y + offset.1).into(), 1, state);
                }
                Ok(())
            };
            let cells =
                fold_strips(&*universe, rect, false, &work, PatternBuilder::default(), gather)
                    .await?;
            let (pattern, (x, y)) = work.worker.run(|| cells.finish()).await?;
            Ok(sequel(move |session: &mut Self| {
                session.editor.selection = Some(to);
                let paste = Edit::Paste { pattern: Arc::new(pattern), at: (x as u32, y as u32) };
                session.change_undoably(Change::Edits(vec![Edit::clear(rect), paste]))
            }))
        });
    }
}
