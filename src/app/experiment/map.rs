//! The live map of outcomes: a grid of small universes that run beside the document, and never touch it.

use std::collections::VecDeque;

use super::cohort::{Cohort, Nursery};
use super::heat::{HeatMap, Measure};
use super::member::{Member, Outcome, Parameter};
use super::scale::Scale;
use crate::app::task::Task;
use crate::formats::plan::Plan;
use crate::gpu::{Gpu, Readback, kernels};
use crate::life::moments::{Headcount, Moments};
use crate::life::{Chances, Overrides, Result, Setup, Size, Topology, Work};
use crate::sim::{Skipping, Universe};

/// Members across and up.
pub const SHAPE: [usize; 2] = [9, 7];
/// The map stops here, so that opening a member never means a long wait.
pub const LAST_GENERATION: u64 = 20_000;
const GENERATIONS_A_SECOND: f64 = 300.0;
/// A frame's stepping is at most this many generations, and waits while this many frames' are under way.
const GENERATIONS_A_FRAME: f64 = 40.0;
const FRAMES_IN_FLIGHT: usize = 2;
/// A slider must have come to rest for this long before the map starts again for it.
const REST_SECONDS: f64 = 0.3;
/// A member's history has from half this many spans to this many.
const SPANS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapCommand {
    Show(Measure),
    /// 0 is across and 1 is up.
    SetAxis(usize, Parameter),
    /// Two corners, as positions along the axes.
    ZoomIn([[f64; 2]; 2]),
    ZoomOut,
}

/// The members as they run.
pub struct Running {
    pub cohort: Cohort,
    /// Their cells, side by side.
    pub mosaic: Universe,
    /// Each member's history, in spans of `span_generations`. The last may be unfinished.
    pub histories: Vec<Vec<Moments>>,
    span_generations: u64,
    in_flight: VecDeque<Readback<Vec<Headcount>>>,
    owed: f64,
}

pub struct OutcomeMap {
    pub scales: [Scale; 2],
    pub measure: Measure,
    pub is_paused: bool,
    pub running: Option<Running>,
    /// The members that are wanted, and for how long they have been.
    wanted: (Vec<Member>, f64),
    starting: Option<Task<Running>>,
    has_started: bool,
}

impl Default for OutcomeMap {
    fn default() -> Self {
        Self {
            scales: [
                Scale::usual(Parameter::Death, SHAPE[0]),
                Scale::usual(Parameter::Birth, SHAPE[1]),
            ],
            measure: Measure::default(),
            is_paused: false,
            running: None,
            wanted: (Vec::new(), 0.0),
            starting: None,
            has_started: false,
        }
    }
}

/// Each age pushes the other ahead of it, as the sliders do.
pub fn with_setting(member: Member, parameter: Parameter, value: f64) -> Member {
    let mut member = member.with(parameter, value);
    let Chances { onset, full, .. } = &mut member.setup.chances;
    match parameter {
        Parameter::Full => *onset = (*onset).min(*full - 1),
        _ => *full = (*full).max(*onset + 1),
    }
    member
}

impl OutcomeMap {
    pub fn obey(&mut self, command: MapCommand) {
        let scales = self.scales;
        let usual = |axis: usize, parameter: Parameter| Scale::usual(parameter, SHAPE[axis]);
        match command {
            MapCommand::Show(measure) => self.measure = measure,
            MapCommand::SetAxis(axis, parameter) => {
                self.scales[axis] = usual(axis, parameter);
                if scales[1 - axis].parameter == parameter {
                    self.scales[1 - axis] = usual(1 - axis, scales[axis].parameter);
                }
            }
            MapCommand::ZoomIn([one, other]) => {
                self.scales = [0, 1].map(|axis| scales[axis].zoomed([one[axis], other[axis]]))
            }
            MapCommand::ZoomOut => {
                self.scales = [0, 1].map(|axis| usual(axis, scales[axis].parameter))
            }
        }
    }

    pub fn is_zoomed(&self) -> bool {
        self.scales.iter().any(|&scale| scale != Scale::usual(scale.parameter, scale.count))
    }

    /// `model` is the document's universe, as a member.
    fn members(&self, model: Member, gpu: &Gpu) -> Result<Vec<Member>> {
        // A whole number of texels, so that laying the members out is only copying.
        let side = if gpu.is_software() { 128 } else { 256 };
        let model = Member {
            setup: Setup { size: Size::new(side, side), ages: true, ..model.setup }.checked()?,
            ..model
        };
        let [across, up] = self.scales;
        let row = |y: f64| {
            across.values().into_iter().map(move |x| {
                with_setting(with_setting(model, up.parameter, y), across.parameter, x)
            })
        };
        Ok(up.values().into_iter().flat_map(row).collect())
    }

    /// Whether it needs another frame.
    pub fn is_busy(&self) -> bool {
        let is_stepping = |running: &Running| {
            !running.in_flight.is_empty()
                || (!self.is_paused && running.cohort.ensemble.generation() < LAST_GENERATION)
        };
        !self.has_started
            || self.starting.is_some()
            || self.running.as_ref().is_some_and(is_stepping)
    }

    /// It starts again whenever its members would be others.
    pub fn poll(&mut self, gpu: &Gpu, model: Member, seconds: f64) -> Result<()> {
        let members = self.members(model, gpu)?;
        if members != self.wanted.0 {
            let rested = if self.wanted.0.is_empty() { REST_SECONDS } else { 0.0 };
            (self.wanted, self.running, self.starting, self.has_started) =
                ((members, rested), None, None, false);
        }
        self.wanted.1 += seconds;
        if !self.has_started && self.wanted.1 >= REST_SECONDS {
            let (gpu, members) = (gpu.clone(), self.wanted.0.clone());
            self.starting =
                Some(Task::new("Starting the map", Work::default(), async move |work| {
                    Running::start(&gpu, &members, &work).await
                }));
            self.has_started = true;
        }
        let is_compiled = |_: &&mut Task<Running>| gpu.has_compiled(&[kernels::SUM_AGES.variant]);
        if let Some(running) =
            self.starting.as_mut().filter(is_compiled).and_then(|task| task.poll(seconds))
        {
            self.starting = None;
            self.running = Some(running?);
        }
        let seconds = if self.is_paused { 0.0 } else { seconds };
        self.running.as_mut().map_or(Ok(()), |running| running.poll(seconds))
    }

    /// Row by row, from the bottom left.
    pub fn outcomes(&self) -> &[Outcome] {
        self.running.as_ref().map_or(&[], |running| &running.cohort.outcomes)
    }

    /// One place for each member, even where two have come to have the same settings.
    pub fn heat_map(&self) -> HeatMap {
        let (outcomes, parameters) = (self.outcomes(), self.scales.map(|scale| scale.parameter));
        let subtitle = |first: &Outcome| {
            super::heat::describe(
                outcomes,
                parameters,
                1,
                &format!("generation {}", first.generation),
            )
        };
        HeatMap {
            measure: self.measure,
            subtitle: outcomes.first().map_or("Starting".into(), subtitle),
            axes: self.scales.map(|scale| (scale.parameter, scale.values())),
            values: (0..SHAPE[0] * SHAPE[1])
                .map(|index| outcomes.get(index).map(|outcome| self.measure.of(outcome)))
                .collect(),
        }
    }
}

impl Member {
    /// For a member that starts from a plain soup.
    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::new(self.setup, &Overrides::default())?;
        plan.add_soup(self.density().unwrap_or(0.0), false);
        Ok(plan)
    }
}

impl Running {
    async fn start(gpu: &Gpu, members: &[Member], work: &Work) -> Result<Self> {
        let cohort =
            Nursery::new(gpu, members[0].plan()?, work).await?.raise(members, work).await?;
        let (side, rule) = (members[0].setup.size.width, members[0].setup.rule);
        let size = Size::new(side * SHAPE[0] as u32, side * SHAPE[1] as u32);
        let mut mosaic = Universe::new(
            gpu,
            Setup { topology: Topology::Plane, rule, ages: false, ..Setup::classic(size) },
            0,
        )
        .await?;
        mosaic.set_skipping(Skipping::Never);
        cohort.ensemble.show_in(&mut mosaic);
        Ok(Self {
            cohort,
            mosaic,
            histories: vec![Vec::new(); members.len()],
            span_generations: 1,
            in_flight: VecDeque::new(),
            owed: 0.0,
        })
    }

    fn poll(&mut self, seconds: f64) -> Result<()> {
        while let Some(headcounts) =
            self.in_flight.front_mut().map(Readback::arrived).transpose()?.flatten()
        {
            self.in_flight.pop_front();
            headcounts.chunks(self.histories.len()).for_each(|generation| self.observe(generation));
            self.take_means();
        }
        let ensemble = &mut self.cohort.ensemble;
        self.owed = (self.owed + seconds * GENERATIONS_A_SECOND).min(GENERATIONS_A_FRAME);
        let generations = (self.owed as u64).min(LAST_GENERATION - ensemble.generation());
        let has_room = seconds > 0.0 && self.in_flight.len() < FRAMES_IN_FLIGHT;
        if generations > 0 && has_room && ensemble.is_ready() {
            self.owed -= generations as f64;
            self.in_flight.push_back(ensemble.step(generations as u32, true));
            ensemble.show_in(&mut self.mosaic);
        }
        Ok(())
    }

    fn observe(&mut self, headcounts: &[Headcount]) {
        let before = self.cohort.outcomes[0].generation;
        if before == SPANS as u64 * self.span_generations {
            self.span_generations *= 2;
            self.histories
                .iter_mut()
                .for_each(|spans| *spans = spans.chunks(2).map(|pair| pair[0] + pair[1]).collect());
        }
        for (spans, &headcount) in self.histories.iter_mut().zip(headcounts) {
            let so_far =
                spans.pop_if(|_| !before.is_multiple_of(self.span_generations)).unwrap_or_default();
            spans.push(so_far + headcount.into());
        }
        self.cohort.observe(headcounts);
    }

    /// Over the last quarter, to the nearest span.
    fn take_means(&mut self) {
        for (outcome, spans) in self.cohort.outcomes.iter_mut().zip(&self.histories) {
            outcome.means = spans
                .iter()
                .rev()
                .take(spans.len().div_ceil(4))
                .fold(Moments::default(), |sum, &span| sum + span);
        }
    }
}
