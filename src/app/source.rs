//! Where a universe comes from: a scene, a file or a plain plan. Windows and commands share this.

use std::io::Read;

use super::platform::FileHandle;
use super::scene::{Scene, is_scene_file, presets};
use crate::formats::plan::Plan;
use crate::formats::{self, Notes};
use crate::gpu::Gpu;
use crate::life::soup::DEFAULT_DENSITY;
use crate::life::{Context, Overrides, Result, Work};
use crate::sim::Universe;

pub struct Source {
    pub plan: Plan,
    pub scene: Option<Scene>,
    pub file: Option<FileHandle>,
    pub recipe: Option<Recipe>,
}

/// What, besides its size and laws, makes a universe's first cells again without a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    pub preset: Option<&'static str>,
    pub rle: Option<String>,
    pub density: Option<f64>,
    pub landscape: bool,
    pub cells: Option<u64>,
    pub seed: u64,
}

impl Recipe {
    /// Of a universe that starts from nothing but `overrides`.
    pub fn new(overrides: &Overrides, seed: u64) -> Self {
        Self {
            density: overrides.density,
            landscape: overrides.landscape,
            cells: overrides.cells,
            seed,
            ..Self::default()
        }
    }
}

/// A universe that is ready to be shown, and where it came from.
pub struct Opened {
    pub universe: Universe,
    pub source: Source,
}

impl From<Plan> for Source {
    fn from(plan: Plan) -> Self {
        Self { plan, scene: None, file: None, recipe: None }
    }
}

impl Source {
    pub fn from_scene(mut scene: Scene, overrides: &Overrides) -> Result<Self> {
        let mut plan = Plan::new(scene.setup()?, overrides)?;
        let preset =
            presets::all().iter().find(|preset| preset.scene == scene).map(|preset| preset.key);
        let recipe = preset.map(|_| Recipe { preset, ..Recipe::new(overrides, plan.setup.seed) });
        scene.adopt(&plan.setup);
        let density = overrides.density.or(scene.density.map(|density| density.0));
        if let Some(density) = density.or(overrides.landscape.then_some(DEFAULT_DENSITY)) {
            plan.add_soup(density, scene.landscape || overrides.landscape);
        }
        plan.edits.extend(scene.pastes()?);
        plan.extras.notes =
            Notes { name: Some(scene.name.clone()), comments: vec![scene.about.clone()] };
        Ok(Self { plan, scene: Some(scene), file: None, recipe })
    }

    /// A pattern or a snapshot, or a scene if the name says so. It blocks while it reads.
    pub fn from_file(file: FileHandle, overrides: &Overrides, work: &Work) -> Result<Self> {
        let read = |(bytes, length): (Box<dyn Read + Send>, u64)| match is_scene_file(&file.name())
        {
            true => Self::from_scene(Scene::parse(&formats::decode_text(bytes)?)?, overrides),
            false => Plan::from_bytes(bytes, length, overrides, work).map(Self::from),
        };
        let source = file.open().and_then(read).context(file.cannot_open())?;
        Ok(Self { file: Some(file), ..source })
    }

    /// What goes before an error that came from making the universe.
    pub fn cannot_open(&self) -> String {
        self.file.as_ref().map_or("cannot make the universe".into(), |file| file.cannot_open())
    }

    pub async fn open(mut self, gpu: &Gpu, work: &Work) -> Result<Opened> {
        let universe = Universe::from_plan(gpu, &mut self.plan, work).await;
        Ok(Opened { universe: universe.context(self.cannot_open())?, source: self })
    }
}
