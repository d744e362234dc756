//! Where a universe comes from: a scene, a file or plain options. Windows and commands share this.

use std::io::{Cursor, Read};

use glam::DVec2;

use super::link::Recipe;
use super::pattern::Placer;
use super::{Scene, is_scene_file, presets};
use crate::formats::plan::Plan;
use crate::formats::{self, FileHandle, Notes, ReadOptions};
use crate::gpu::Gpu;
use crate::life::soup::DEFAULT_DENSITY;
use crate::life::{Context, Edit, Result, Size, Work};
use crate::options::{Options, UniverseOptions, ViewOptions};
use crate::sim::Universe;
use crate::task::Executor;
use crate::view::{Camera, ViewMode};
use crate::viewer::Viewer;

/// A universe that has been read and checked, but not yet made.
pub struct Source {
    pub plan: Plan,
    /// The plan was made from this scene, or else it is of a snapshot that holds this scene.
    pub scene: Option<Scene>,
    /// The universe opens with this view.
    pub view: ViewOptions,
    pub file: Option<FileHandle>,
    /// A link can make this universe by this recipe.
    pub recipe: Option<Recipe>,
}

/// A universe that is ready to be shown.
pub struct Opened {
    pub universe: Universe,
    pub source: Source,
    /// These edits made its cells, together with any snapshot.
    pub edits: Vec<Edit>,
}

impl From<Plan> for Source {
    fn from(plan: Plan) -> Self {
        let mut view =
            ViewOptions { paused: plan.extras.paused.then_some(true), ..Default::default() };
        // Somebody has placed every cell of a pattern, so none is blurred into its neighbours.
        if plan.pattern_box.is_some() {
            view.smooth = Some(false);
            view.afterglow = Some(0);
            view.mode = plan.is_boundless.then_some(ViewMode::Age);
        }
        Self { plan, scene: None, view, file: None, recipe: None }
    }
}

impl Source {
    /// Makes a soup, or the random cells that `options` ask for.
    pub fn from_options(options: &UniverseOptions) -> Result<Self> {
        let plan = Plan::from_nothing(options)?;
        let options = UniverseOptions { seed: Some(plan.setup.seed), ..options.clone() };
        Ok(Self { recipe: Some(Recipe { options, ..Recipe::default() }), ..plan.into() })
    }

    pub fn from_scene(mut scene: Scene, options: &UniverseOptions) -> Result<Self> {
        if let Some(snapshot) = scene.snapshot {
            let mut source =
                Self::from_bytes(Box::new(Cursor::new(snapshot)), 0, &ReadOptions::default())?;
            source.plan.extras.notes.name = Some(scene.name);
            return Ok(source);
        }
        let preset = presets::all().iter().find(|preset| preset.scene == scene);
        let climate = options.asked_climate()?.or(scene.universe.asked_climate()?);
        let options_in_full = options.clone().or(scene.universe.random_cells());
        let mut plan = Plan::new(scene.setup()?, &options_in_full)?;
        plan.climate = climate.filter(|_| plan.setup.is_bounded()).unwrap_or_default();
        let asks_for_landscape = options.landscape == Some(true);
        if options_in_full.density.is_some() || asks_for_landscape {
            let density = options_in_full.density.unwrap_or(DEFAULT_DENSITY);
            plan.add_soup(density, options_in_full.landscape == Some(true));
        }
        scene.adopt(&plan.setup);
        let size = scene.universe.size.map(|_| plan.ground.size());
        scene.universe = UniverseOptions { size, ..plan.options() }.or(plan.options());
        let mut placer = Placer::new(plan.setup, plan.ground);
        for pattern in &scene.patterns {
            plan.edits.push(placer.paste(pattern)?);
        }
        plan.fit_arena()?;
        plan.extras.notes =
            Notes { name: Some(scene.name.clone()), comments: vec![scene.about.clone()] };
        let recipe = preset.map(|preset| Recipe {
            preset: Some(preset.key),
            rle: None,
            options: UniverseOptions { seed: Some(plan.setup.seed), ..options.clone() },
        });
        Ok(Self { plan, view: scene.opening_view(), scene: Some(scene), file: None, recipe })
    }

    /// Reads a pattern or a snapshot. It blocks while it reads. `length` is only for progress.
    pub fn from_bytes(
        bytes: Box<dyn Read + Send>,
        length: u64,
        options: &ReadOptions,
    ) -> Result<Self> {
        let mut source = Self::from(Plan::from_bytes(bytes, length, options)?);
        if let Some(saved) = &source.plan.extras.scene {
            let scene = Scene::parse(&saved.text).context("the snapshot's scene")?;
            source.view = source.view.or(scene.view.picture());
            source.view.speed = scene.view.speed;
            source.scene = Some(scene);
        }
        Ok(source)
    }

    /// Reads a scene if the file's name says so, and otherwise a pattern or a snapshot.
    pub fn from_file(file: FileHandle, options: &ReadOptions) -> Result<Self> {
        let read = |(bytes, length)| {
            if is_scene_file(&file.name()) {
                let mut scene = Scene::parse(&formats::decode_text(bytes)?)?;
                scene.read_climate_files(|path| file.beside(path).read_ground())?;
                Self::from_scene(scene, &options.universe)
            } else {
                Self::from_bytes(bytes, length, options)
            }
        };
        let source = file.open().and_then(read).context(file.cannot_open())?;
        Ok(Self { file: Some(file), ..source })
    }

    /// Gives the words that go before an error from making the universe.
    pub fn cannot_open(&self) -> String {
        self.file.as_ref().map_or("cannot make the universe".into(), |file| file.cannot_open())
    }

    pub async fn open(mut self, gpu: &Gpu, work: &Work) -> Result<Opened> {
        let plan = &mut self.plan;
        let making = async {
            let mut universe = Universe::for_plan(gpu, plan).await?;
            plan.populate(&mut universe, work).await.map(|edits| (universe, edits))
        };
        let (universe, edits) = making.await.context(self.cannot_open())?;
        Ok(Opened { universe, source: self, edits })
    }

    /// Gives the scene as it fits the universe, which a snapshot may have been given another size for.
    pub fn fitted_scene(&self) -> Scene {
        let mut scene = self.scene.clone().unwrap_or_default();
        scene.adopt(&self.plan.setup);
        scene
    }

    /// Gives the first view of the universe that has been made from this source.
    pub fn viewer(&self, executor: &Executor, universe: &Universe, canvas: Size) -> Viewer {
        let mut viewer = Viewer::new(executor, universe.setup(), canvas);
        let unbounded_life = universe.reach().filter(|_| !universe.setup().is_bounded());
        if let Some(saved) = self.plan.extras.camera {
            let centre = DVec2::new(saved.x, saved.y);
            viewer.cut_to(Camera { centre, pixels_per_cell: saved.pixels_per_cell });
        } else if let Some(life) = self.plan.pattern_box.or(unbounded_life) {
            viewer.cut_to_pattern(life);
        }
        viewer.apply(self.view, universe);
        viewer
    }
}
