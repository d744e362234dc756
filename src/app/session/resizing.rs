//! Changes of size, rule, topology, seed or ages. Those that need other memory make a new document.

use glam::DVec2;

use super::{Kind, Session};
use crate::app::document::Change;
use crate::app::messages::{Question, sequel};
use crate::life::{Cell, Engine, Result, Setup};
use crate::scene::start::{Start, if_it_fits};
use crate::sim::Universe;
use crate::sim::layout::Layout;
use crate::view::Camera;
use crate::viewer::Viewer;

/// Another universe for the cells to move into.
#[derive(Clone, Copy)]
struct Resizing {
    setup: Setup,
    /// This is added to every position.
    shift: Cell,
    /// This many live cells are left out.
    cropped: u64,
}

impl Resizing {
    async fn plan(universe: &Universe, setup: Setup) -> Result<Self> {
        let old = universe.setup();
        let life = universe.bounds().await?.unwrap_or_default();
        let shift = setup.shift_for(old.along_open_axes(life));
        let kept = old.rect_of(setup.space().moved((-shift.0, -shift.1)));
        let [all, kept] = [old.size.rect(), kept].map(|rect| universe.request_totals(rect, false));
        let cropped = all.await?.population - kept.await?.population;
        Ok(Self { setup: setup.round(setup.space().clip(life.moved(shift)))?, shift, cropped })
    }
}

impl Session {
    pub(super) fn reshape(&mut self, wanted: Setup) -> Result<()> {
        let old = self.setup();
        let new = wanted.with_chances(old.chances).checked()?.in_arena_of(&old);
        if new.same_storage(&old) {
            return if new == old { Ok(()) } else { self.change_undoably(Change::Laws(new)) };
        }
        let universe = self.universe().reader();
        self.start_job("Resizing", self.services.new_work(), async move |_| {
            let resizing = Resizing::plan(&universe, new).await?;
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
        let Resizing { setup, cropped, .. } = resizing;
        let layout = self.layout_for(setup)?;
        // A size that cannot fit at all is about to get its own error.
        let is_final = layout.bytes() <= self.gpu().capacity_up_to(layout.bytes())
            && !self.documents.can_shelve_beside(layout.checkpoint_bytes());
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
            self.resize(resizing, &layout);
            return Ok(());
        }
        let label = if cropped > 0 { "Crop" } else { "Change anyway" };
        self.ask(Question::new(text).choice(label, move |session: &mut Self| {
            session.resize(resizing, &layout);
            Ok(())
        }));
        Ok(())
    }

    fn resize(&mut self, Resizing { setup, shift, .. }: Resizing, layout: &Layout) {
        self.with_room_for(layout, move |session| {
            let old = session.universe().reader();
            let start = session.timeline().start();
            session.start_job("Resizing", session.services.new_work(), async move |work| {
                let new = old.resized(setup, shift, &work.part(0.0..0.9)).await?;
                let start = match start {
                    Some(start) => if_it_fits(
                        start.moved_to(&setup, shift, new.gpu(), &work.remainder()).await,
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

    fn adopt_resized(&mut self, universe: Universe, start: Option<Start>, shift: Cell) {
        let (old, new) = (self.setup(), *universe.setup());
        let executor = self.services.executor.clone();
        self.replace_document(self.document().continued_in(&executor, universe, start, shift));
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
