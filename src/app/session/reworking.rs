//! Turning, moving and advancing the selection, or the pattern that is being placed.

use std::sync::Arc;

use super::Session;
use super::editing::MAX_HELD_CELLS;
use crate::app::document::Change;
use crate::app::messages::sequel;
use crate::life::engine::fold_strips;
use crate::life::objects::Cells;
use crate::life::{Cell, Edit, Patch, Pattern, Result, Setup, Turning, Work, Zone, refuse};
use crate::sim::Universe;

/// What can be done to some cells by themselves.
#[derive(Clone, Copy, Debug)]
pub enum Rework {
    Turn(Turning),
    Move(Cell),
    /// They take one generation, as if nothing else were there.
    Advance,
}

/// A cell that has been picked up.
#[derive(Clone, Copy)]
struct Lifted {
    position: Cell,
    state: u8,
    age: u16,
}

/// A selection that has just been reworked. It is remembered apart from the cells that it has come
/// to lie over, so that moving it on leaves those behind.
#[derive(Clone)]
pub struct Afloat {
    zone: Zone,
    cells: Arc<Vec<Lifted>>,
    beneath: Arc<Vec<Lifted>>,
    /// It holds only while the timeline has this lineage, and is at this generation.
    moment: ((u64, usize), u64),
}

async fn lift(universe: &Universe, zone: Zone, work: &Work) -> Result<Vec<Lifted>> {
    let setup = *universe.setup();
    let rect = setup.rect_of(zone);
    if universe.request_totals(rect, false).await?.occupied() > MAX_HELD_CELLS {
        refuse!(
            TooLarge,
            "a selection of more than {MAX_HELD_CELLS} cells cannot be moved or turned"
        );
    }
    let gather = move |cells: &mut Vec<Lifted>, patch: &Patch| {
        cells.extend(patch.cells_and_states().map(|((x, y), state)| Lifted {
            position: setup.position_of((x, y)),
            state,
            age: patch.age(x, y),
        }));
        Ok(())
    };
    fold_strips(universe, rect, true, work, Vec::new(), gather).await
}

fn paste_of(cells: &[Lifted]) -> Result<Edit> {
    let (pattern, at) = Pattern::of(cells.iter().map(|cell| (cell.position, cell.state)))?;
    let mut alive = Vec::from_iter(cells.iter().filter(|cell| cell.state == 1));
    alive.sort_unstable_by_key(|cell| (cell.position.1, cell.position.0));
    let pattern = pattern.with_ages(alive.iter().map(|cell| cell.age).collect());
    Ok(Edit::Paste { pattern: Arc::new(pattern), at })
}

/// Gives the box round a selection that is turned about its middle, and what is added to a cell's
/// position once it has been turned about (0, 0). It moves as far as it must to stay inside.
fn turned_zone(zone: Zone, turning: Turning, setup: &Setup) -> Result<(Zone, Cell)> {
    let (right, bottom) = (zone.right - 1, zone.bottom - 1);
    let corners = [zone.corner(), (right, zone.top), (zone.left, bottom), (right, bottom)];
    let turned = Zone::round(corners.map(|corner| turning.apply(setup.rule.lattice(), corner)))
        .unwrap_or(zone);
    let (old, new, room) = (zone.size(), turned.size(), setup.space().size());
    if new.width > room.width || new.height > room.height {
        let universe = setup.extent_in_words();
        refuse!(
            TooLarge,
            "turned, the selection needs {new} cells, but the universe is {universe}"
        );
    }
    // Halving towards zero lets the next turn take back this one's rounding.
    let half = |side: u32, new_side: u32| (i64::from(side) - i64::from(new_side)) / 2;
    let middled = Zone::at(zone.corner(), new)
        .moved((half(old.width, new.width), half(old.height, new.height)));
    let to = middled.kept_in(setup.space());
    Ok((to, (to.left - turned.left, to.top - turned.top)))
}

impl Rework {
    /// Gives the cells of `zone` as they become, and the zone that then holds them.
    fn apply(self, cells: &[Lifted], zone: Zone, setup: &Setup) -> Result<(Vec<Lifted>, Zone)> {
        let placed = |place: &dyn Fn(Cell) -> Cell, (dx, dy): Cell| {
            let moved = |cell: &Lifted| {
                let (x, y) = place(cell.position);
                Lifted { position: (x + dx, y + dy), ..*cell }
            };
            Vec::from_iter(cells.iter().map(moved))
        };
        Ok(match self {
            Self::Turn(turning) => {
                let (to, offset) = turned_zone(zone, turning, setup)?;
                (placed(&|cell| turning.apply(setup.rule.lattice(), cell), offset), to)
            }
            Self::Move(shift) => {
                let to = zone.moved(shift).kept_in(setup.space());
                (placed(&|cell| cell, (to.left - zone.left, to.top - zone.top)), to)
            }
            Self::Advance => {
                let next = Cells::from_iter(cells.iter().map(|cell| (cell.position, cell.state)))
                    .stepped(&setup.rule);
                let inside = next.iter().filter(|&(position, _)| setup.space().has(position));
                let newborn = inside.map(|(position, state)| Lifted { position, state, age: 1 });
                let to =
                    next.bounds().map_or(zone, |bounds| setup.space().clip(bounds.union(zone)));
                (newborn.collect(), to)
            }
        })
    }
}

impl Session {
    pub fn has_something_to_rework(&self) -> bool {
        self.editor.held.is_some() || self.editor.selection.is_some()
    }

    /// The pattern that is being placed comes before the selection.
    pub(in crate::app) fn rework(&mut self, rework: Rework) {
        match (self.editor.held.clone(), self.editor.selection) {
            (Some(held), _) => self.rework_held(held, rework),
            (None, Some(zone)) => self.rework_selection(zone, rework),
            (None, None) => {}
        }
    }

    fn rework_held(&mut self, held: Arc<Pattern>, rework: Rework) {
        let rule = self.setup().rule;
        let corner = self.editor.held_corner();
        self.start_job("Changing the pattern", self.services.new_work(), async move |work| {
            let change = move || match rework {
                Rework::Turn(turning) => Ok((held.turned(turning, rule.lattice())?, None)),
                Rework::Move((dx, dy)) => {
                    Ok((Pattern::clone(&held), Some((corner.0 + dx, corner.1 + dy))))
                }
                Rework::Advance => {
                    let (next, corner) = Pattern::of(held.to_cells(corner).stepped(&rule).iter())?;
                    if next.occupied() == 0 {
                        refuse!(Invalid, "nothing is left of this pattern in the next generation");
                    }
                    Ok((next, Some(corner)))
                }
            };
            let (pattern, corner) = work.worker.run(change).await?;
            Ok(sequel(move |session: &mut Self| {
                // It may have been dropped meanwhile.
                if session.editor.held.is_some() {
                    session.pick_up(Arc::new(pattern))?;
                    session.editor.held_offset = corner;
                }
                Ok(())
            }))
        });
    }

    fn moment(&self) -> ((u64, usize), u64) {
        (self.timeline().lineage(), self.timeline().generation())
    }

    fn rework_selection(&mut self, zone: Zone, rework: Rework) {
        let universe = self.universe().reader();
        let setup = self.setup();
        let afloat = self
            .editor
            .afloat
            .clone()
            .filter(|afloat| (afloat.zone, afloat.moment) == (zone, self.moment()));
        self.start_vital_job("Changing the selection", async move |work| {
            let (cells, uncovered) = match afloat {
                Some(Afloat { cells, beneath, .. }) => (cells, beneath),
                None => {
                    (Arc::new(lift(&universe, zone, &work.part(0.0..0.5)).await?), Arc::default())
                }
            };
            let (cells, to) = work.worker.run(move || rework.apply(&cells, zone, &setup)).await?;
            let mut beneath = lift(&universe, to, &work.part(0.5..1.0)).await?;
            let finish = move || {
                beneath.retain(|cell| !zone.has(cell.position));
                beneath.extend(uncovered.iter().filter(|cell| to.has(cell.position)));
                let edits = vec![Edit::clear(zone), paste_of(&uncovered)?, paste_of(&cells)?];
                Ok((edits, Arc::new(cells), Arc::new(beneath)))
            };
            let (edits, cells, beneath) = work.worker.run(finish).await?;
            Ok(sequel(move |session: &mut Self| {
                session.change_undoably(Change::Edits(edits))?;
                session.editor.selection = Some(to);
                session.editor.afloat =
                    Some(Afloat { zone: to, cells, beneath, moment: session.moment() });
                Ok(())
            }))
        });
    }
}
