//! Films a tour as the stage shows it, for the window and the command line alike.

use std::ops::ControlFlow;

use egui::{Pos2, Rect, Ui, vec2};

use super::caption::{self, Caption};
use super::charts::Charted;
use super::fonts::SystemFonts;
use super::map::{MapLook, MapView};
use super::offscreen::FilmCamera;
use super::overlay::Annotations;
use super::panes::{Subject, pixels_of};
use super::stage_panels::{step_panel_height, step_panel_ui};
use crate::app::document::charts::{Charts, Sample};
use crate::experiment::map::OutcomeMap;
use crate::experiment::member::Member;
use crate::formats::FileHandle;
use crate::formats::film::{FilmFormat, FilmSettings};
use crate::formats::image::Image;
use crate::gpu::Gpu;
use crate::life::soup::{DEFAULT_DENSITY, percent_of};
use crate::life::{Context, Engine, PerTwin, Record, Recording, Result, Size, Work, error};
use crate::options::{Options, TwinOptions, ViewOptions};
use crate::render::OFFSCREEN_FORMAT;
use crate::scene::Scene;
use crate::scene::place::Place;
use crate::scene::player::{Controls, TourPlayer};
use crate::scene::tour::{Stop, Tour};
use crate::scene::twins;
use crate::sim::difference::{Comparer, new_picture, setup_of_difference};
use crate::sim::{Checkpoint, Universe};
use crate::task::Executor;
use crate::view::View;
use crate::viewer::Viewer;

/// In a film, a tour's "max" speed is this many generations a second.
const FASTEST_SPEED: f64 = 2000.0;

/// The window's films have these sizes and rates. A GIF is held in memory by a browser, and so is smaller.
const VIDEO: (Size, u32) = (Size::new(1280, 720), 25);
const GIF: (Size, u32) = (Size::new(854, 480), 12);

/// Twin B, with what is known of its difference from A.
struct FilmedTwin {
    universe: Universe,
    comparer: Comparer,
    differing: u64,
    picture: Option<Universe>,
}

impl FilmedTwin {
    async fn compare(&mut self, a: &Universe, wants_picture: bool) -> Result<()> {
        let twins = [a, &self.universe];
        let setup = setup_of_difference(twins)?;
        self.picture.take_if(|picture| !wants_picture || *picture.setup() != setup);
        if wants_picture && self.picture.is_none() {
            self.picture = Some(new_picture(a.gpu(), setup).await?);
        }
        self.differing = self.comparer.compare(twins, self.picture.as_mut())?.await?;
        Ok(())
    }
}

/// A tour that is being filmed.
pub struct FilmedTour {
    camera: FilmCamera,
    size: Size,
    player: TourPlayer,
    executor: Executor,
    viewer: Viewer,
    controls: Controls,
    /// The command line asks for these colours, whichever scene is showing.
    colours: ViewOptions,
    /// This decides whatever the tour leaves open.
    taste: ViewOptions,
    /// The tour's own universe waits here while another is being filmed.
    home: Option<Universe>,
    /// This is the last exact generation that was shown, from which a later one goes on.
    rehearsed: Option<(Place, Checkpoint)>,
    owed_generations: f64,
    /// These are twin A's and twin B's.
    charts: [Charts; 2],
    twin: Option<FilmedTwin>,
    /// The map has been showing for so many seconds.
    map: Option<(OutcomeMap, MapView, f64)>,
}

impl FilmedTour {
    pub fn new(
        camera: FilmCamera,
        tour: Tour,
        universe: &Universe,
        size: Size,
        colours: ViewOptions,
        taste: ViewOptions,
    ) -> Self {
        let executor = Executor::default();
        let viewer = Viewer::new(&executor, universe.setup(), size);
        let speed = tour.stops[0].speed();
        Self {
            camera,
            size,
            player: TourPlayer::new(tour, true, &viewer),
            executor,
            viewer,
            controls: Controls { is_running: false, speed, chances: universe.setup().chances },
            colours,
            taste,
            home: None,
            rehearsed: None,
            owed_generations: 0.0,
            charts: Default::default(),
            twin: None,
            map: None,
        }
    }

    #[cfg(test)]
    pub fn twin(&self) -> Option<&Universe> {
        self.twin.as_ref().map(|twin| &twin.universe)
    }

    pub fn seconds(&self) -> f64 {
        self.player.tour().seconds()
    }

    pub fn view(&self, universe: &Universe) -> View {
        // The first stop's picture counts even before it has been entered, for the run up to it.
        self.viewer.view(universe.setup(), self.player.stop().view.taste().or(self.taste))
    }

    pub async fn start(&mut self, universe: &mut Universe, work: &Work) -> Result<()> {
        self.go_to_stop(0, universe, work).await
    }

    async fn cut_to(&mut self, place: &Place, universe: &mut Universe, work: &Work) -> Result<()> {
        match place.scene() {
            Some(scene) => {
                let visited = scene.clone().universe_at(None, None, universe.gpu(), work).await?;
                self.home.get_or_insert(std::mem::replace(universe, visited));
            }
            None => self.home.take().into_iter().for_each(|home| *universe = home),
        }
        self.camera.start_afresh();
        self.viewer = Viewer::new(&self.executor, universe.setup(), self.size);
        self.viewer.picture =
            self.colours.or(place.scene().map(|scene| scene.view.colours()).unwrap_or_default());
        Ok(())
    }

    async fn go_to_generation(
        &mut self,
        place: Place,
        generation: u64,
        universe: &mut Universe,
        work: &Work,
    ) -> Result<()> {
        let scene = place.scene().unwrap_or(&self.player.tour().home).clone();
        let earlier =
            self.rehearsed.take().filter(|(of, _)| *of == place).map(|(_, checkpoint)| checkpoint);
        universe
            .take_over(scene.universe_at(Some(generation), earlier, universe.gpu(), work).await?);
        self.rehearsed = universe.granted_checkpoint().await.map(|checkpoint| (place, checkpoint));
        Ok(())
    }

    /// Gives the room that a stop leaves for the universes.
    fn room(&self, stop: &Stop) -> Rect {
        let window = vec2(self.size.width as f32, self.size.height as f32);
        let beneath = caption::band_height(window) + step_panel_height(window, stop.staging);
        Rect::from_min_size(Pos2::ZERO, window - vec2(0.0, beneath.floor()))
    }

    async fn split(
        &mut self,
        options: &TwinOptions,
        universe: &mut Universe,
        work: &Work,
    ) -> Result<()> {
        universe.set_laws(universe.setup().with_chances(self.controls.chances))?;
        let twin = twins::make(universe, options, work).await?;
        self.twin = Some(FilmedTwin {
            universe: twin,
            comparer: Comparer::default(),
            differing: 0,
            picture: None,
        });
        self.charts[1] = self.charts[0].clone();
        let left = self
            .player
            .stop()
            .staging
            .generation
            .map_or(0, |generation| generation - universe.generation());
        self.step(universe, left, work).await
    }

    async fn go_to_stop(
        &mut self,
        index: usize,
        universe: &mut Universe,
        work: &Work,
    ) -> Result<()> {
        let stop = self.player.tour().stops[index].clone();
        let cut = self.player.cut_before(index);
        let continues_twins = self.twin.is_some() && stop.continues_twins_of(self.player.stop());
        self.twin.take_if(|_| !continues_twins);
        let showed_difference =
            self.player.stop().asked_twins().is_some_and(TwinOptions::shows_difference);
        if showed_difference != stop.asked_twins().is_some_and(TwinOptions::shows_difference) {
            self.camera.start_afresh();
        }
        if let Some(place) = &cut {
            self.cut_to(place, universe, work).await?;
        }
        if let Some(generation) = stop.first_generation() {
            self.go_to_generation(stop.place.clone(), generation, universe, work).await?;
        }
        if cut.is_some() || stop.staging.generation.is_some() {
            self.controls.chances = universe.setup().chances;
            self.charts = Default::default();
        }
        self.viewer.set_canvas(pixels_of(self.room(&stop), 1.0));
        let generations = self.player.enter(index, &mut self.viewer, universe, &mut self.controls);
        // A film never goes back along its tour.
        self.owed_generations = generations.unsigned_abs() as f64;
        if let Some(climate) = &stop.climate {
            universe.set_climate(climate)?;
        }
        if let Some(options) = stop.asked_twins().filter(|_| !continues_twins) {
            self.split(options, universe, work).await?;
        }
        self.map = stop.staging.map.map(|measure| {
            let new =
                || (OutcomeMap::default(), MapView::new(universe.gpu(), OFFSCREEN_FORMAT), 0.0);
            let mut shown = self.map.take().unwrap_or_else(new);
            shown.0.measure = measure;
            shown
        });
        self.viewer.finish_searching(universe).await
    }

    /// Moves the tour and the universe on by `seconds`. `every` sets the generations for them, in place of the tour's speed.
    pub async fn advance(
        &mut self,
        universe: &mut Universe,
        seconds: f64,
        every: Option<u32>,
        work: &Work,
    ) -> Result<()> {
        self.viewer.fold.sway(seconds);
        self.viewer.advance(seconds, universe)?;
        match self.player.advance(seconds, &self.viewer, &mut self.controls) {
            Some(index) => self.go_to_stop(index, universe, work).await?,
            None if self.controls.is_running && self.map.is_none() => {
                self.owed_generations +=
                    every.map_or(self.controls.speed.min(FASTEST_SPEED) * seconds, f64::from);
            }
            None => {}
        }
        let setup = universe.setup().with_chances(self.controls.chances);
        if setup != *universe.setup() {
            self.charts[0].mark(
                universe.generation(),
                universe.setup().chances,
                setup.chances,
                true,
            );
            universe.set_laws(setup)?;
        }
        let generations = self.owed_generations as u64;
        self.owed_generations = self.owed_generations.fract();
        // A calm picture needs the generation before, which only a single step leaves behind.
        let singly = generations.min(self.view(universe).style.calm.into());
        self.step(universe, generations - singly, work).await?;
        self.step(universe, singly, work).await
    }

    async fn step(&mut self, universe: &mut Universe, generations: u64, work: &Work) -> Result<()> {
        let is_charted = self.player.stop().staging.chart.is_some();
        let universes =
            [universe].into_iter().chain(self.twin.as_mut().map(|twin| &mut twin.universe));
        for (universe, charts) in universes.zip(&mut self.charts) {
            match is_charted {
                true => advance_charting(universe, generations, charts, work).await?,
                false => universe.advance(generations, work).await?,
            }
        }
        Ok(())
    }

    pub fn expose(&mut self, universe: &Universe) -> Result<()> {
        self.camera.expose(universe, self.view(universe))
    }

    pub async fn shoot(&mut self, universe: &Universe, seconds: f64) -> Result<Image> {
        self.viewer.finish_searching(universe).await?;
        let stop = self.player.stop();
        if let Some(twin) = &mut self.twin {
            twin.compare(universe, stop.asked_twins().is_some_and(TwinOptions::shows_difference))
                .await?;
            self.charts[1].add_difference(universe.generation(), twin.differing);
        }
        let twin = self.twin.as_ref();
        let subject = Subject {
            universes: PerTwin { a: universe, b: twin.map(|twin| &twin.universe) },
            difference: twin.and_then(|twin| twin.picture.as_ref()),
            differing: twin.map(|twin| twin.differing),
            chosen: None,
            is_staged: true,
        };
        let room = self.room(stop);
        let panes = subject.lay_out(room, 1.0);
        self.viewer.set_canvas(panes.pixels());
        let (view, setup) = (self.view(universe), *universe.setup());
        let annotations = subject.annotate(Annotations {
            marks: stop.marks.clone(),
            is_staged: true,
            conceals: self.player.conceals(),
            lens: stop.shows_lens(),
            answers: stop.shows_answers(),
            ..Annotations::default()
        });
        let sliders = Member { setup: setup.bounded(), percent: Some(percent_of(DEFAULT_DENSITY)) };
        let look = MapLook { palette: view.style.palette, sliders, is_staged: true };
        if let Some((map, map_view, shown_seconds)) = &mut self.map {
            *shown_seconds += seconds;
            map.run_to(universe.gpu(), sliders, *shown_seconds).await?;
            map_view.expose(room, look, map, seconds).await?;
        }
        let frames = self.camera.prepare(subject, view, &annotations, seconds).await?;
        let caption = Caption { text: self.player.caption().into(), ..Caption::default() };
        let charted = Charted {
            charts: subject.universes.map(|twin, _| &self.charts[twin as usize]),
            earlier: None,
            generation: universe.generation(),
            setups: subject.universes.map(|_, universe| *universe.setup()),
            palette: look.palette,
            ages: None,
            is_staged: true,
        };
        let mut painted = Ok(());
        let stage_ui = |ui: &mut Ui| {
            step_panel_ui(ui, stop.staging, &mut setup.chances.clone(), charted);
            caption::band_ui(ui, &caption);
            let painter = ui.painter_at(room);
            painted = match &self.map {
                Some((map, map_view, _)) => map_view.paint(&painter, look, map),
                None => subject.paint(
                    &painter,
                    &panes,
                    view.viewport,
                    &frames,
                    (&self.camera.lenses, &annotations),
                    |_, _, _| {},
                ),
            };
        };
        let image = self.camera.offscreen.capture_ui(self.size, 1.0, stage_ui);
        painted.and(image)?.await
    }
}

async fn advance_charting(
    universe: &mut Universe,
    generations: u64,
    charts: &mut Charts,
    work: &Work,
) -> Result<()> {
    let recording = Recording { every: charts.spacing(universe), ..Recording::EACH };
    let chances = universe.setup().chances;
    let sample = |&Record { generation, tally, .. }: &Record| {
        if recording.is_mark(generation) {
            charts.add(Sample { generation, tally, chances });
        }
        ControlFlow::Continue(())
    };
    universe.advance_recording(generations, recording, work, sample).await?;
    charts.ages = universe.request_age_histogram().await?;
    Ok(())
}

/// Films the tour of `scene` in a universe of its own.
pub async fn film_tour(
    scene: Scene,
    file: &FileHandle,
    gpu: &Gpu,
    fonts: SystemFonts,
    work: Work,
) -> Result<()> {
    let format = FilmFormat::of(&file.name())
        .ok_or_else(|| error!(Usage, "a film's name must end with .gif, .mp4 or .webm"))?;
    let (size, fps) = if format == FilmFormat::Gif { GIF } else { VIDEO };
    let (tour, taste) = (Tour::of(&scene), scene.view.taste().or(ViewOptions::usual().taste()));
    let settings = FilmSettings { format, size, fps, palette: taste.palette.unwrap_or_default() };
    let target = file.clone();
    let mut film = work
        .worker
        .run(move || target.create_film(&settings))
        .await
        .context(file.cannot_write())?;
    let unmeasured = work.part(0.0..0.0);
    let mut universe = scene.universe_at(None, None, gpu, &unmeasured).await?;
    let mut tour = FilmedTour::new(
        FilmCamera::new(gpu, fonts),
        tour,
        &universe,
        size,
        ViewOptions::default(),
        taste,
    );
    tour.start(&mut universe, &unmeasured).await?;
    let frames = ((tour.seconds() * f64::from(fps)).ceil() as u64).max(1);
    for frame in 0..frames {
        work.report(frame, frames)?;
        let seconds = if frame == 0 { 0.0 } else { 1.0 / f64::from(fps) };
        tour.advance(&mut universe, seconds, None, &unmeasured).await?;
        let (image, palette) =
            (tour.shoot(&universe, seconds).await?, tour.view(&universe).style.palette);
        film = work
            .worker
            .run(move || film.push(&image, palette).map(|()| film))
            .await
            .context(file.cannot_write())?;
    }
    work.worker.run(|| film.finish()).await.context(file.cannot_write())
}
