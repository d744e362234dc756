//! Commands that change cells, and the clipboard.

use std::sync::Arc;

use super::Session;
use super::editor::{Cell, Stroke, VISIBLE_CELL_PIXELS, held_corner};
use crate::app::document::Change;
use crate::app::messages::sequel;
use crate::app::preview::Origin;
use crate::formats::interpretation::might_be_read_otherwise;
use crate::formats::pattern_file::Anchor;
use crate::formats::plan::Plan;
use crate::formats::{self, PatternFile, ReadOptions, rle};
use crate::life::sprinkle::sprinkle;
use crate::life::stroke::stroke;
use crate::life::suffix::Bounds;
use crate::life::{Area, Context, Edit, Ink, Pattern, Rect, Result, Setup, Soup, Work, refuse};
use crate::options::FileOptions;
use crate::options::UniverseOptions;

const RANDOM_CELLS: u64 = 50;

/// Drawing a held pattern lists every cell, which must not freeze the window.
pub(super) const MAX_HELD_CELLS: u64 = 1 << 24;

/// RLE for the clipboard is built in memory, at up to a byte a cell.
const MAX_COPIED_CELLS: u64 = 1 << 28;

impl Session {
    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        self.documents.forget_undone();
        self.timeline_mut().change(change)
    }

    /// Makes a change that Undo takes back by itself.
    pub(super) fn change_undoably(&mut self, change: Change) -> Result<()> {
        self.timeline_mut().begin_undo_step();
        self.change(change)
    }

    fn edit(&mut self, edit: Edit) -> Result<()> {
        self.change_undoably(Change::Edits(vec![edit]))
    }

    /// Gives the density of Fill, and whether it makes a landscape.
    pub(super) fn fill_settings(&self) -> (f64, bool) {
        let preferences = self.services.preferences.borrow();
        (preferences.fill_percent / 100.0, preferences.fills_landscape)
    }

    fn next_soup(&mut self) -> Soup {
        let (density, landscape) = self.fill_settings();
        Soup { key: self.documents.open_mut().next_key(), density, landscape }
    }

    /// Gives the part of `rect` that lies in the universe, if any does.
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
        then: impl FnOnce(&mut Session, bool) -> Result<()> + 'static,
    ) {
        let patch = self.universe().request_patch(self.rect_of(cell), false);
        self.start_vital_job("Editing", async move |_| {
            let is_alive = patch.await?.live_cells().next().is_some();
            Ok(sequel(move |session: &mut Self| then(session, is_alive)))
        });
    }

    pub(super) fn toggle(&mut self, cell: Cell) {
        let rect = self.rect_of(cell);
        if !rect.is_empty() {
            self.look_at_cell(cell, move |session, is_alive| {
                let ink = if is_alive { Ink::Erase } else { Ink::Add };
                session.edit(Edit::Paint { area: Area::Rect(rect), soup: Soup::SOLID, ink })
            });
        }
    }

    pub(super) fn begin_stroke(&mut self, cell: Cell, erase: bool) -> Result<()> {
        let begin = move |session: &mut Session, erase: bool| {
            let ink = if erase { Ink::Erase } else { Ink::Add };
            session.editor.stroke =
                Some(Stroke { last: cell, ink, key: session.documents.open_mut().next_key() });
            session.timeline_mut().begin_undo_step();
            session.continue_stroke(cell)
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
        self.change(Change::Edits(vec![Edit::Paint { area, soup, ink }]))
    }

    pub(in crate::app) fn add_random_cells(&mut self) {
        let view = self.viewer.visible();
        let key = self.documents.open_mut().next_key();
        let universe = self.universe().reader();
        self.start_vital_job("Choosing cells", async move |work| {
            let edit = sprinkle(&*universe, view, RANDOM_CELLS, key, &work)
                .await
                .context("in this view")?;
            Ok(sequel(|session: &mut Self| session.edit(edit)))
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
        self.playback.goal = None;
        self.documents.open_mut().counts.edge = None;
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
        self.copy_and(|session, rect| session.edit(Edit::clear(rect)));
    }

    fn copy_and(&mut self, then: fn(&mut Session, Rect) -> Result<()>) {
        let Some(rect) = self.editor.selection else { return };
        let copy = self.services.platform.begin_copy();
        let universe = self.universe().reader();
        self.start_job("Copying", self.services.new_work(), async move |work| {
            if rect.size().cells() > MAX_COPIED_CELLS {
                let size = rect.size();
                refuse!(TooLarge, "{size} cells is more than the 16384 × 16384 that the clipboard takes: save a file instead");
            }
            let (text, _) = rle::excerpt(&*universe, rect, &work).await?;
            // Cut must not clear cells that never reached the clipboard.
            copy(text).await?;
            Ok(sequel(move |session: &mut Self| {
                then(session, rect)
            }))
        });
    }

    fn check_fit(&self, pattern: &Pattern) -> Result<()> {
        let needed = pattern.size();
        let size = self.setup().size;
        if needed.width > size.width || needed.height > size.height {
            refuse!(TooLarge, "the pattern needs {needed} cells, but the universe is {size}");
        }
        Ok(())
    }

    pub(super) fn pick_up(&mut self, pattern: Arc<Pattern>) -> Result<()> {
        self.check_fit(&pattern)?;
        self.editor.held = Some(pattern);
        Ok(())
    }

    /// The pattern that is picked up shows how the text was read, so only a doubt needs a preview.
    /// `agreed` are the options that one has ended with.
    pub(super) fn paste_text(&mut self, text: Arc<str>, agreed: Option<FileOptions>) {
        self.start_job("Pasting", self.services.new_work(), async move |work| {
            let options = ReadOptions {
                file: agreed.unwrap_or_default(),
                is_previewed: agreed.is_some(),
                work: work.part(0.0..0.7),
                ..ReadOptions::default()
            };
            let origin = Origin::Clipboard(text.clone());
            let read = work.worker.run(move || formats::parse(&text, &options)).await;
            Ok(sequel(move |session: &mut Self| match read {
                Err(why) if agreed.is_none() && might_be_read_otherwise(&why) => {
                    session.preview(origin, None)
                }
                read => session.paste(read.context("cannot paste")?, work),
            }))
        });
    }

    /// A pattern that fits is picked up. One that does not, or that is a whole universe, is opened.
    fn paste(&mut self, file: PatternFile, work: Work) -> Result<()> {
        let declares_a_grid =
            matches!(file.bounds, Bounds::Finite(..)) && file.anchor != Anchor::WholeGrid;
        let cells = file.pattern.occupied();
        if declares_a_grid || self.check_fit(&file.pattern).is_err() || cells > MAX_HELD_CELLS {
            let source = Plan::from_pattern(file, &UniverseOptions::default())?.into();
            return self.open("Opening the pasted pattern".into(), source, work, |_| Ok(()));
        }
        if cells == 0 {
            refuse!(Invalid, "cannot paste: the pattern has no live cells");
        }
        let rule = self.setup().rule;
        let mut notices = Vec::from_iter(file.how_it_was_read());
        notices.extend(file.notices);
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
        let Some(pattern) = self.editor.held.take() else {
            return Ok(());
        };
        self.check_fit(&pattern)?;
        let at = held_corner(self.setup().size, pattern.size(), cell);
        self.edit(Edit::Paste { pattern, at })
    }
}
