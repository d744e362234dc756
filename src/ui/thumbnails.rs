//! A small picture of each step of the tour that is being edited. They are made one at a time, in the background.

use egui::{ColorImage, TextureHandle, TextureOptions};
use image::{RgbaImage, imageops};

use super::offscreen::FilmCamera;
use crate::app::App;
use crate::app::session::rehearsal::Origin;
use crate::formats::image::Image;
use crate::life::{Engine, Result, Size};
use crate::options::{Options, ViewOptions};
use crate::scene::place::Place;
use crate::scene::tour::{Stop, Tour};
use crate::sim::Universe;
use crate::task::{Executor, Task};
use crate::viewer::Viewer;

/// Any camera has come to rest after this long.
const SETTLING_SECONDS: f64 = 60.0;

/// A picture is taken this large, so that it has the colours of the stage, and is then shrunk.
const PIXELS: Size = Size::new(768, 432);
const SHRINKING: u32 = 3;

/// A step that names no generation of another universe is pictured this far into it.
const GLIMPSED_GENERATIONS: u64 = 100;

/// Everything that decides a step's picture.
#[derive(Clone, PartialEq)]
struct Subject {
    origin: Option<Origin>,
    generation: Option<u64>,
    view: ViewOptions,
}

#[derive(Default)]
pub struct Thumbnails {
    /// These are the stops of the scene with this serial number.
    stops: (u64, Vec<Stop>),
    /// A picture that could not be made is not tried again.
    made: Vec<(Subject, Option<TextureHandle>)>,
    making: Option<Task<(Subject, FilmCamera, Result<Image>)>>,
    camera: Option<FilmCamera>,
}

async fn shoot(camera: &mut FilmCamera, universe: &Universe, view: ViewOptions) -> Result<Image> {
    let mut viewer = Viewer::new(&Executor::default(), universe.setup(), PIXELS);
    viewer.cut_to_step(ViewOptions { afterglow: Some(0), ..view }, universe);
    viewer.finish_searching(universe).await?;
    viewer.advance(SETTLING_SECONDS, universe)?;
    camera.start_afresh();
    camera.shoot(universe, viewer.view(universe.setup(), ViewOptions::default()), 0.0).await
}

fn texture_of(ctx: &egui::Context, image: &Image) -> Option<TextureHandle> {
    let large = RgbaImage::from_raw(image.width(), image.height(), image.pixels().concat())?;
    let small = imageops::thumbnail(&large, large.width() / SHRINKING, large.height() / SHRINKING);
    let sides = [small.width(), small.height()].map(|side| side as usize);
    Some(ctx.load_texture(
        "step",
        ColorImage::from_rgba_unmultiplied(sides, &small),
        TextureOptions::LINEAR,
    ))
}

impl Thumbnails {
    /// Gives each step's picture, if it has been made.
    pub fn update(&mut self, ctx: &egui::Context, app: &App) -> Vec<Option<TextureHandle>> {
        let document = app.session.documents.with_the_tour();
        if self.stops.0 != document.scene_serial() {
            let stops = if app.session.own_steps().is_empty() {
                Vec::new()
            } else {
                Tour::stops_of(document.scene())
            };
            self.stops = (document.scene_serial(), stops);
        }
        if let Some((subject, camera, image)) = Task::take_from(&mut self.making) {
            self.made.push((subject, image.ok().and_then(|image| texture_of(ctx, &image))));
            self.camera = Some(camera);
        }
        let (home, colours) =
            (app.session.origin_of(&Place::Home), app.preferences().taste().colours());
        let subject_of = |stop: &Stop| Subject {
            origin: if stop.place == Place::Home {
                home.clone()
            } else {
                app.session.origin_of(&stop.place)
            },
            generation: stop.staging.generation,
            view: stop
                .view
                .or(stop.place.scene().unwrap_or(document.scene()).view.colours())
                .or(colours),
        };
        let subjects = Vec::from_iter(self.stops.1.iter().map(subject_of));
        self.made.retain(|(made, _)| subjects.contains(made));
        let find = |subject: &Subject| self.made.iter().find(|(made, _)| made == subject);
        let textures = subjects.iter().map(|subject| find(subject)?.1.clone()).collect();
        let missing = subjects.iter().position(|subject| find(subject).is_none());
        if let Some(index) = missing.filter(|_| self.making.is_none() && !app.is_busy()) {
            self.start(subjects[index].clone(), self.stops.1[index].place.clone(), app);
        }
        textures
    }

    fn start(&mut self, subject: Subject, place: Place, app: &App) {
        let gpu = app.gpu().clone();
        let mut camera = self.camera.take().unwrap_or_else(|| FilmCamera::new(&gpu, None));
        let (scene, work) = (app.session.scene_of(&place), app.services.new_work());
        let is_live = place == Place::Home && subject.generation.is_none();
        let live = is_live.then(|| app.session.documents.with_the_tour().universe().reader());
        self.making = Some(app.services.executor.spawn(async move {
            let image = async {
                if let Some(universe) = &live {
                    return shoot(&mut camera, universe, subject.view).await;
                }
                let mut universe =
                    scene.await?.universe_at(subject.generation, None, &gpu, &work).await?;
                universe
                    .advance(
                        if subject.generation.is_none() { GLIMPSED_GENERATIONS } else { 0 },
                        &work,
                    )
                    .await?;
                shoot(&mut camera, &universe, subject.view).await
            };
            let image = image.await;
            (subject, camera, image)
        }));
    }
}
