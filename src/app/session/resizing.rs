//! Changes of size, rule, topology, seed or ages. Those that need other memory make a new document.

use super::{Kind, Session};
use crate::app::document::Change;
use crate::app::messages::{Question, sequel};
use crate::life::{Result, Setup};
use crate::scene::start::{Start, if_it_fits};
use crate::sim::Universe;
use crate::sim::layout::Layout;
use crate::viewer::Viewer;

impl Session {
    pub(super) fn reshape(&mut self, wanted: Setup) -> Result<()> {
        let old = self.setup();
        let new = wanted.with_chances(old.chances).checked()?;
        if new.same_storage(&old) {
            return if new == old { Ok(()) } else { self.change_undoably(Change::Laws(new)) };
        }
        let layout = self.layout_for(new)?;
        let all = self.universe().request_totals(old.size.rect(), false);
        let kept = self.universe().request_totals(old.size.kept_in(new.size), false);
        self.start_job(
            format!("Resizing to {}", new.size),
            self.services.new_work(),
            async move |_| {
                let cropped = all.await?.population - kept.await?.population;
                Ok(sequel(move |session: &mut Self| {
                    session.confirm_resize(new, layout, cropped);
                    Ok(())
                }))
            },
        );
        Ok(())
    }

    fn confirm_resize(&mut self, new: Setup, layout: Layout, cropped: u64) {
        // A size that cannot fit at all is about to get its own error.
        let is_final = layout.bytes() <= self.gpu().capacity_up_to(layout.bytes())
            && !self.documents.can_shelve_beside(layout.checkpoint_bytes());
        let cells = if cropped == 1 { "cell" } else { "cells" };
        let warnings = [
            (cropped > 0)
                .then(|| format!("A universe of {} leaves out {cropped} live {cells}.", new.size)),
            is_final.then(|| "There is not enough history to undo this change.".into()),
        ];
        let text = warnings.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            return self.resize(new, &layout);
        }
        let label = if cropped > 0 { "Crop" } else { "Change anyway" };
        self.ask(Question::new(text).choice(label, move |session: &mut Self| {
            session.resize(new, &layout);
            Ok(())
        }));
    }

    fn resize(&mut self, setup: Setup, layout: &Layout) {
        self.with_room_for(layout, move |session| {
            let old = session.universe().reader();
            let start = session.timeline().start();
            let label = format!("Resizing to {}", setup.size);
            session.start_job(label, session.services.new_work(), async move |work| {
                let new = old.resized(setup, &work.part(0.0..0.9)).await?;
                let start = match start {
                    Some(start) => {
                        if_it_fits(start.moved_to(&setup, new.gpu(), &work.remainder()).await)?
                    }
                    None => None,
                };
                Ok(sequel(|session: &mut Self| {
                    session.adopt_resized(new, start);
                    Ok(())
                }))
            });
        });
    }

    fn adopt_resized(&mut self, universe: Universe, start: Option<Start>) {
        let is_same_size = universe.setup().size == self.setup().size;
        let executor = self.services.executor.clone();
        self.replace_document(self.document().continued_in(&executor, universe, start));
        if !is_same_size {
            // The positions of waiting edits, and those of a tour that is playing, now mean other cells.
            self.queue.retain(|kind| kind != Kind::Edits);
            self.player = None;
            let picture = self.viewer.picture;
            self.viewer = Viewer::new(&executor, &self.setup(), self.viewer.viewport().canvas);
            self.viewer.picture = picture;
        }
    }
}
