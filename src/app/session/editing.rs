//! Commands that change cells or laws.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::{Consequence, Session};
use crate::app::charts::Charts;
use crate::app::command::{Action, Command};
use crate::app::editor::{Cell, Stroke, ghost_corner};
use crate::app::world::Change;
use crate::blocking::Wait;
use crate::formats::{self, ReadOptions};
use crate::life::random::Key;
use crate::life::sprinkle::sprinkle;
use crate::life::stroke::stroke;
use crate::life::suffix::Bounds;
use crate::life::{Area, Edit, Engine, Ink, Pattern, Rect, Setup, Soup};

const RANDOM_CELLS: u64 = 50;

/// Below this zoom the user cannot see which cell a stroke starts on.
const VISIBLE_CELL_PIXELS: f64 = 2.0;

/// Turning a pattern lists every cell, which must not freeze the window.
const MAX_GHOST_CELLS: u64 = 1 << 24;

impl Session {
    /// Puts a question instead, if the command is an edit that could not be undone.
    pub(super) fn asks_before_editing(&mut self, command: &Command, agreed: bool) -> bool {
        use Action::{Clear, ClearSelection, Cut, Fill, FillSelection, Random};
        let wipes = matches!(command, Command::Do(Clear | Fill));
        let edits = matches!(
            command,
            Command::Do(Cut | ClearSelection | FillSelection | Random)
                | Command::Toggle(_)
                | Command::BeginStroke { .. }
                | Command::Place(_)
        );
        if self.world.has_history() || !(wipes || edits) {
            return false;
        }
        self.accepts_no_undo |= agreed;
        let loses_edits = wipes && self.identity().is_unsaved;
        if agreed || (self.accepts_no_undo && !loses_edits) {
            return false;
        }
        let mut text =
            "This universe is too large for the history budget, so edits cannot be undone."
                .to_owned();
        if loses_edits {
            text += " Your unsaved edits would be lost.";
        }
        self.ask(text, "Edit anyway", Consequence::Command(command.clone()));
        true
    }

    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        let before = self.world.destination();
        let is_edit = !matches!(change, Change::Laws(_));
        self.world.change(change)?;
        self.identities.discard_after(before);
        let identity = self.identities.at_mut(before);
        identity.is_unsaved |= is_edit;
        identity.is_edited |= is_edit;
        Ok(())
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        self.world.begin_undo_step();
        self.change(Change::Edit(edit))
    }

    fn next_key(&mut self) -> Key {
        self.random_edits += 1;
        Key::for_edit(self.world.setup().seed, self.random_edits)
    }

    fn next_soup(&mut self) -> Soup {
        Soup {
            key: self.next_key(),
            density: self.preferences.fill_percent / 100.0,
            landscape: false,
        }
    }

    fn rect_of(&self, (x, y): Cell) -> Rect {
        self.world.setup().size.clip((x, y), (x + 1, y + 1))
    }

    fn is_alive(&self, cell: Cell) -> Result<bool> {
        Ok(self.world.universe().read(self.rect_of(cell), false)?.live_bounds().is_some())
    }

    pub(super) fn toggle(&mut self, cell: Cell) -> Result<()> {
        let rect = self.rect_of(cell);
        if rect.is_empty() {
            return Ok(());
        }
        let ink = if self.is_alive(cell)? { Ink::Erase } else { Ink::Add };
        self.edit(Edit::Paint { area: Area::Rect(rect), soup: Soup::SOLID, ink })
    }

    pub(super) fn begin_stroke(&mut self, cell: Cell, erase: bool) -> Result<()> {
        let aims_at_a_cell = self.editor.brush_diameter == 1
            || self.director.viewport().camera.pixels_per_cell >= VISIBLE_CELL_PIXELS;
        let erase = erase || (aims_at_a_cell && self.is_alive(cell)?);
        let ink = if erase { Ink::Erase } else { Ink::Add };
        self.editor.stroke = Some(Stroke { last: cell, ink, key: self.next_key() });
        self.world.begin_undo_step();
        self.continue_stroke(cell)
    }

    pub(super) fn continue_stroke(&mut self, cell: Cell) -> Result<()> {
        let Some(Stroke { last, ink, key }) = self.editor.stroke else {
            return Ok(());
        };
        self.editor.stroke = Some(Stroke { last: cell, ink, key });
        let diameter = self.editor.brush_diameter;
        let sprays = diameter > 1 && ink == Ink::Add;
        let soup = if sprays {
            Soup { key, density: self.editor.spray_percent / 100.0, landscape: false }
        } else {
            Soup::SOLID
        };
        self.change(Change::Edit(Edit::Paint {
            area: stroke(self.world.setup().size, last, cell, diameter),
            soup,
            ink,
        }))
    }

    pub(super) fn add_random_cells(&mut self) -> Result<()> {
        let view = self.director.viewport().visible(self.world.setup().size);
        let key = self.next_key();
        self.edit(sprinkle(self.world.universe(), view, RANDOM_CELLS, key).context("in this view")?)
    }

    pub(super) fn start_over(&mut self, with_soup: bool) -> Result<()> {
        self.runner.errand = None;
        self.world.begin_undo_step();
        self.change(Change::Restart)?;
        self.monitor.charts = Charts::default();
        if with_soup {
            let fill = Edit::fill(self.world.setup().size.rect(), self.next_soup());
            self.change(Change::Edit(fill))?;
        }
        Ok(())
    }

    pub(super) fn clear_selection(&mut self) -> Result<()> {
        self.editor.selection.map_or(Ok(()), |rect| self.edit(Edit::clear(rect)))
    }

    pub(super) fn fill_selection(&mut self) -> Result<()> {
        let soup = self.next_soup();
        self.editor.selection.map_or(Ok(()), |rect| self.edit(Edit::fill(rect, soup)))
    }

    fn check_fit(&self, pattern: &Pattern) -> Result<()> {
        let (needed, size) = (pattern.size(), self.world.setup().size);
        if needed.width > size.width || needed.height > size.height {
            bail!("the pattern needs {needed} cells, but the universe is {size}");
        }
        Ok(())
    }

    pub(super) fn pick_up(&mut self, pattern: Pattern) -> Result<()> {
        self.check_fit(&pattern)?;
        self.editor.ghost = Some(Arc::new(pattern));
        Ok(())
    }

    /// A pattern that fits is picked up. One that does not, or that is a whole universe, is opened.
    pub(super) fn paste_text(&mut self, text: &str) -> Result<()> {
        let document = formats::parse(text, ReadOptions::default()).context("cannot paste")?;
        let declares_a_grid = matches!(document.bounds, Bounds::Finite(..))
            && document.anchor != formats::document::Anchor::WholeGrid;
        if declares_a_grid
            || self.check_fit(&document.pattern).is_err()
            || document.pattern.population() > MAX_GHOST_CELLS
        {
            self.start_opening_document(document);
            return Ok(());
        }
        if document.pattern.population() == 0 {
            bail!("cannot paste: the pattern has no live cells");
        }
        let rule = self.world.setup().rule;
        if document.rule != rule {
            self.tell(format!(
                "This pattern is for {}, but the universe runs {rule}.",
                document.rule
            ));
        }
        self.pick_up(document.pattern)
    }

    pub(super) fn turn_ghost(&mut self, action: Action) -> Result<()> {
        let turned = match (&self.editor.ghost, action) {
            (None, _) => return Ok(()),
            (Some(ghost), Action::Rotate) => ghost.rotated()?,
            (Some(ghost), Action::FlipLeftRight) => ghost.flipped_left_right()?,
            (Some(ghost), _) => ghost.flipped_top_bottom()?,
        };
        self.pick_up(turned)
    }

    pub(super) fn place(&mut self, cell: Cell) -> Result<()> {
        let Some(pattern) = self.editor.ghost.take() else {
            return Ok(());
        };
        self.check_fit(&pattern)?;
        let at = ghost_corner(self.world.setup().size, pattern.size(), cell);
        self.edit(Edit::Paste { pattern, at })
    }

    pub(super) fn reshape(&mut self, wanted: Setup) -> Result<()> {
        let old = self.world.setup();
        let mut new = Setup { chances: old.chances, ..wanted };
        if !new.ages {
            new.chances.death = 0.0;
        }
        let new = new.checked()?;
        if new == old {
            return Ok(());
        }
        if new.same_storage(&old) {
            self.world.begin_undo_step();
            return self.change(Change::Laws(new));
        }
        let count = |rect: Rect| {
            self.world.universe().request_census(rect, false).wait().map(|census| census.population)
        };
        match count(old.size.rect())? - count(old.size.kept_in(new.size))? {
            0 => self.start_resize(new),
            cropped => {
                let cells = if cropped == 1 { "cell" } else { "cells" };
                let text = format!("A universe of {} leaves out {cropped} live {cells}.", new.size);
                self.ask(text, "Crop", Consequence::Resize(new));
            }
        }
        Ok(())
    }
}
