//! Commands that change cells, and the clipboard.

use std::sync::Arc;

use crate::app::App;
use crate::app::document::Change;
use crate::app::editor::{Cell, Stroke, ghost_corner};
use crate::app::messages::deed;
use crate::formats::pattern_file::Anchor;
use crate::formats::plan::Plan;
use crate::formats::{self, PatternFile, ReadOptions, rle};
use crate::life::sprinkle::sprinkle;
use crate::life::stroke::stroke;
use crate::life::suffix::Bounds;
use crate::life::{
    Area, Context, Edit, Ink, Overrides, Pattern, Rect, Result, Setup, Soup, Work, refuse,
};
use crate::sim::Universe;

const RANDOM_CELLS: u64 = 50;

/// Below this zoom the user cannot see which cell a stroke starts on.
const VISIBLE_CELL_PIXELS: f64 = 2.0;

/// Drawing a ghost lists every cell, which must not freeze the window.
pub(super) const MAX_GHOST_CELLS: u64 = 1 << 24;

/// RLE for the clipboard or a scene is built in memory, at up to a byte a cell.
const MAX_EXCERPT_CELLS: u64 = 1 << 28;

/// The RLE of `rect`, and where its live cells lie. `taker` names what it is for.
pub(super) async fn excerpt(
    universe: &Universe,
    rect: Rect,
    taker: &str,
    work: &Work,
) -> Result<(String, Rect)> {
    if rect.size().cells() > MAX_EXCERPT_CELLS {
        refuse!(
            TooLarge,
            "{} cells is more than the 16384 × 16384 that {taker} takes: save a file instead",
            rect.size()
        );
    }
    rle::excerpt(universe, rect, work).await
}

impl App {
    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        self.documents.forget_undone();
        self.timeline_mut().change(change)
    }

    /// Makes a change that Undo takes back by itself.
    pub(super) fn change_undoably(&mut self, change: Change) -> Result<()> {
        self.timeline_mut().begin_undo_step();
        self.change(change)
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        self.change_undoably(Change::Edit(edit))
    }

    fn next_soup(&mut self) -> Soup {
        let density = self.preferences.fill_percent / 100.0;
        Soup {
            key: self.documents.open_mut().next_key(),
            density,
            landscape: self.preferences.fills_landscape,
        }
    }

    /// The part of `rect` that lies in the universe, if any does.
    pub(super) fn clipped(&self, rect: Rect) -> Option<Rect> {
        let corner = |x: u32, y: u32| (x.into(), y.into());
        let inside =
            self.setup().size.clip(corner(rect.x, rect.y), corner(rect.right(), rect.bottom()));
        (!inside.is_empty()).then_some(inside)
    }

    fn rect_of(&self, (x, y): Cell) -> Rect {
        self.setup().size.clip((x, y), (x + 1, y + 1))
    }

    /// Reads a cell, and then tells `then` whether it is alive.
    fn look_at_cell(
        &mut self,
        cell: Cell,
        then: impl FnOnce(&mut App, bool) -> Result<()> + 'static,
    ) {
        let patch = self.document().universe().request_patch(self.rect_of(cell), false);
        self.start_vital("Editing", async move |_| {
            let is_alive = patch.await?.live_cells().next().is_some();
            Ok(deed(move |app| then(app, is_alive)))
        });
    }

    pub(super) fn toggle(&mut self, cell: Cell) {
        let rect = self.rect_of(cell);
        if !rect.is_empty() {
            self.look_at_cell(cell, move |app, is_alive| {
                let ink = if is_alive { Ink::Erase } else { Ink::Add };
                app.edit(Edit::Paint { area: Area::Rect(rect), soup: Soup::SOLID, ink })
            });
        }
    }

    pub(super) fn begin_stroke(&mut self, cell: Cell, erase: bool) -> Result<()> {
        let begin = move |app: &mut App, erase: bool| {
            let ink = if erase { Ink::Erase } else { Ink::Add };
            app.editor.stroke =
                Some(Stroke { last: cell, ink, key: app.documents.open_mut().next_key() });
            app.timeline_mut().begin_undo_step();
            app.continue_stroke(cell)
        };
        let aims_at_a_cell = self.editor.brush.diameter == 1
            || self.viewer.viewport().camera.pixels_per_cell >= VISIBLE_CELL_PIXELS;
        if erase || !aims_at_a_cell {
            return begin(self, erase);
        }
        self.look_at_cell(cell, begin);
        Ok(())
    }

    pub(super) fn continue_stroke(&mut self, cell: Cell) -> Result<()> {
        let Some(Stroke { last, ink, key }) = self.editor.stroke else {
            return Ok(());
        };
        self.editor.stroke = Some(Stroke { last: cell, ink, key });
        let brush = self.editor.brush;
        let sprays = brush.diameter > 1 && ink == Ink::Add;
        let soup = if sprays {
            Soup { key, density: brush.spray_percent / 100.0, landscape: false }
        } else {
            Soup::SOLID
        };
        let Setup { size, rule, .. } = self.setup();
        let area = stroke(size, rule.lattice(), last, cell, brush.diameter);
        self.change(Change::Edit(Edit::Paint { area, soup, ink }))
    }

    pub(in crate::app) fn add_random_cells(&mut self) {
        let view = self.viewer.visible();
        let (key, universe) =
            (self.documents.open_mut().next_key(), self.document().universe().share());
        self.start_vital("Choosing cells", async move |work| {
            let edit = sprinkle(&universe, view, RANDOM_CELLS, key, &work)
                .await
                .context("in this view")?;
            Ok(deed(|app| app.edit(edit)))
        });
    }

    pub(in crate::app) fn clear(&mut self) -> Result<()> {
        self.restart(Edit::clear(self.setup().size.rect()))
    }

    pub(in crate::app) fn fill(&mut self) -> Result<()> {
        let soup = self.next_soup();
        self.restart(Edit::fill(self.setup().size.rect(), soup))
    }

    fn restart(&mut self, edit: Edit) -> Result<()> {
        (self.playback.goal, self.documents.open_mut().counts.edge) = (None, None);
        self.change_undoably(Change::Restart(edit))
    }

    pub(in crate::app) fn clear_selection(&mut self) -> Result<()> {
        self.editor.selection.map_or(Ok(()), |rect| self.edit(Edit::clear(rect)))
    }

    pub(in crate::app) fn fill_selection(&mut self) -> Result<()> {
        let soup = self.next_soup();
        self.editor.selection.map_or(Ok(()), |rect| self.edit(Edit::fill(rect, soup)))
    }

    pub(in crate::app) fn copy(&mut self) {
        self.copy_and(|_, _| Ok(()));
    }

    pub(in crate::app) fn cut(&mut self) {
        self.copy_and(|app, rect| app.edit(Edit::clear(rect)));
    }

    fn copy_and(&mut self, then: fn(&mut App, Rect) -> Result<()>) {
        let Some(rect) = self.editor.selection else { return };
        let universe = self.document().universe().share();
        self.start("Copying", self.new_work(), async move |work| {
            let (text, _) = excerpt(&universe, rect, "the clipboard", &work).await?;
            Ok(deed(move |app| {
                app.platform.copy_text(text);
                then(app, rect)
            }))
        });
    }

    fn check_fit(&self, pattern: &Pattern) -> Result<()> {
        let (needed, size) = (pattern.size(), self.setup().size);
        if needed.width > size.width || needed.height > size.height {
            refuse!(TooLarge, "the pattern needs {needed} cells, but the universe is {size}");
        }
        Ok(())
    }

    pub(super) fn pick_up(&mut self, pattern: Arc<Pattern>) -> Result<()> {
        self.check_fit(&pattern)?;
        (self.editor.ghost, self.shown.library) = (Some(pattern), false);
        Ok(())
    }

    pub(super) fn paste_text(&mut self, text: String) {
        self.start("Pasting", self.new_work(), async move |work| {
            let options = ReadOptions { work: work.part(0.0..0.7), ..ReadOptions::default() };
            let file = work
                .worker
                .run(move || formats::parse(&text, &options))
                .await
                .context("cannot paste")?;
            Ok(deed(|app| app.paste(file, work)))
        });
    }

    /// A pattern that fits is picked up. One that does not, or that is a whole universe, is opened.
    fn paste(&mut self, file: PatternFile, work: Work) -> Result<()> {
        let declares_a_grid =
            matches!(file.bounds, Bounds::Finite(..)) && file.anchor != Anchor::WholeGrid;
        let cells = file.pattern.occupied();
        if declares_a_grid || self.check_fit(&file.pattern).is_err() || cells > MAX_GHOST_CELLS {
            let source = Plan::from_pattern(file, &Overrides::default())?.into();
            return self.open("Opening the pasted pattern".into(), source, work, |_| Ok(()));
        }
        if cells == 0 {
            refuse!(Invalid, "cannot paste: the pattern has no live cells");
        }
        let (rule, mut notices) = (self.setup().rule, file.notices);
        if file.rule != rule {
            notices
                .push(format!("This pattern is for {}, but the universe runs {rule}.", file.rule));
        }
        if !notices.is_empty() {
            self.tell(notices.join("\n"));
        }
        self.pick_up(Arc::new(file.pattern))
    }

    pub(super) fn place(&mut self, cell: Cell) -> Result<()> {
        let Some(pattern) = self.editor.ghost.take() else {
            return Ok(());
        };
        self.check_fit(&pattern)?;
        let at = ghost_corner(self.setup().size, pattern.size(), cell);
        self.edit(Edit::Paste { pattern, at })
    }
}
