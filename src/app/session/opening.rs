//! Commands that put another document in front: files, scenes, members of the map and recoveries.

use super::{Event, Kind, Session};
use crate::app::document::{Document, Viewpoint};
use crate::app::messages::{Question, sequel};
use crate::app::preview::{Origin, Outcome, Preview};
use crate::experiment::member::{self, Member};
use crate::formats::FileHandle;
use crate::formats::interpretation::might_be_read_otherwise;
use crate::life::soup::percent_of;
use crate::life::{Context, Result, Setup, Size, Work};
use crate::options::{FileOptions, UniverseOptions, ViewOptions};
use crate::scene::source::{Opened, Source};
use crate::scene::start::Start;
use crate::scene::{Scene, presets};
use crate::sim::Universe;
use crate::sim::layout::{Layout, Limits};
use crate::task::Executor;
use crate::viewer::Viewer;

/// A universe that is ready to become a document.
pub struct Prepared {
    pub(super) universe: Universe,
    pub(super) source: Source,
    start: Option<Start>,
}

impl Prepared {
    pub async fn new(opened: Opened, work: &Work) -> Result<Self> {
        let start = Start::of(&opened, &work.remainder()).await?;
        Ok(Self { universe: opened.universe, source: opened.source, start })
    }

    pub(super) fn into_document(self, executor: &Executor, canvas: Size) -> (Document, Viewer) {
        let viewer = self.source.viewer(executor, &self.universe, canvas);
        (Document::new(executor, self.universe, self.source, self.start), viewer)
    }
}

/// A file that has been read.
enum Loaded {
    AsItIs(Source),
    ForPreview(Outcome, Origin),
}

/// What happens once a new document is in front.
pub(super) trait Then: FnOnce(&mut Session) -> Result<()> + 'static {}

impl<F: FnOnce(&mut Session) -> Result<()> + 'static> Then for F {}

impl Session {
    /// A photograph is more likely meant as a climate than as cells, so the user is asked.
    pub(super) fn load(&mut self, file: FileHandle) {
        self.start_job(
            format!("Loading {}", file.name()),
            self.services.new_work(),
            async move |work| {
                let picture = file.clone();
                let is_photograph =
                    move || Ok(picture.read_greys().is_ok_and(|greys| greys.is_photograph));
                let is_photograph = work.worker.run(is_photograph).await?;
                Ok(sequel(move |session: &mut Self| {
                    match is_photograph {
                        true => session.offer_as_climate(file),
                        false => session.load_cells(file),
                    }
                    Ok(())
                }))
            },
        );
    }

    fn offer_as_climate(&mut self, file: FileHandle) {
        let text = format!(
            "{} looks like a photograph. As the climate, it is drawn in living cells: life thrives where it is bright.",
            file.name()
        );
        let (cells, stamp) = (file.clone(), file.clone());
        let question = Question::new(text).choice("Make it the climate", |session: &mut Self| {
            session.load_climate(file);
            Ok(())
        });
        let question = question.choice("Stamp it", |session| {
            session.load_stencil(stamp);
            Ok(())
        });
        self.ask(question.choice("Open it as cells", |session| {
            session.load_cells(cells);
            Ok(())
        }));
    }

    /// A file that had to be interpreted, or that might open with other options, goes to a preview.
    fn load_cells(&mut self, file: FileHandle) {
        let label = format!("Loading {}", file.name());
        self.start_job(label.clone(), self.services.new_work(), async move |work| {
            let (origin, reading) = (Origin::File(file), work.clone());
            let read = move || {
                Ok(match origin.read(FileOptions::default(), &reading) {
                    Ok(source) if source.plan.interpretation.is_none() => Loaded::AsItIs(source),
                    Err(why) if !might_be_read_otherwise(&why) => return Err(why),
                    source => Loaded::ForPreview(Outcome::new(source, &origin), origin),
                })
            };
            let loaded = work.worker.run(read).await?;
            Ok(sequel(|session: &mut Self| match loaded {
                Loaded::AsItIs(source) => session.open(label, source, work, |_| Ok(())),
                Loaded::ForPreview(outcome, origin) => session.preview(origin, Some(outcome)),
            }))
        });
    }

    pub(super) fn preview(&mut self, origin: Origin, outcome: Option<Outcome>) -> Result<()> {
        self.is_asking = true;
        self.events.push(Event::Preview(Box::new(Preview::new(origin, outcome, &self.services))));
        Ok(())
    }

    pub(in crate::app) fn open_previewed(&mut self, source: Source) -> Result<()> {
        let name = source.file.as_ref().map(|file| file.name()).unwrap_or_default();
        self.open(format!("Loading {name}"), source, self.services.new_work(), |_| Ok(()))
    }

    pub(super) fn open_scene(&mut self, scene: Scene, then: impl Then) {
        let label = format!("Opening {}", scene.name);
        self.read_and_open(label, |_| Source::from_scene(scene, &UniverseOptions::default()), then);
    }

    /// Opens the preset that lies `steps` along the list from the open one, or else the first.
    pub(in crate::app) fn open_neighbouring_scene(&mut self, steps: isize) {
        let presets = presets::all();
        let name = &self.document().scene().name;
        let place = presets.iter().position(|preset| preset.scene.name == *name);
        let next =
            place.map_or(0, |place| (place as isize + steps).rem_euclid(presets.len() as isize));
        self.open_scene(presets[next as usize].scene.clone(), |_| Ok(()));
    }

    /// Gives the universe's laws, and the density that it started from or else that of Fill.
    pub fn as_member(&self) -> Member {
        let soup = self.document().identity().soup.filter(|_| !self.document().is_edited());
        let density = soup.map_or(self.fill_settings().0, |soup| soup.density);
        let setup = Setup { chances: self.chances(), ..self.setup().bounded() };
        Member { setup, percent: Some(percent_of(density)) }
    }

    /// Starts a member of the map again and runs it to where it was, which gives it its history.
    pub(super) fn open_member(&mut self, outcome: member::Outcome) -> Result<()> {
        let source = Source::from_options(&outcome.member.options())?;
        self.open("Opening the member".into(), source, self.services.new_work(), move |session| {
            session.go_to_generation(outcome.generation)
        })
    }

    /// Opens a recovery snapshot as unsaved work, which that file goes on protecting.
    pub(in crate::app) fn recover(&mut self, file: FileHandle) {
        let origin = Origin::File(file.clone());
        let read = move |work: &Work| origin.read(FileOptions::default(), work);
        self.read_and_open(format!("Loading {}", file.name()), read, |session| {
            session.documents.open_mut().mark_recovered();
            session.recovery.adopt(session.documents.open(), file);
            Ok(())
        });
    }

    fn read_and_open(
        &mut self,
        label: String,
        read: impl FnOnce(&Work) -> Result<Source> + Send + 'static,
        then: impl Then,
    ) {
        self.start_job(label.clone(), self.services.new_work(), async move |work| {
            let reading = work.clone();
            let source = work.worker.run(move || read(&reading)).await?;
            Ok(sequel(|session: &mut Self| session.open(label, source, work, then)))
        });
    }

    pub(super) fn open(
        &mut self,
        label: String,
        source: Source,
        work: Work,
        then: impl Then,
    ) -> Result<()> {
        let layout = self.layout_for(source.plan.setup).context(source.cannot_open())?;
        let gpu = self.gpu().clone();
        self.with_room_for(layout.bytes(), |session| {
            session.start_job(label, work, async move |work| {
                let prepared = Prepared::new(source.open(&gpu, &work).await?, &work).await?;
                Ok(sequel(|session: &mut Self| {
                    session.adopt(prepared);
                    then(session)
                }))
            });
        });
        Ok(())
    }

    pub(super) fn layout_for(&self, setup: Setup) -> Result<Layout> {
        Layout::new(&setup, Limits::of(&self.gpu().device.limits()))
    }

    /// Frees GPU memory for a new universe, asking first if that would cost unsaved edits.
    pub(super) fn with_room_for(&mut self, bytes: u64, start: impl FnOnce(&mut Self) + 'static) {
        if self.gpu().free_memory(bytes) < bytes {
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
        self.ask(Question::new(text).choice("Discard them", move |session: &mut Self| {
            session.documents.clear_shelf();
            session.documents.make_room(bytes);
            start(session);
            Ok(())
        }));
    }

    fn adopt(&mut self, prepared: Prepared) {
        let notices = prepared.source.plan.notices.clone();
        let canvas = self.viewer.viewport().canvas;
        let (document, viewer) = prepared.into_document(&self.services.executor, canvas);
        self.replace_document(document);
        self.viewer = viewer;
        self.player = None;
        self.queue.retain(|kind| kind == Kind::Queued);
        self.welcome(&notices);
    }

    pub(super) fn replace_document(&mut self, document: Document) {
        self.remember_viewpoint();
        self.documents.replace(document);
        self.census = None;
        self.editor.let_go();
    }

    /// Sets the pace for a document that has just been opened.
    pub(super) fn welcome(&mut self, notices: &[String]) {
        self.events.push(Event::Opened);
        if !notices.is_empty() {
            self.tell(notices.join("\n"));
        }
        self.is_lens_flipped = false;
        let identity = self.documents.open().identity();
        self.playback.stop();
        self.playback.is_running = identity.opening_view.paused == Some(false);
        // A scene has a pace of its own, even if that is the zoom's.
        let kept_speed =
            self.playback.chosen_speed.filter(|_| !self.documents.open().scene().is_staged());
        self.playback.choose_speed(identity.opening_view.speed.or(kept_speed));
        if let Some(file) = &identity.file {
            self.services.preferences.borrow_mut().remember_file(file);
        }
        drop(identity);
        let twins = self.document().scene().twins.clone();
        self.launch = None;
        if twins.are_asked_for() {
            self.set_off(twins, self.timeline().generation(), self.playback.is_running);
        }
    }

    pub(super) fn viewpoint(&self) -> Viewpoint {
        let view = ViewOptions { speed: self.playback.chosen_speed, ..self.viewer.picture };
        Viewpoint { camera: self.viewer.viewport().camera, view }
    }

    /// Call this before another document may come to the front.
    pub(super) fn remember_viewpoint(&mut self) {
        self.documents.open_mut().last_viewpoint = Some(self.viewpoint());
    }

    /// Call this after a document has come back to the front.
    pub(super) fn recall_viewpoint(&mut self) {
        let canvas = self.viewer.viewport().canvas;
        self.viewer = Viewer::new(&self.services.executor, &self.setup(), canvas);
        self.player = None;
        self.census = None;
        if let Some(Viewpoint { camera, view }) = self.document().last_viewpoint {
            self.viewer.cut_to(camera);
            self.viewer.picture = view.picture();
        }
    }

    /// Brings a document back from the shelf, stopped. The open one stays as it is.
    pub(in crate::app) fn bring_forward(&mut self, place: usize) {
        if place != self.documents.open_place() {
            self.playback.stop();
            self.remember_viewpoint();
            self.documents.bring_forward(place);
            self.recall_viewpoint();
            self.editor.let_go();
        }
    }
}
