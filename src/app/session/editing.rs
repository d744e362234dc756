//! Commands that change cells, and the clipboard.

use std::sync::Arc;

use glam::DVec2;

use super::editor::{Stroke, Tool, VISIBLE_CELL_PIXELS};
use super::reworking::Rework;
use super::{Session, SessionCommand};
use crate::app::document::Change;
use crate::app::messages::sequel;
use crate::app::preview::Origin;
use crate::formats::interpretation::might_be_read_otherwise;
use crate::formats::pattern_file::Anchor;
use crate::formats::plan::Plan;
use crate::formats::{self, PatternFile, ReadOptions, rle};
use crate::life::sprinkle::sprinkle;
use crate::life::stroke::stroke;
use crate::life::{Cell, Context, Edit, Ink, Pattern, Result, Soup, Topology, Work, Zone, refuse};
use crate::options::FileOptions;
use crate::options::UniverseOptions;

const RANDOM_CELLS: u64 = 50;
const MAX_BRUSH_CELLS: u32 = 1 << 15;
/// From afar, Draw is this many points wide on screen.
const FAR_PEN_POINTS: f64 = 12.0;

/// Where there are no edges, Fill covers the view, but reaches no further than this from its middle.
const FILL_REACH: i64 = 1024;
/// One press of an arrow looks this share of the canvas further.
const PAN: f64 = 0.15;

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

    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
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

    /// Gives the part of `zone` that lies in the universe, if any does.
    pub(super) fn clipped(&self, zone: Zone) -> Option<Zone> {
        Some(self.setup().space().clip(zone)).filter(|inside| !inside.is_empty())
    }

    /// Where there are no edges, that is all that is alive.
    pub(in crate::app) fn select_all(&mut self) {
        let setup = self.setup();
        if setup.is_bounded() {
            self.editor.selection = Some(setup.space());
            return;
        }
        let life = self.universe().request_bounds(setup.arena());
        self.start_job("Selecting", self.services.new_work(), async move |_| {
            let selection = life.await?.map(|life| setup.along_open_axes(life));
            Ok(sequel(move |session: &mut Self| {
                session.editor.selection = selection;
                Ok(())
            }))
        });
    }

    /// The arrows move a selection by one cell while the Select tool is in hand, and otherwise the view.
    pub(in crate::app) fn nudge_or_pan(&mut self, (dx, dy): Cell) {
        let editor = &self.editor;
        if editor.tool == Tool::Select && editor.selection.is_some() && editor.held.is_none() {
            self.send(SessionCommand::Rework(Rework::Move((dx, dy))));
        } else {
            self.viewer.pan_by(PAN * DVec2::new(dx as f64, dy as f64));
        }
    }

    /// Reads a cell, and then tells `then` whether it is alive.
    fn look_at_cell(
        &mut self,
        cell: Cell,
        then: impl FnOnce(&mut Session, bool) -> Result<()> + 'static,
    ) {
        let patch = self.universe().request_patch(self.setup().rect_of(Zone::of_cell(cell)), false);
        self.start_vital_job("Editing", async move |_| {
            let is_alive = patch.await?.live_cells().next().is_some();
            Ok(sequel(move |session: &mut Self| then(session, is_alive)))
        });
    }

    pub(super) fn toggle(&mut self, cell: Cell) {
        if !self.setup().space().has(cell) {
            return;
        }
        let flip = self.universe().request_flip(cell);
        self.start_vital_job("Editing", async move |_| {
            let flip = Change::Flip(flip.await?);
            Ok(sequel(|session: &mut Self| session.change_undoably(flip)))
        });
    }

    /// Gives the width of the tool in hand, in cells.
    pub fn brush_diameter(&self) -> u32 {
        let (brush, scale) = (self.editor.brush, self.points_per_cell());
        let cells_in = |points: f64| ((points / scale) as u32).clamp(1, MAX_BRUSH_CELLS);
        match brush.diameter {
            _ if self.editor.tool.paints_climate() => cells_in(brush.climate_points),
            Some(diameter) => diameter,
            None if self.viewer.viewport().camera.pixels_per_cell >= 1.0 => 1,
            None => cells_in(FAR_PEN_POINTS),
        }
    }

    pub(super) fn begin_stroke(&mut self, cell: Cell, erase: bool) -> Result<()> {
        if self.editor.tool.paints_climate() {
            return self.begin_painting_climate(cell);
        }
        let begin = move |session: &mut Session, erase: bool| {
            let ink = if erase { Ink::Erase } else { Ink::Add };
            session.editor.stroke =
                Some(Stroke { last: cell, ink, key: session.documents.open_mut().next_key() });
            session.timeline_mut().begin_undo_step();
            session.continue_stroke(cell)
        };
        let aims_at_a_cell = self.brush_diameter() == 1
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
        let paints_climate = self.editor.tool.paints_climate();
        if paints_climate && !self.is_due_a_dab(last, cell) {
            return Ok(());
        }
        self.editor.stroke = Some(Stroke { last: cell, ink, key });
        if paints_climate {
            return self.dab([last, cell], key, None);
        }
        let (brush, diameter) = (self.editor.brush, self.brush_diameter());
        let sprays = diameter > 1 && ink == Ink::Add;
        let soup = if sprays {
            Soup { key, density: brush.spray_percent / 100.0, landscape: false }
        } else {
            Soup::SOLID
        };
        let setup = self.setup();
        let area = stroke(setup.space(), setup.rule.lattice(), last, cell, diameter);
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
        self.restart(vec![Edit::clear(self.setup().space())])
    }

    pub(in crate::app) fn fill(&mut self) -> Result<()> {
        let (soup, setup, view) = (self.next_soup(), self.setup(), self.viewer.visible());
        let middle = (view.left.midpoint(view.right), view.top.midpoint(view.bottom));
        let ground = setup.along_open_axes(view.clip(Zone::of_cell(middle).widened(FILL_REACH)));
        let clearing = (!setup.is_bounded()).then(|| Edit::clear(setup.space()));
        self.restart(clearing.into_iter().chain([Edit::fill(ground, soup)]).collect())
    }

    fn restart(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.playback.goal = None;
        self.change_undoably(Change::Restart(edits))
    }

    pub(in crate::app) fn clear_selection(&mut self) -> Result<()> {
        self.editor.selection.map_or(Ok(()), |zone| self.edit(Edit::clear(zone)))
    }

    pub(in crate::app) fn fill_selection(&mut self) -> Result<()> {
        let soup = self.next_soup();
        self.editor.selection.map_or(Ok(()), |zone| self.edit(Edit::fill(zone, soup)))
    }

    pub(in crate::app) fn copy(&mut self) {
        self.copy_and(|_, _| Ok(()));
    }

    pub(in crate::app) fn cut(&mut self) {
        self.copy_and(|session, zone| session.edit(Edit::clear(zone)));
    }

    fn copy_and(&mut self, then: fn(&mut Session, Zone) -> Result<()>) {
        let Some(zone) = self.editor.selection else { return };
        let copy = self.services.platform.begin_copy();
        let universe = self.universe().reader();
        self.start_job("Copying", self.services.new_work(), async move |work| {
            let size = universe.setup().rect_of(zone).size();
            if size.cells() > MAX_COPIED_CELLS {
                refuse!(TooLarge, "{size} cells is more than the 16384 × 16384 that the clipboard takes: save a file instead");
            }
            let (text, _) = rle::excerpt(&*universe, zone, &work).await?;
            // Cut must not clear cells that never reached the clipboard.
            copy(text).await?;
            Ok(sequel(move |session: &mut Self| {
                then(session, zone)
            }))
        });
    }

    fn check_fit(&self, pattern: &Pattern) -> Result<()> {
        let needed = pattern.size();
        let size = self.setup().space().size();
        if needed.width > size.width || needed.height > size.height {
            let universe = self.setup().extent_in_words();
            refuse!(TooLarge, "the pattern needs {needed} cells, but the universe is {universe}");
        }
        Ok(())
    }

    pub(super) fn pick_up(&mut self, pattern: Arc<Pattern>) -> Result<()> {
        self.check_fit(&pattern)?;
        self.editor.held = Some(pattern);
        self.editor.held_offset = None;
        self.editor.stencil = None;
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
        let has_edges =
            file.bounds.topology().is_some_and(|topology| topology != Topology::Unbounded);
        let declares_a_grid = has_edges && file.anchor != Anchor::WholeGrid;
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
        let zone = self.editor.held_zone(cell, self.setup().space());
        let Some((pattern, zone)) = self.editor.held.clone().zip(zone) else { return Ok(()) };
        self.check_fit(&pattern)?;
        self.edit(Edit::Paste { pattern, at: zone.corner() })
    }
}
