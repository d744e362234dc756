//! Scenes: a universe, a way of looking at it and a tour. `docs/presenting.md` has their keys.
//! Links, presets and the pattern library are here too, since they all name a universe to make.

pub mod editing;
pub mod library;

pub mod link;
pub mod naming;
pub mod opener;
mod pattern;
pub mod place;
pub mod player;
pub mod presets;
pub mod source;
pub mod start;
pub mod step;
mod text;
pub mod tour;
pub mod twins;

use std::sync::Arc;

use glam::DVec2;

pub use self::pattern::PlacedPattern;
use self::place::Place;
use self::source::Source;
pub use self::step::Step;
pub use self::text::{MAX_MARKS, MAX_STEPS, check_caption};
use crate::formats::plan::DEFAULT_SIZE;
use crate::life::climate::Ground;
use crate::life::{Cell, Chances, Climate, Result, Setup, Zone, error};
use crate::options::{TwinOptions, UniverseOptions, ViewOptions};
use crate::view::Centre;

pub fn is_scene_file(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".toml")
}

/// Twins whose difference cannot be had under `setup` become alike.
fn fit_twins(twins: &mut TwinOptions, setup: &Setup) {
    if twins.are_asked_for() && twins.setup_beside(setup).is_err() {
        *twins = TwinOptions { difference: twins.difference, at: twins.at, ..TwinOptions::alike() };
    }
}

/// What a scene file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub name: String,
    pub about: String,
    pub universe: UniverseOptions,
    pub view: ViewOptions,
    pub twins: TwinOptions,
    pub patterns: Vec<PlacedPattern>,
    /// A universe that a tour visits may be given by a snapshot, in place of all else but its name.
    pub snapshot: Option<Arc<[u8]>>,
    /// The tour visits these besides. They have no tours of their own.
    pub universes: Vec<Arc<Scene>>,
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

    /// Gives the options of the universe, which a snapshot has in its header.
    pub fn options(&self) -> Result<UniverseOptions> {
        match &self.snapshot {
            Some(_) => {
                Ok(Source::from_scene(self.clone(), &UniverseOptions::default())?.plan.options())
            }
            None => Ok(self.universe.clone()),
        }
    }

    pub fn setup(&self) -> Result<Setup> {
        let options = self.options()?;
        let is_unbounded = options.topology().is_some_and(|topology| !topology.is_bounded());
        let size = options.size().or(is_unbounded.then_some(DEFAULT_SIZE));
        let size = size.ok_or_else(|| error!(Malformed, "missing field `size`"))?;
        options.apply(Setup::classic(size))
    }

    /// Puts each picture that is named as a climate into the scene itself.
    pub fn read_climate_files(&mut self, read: impl Fn(&str) -> Result<Ground>) -> Result<()> {
        self.universe.read_climate_file(&read)?;
        self.twins.read_climate_file(&read)?;
        self.tour.iter_mut().try_for_each(|step| step.twins.read_climate_file(&read))?;
        self.universes
            .iter_mut()
            .try_for_each(|own| Arc::make_mut(own).universe.read_climate_file(&read))?;
        self.tour.iter_mut().try_for_each(|step| step.laws.read_climate_file(&read))
    }

    /// A scene runs unless it says otherwise.
    pub fn opening_view(&self) -> ViewOptions {
        ViewOptions { paused: self.view.paused.or(Some(false)), ..self.view }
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
        fit_twins(&mut self.twins, setup);
        // A tour that was written for other laws must still be possible under these.
        let mut chances = setup.chances;
        for step in self.steps_on_own_universe() {
            if step.cuts() {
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
            fit_twins(&mut step.twins, &setup.with_chances(chances));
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
        let shift_flips = |twins: &mut TwinOptions| {
            twins.flips = twins
                .flips
                .take()
                .map(|flips| flips.iter().map(|(x, y)| (x + dx, y + dy)).collect());
        };
        shift(&mut self.view);
        shift_flips(&mut self.twins);
        for step in self.steps_on_own_universe() {
            shift(&mut step.view);
            shift_flips(&mut step.twins);
            step.marks.iter_mut().for_each(|mark| mark.at += DVec2::new(dx as f64, dy as f64));
        }
    }

    /// These include the steps after a cut back to this scene.
    fn steps_on_own_universe(&mut self) -> impl Iterator<Item = &mut Step> {
        let places = self.places();
        self.tour
            .iter_mut()
            .zip(places)
            .filter(|(_, place)| *place == Place::Home)
            .map(|(step, _)| step)
    }
}
