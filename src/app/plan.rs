//! How a universe starts: a file, a scene or a soup, with the user's overrides.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::options::{Overrides, Usage};
use super::scene::Scene;
use crate::formats::placement::{place, roomy_size};
use crate::formats::snapshot::{Extras, SnapshotReader};
use crate::formats::{self, Document, Input, Notes, ReadOptions};
use crate::life::random::Key;
use crate::life::soup::DEFAULT_DENSITY;
use crate::life::sprinkle::sprinkle;
use crate::life::suffix::Bounds;
use crate::life::{Edit, Engine, Progress, Rect, Setup, Size, Soup, Topology};

const DEFAULT_SIZE: Size = Size::new(1024, 1024);

pub struct Plan<'a> {
    pub setup: Setup,
    pub generation: u64,
    pub origin: Origin,
    pub notices: Vec<String>,
    snapshot: Option<Box<SnapshotReader<'a>>>,
    edits: Vec<Edit>,
    random_cells: Option<u64>,
}

/// What a universe came with besides its cells.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub extras: Extras,
    pub scene: Option<Scene>,
    /// Where a pattern file's live cells were put.
    pub pattern_box: Option<Rect>,
}

pub fn random_seed() -> Result<u64> {
    Ok(getrandom::u32().map_err(|why| anyhow!("cannot choose a seed: {why}"))?.into())
}

pub fn is_scene_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

impl<'a> Plan<'a> {
    fn new(base: Setup, overrides: &Overrides) -> Result<Self> {
        let infinite = overrides.rule.is_some_and(|rule| rule.bounds == Bounds::Infinite);
        Ok(Self {
            setup: overrides.apply(base)?,
            generation: 0,
            origin: Origin::default(),
            notices: infinite
                .then(|| "the rule's grid has an infinite side, so its suffix is ignored".into())
                .into_iter()
                .collect(),
            snapshot: None,
            edits: Vec::new(),
            random_cells: overrides.cells,
        })
    }

    fn add_soup(&mut self, density: f64, landscape: bool) {
        let soup = Soup { key: Key::for_edit(self.setup.seed, 0), density, landscape };
        self.edits.push(Edit::fill(self.setup.size.rect(), soup));
    }

    pub fn from_nothing(overrides: &Overrides) -> Result<Self> {
        let mut plan =
            Self::new(Setup { seed: random_seed()?, ..Setup::classic(DEFAULT_SIZE) }, overrides)?;
        if let Some(density) =
            overrides.density.or(overrides.cells.is_none().then_some(DEFAULT_DENSITY))
        {
            plan.add_soup(density, false);
        }
        Ok(plan)
    }

    pub fn from_scene(mut scene: Scene, overrides: &Overrides) -> Result<Self> {
        let mut plan = Self::new(scene.setup()?, overrides)?;
        scene.adopt(&plan.setup);
        if let Some(density) = overrides.density.or(scene.density.map(|density| density.0)) {
            plan.add_soup(density, scene.landscape);
        }
        plan.edits.extend(scene.pastes()?);
        plan.origin.extras.notes =
            Notes { name: Some(scene.name.clone()), comments: vec![scene.about.clone()] };
        plan.origin.scene = Some(scene);
        Ok(plan)
    }

    /// A pattern file or a snapshot; or a scene, if `path` names one.
    pub fn from_file(path: &Path, bytes: impl Read + 'a, overrides: &Overrides) -> Result<Self> {
        if is_scene_file(path) {
            return Self::from_scene(Scene::parse(&formats::decode_text(bytes)?)?, overrides);
        }
        let options =
            ReadOptions { size: overrides.size(), rule_is_replaced: overrides.rule.is_some() };
        match formats::open(bytes, options)? {
            Input::Pattern(document) => Self::from_document(*document, overrides),
            Input::Snapshot(snapshot) => {
                let mut plan = Self::new(snapshot.setup, overrides)?;
                plan.generation = snapshot.generation;
                plan.origin.extras = snapshot.extras.clone();
                plan.origin.extras.camera.take_if(|_| plan.setup.size != snapshot.setup.size);
                plan.snapshot = Some(snapshot);
                Ok(plan)
            }
        }
    }

    pub fn from_document(document: Document, overrides: &Overrides) -> Result<Self> {
        let roomy = roomy_size(document.pattern.size());
        let side = roomy.width.max(roomy.height);
        let (size, topology) = match document.bounds {
            Bounds::Finite(size, topology) => (size, topology),
            _ if overrides.topology == Some(Topology::Sphere) => {
                (Size::new(side, side), Topology::Sphere)
            }
            _ => (roomy, Topology::TORUS),
        };
        let base =
            Setup { topology, rule: document.rule, seed: random_seed()?, ..Setup::classic(size) };
        let mut plan = Self::new(base, overrides)?;
        let (at, moved) = place(&document, plan.setup.size)?;
        if document.bounds == Bounds::Infinite {
            plan.notices.push(format!(
                "the file's grid has an infinite side, so it is centred in {} cells",
                plan.setup.size
            ));
        }
        plan.notices.extend(document.notices.into_iter().chain(moved));
        plan.generation = document.generation;
        plan.origin.extras.notes = document.notes;
        let pattern = document.pattern.size();
        plan.origin.pattern_box =
            (pattern.cells() > 0).then_some(Rect::new(at.0, at.1, pattern.width, pattern.height));
        plan.edits.push(Edit::Paste { pattern: Arc::new(document.pattern), at });
        Ok(plan)
    }

    /// Puts the cells into an empty engine that was made with this plan's setup and generation.
    pub fn populate(mut self, engine: &mut dyn Engine, progress: Progress<'_>) -> Result<Origin> {
        if let Some(snapshot) = self.snapshot {
            snapshot.read_into(engine, progress)?;
        }
        for edit in &self.edits {
            engine.apply(edit)?;
        }
        if let Some(count) = self.random_cells {
            if count > self.setup.size.cells() {
                return Err(Usage(format!(
                    "cannot add {count} live cells: the universe has only {}",
                    self.setup.size.cells()
                ))
                .into());
            }
            self.origin.extras.random_edits += 1;
            let key = Key::for_edit(self.setup.seed, self.origin.extras.random_edits);
            engine.apply(&sprinkle(engine, self.setup.size.rect(), count, key)?)?;
        }
        Ok(self.origin)
    }
}
