//! The live map of outcomes: a grid of small universes that run beside the user's own.

use glam::DVec2;

use super::figure::Figure;
use super::magnifier::Magnifier;
use super::measure::Measure;
use super::member::{Member, Outcome, Parameter};
use super::plotting::{Request, figure_of};
use super::running::RunningMembers;
use super::scale::Scale;
use super::setting::{Setting, describe};
use crate::gpu::{Gpu, kernels};
use crate::life::{Result, Setup, Size};
use crate::task::{Executor, Task};

/// The map has this many members across and up.
pub const SHAPE: [usize; 2] = [9, 7];
/// A slider must have come to rest for this long before the map starts again for it.
const REST_SECONDS: f64 = 0.3;

/// What the user can do to the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapCommand {
    Show(Measure),
    /// Axis 0 is across, and axis 1 is up.
    SetAxis(usize, Parameter),
    /// The two corners are positions along the axes.
    ZoomIn([[f64; 2]; 2]),
    /// Goes back to the usual ranges, and shows all of them.
    ZoomOut,
    /// Looks closer at the same members, while the position `anchor` stays in its place.
    Magnify {
        factor: f64,
        anchor: DVec2,
    },
    /// Moves the magnifier by this many members.
    Pan(DVec2),
}

/// One measure of each member, ready to be drawn.
pub struct HeatMap {
    pub measure: Measure,
    /// What all the members have in common.
    pub subtitle: String,
    /// Across and up.
    pub axes: [(Parameter, Vec<f64>); 2],
    /// Row by row, from the bottom. The outer `None` is a place with no member.
    pub values: Vec<Option<Option<f64>>>,
    pub magnifier: Magnifier,
}

enum MapState {
    Waiting { seconds_left: f64 },
    Starting(Task<Result<RunningMembers>>),
    Running(Box<RunningMembers>),
}

/// The map's axes and its members.
pub struct OutcomeMap {
    pub scales: [Scale; 2],
    pub measure: Measure,
    pub is_paused: bool,
    pub magnifier: Magnifier,
    members: Vec<Member>,
    state: MapState,
}

fn usual_scale(axis: usize, parameter: Parameter) -> Scale {
    Scale::usual(parameter, SHAPE[axis])
}

impl Default for OutcomeMap {
    fn default() -> Self {
        Self {
            scales: [usual_scale(0, Parameter::Death), usual_scale(1, Parameter::Birth)],
            measure: Measure::default(),
            is_paused: false,
            magnifier: Magnifier::over(SHAPE),
            members: Vec::new(),
            state: MapState::Waiting { seconds_left: 0.0 },
        }
    }
}

impl OutcomeMap {
    pub fn obey(&mut self, command: MapCommand) {
        let scales = self.scales;
        match command {
            MapCommand::Show(measure) => self.measure = measure,
            MapCommand::SetAxis(axis, parameter) => {
                self.scales[axis] = usual_scale(axis, parameter);
                if scales[1 - axis].parameter == parameter {
                    self.scales[1 - axis] = usual_scale(1 - axis, scales[axis].parameter);
                }
            }
            MapCommand::ZoomIn([one, other]) => {
                self.scales = [0, 1].map(|axis| scales[axis].zoomed([one[axis], other[axis]]))
            }
            MapCommand::ZoomOut => {
                self.scales = [0, 1].map(|axis| usual_scale(axis, scales[axis].parameter));
                self.magnifier = Magnifier::over(SHAPE);
            }
            MapCommand::Magnify { factor, anchor } => {
                self.magnifier = self.magnifier.magnified(factor, anchor)
            }
            MapCommand::Pan(members) => self.magnifier = self.magnifier.moved_by(members),
        }
    }

    pub fn is_zoomed(&self) -> bool {
        self.magnifier.is_in_use()
            || self.scales.iter().any(|&scale| scale != Scale::usual(scale.parameter, scale.count))
    }

    pub fn running(&self) -> Option<&RunningMembers> {
        match &self.state {
            MapState::Running(running) => Some(running),
            MapState::Waiting { .. } | MapState::Starting(_) => None,
        }
    }

    /// Lists variations on `model`, row by row from the bottom left.
    fn members_like(&self, model: Member, gpu: &Gpu) -> Result<Vec<Member>> {
        // The side is a whole number of texels, so that laying the members out is only copying.
        let side = if gpu.is_software() { 128 } else { 256 };
        let setup = Setup { size: Size::new(side, side), ages: true, ..model.setup }.checked()?;
        let [across, up] = self.scales;
        let row = |y: f64| {
            let member = Member { setup, ..model }.slid_to(up.parameter, y);
            across.values().into_iter().map(move |x| member.slid_to(across.parameter, x))
        };
        Ok(up.values().into_iter().flat_map(row).collect())
    }

    /// Says whether the map needs another frame.
    pub fn is_busy(&self) -> bool {
        self.running().is_none_or(|running| {
            running.is_counting() || !(self.is_paused || running.has_finished())
        })
    }

    /// Moves on by one frame. The map starts again whenever `model` or its axes call for other members.
    pub fn advance(
        &mut self,
        executor: &Executor,
        gpu: &Gpu,
        model: Member,
        seconds: f64,
    ) -> Result<()> {
        let members = self.members_like(model, gpu)?;
        if members != self.members {
            let seconds_left = if self.members.is_empty() { 0.0 } else { REST_SECONDS };
            self.state = MapState::Waiting { seconds_left };
            self.members = members;
        }
        match &mut self.state {
            MapState::Waiting { seconds_left } => {
                *seconds_left -= seconds;
                if *seconds_left <= 0.0 && gpu.has_compiled(&[kernels::SUM_AGES.variant]) {
                    let gpu = gpu.clone();
                    let members = self.members.clone();
                    let start =
                        async move { RunningMembers::start(&gpu, &members, SHAPE[0]).await };
                    self.state = MapState::Starting(executor.spawn(start));
                }
            }
            MapState::Starting(task) => {
                if let Some(running) = task.take() {
                    self.state = MapState::Running(Box::new(running?));
                }
            }
            MapState::Running(running) => {
                let seconds = if self.is_paused { 0.0 } else { seconds };
                running.advance(seconds, self.magnifier.power())?;
            }
        }
        Ok(())
    }

    /// Takes the place of [`Self::advance`] for a film, whose frames must be the same every time.
    /// `seconds` have passed since the map opened.
    pub async fn run_to(&mut self, gpu: &Gpu, model: Member, seconds: f64) -> Result<()> {
        if self.running().is_none() {
            self.members = self.members_like(model, gpu)?;
            self.state = MapState::Running(Box::new(
                RunningMembers::start(gpu, &self.members, SHAPE[0]).await?,
            ));
        }
        match &mut self.state {
            MapState::Running(running) => running.run_to(seconds).await,
            MapState::Waiting { .. } | MapState::Starting(_) => Ok(()),
        }
    }

    /// Gives `None` until the members have started.
    pub fn figure(&self) -> Option<Figure> {
        let axes = self.scales.map(|scale| Setting::Number(scale.parameter));
        self.running()
            .map(|_| figure_of(self.outcomes(), self.measure, Request::MapOver(axes), &[]))
    }

    /// The outcomes go row by row, from the bottom left.
    pub fn outcomes(&self) -> &[Outcome] {
        self.running().map_or(&[], |running| &running.group.outcomes)
    }

    /// Gives each member a place, even where two have come to have the same settings.
    pub fn heat_map(&self) -> HeatMap {
        let outcomes = self.outcomes();
        let subtitle = |first: &Outcome| {
            let is_shared = |setting: Setting| {
                outcomes
                    .iter()
                    .all(|outcome| setting.number(&outcome.member) == setting.number(&first.member))
            };
            format!(
                "{}, generation {}",
                describe(&first.member, is_shared).join(", "),
                first.generation
            )
        };
        HeatMap {
            measure: self.measure,
            magnifier: self.magnifier,
            subtitle: outcomes.first().map_or("Starting".into(), subtitle),
            axes: self.scales.map(|scale| (scale.parameter, scale.values())),
            values: (0..SHAPE[0] * SHAPE[1])
                .map(|index| outcomes.get(index).map(|outcome| self.measure.of(outcome)))
                .collect(),
        }
    }
}
