//! Loading, saving, copying and resizing, which all run as jobs so that the window stays alive.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Consequence, Identity, Opened, Request, Session};
use crate::app::command::PathPurpose;
use crate::app::job::{Job, ProgressReader};
use crate::app::options::Overrides;
use crate::app::plan::{Origin, Plan, is_scene_file};
use crate::app::runner::DEFAULT_SPEED;
use crate::app::scene::value::{BlockValue, Centre, CentreValue, SpeedValue, ZoomValue};
use crate::app::scene::{PlacedPattern, Scene};
use crate::blocking::{new_universe, resized};
use crate::formats::snapshot::{Extras, SavedCamera};
use crate::formats::{Document, OutputFormat, atomic_file, rle};
use crate::gpu::Gpu;
use crate::life::engine::unwatched;
use crate::life::{Edit, Progress, Rect, Setup};
use crate::sim::Universe;
use crate::view::Zoom;

/// RLE for the clipboard or a scene is built in memory, at up to a byte a cell.
const MAX_EXCERPT_CELLS: u64 = 1 << 28;

pub(super) enum Outcome {
    Opened(Box<Opened>),
    Resized(Box<Universe>),
    Saved { path: PathBuf, holds_the_cells: bool, remark: Option<&'static str> },
    Copied { text: String, cut: Option<Rect> },
}

impl Opened {
    pub fn from_plan(gpu: &Gpu, mut plan: Plan<'_>, path: Option<PathBuf>) -> Result<Self> {
        let mut universe = new_universe(gpu, plan.setup, plan.generation)?;
        let notices = std::mem::take(&mut plan.notices);
        let origin = plan.populate(&mut universe, &unwatched)?;
        Ok(Self { universe, origin, path, notices })
    }

    fn from_path(gpu: &Gpu, path: &Path, progress: Progress<'_>) -> Result<Self> {
        let file = File::open(path)?;
        let bytes =
            ProgressReader { length: file.metadata()?.len(), inner: file, done: 0, progress };
        Self::from_plan(
            gpu,
            Plan::from_file(path, bytes, &Overrides::default())?,
            Some(path.to_owned()),
        )
    }
}

fn excerpt(universe: &Universe, rect: Rect, instead: &str) -> Result<(String, Rect)> {
    if rect.size().cells() > MAX_EXCERPT_CELLS {
        bail!(
            "{} cells is more than the 16384 × 16384 that {instead}: save a file instead",
            rect.size()
        );
    }
    Ok(rle::excerpt(universe, rect)?)
}

impl Session {
    fn start(
        &mut self,
        label: String,
        work: impl FnOnce(&Universe, Progress<'_>) -> Result<Outcome> + Send + 'static,
    ) {
        let universe = self.world.universe().reader();
        self.job = Some(Job::spawn(label, move |progress| work(&universe, progress)));
    }

    pub(super) fn use_path(&mut self, purpose: PathPurpose, path: PathBuf) -> Result<()> {
        match purpose {
            PathPurpose::Load => {
                self.start(format!("Loading {}", path.display()), move |universe, progress| {
                    let opened = Opened::from_path(universe.gpu(), &path, progress);
                    Ok(Outcome::Opened(Box::new(
                        opened.with_context(|| format!("cannot open {}", path.display()))?,
                    )))
                })
            }
            PathPurpose::Save => self.start_saving(OutputFormat::of(&path)?, path),
            PathPurpose::Scene => self.start_saving_scene(path)?,
            PathPurpose::Picture => self.requests.push(Request::SavePicture(path)),
            PathPurpose::Film => self.requests.push(Request::StartRecording(path)),
            PathPurpose::Charts => self.export_charts(&path)?,
        }
        Ok(())
    }

    pub(super) fn start_opening_scene(&mut self, scene: Scene) {
        self.start(format!("Opening {}", scene.name), move |universe, _| {
            let plan = Plan::from_scene(scene, &Overrides::default())?;
            Ok(Outcome::Opened(Box::new(Opened::from_plan(universe.gpu(), plan, None)?)))
        });
    }

    pub(super) fn start_opening_document(&mut self, document: Document) {
        self.start("Opening the pasted pattern".into(), move |universe, _| {
            let plan = Plan::from_document(document, &Overrides::default())?;
            Ok(Outcome::Opened(Box::new(Opened::from_plan(universe.gpu(), plan, None)?)))
        });
    }

    pub(super) fn start_resize(&mut self, setup: Setup) {
        self.start(format!("Resizing to {}", setup.size), move |universe, progress| {
            Ok(Outcome::Resized(Box::new(resized(universe, setup, progress)?)))
        });
    }

    pub(super) fn start_copy(&mut self, cuts: bool) {
        if let Some(rect) = self.editor.selection {
            self.start("Copying".into(), move |universe, _| {
                Ok(Outcome::Copied {
                    text: excerpt(universe, rect, "the clipboard takes")?.0,
                    cut: cuts.then_some(rect),
                })
            });
        }
    }

    pub(super) fn save(&mut self) {
        match self
            .identity()
            .path
            .clone()
            .filter(|path| OutputFormat::of(path) == Ok(OutputFormat::Snapshot))
        {
            Some(path) => self.start_saving(OutputFormat::Snapshot, path),
            None => self.requests.push(Request::AskPath(PathPurpose::Save)),
        }
    }

    fn start_saving(&mut self, format: OutputFormat, path: PathBuf) {
        let camera = self.director.viewport().camera;
        let extras = Extras {
            notes: self.identity().notes.clone(),
            camera: Some(SavedCamera {
                x: camera.centre[0],
                y: camera.centre[1],
                pixels_per_cell: camera.pixels_per_cell,
            }),
            random_edits: self.random_edits,
        };
        self.start(format!("Saving {}", path.display()), move |universe, progress| {
            let warning =
                atomic_file::write(&path, |out| format.write(out, universe, &extras, progress))?;
            let holds_the_cells = format != OutputFormat::Npy && warning.is_none();
            Ok(Outcome::Saved { path, holds_the_cells, remark: warning.or(format.losses()) })
        });
    }

    /// An unedited scene keeps its recipe. Anything else is written out cell by cell.
    fn start_saving_scene(&mut self, path: PathBuf) -> Result<()> {
        if !is_scene_file(&path) {
            bail!("a scene's name must end with .toml");
        }
        let (identity, setup, viewport) =
            (self.identity(), self.world.setup(), self.director.viewport());
        let keeps_recipe = identity.scene.is_some() && !identity.is_edited;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut scene = identity.scene.clone().map_or_else(|| Scene::blank(&name, &setup), Ok)?;
        scene.adopt(&setup);
        scene.name = name.into_owned();
        scene.paused = !self.runner.is_running;
        scene.speed = Some(SpeedValue(self.runner.speed));
        scene.zoom = Some(ZoomValue(Zoom::Rows(
            (f64::from(viewport.canvas.height) / viewport.camera.pixels_per_cell).max(0.1),
        )));
        scene.centre = Some(CentreValue(Centre::At(viewport.camera.centre)));
        let look = self.director.look;
        (scene.view, scene.block, scene.palette) =
            (Some(look.mode), Some(BlockValue(look.block)), Some(look.palette));
        self.start(format!("Saving {}", path.display()), move |universe, _| {
            if !keeps_recipe {
                let (rle, bounds) = excerpt(universe, setup.size.rect(), "a scene spells out")?;
                let at = Some((bounds.x.into(), bounds.y.into()));
                (scene.density, scene.landscape) = (None, false);
                scene.patterns =
                    vec![PlacedPattern { rle: Some(rle), at, ..PlacedPattern::default() }];
            }
            let text = toml::to_string(&scene)?;
            atomic_file::write(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
            Ok(Outcome::Saved {
                path,
                holds_the_cells: true,
                remark: Some("A scene starts from generation 0, with no ages."),
            })
        });
        Ok(())
    }

    fn export_charts(&mut self, path: &Path) -> Result<()> {
        let charts = &self.monitor.charts;
        let ages_path = path.with_extension("ages.csv");
        atomic_file::write(path, |out| charts.write_csv(out))?;
        atomic_file::write(&ages_path, |out| charts.write_ages_csv(out))?;
        self.tell(format!("Saved {} and {}.", path.display(), ages_path.display()));
        Ok(())
    }

    pub(super) fn finish_job(&mut self, outcome: Outcome) -> Result<()> {
        let (text, agree_label) = match &outcome {
            Outcome::Opened(opened)
                if self.identities.any_unsaved()
                    && !self.world.can_undo_replacement(&opened.universe) =>
            {
                (
                    "There is not enough history to undo this, and your unsaved edits would be lost.",
                    "Load anyway",
                )
            }
            Outcome::Resized(universe) if !self.world.can_undo_replacement(universe) => {
                ("There is not enough history to undo this change.", "Change anyway")
            }
            _ => return self.adopt(outcome),
        };
        self.ask(text.into(), agree_label, Consequence::Adopt(Box::new(outcome)));
        Ok(())
    }

    pub(super) fn adopt(&mut self, outcome: Outcome) -> Result<()> {
        match outcome {
            Outcome::Opened(opened) => {
                self.world.replace(opened.universe);
                self.welcome(opened.origin, opened.path, &opened.notices)?;
            }
            Outcome::Resized(universe) => {
                self.identities.discard_after(self.world.destination());
                self.world.replace(*universe);
                let identity = self.identities.at_mut(self.world.destination());
                (identity.is_unsaved, identity.is_edited) = (true, true);
                self.forget_the_last_universe();
            }
            Outcome::Saved { path, holds_the_cells, remark } => {
                self.tell(format!("Saved {}. {}", path.display(), remark.unwrap_or("")).trim_end());
                if holds_the_cells {
                    self.preferences.remember_file(&path);
                    let identity = self.identities.at_mut(self.world.destination());
                    (identity.path, identity.is_unsaved) = (Some(path), false);
                }
            }
            Outcome::Copied { text, cut } => {
                self.requests.push(Request::SetClipboard(text));
                cut.map_or(Ok(()), |rect| self.edit(Edit::clear(rect)))?;
            }
        }
        Ok(())
    }

    /// Sets the view and the pace for the universe that the world has just been given.
    pub(super) fn welcome(
        &mut self,
        origin: Origin,
        path: Option<PathBuf>,
        notices: &[String],
    ) -> Result<()> {
        self.forget_the_last_universe();
        self.random_edits = origin.extras.random_edits;
        self.runner.stop();
        if let Some(scene) = &origin.scene {
            self.runner.is_running = !scene.paused;
            self.runner.speed = scene.speed.map_or(DEFAULT_SPEED, |speed| speed.0);
        }
        if let Some(path) = &path {
            self.preferences.remember_file(path);
        }
        self.notice = None;
        if !notices.is_empty() {
            self.tell(notices.join("\n"));
        }
        let identity = Identity {
            path,
            notes: origin.extras.notes.clone(),
            scene: origin.scene.clone(),
            ..Identity::default()
        };
        self.identities.begin(self.world.destination(), identity, self.world.can_undo());
        self.shown.lens = false;
        Ok(self.director.open(self.world.universe(), &origin)?)
    }
}
