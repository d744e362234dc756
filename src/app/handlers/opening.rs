//! Commands that put another universe in front: loads, scenes, resizes and recoveries.

use crate::app::App;
use crate::app::command::Kind;
use crate::app::document::{Change, Document};
use crate::app::messages::{Question, deed};
use crate::app::platform::FileHandle;
use crate::app::playback::DEFAULT_SPEED;
use crate::app::reseeding::Reseeder;
use crate::app::scene::{Scene, presets};
use crate::app::source::{Opened, Source};
use crate::app::viewer::Viewer;
use crate::formats::plan::Plan;
use crate::life::{Context, Overrides, Result, Setup, Work};
use crate::sim::Universe;
use crate::sim::layout::{Layout, Limits};

impl App {
    /// `then` runs once the file is the open document.
    pub(super) fn load(
        &mut self,
        file: FileHandle,
        then: impl FnOnce(&mut App) -> Result<()> + 'static,
    ) {
        let label = format!("Loading {}", file.name());
        self.read_and_open(
            label,
            move |work| Source::from_file(file, &Overrides::default(), work),
            then,
        );
    }

    pub(super) fn open_scene(
        &mut self,
        scene: Scene,
        then: impl FnOnce(&mut App) -> Result<()> + 'static,
    ) {
        let label = format!("Opening {}", scene.name);
        self.read_and_open(label, |_| Source::from_scene(scene, &Overrides::default()), then);
    }

    /// The one that lies `steps` along the list from the open one, or else the first.
    pub(in crate::app) fn open_neighbouring_scene(&mut self, steps: isize) {
        let (name, presets) = (
            self.document().identity().scene.as_ref().map(|scene| scene.name.clone()),
            presets::all(),
        );
        let place = presets.iter().position(|preset| Some(&preset.scene.name) == name.as_ref());
        let next =
            place.map_or(0, |place| (place as isize + steps).rem_euclid(presets.len() as isize));
        self.open_scene(presets[next as usize].scene.clone(), |_| Ok(()));
    }

    pub fn reseeds(&self) -> bool {
        self.reseeder.is_some()
    }

    pub(in crate::app) fn set_reseeding(&mut self, reseeds: bool) {
        self.reseeder = reseeds.then(Reseeder::default);
    }

    /// The next seed's soup opens as a new document, so that it is no edit to be saved or recovered.
    pub(in crate::app) fn poll_reseeding(&mut self, seconds: f64) -> Result<()> {
        let is_free =
            self.playback.is_running && self.map.is_none() && self.is_free_for(Kind::OnDocument);
        let document = self.documents.open();
        if !is_free
            || !self.reseeder.as_mut().is_some_and(|reseeder| reseeder.is_due(document, seconds))
        {
            return Ok(());
        }
        let usual = (self.preferences.fill_percent / 100.0, self.preferences.fills_landscape);
        let (density, landscape) =
            document.identity().soup.map_or(usual, |soup| (soup.density, soup.landscape));
        let setup = Setup { seed: self.setup().seed.wrapping_add(1), ..self.setup() };
        let mut plan = Plan::new(setup, &Overrides::default())?;
        plan.add_soup(density, landscape);
        plan.extras.notes = document.identity().notes.clone();
        let viewer = self.viewer.alike();
        self.open("Reseeding".into(), plan.into(), self.new_work(), |app| {
            (app.viewer, app.playback.is_running) = (viewer, true);
            Ok(())
        })
    }

    fn read_and_open(
        &mut self,
        label: String,
        read: impl FnOnce(&Work) -> Result<Source> + Send + 'static,
        then: impl FnOnce(&mut App) -> Result<()> + 'static,
    ) {
        self.start(label.clone(), self.new_work(), async move |work| {
            let theirs = work.clone();
            let source = work.worker.run(move || read(&theirs)).await?;
            Ok(deed(|app| app.open(label, source, work, then)))
        });
    }

    pub(super) fn open(
        &mut self,
        label: String,
        source: Source,
        work: Work,
        then: impl FnOnce(&mut App) -> Result<()> + 'static,
    ) -> Result<()> {
        let (layout, gpu) =
            (self.layout_for(source.plan.setup).context(source.cannot_open())?, self.gpu().clone());
        self.with_room_for(&layout, |app| {
            app.start(label, work, async move |work| {
                let opened = source.open(&gpu, &work).await?;
                Ok(deed(|app| app.adopt(opened).and_then(|()| then(app))))
            });
        });
        Ok(())
    }

    fn layout_for(&self, setup: Setup) -> Result<Layout> {
        Layout::new(&setup, Limits::of(&self.gpu().device.limits()))
    }

    /// Frees GPU memory for a new universe, asking first if that would cost unsaved edits.
    fn with_room_for(&mut self, layout: &Layout, start: impl FnOnce(&mut App) + 'static) {
        let bytes = layout.bytes();
        if self.gpu().memory.free() < bytes {
            self.recovery.give_way();
        }
        let titles: Vec<String> =
            self.documents.in_the_way_of(bytes).into_iter().map(Document::title).collect();
        if titles.is_empty() {
            self.documents.make_room(bytes);
            return start(self);
        }
        let text = format!(
            "The GPU has no room for this beside the unsaved edits to {}, which Undo returns to.",
            titles.join(" and ")
        );
        self.question = Some(Question::new(text).choice("Discard them", move |app| {
            app.documents.clear_shelf();
            app.documents.make_room(bytes);
            start(app);
            Ok(())
        }));
    }

    fn adopt(&mut self, opened: Opened) -> Result<()> {
        let viewer =
            Viewer::opening(&opened.universe, &opened.source, self.viewer.viewport().canvas)?;
        let notices = opened.source.plan.notices.clone();
        self.replace_document(Document::new(opened));
        self.viewer = viewer;
        self.waiting.retain(|command| command.kind() == Kind::Queued);
        self.welcome(&notices);
        Ok(())
    }

    fn replace_document(&mut self, document: Document) {
        self.remember_view();
        self.documents.replace(document);
        (self.editor.selection, self.editor.stroke) = (None, None);
    }

    /// Sets the pace and the palette for a document that has just been opened.
    pub(in crate::app) fn welcome(&mut self, notices: &[String]) {
        self.playback.stop();
        (self.notice, self.shown.lens) = (None, false);
        if !notices.is_empty() {
            self.tell(notices.join("\n"));
        }
        let identity = self.documents.open().identity();
        if let Some(scene) = &identity.scene {
            self.playback.is_running = !scene.paused;
            self.playback.speed = scene.speed.map_or(DEFAULT_SPEED, |speed| speed.0);
            self.preferences.palette = scene.palette.unwrap_or(self.preferences.palette);
        }
        identity.file.iter().for_each(|file| self.preferences.remember_file(file));
    }

    /// Call before another document may come to the front.
    pub(super) fn remember_view(&mut self) {
        self.documents.open_mut().last_view =
            Some((self.viewer.viewport().camera, self.viewer.look));
    }

    /// Opens a document that is on the shelf, stopped.
    pub(super) fn bring_forward(&mut self, place: usize) {
        self.playback.stop();
        self.remember_view();
        self.documents.bring_forward(place);
        self.recall_view();
        (self.editor.selection, self.editor.stroke) = (None, None);
    }

    /// Call after one has come back to the front.
    pub(super) fn recall_view(&mut self) {
        self.viewer = Viewer::new(&self.setup(), self.viewer.viewport().canvas);
        if let Some((camera, look)) = self.document().last_view {
            self.viewer.cut_to(camera);
            self.viewer.look = look;
        }
    }

    pub(super) fn reshape(&mut self, wanted: Setup) -> Result<()> {
        let old = self.setup();
        let new = wanted.with_chances(old.chances).checked()?;
        if new.same_storage(&old) {
            return if new == old { Ok(()) } else { self.change_undoably(Change::Laws(new)) };
        }
        let (layout, universe) = (self.layout_for(new)?, self.document().universe());
        let [all, kept] = [old.size.rect(), old.size.kept_in(new.size)]
            .map(|rect| universe.request_census(rect, false));
        self.start(format!("Resizing to {}", new.size), self.new_work(), async move |_| {
            let cropped = all.await?.population - kept.await?.population;
            Ok(deed(move |app| {
                app.confirm_resize(new, layout, cropped);
                Ok(())
            }))
        });
        Ok(())
    }

    fn confirm_resize(&mut self, new: Setup, layout: Layout, cropped: u64) {
        // A size that cannot fit at all is about to get its own error.
        let is_final = layout.bytes() <= self.gpu().memory.capacity()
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
        self.question = Some(Question::new(text).choice(
            if cropped > 0 { "Crop" } else { "Change anyway" },
            move |app| {
                app.resize(new, &layout);
                Ok(())
            },
        ));
    }

    fn resize(&mut self, setup: Setup, layout: &Layout) {
        self.with_room_for(layout, move |app| {
            let old = app.document().universe().share();
            app.start(format!("Resizing to {}", setup.size), app.new_work(), async move |work| {
                let new = old.resized(setup, &work).await?;
                Ok(deed(|app| {
                    app.adopt_resized(new);
                    Ok(())
                }))
            });
        });
    }

    fn adopt_resized(&mut self, universe: Universe) {
        let is_same_size = universe.setup().size == self.setup().size;
        self.replace_document(self.document().continued_in(universe));
        if !is_same_size {
            // Their positions now mean other cells.
            self.waiting.retain(|command| command.kind() != Kind::Edits);
            let look = self.viewer.look;
            self.viewer = Viewer::new(&self.setup(), self.viewer.viewport().canvas);
            self.viewer.look = look;
        }
    }

    /// Asks about one recovery snapshot that an earlier window left, if there is any.
    pub(in crate::app) fn offer_recovery(&mut self) {
        let Some(file) = self.platform.abandoned_recovery_file() else { return };
        let unwanted = file.clone();
        let question = Question::new("Senesce last closed with edits that had not been saved.")
            .choice("Recover", |app| {
                app.load(file.clone(), |app| {
                    app.documents.open_mut().mark_recovered();
                    app.recovery.adopt(app.documents.open(), file);
                    app.offer_recovery();
                    Ok(())
                });
                Ok(())
            })
            .choice("Discard", move |app| unwanted.remove().map(|()| app.offer_recovery()));
        self.question = Some(question);
    }
}
