//! Rotating and flipping the pattern that is being placed, or the selection where it lies.

use std::sync::Arc;

use super::editing::MAX_GHOST_CELLS;
use crate::app::messages::deed;
use crate::app::{App, Command};
use crate::life::engine::fold_strips;
use crate::life::{Edit, Patch, Pattern, PatternBuilder, Rect, Result, Size, refuse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turning {
    Clockwise,
    LeftRight,
    TopBottom,
}

impl Turning {
    /// Where a cell of a box of `size` goes, within the turned box.
    fn apply(self, size: Size, (x, y): (u32, u32)) -> (u32, u32) {
        match self {
            Self::Clockwise => (size.height - 1 - y, x),
            Self::LeftRight => (size.width - 1 - x, y),
            Self::TopBottom => (x, size.height - 1 - y),
        }
    }

    /// About its middle, and moved as far as it must be to stay inside.
    fn turned(self, rect: Rect, universe: Size) -> Result<Rect> {
        if self != Self::Clockwise {
            return Ok(rect);
        }
        let size = Size::new(rect.height, rect.width);
        if size.width > universe.width || size.height > universe.height {
            refuse!(
                TooLarge,
                "turned, the selection needs {size} cells, but the universe is {universe}"
            );
        }
        // Halving towards zero lets the next turn take back this one's rounding.
        let start = |start: u32, side: u32, new_side: u32, room: u32| {
            (i64::from(start) + (i64::from(side) - i64::from(new_side)) / 2)
                .clamp(0, (room - new_side).into()) as u32
        };
        let x = start(rect.x, rect.width, size.width, universe.width);
        Ok(Rect::new(
            x,
            start(rect.y, rect.height, size.height, universe.height),
            size.width,
            size.height,
        ))
    }
}

impl App {
    pub fn has_something_to_turn(&self) -> bool {
        self.editor.ghost.is_some() || self.editor.selection.is_some()
    }

    pub(in crate::app) fn turn(&mut self, turning: Turning) -> Result<()> {
        match (self.editor.ghost.clone(), self.editor.selection) {
            (Some(ghost), _) => self.turn_ghost(ghost, turning),
            (None, Some(rect)) => {
                self.turn_selection(rect, turning.turned(rect, self.setup().size)?, turning)
            }
            (None, None) => {}
        }
        Ok(())
    }

    fn turn_ghost(&mut self, ghost: Arc<Pattern>, turning: Turning) {
        self.start("Turning the pattern", self.new_work(), async move |work| {
            let turn = move || {
                Pattern::from_cells(ghost.cells().map(|cell| turning.apply(ghost.size(), cell)))
            };
            let turned = work.worker.run(turn).await?;
            // It may have been dropped meanwhile.
            Ok(deed(|app| {
                if app.editor.ghost.is_some() { app.pick_up(Arc::new(turned)) } else { Ok(()) }
            }))
        });
    }

    /// Cells outside `rect` that come to lie in `turned` stay alive.
    fn turn_selection(&mut self, rect: Rect, turned: Rect, turning: Turning) {
        let universe = self.document().universe().share();
        self.start_vital("Turning the selection", async move |work| {
            if universe.request_census(rect, false).await?.population > MAX_GHOST_CELLS {
                refuse!(
                    TooLarge,
                    "a selection of more than {MAX_GHOST_CELLS} live cells cannot be turned"
                );
            }
            let gather = move |cells: &mut PatternBuilder, patch: &Patch| {
                for (x, y) in patch.live_cells() {
                    let (x, y) = turning.apply(rect.size(), (x - rect.x, y - rect.y));
                    cells.add_run((turned.x + x).into(), (turned.y + y).into(), 1);
                }
                Ok(())
            };
            let cells =
                fold_strips(&universe, rect, false, &work, PatternBuilder::default(), gather)
                    .await?;
            let (pattern, (x, y)) = work.worker.run(|| cells.finish()).await?;
            Ok(deed(move |app| {
                app.editor.selection = Some(turned);
                app.edit(Edit::clear(rect))?;
                app.waiting.push_front(Command::FinishEdit(Edit::Paste {
                    pattern: Arc::new(pattern),
                    at: (x as u32, y as u32),
                }));
                Ok(())
            }))
        });
    }
}
