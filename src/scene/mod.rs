//! Scenes: a universe, a way of looking at it and a tour. `docs/presenting.md` has their keys.
//! Links, presets and the pattern library are here too, since they all name a universe to make.

pub mod library;

pub mod link;
pub mod naming;
pub mod opener;
mod pattern;
pub mod player;
pub mod presets;
pub mod source;
pub mod start;
pub mod step;
mod text;
pub mod tour;

use glam::DVec2;

pub use self::pattern::PlacedPattern;
pub use self::step::Step;
pub use self::text::{MAX_STEPS, check_caption};
use crate::formats::plan::DEFAULT_SIZE;
use crate::life::climate::Ground;
use crate::life::{Cell, Chances, Climate, Result, Setup, Zone, error};
use crate::options::{Options, UniverseOptions, ViewOptions};
use crate::view::Centre;

pub fn is_scene_file(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".toml")
}

/// What a scene file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub name: String,
    pub about: String,
    pub universe: UniverseOptions,
    pub view: ViewOptions,
    pub patterns: Vec<PlacedPattern>,
    pub tour: Vec<Step>,
}

impl Scene {
    /// Makes a scene that has these laws, and no name, no cells and no tour.
    pub fn empty(setup: &Setup) -> Self {
        Self { universe: UniverseOptions::capture(setup), ..Self::default() }
    }

    /// Says whether somebody has made a scene of this universe, which is otherwise only cells.
    pub fn is_staged(&self) -> bool {
        !self.name.is_empty() || !self.tour.is_empty()
    }

    pub fn setup(&self) -> Result<Setup> {
        let is_unbounded = self.universe.topology().is_some_and(|topology| !topology.is_bounded());
        let size = self.universe.size().or(is_unbounded.then_some(DEFAULT_SIZE));
        let size = size.ok_or_else(|| error!(Malformed, "missing field `size`"))?;
        self.universe.apply(Setup::classic(size))
    }

    /// Puts each picture that is named as a climate into the scene itself.
    pub fn read_climate_files(&mut self, read: impl Fn(&str) -> Result<Ground>) -> Result<()> {
        self.universe.read_climate_file(&read)?;
        self.tour.iter_mut().try_for_each(|step| step.laws.read_climate_file(&read))
    }

    /// A scene runs unless it says otherwise.
    pub fn opening_view(&self) -> ViewOptions {
        ViewOptions { paused: self.view.paused.or(Some(false)), ..self.view }
    }

    /// Counts the steps that play on this scene's own universe before any cuts to another.
    pub fn own_steps(&self) -> usize {
        self.tour.iter().take_while(|step| step.staging.scene.is_none()).count()
    }

    /// Adds a step that was made on this universe, before any step that leaves it.
    pub fn add_step(&mut self, step: Step) -> Result<()> {
        let place = self.own_steps();
        let chances = UniverseOptions::of_chances(self.setup()?.chances);
        let opening = tour::inherited_view(self);
        // Saving gives the scene the present view and sliders, which must not change its first step.
        if let Some(first) = self.tour[..place].first_mut() {
            first.view = tour::view_after(opening, first.view);
            first.laws = first.laws.clone().or(chances);
        }
        self.tour.insert(place, step);
        Ok(())
    }

    /// Takes on another size and other laws. What was in the middle stays in the middle.
    pub fn adopt(&mut self, setup: &Setup) {
        let shift = match self.setup() {
            Ok(own) if own.same_space(setup) => (0, 0),
            Ok(own) if own.is_bounded() => setup.shift_for(own.arena()),
            Ok(own) => {
                setup.shift_for(own.along_open_axes(self.placed_zone().unwrap_or(own.arena())))
            }
            Err(_) => (0, 0),
        };
        self.adopt_moved(setup, shift);
    }

    /// Gives the zone round the patterns that have positions.
    fn placed_zone(&self) -> Option<Zone> {
        self.patterns.iter().filter_map(PlacedPattern::zone).reduce(Zone::union)
    }

    /// Takes on another size and other laws, and adds `shift` to every position.
    pub fn adopt_moved(&mut self, setup: &Setup, shift: Cell) {
        self.move_by(shift);
        self.universe = self.universe.under(setup);
        // A tour that was written for other laws must still be possible under these.
        let mut chances = setup.chances;
        for step in self.steps_on_own_universe() {
            if step.staging.scene.is_some() {
                chances = setup.chances;
            }
            if !setup.ages {
                step.laws.death = None;
            }
            if !setup.is_bounded() {
                step.laws = UniverseOptions { birth: None, ..step.laws.clone() }
                    .with_climate(Climate::default());
            }
            let Chances { onset, full, .. } = step.laws.apply_to_chances(chances);
            match step.laws.full {
                _ if onset < full => {}
                Some(_) => step.laws.onset = Some(full - 1),
                None => step.laws.full = Some(onset + 1),
            }
            chances = step.laws.apply_to_chances(chances);
        }
    }

    fn move_by(&mut self, (dx, dy): Cell) {
        for (x, y) in self.patterns.iter_mut().filter_map(|pattern| pattern.at.as_mut()) {
            *x += dx;
            *y += dy;
        }
        let shift = |view: &mut ViewOptions| {
            if let Some(Centre::At(position)) = &mut view.centre {
                *position += DVec2::new(dx as f64, dy as f64);
            }
        };
        shift(&mut self.view);
        self.steps_on_own_universe().for_each(|step| shift(&mut step.view));
    }

    /// These include the steps after a cut back to this scene.
    fn steps_on_own_universe(&mut self) -> impl Iterator<Item = &mut Step> {
        let name = &self.name;
        let mut is_own = true;
        self.tour.iter_mut().filter(move |step| {
            if let Some(key) = step.staging.scene {
                is_own = presets::by_key(key).name == *name;
            }
            is_own
        })
    }
}
