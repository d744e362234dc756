//! Changes of size, rule, topology, seed or ages. Those that need other memory make a new document.

use glam::DVec2;

use super::{Kind, Session};
use crate::app::document::Change;
use crate::app::messages::{Question, sequel};
use crate::life::{Cell, Engine, PerTwin, Result, Setup, Twin, Zone};
use crate::scene::start::{Start, if_it_fits};
use crate::sim::Universe;
use crate::sim::layout::Layout;

use crate::view::Camera;
use crate::viewer::Viewer;

/// Other universes for the cells to move into.
#[derive(Clone, Copy)]
struct Resizing {
    setups: PerTwin<Setup>,
    /// This is added to every position.
    shift: Cell,
    /// This many live cells are left out.
    cropped: u64,
}

/// Twins have the same positions, and both keep ages or neither does. The rest of `own` stays if it can.
fn following(own: Setup, leader: Setup) -> Setup {
    let Setup { size, origin, ages, .. } = leader;
    let resized = Setup { size, origin, ages, ..own }.with_chances(own.chances).checked().ok();
    let rejoined = Setup { rule: own.rule, seed: own.seed, ..leader }.with_chances(own.chances);
    resized.filter(|setup| setup.same_space(&leader)).unwrap_or(rejoined)
}

impl Resizing {
    /// The `chosen` twin is to have `setup`.
    async fn plan(universes: PerTwin<&Universe>, chosen: Twin, setup: Setup) -> Result<Self> {
        let mut life = None;
        for universe in universes.values() {
            life = life.into_iter().chain(universe.bounds().await?).reduce(Zone::union);
        }
        let life = life.unwrap_or_default();
        let shift = setup.shift_for(universes.a.setup().along_open_axes(life));
        let mut cropped = 0;
        for universe in universes.values() {
            let old = universe.setup();
            let kept = old.rect_of(setup.space().moved((-shift.0, -shift.1)));
            let [all, kept] =
                [old.size.rect(), kept].map(|rect| universe.request_totals(rect, false));
            cropped += all.await?.population - kept.await?.population;
        }
        let setup = setup.round(setup.space().clip(life.moved(shift)))?;
        let setups =
            universes.map(
                |twin, universe| {
                    if twin == chosen { setup } else { following(*universe.setup(), setup) }
                },
            );
        Ok(Self { setups, shift, cropped })
    }
}

impl Session {
    pub(super) fn reshape(&mut self, wanted: Setup) -> Result<()> {
        let old = self.setup();
        let new = wanted.with_chances(old.chances).checked()?.in_arena_of(&old);
        if new.same_storage(&old) {
            return if new == old { Ok(()) } else { self.change_undoably(Change::Laws(new)) };
        }
        let (universes, chosen) = (
            self.timeline().universes().map(|_, universe| universe.reader()),
            self.timeline().chosen(),
        );
        self.start_job("Resizing", self.services.new_work(), async move |_| {
            let resizing =
                Resizing::plan(universes.map(|_, reader| &**reader), chosen, new).await?;
            Ok(sequel(move |session: &mut Self| session.confirm_resize(resizing)))
        });
        Ok(())
    }

    /// Offers to make the universe bounded, which `subject` needs.
    pub(super) fn offer_edges(&mut self, subject: &str, then: impl FnOnce(&mut Self) + 'static) {
        let bounded = self.setup().bounded();
        let text = format!(
            "{subject} needs a finite universe. This one can become a {} of {} cells, round all that is alive.",
            bounded.topology.description(),
            bounded.size
        );
        self.ask(Question::new(text).choice("Fix the size", move |session: &mut Self| {
            session.reshape(bounded).map(|()| then(session))
        }));
    }

    fn confirm_resize(&mut self, resizing: Resizing) -> Result<()> {
        let Resizing { setups, cropped, .. } = resizing;
        let setup = *setups.get(self.timeline().chosen());
        let layouts = setups.try_map(|_, &setup| self.layout_for(setup))?;
        let bytes = layouts.values().map(Layout::bytes).sum();
        // A size that cannot fit at all is about to get its own error.
        let is_final = bytes <= self.gpu().capacity_up_to(bytes)
            && !self
                .documents
                .can_shelve_beside(layouts.values().map(Layout::checkpoint_bytes).sum());
        let cells = if cropped == 1 { "cell" } else { "cells" };
        let warnings = [
            (cropped > 0).then(|| {
                format!(
                    "A universe of {} leaves out {cropped} live {cells}.",
                    setup.extent_in_words()
                )
            }),
            (setup.chances.birth < self.setup().chances.birth)
                .then(|| "An unbounded universe has no spontaneous birth.".into()),
            (!setup.is_bounded() && self.universe().climate_map().is_some())
                .then(|| "An unbounded universe has no climate.".into()),
            is_final.then(|| "There is not enough history to undo this change.".into()),
        ];
        let text = warnings.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            self.resize(resizing, bytes);
            return Ok(());
        }
        let label = if cropped > 0 { "Crop" } else { "Change anyway" };
        self.ask(Question::new(text).choice(label, move |session: &mut Self| {
            session.resize(resizing, bytes);
            Ok(())
        }));
        Ok(())
    }

    fn resize(&mut self, Resizing { setups, shift, .. }: Resizing, bytes: u64) {
        self.with_room_for(bytes, move |session| {
            let old = session.timeline().universes().map(|_, universe| universe.reader());
            let start = session.timeline().start();
            session.start_job("Resizing", session.services.new_work(), async move |work| {
                let share = 0.9 / old.values().count() as f64;
                let mut new =
                    PerTwin::single(old.a.resized(setups.a, shift, &work.part(0.0..share)).await?);
                if let Some((b, setup)) = old.b.zip(setups.b) {
                    new.b = Some(b.resized(setup, shift, &work.part(share..0.9)).await?);
                }
                let start = match start {
                    Some(start) => if_it_fits(
                        start.moved_to(&setups.a, shift, new.a.gpu(), &work.remainder()).await,
                    )?,
                    None => None,
                };
                Ok(sequel(move |session: &mut Self| {
                    session.adopt_resized(new, start, shift);
                    Ok(())
                }))
            });
        });
    }

    fn adopt_resized(&mut self, universes: PerTwin<Universe>, start: Option<Start>, shift: Cell) {
        let (old, new) = (self.setup(), *universes.a.setup());
        let executor = self.services.executor.clone();
        self.replace_document(self.document().continued_in(&executor, universes, start, shift));
        if new.same_space(&old) {
            return;
        }
        // The positions of waiting edits, and those of a tour that is playing, now mean other cells.
        self.queue.retain(|kind| kind != Kind::Edits);
        self.player = None;
        let (picture, viewport) = (self.viewer.picture, self.viewer.viewport());
        self.viewer = Viewer::new(&executor, &new, viewport.canvas);
        self.viewer.picture = picture;
        // When edges come or go, it is the pattern that the user is looking at, and not the universe.
        if !old.is_bounded() || !new.is_bounded() {
            let centre = viewport.camera.centre + DVec2::new(shift.0 as f64, shift.1 as f64);
            self.viewer.cut_to(Camera { centre, ..viewport.camera });
        }
    }
}
