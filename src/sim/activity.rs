//! Skipping the sectors in which nothing can happen. `docs/design.md` says why it is exact.
//!
//! The GPU keeps the list of those that are awake. The CPU hears only how long it is, and late,
//! which decides whether the list is worth using and never what a cell does.

use std::ops::Range;
use std::sync::{MutexGuard, PoisonError};

use super::Universe;
use super::layout::{GHOST, SECTOR_ROWS};
use super::passes::Pass;
use super::storage::Storage;
use crate::gpu::jobs::{CompareJob, ScheduleJob, Strips, WakeJob};
use crate::gpu::{Batch, Extent, Readback, kernels};
use crate::life::Rect;
use crate::life::random::RUN;

/// Counterpart of `NO_LIST` in `shaders/shared/strips.wgsl`.
const NO_LIST: u32 = 2;
/// A listed sector is stepped in a short strip and then compared, which costs this much more.
const LISTED_COST: f64 = 1.6;
/// Keeping a list costs a pass about as much as this many cells do.
const SOFTWARE_LIST_CELLS: u64 = 1 << 16;
const HARDWARE_LIST_CELLS: u64 = 1 << 22;
/// Waking a sector wakes those round it too, some of which were occupied themselves.
const WOKEN_PER_OCCUPIED: u64 = 4;
/// A busy universe is looked over once in this many passes, to see whether it has calmed down.
const SURVEY_INTERVAL: u32 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skipping {
    #[default]
    WhenCheaper,
    /// For timing the kernels, whatever becomes of the cells.
    Never,
    /// For checking the result, however small or busy the universe.
    Always,
}

/// What a pass steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coverage {
    Everything,
    /// Everything, and afterwards it makes a list.
    Surveyed,
    Listed,
}

/// Counterpart of `Dispatches` in `shaders/schedule.wgsl`.
pub(super) struct Scheduled;

impl Scheduled {
    pub const STRIPS: Extent = Extent::Scheduled(0);
    pub const BORDER: Extent = Extent::Scheduled(16);
    pub const TILES: Extent = Extent::Scheduled(32);
}

impl Strips {
    pub(super) fn over(rows: Range<i32>, strip_rows: u32) -> Self {
        Self {
            first_row: rows.start,
            end_row: rows.end,
            strip_rows,
            list: NO_LIST,
            ..Self::default()
        }
    }

    pub(super) fn is_listed(self) -> bool {
        self.list != NO_LIST
    }

    pub(super) fn count(self) -> u32 {
        self.end_row.abs_diff(self.first_row).div_ceil(self.strip_rows)
    }
}

/// In sectors.
#[derive(Clone, Copy, Default)]
struct Report {
    awake: u64,
    occupied: u64,
}

pub(super) struct Activity {
    skipping: Skipping,
    /// The list and the sectors' flags describe the present.
    is_mapped: bool,
    /// Which of the two lists the next pass steps.
    list: u32,
    /// The list holds for a pass whose depth is a multiple of this. `None` after a change of laws.
    period: Option<u32>,
    /// Every sector with any life is on the list, as a counted pass needs.
    lists_all_life: bool,
    passes_unsurveyed: u32,
    /// Since anything but a pass changed the universe.
    generations_undisturbed: u64,
    report: Report,
    /// With the number of the `edited` sectors that it takes into account.
    awaited: Option<(Readback<Report>, u64)>,
    has_news: bool,
    /// The sectors that edits have touched since the report.
    edited: u64,
}

impl Default for Activity {
    /// An empty universe is asleep.
    fn default() -> Self {
        Self {
            skipping: Skipping::default(),
            is_mapped: true,
            list: 0,
            period: Some(1),
            lists_all_life: true,
            passes_unsurveyed: 0,
            generations_undisturbed: 0,
            report: Report::default(),
            awaited: None,
            has_news: false,
            edited: 0,
        }
    }
}

impl Activity {
    fn holds_for(&self, pass: Pass) -> bool {
        let suits_the_depth = self.period.is_some_and(|period| pass.depth.is_multiple_of(period));
        suits_the_depth && (self.lists_all_life || !pass.is_counted)
    }

    /// How many sectors `pass` would have on its list, by the last report.
    fn awake_for(&self, pass: Pass) -> u64 {
        let Report { awake, occupied } = self.report;
        if self.holds_for(pass) { awake } else { awake.max(occupied * WOKEN_PER_OCCUPIED) }
    }

    fn collect_report(&mut self) {
        // A device that has failed says so to whoever next asks it for anything.
        if let Some((report, edited)) = &mut self.awaited
            && let Ok(Some(report)) = report.arrived()
        {
            (self.report, self.edited, self.awaited) = (report, self.edited - *edited, None);
        }
    }
}

/// What is known of the work in a listed pass.
pub(super) struct Forecast {
    pub cells: u64,
    /// It allows for the worst that some edit may have done.
    pub is_pessimistic: bool,
    pub generations_undisturbed: u64,
}

impl Universe {
    fn activity(&self) -> MutexGuard<'_, Activity> {
        self.storage.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Call on a new universe, before it has any cells.
    pub fn set_skipping(&mut self, skipping: Skipping) {
        *self.activity() = Activity { skipping, ..Activity::default() };
        self.note_new_laws();
    }

    /// Whether kernels may leave out the sectors that are flagged as vacant.
    pub fn is_mapped(&self) -> bool {
        self.activity().is_mapped
    }

    /// Spontaneous birth can happen anywhere, and a wake crosses a join only once.
    pub(super) fn can_skip(&self) -> bool {
        let size = self.setup.size;
        self.setup.chances.birth == 0.0
            && size.width.min(size.height) >= 4 * GHOST
            && self.is_worth_listing(0)
    }

    /// Says whether sectors can sleep, and at most one deep pass has followed the last edit.
    pub(super) fn is_just_edited(&self) -> bool {
        self.can_skip() && self.activity().generations_undisturbed <= GHOST.into()
    }

    fn is_worth_listing(&self, sectors: u64) -> bool {
        let overhead =
            if self.gpu.is_software() { SOFTWARE_LIST_CELLS } else { HARDWARE_LIST_CELLS };
        let cost = (sectors * u64::from(RUN * SECTOR_ROWS)) as f64 * LISTED_COST + overhead as f64;
        match self.activity().skipping {
            Skipping::WhenCheaper => cost < self.setup.size.cells() as f64,
            skipping => skipping == Skipping::Always,
        }
    }

    pub(super) fn coverage_for(&self, pass: Pass) -> Coverage {
        if !self.can_skip() {
            return Coverage::Everything;
        }
        let awake = {
            let mut activity = self.activity();
            activity.collect_report();
            activity.awake_for(pass)
        };
        let (is_calm, activity) = (self.is_worth_listing(awake), self.activity());
        if is_calm && activity.is_mapped {
            Coverage::Listed
        } else if is_calm || activity.passes_unsurveyed >= SURVEY_INTERVAL {
            Coverage::Surveyed
        } else {
            Coverage::Everything
        }
    }

    pub(super) fn forecast(&self, pass: Pass) -> Forecast {
        let activity = self.activity();
        let sectors = (activity.awake_for(pass) + activity.edited).min(self.layout().sectors());
        Forecast {
            cells: sectors * u64::from(RUN * SECTOR_ROWS),
            is_pessimistic: activity.edited > 0,
            generations_undisturbed: activity.generations_undisturbed,
        }
    }

    /// Decides what `pass` steps, and readies its list if it has one.
    pub(super) fn plan_pass(
        &self,
        batch: &mut Batch,
        pass: Pass,
        border_invocations: u32,
    ) -> Coverage {
        let coverage = self.coverage_for(pass);
        if coverage != Coverage::Listed {
            self.activity().is_mapped = false;
            return coverage;
        }
        if !self.activity().holds_for(pass) {
            self.wake(batch, self.setup.size.rect(), false);
            let mut activity = self.activity();
            activity.report.awake = activity.awake_for(pass);
            activity.period = Some(1);
            activity.lists_all_life = true;
        }
        let border_workgroups =
            border_invocations.div_ceil(kernels::FILL_BORDER.variant.entry.workgroup[0]);
        self.schedule(batch, border_workgroups, self.tiling(pass, true).strips);
        coverage
    }

    fn schedule(&self, batch: &mut Batch, border_workgroups: u32, sectors_a_tile: u32) {
        let job = ScheduleJob { list: self.activity().list, border_workgroups, sectors_a_tile };
        batch.fill_schedule(&kernels::SCHEDULE, &self.storage.bands[0].groups[0], job);
    }

    /// `part` is a share of the list, from 0 to 1.
    pub(super) fn listed_strips(&self, part: [f32; 2]) -> Strips {
        Strips { list: self.activity().list, part, ..Strips::default() }
    }

    /// Makes the next pass's list from what `pass` has just changed.
    pub(super) fn review_pass(&self, batch: &mut Batch, pass: Pass, coverage: Coverage) {
        self.activity().generations_undisturbed += u64::from(pass.depth);
        match coverage {
            Coverage::Everything => {
                let mut activity = self.activity();
                activity.passes_unsurveyed = activity.passes_unsurveyed.saturating_add(1);
                return;
            }
            Coverage::Surveyed => self.schedule(batch, 0, 1),
            Coverage::Listed => {}
        }
        // After a deep pass a blinker looks unchanged, but its cells are new and need new stamps.
        // A counted pass is likely to be followed by another.
        let life_is_restless = self.setup.chances.death > 0.0
            || (self.setup.ages && pass.depth > 1)
            || pass.is_counted;
        let next_list = 1 - self.activity().list;
        for band in &self.storage.bands {
            let (strips, extent) = if coverage == Coverage::Listed {
                (self.listed_strips([0.0, 1.0]), Scheduled::STRIPS)
            } else {
                let strips =
                    Strips::over(-((band.top % SECTOR_ROWS) as i32)..band.rows as i32, SECTOR_ROWS);
                (strips, [self.layout().columns, strips.count()].into())
            };
            let job = CompareJob {
                strips,
                next_list,
                life_is_restless: life_is_restless.into(),
                padding: [0; 2],
            };
            batch.dispatch(&kernels::COMPARE, &band.comparing_group, job, extent, 0);
        }
        let mut activity = self.activity();
        (activity.is_mapped, activity.has_news, activity.list) = (true, true, next_list);
        activity.period = Some(if life_is_restless { 1 } else { pass.depth });
        activity.lists_all_life = life_is_restless;
        activity.passes_unsurveyed = 0;
    }

    /// Runs the kernels that keep the list, to no effect.
    pub(super) fn warm_up_skipping(&self, batch: &mut Batch) {
        if self.can_skip() {
            let (band, strips) = (&self.storage.bands[0], Strips::over(0..0, 1));
            self.schedule(batch, 0, 1);
            batch.dispatch(
                &kernels::COMPARE,
                &band.comparing_group,
                CompareJob { strips, ..CompareJob::default() },
                [1, 1],
                0,
            );
            batch.dispatch(&kernels::WAKE, &band.groups[0], WakeJob::default(), [1, 1], 0);
        }
    }

    pub(super) fn note_new_laws(&self) {
        let (can_skip, mut activity) = (self.can_skip(), self.activity());
        activity.is_mapped &= can_skip;
        (activity.period, activity.generations_undisturbed) = (None, 0);
        activity.passes_unsurveyed = SURVEY_INTERVAL;
    }

    /// Call once the front texture holds the new cells of `rect`.
    pub(super) fn wake_edited(&self, batch: &mut Batch, rect: Rect) {
        if self.is_mapped() {
            self.wake(batch, rect, true);
        }
        let mut activity = self.activity();
        (activity.generations_undisturbed, activity.passes_unsurveyed) = (0, SURVEY_INTERVAL);
        if activity.is_mapped {
            // One more each way for being out of line with the sectors, and one for their neighbours.
            activity.edited +=
                u64::from(rect.width / RUN + 2) * u64::from(rect.height / SECTOR_ROWS + 2);
            activity.has_news = true;
        }
    }

    /// Call once the cells of `rect` have been copied here from `old`, in which they were as busy as they will be now.
    pub(super) fn inherit_activity(&self, old: &Storage, rect: Rect) {
        let Activity { skipping, report, generations_undisturbed, .. } =
            *old.activity.lock().unwrap_or_else(PoisonError::into_inner);
        *self.activity() = Activity { skipping, report, ..Activity::default() };
        self.note_new_laws();
        self.activity().generations_undisturbed = generations_undisturbed;
        if self.is_mapped() {
            let mut batch = self.batch();
            self.wake(&mut batch, rect, true);
            self.submit(batch);
        }
    }

    fn wake(&self, batch: &mut Batch, rect: Rect, is_edited: bool) {
        let list = self.activity().list;
        self.dispatch_over(batch, &kernels::WAKE, rect, self.front, |region| {
            let sectors_down = region.bottom.div_ceil(SECTOR_ROWS) - region.top / SECTOR_ROWS;
            (
                WakeJob { region, list, is_edited: is_edited.into() },
                [region.texels()[0], sectors_down],
            )
        });
    }

    /// Submits work that may have changed the list, and asks how long it now is.
    pub(super) fn submit(&self, batch: Batch) {
        batch.submit();
        self.request_report();
    }

    /// One is asked for at a time. The last edit of several may therefore still need its own.
    pub(super) fn request_report(&self) {
        let mut activity = self.activity();
        activity.collect_report();
        if activity.awaited.is_none() && std::mem::take(&mut activity.has_news) {
            let list = activity.list as usize;
            let decode = move |words: &[u32]| Report {
                awake: words[list].into(),
                occupied: words[2].into(),
            };
            let report = Batch::new(&self.gpu, &self.storage.shared.activity).read(3, decode);
            activity.awaited = Some((report, activity.edited));
        }
    }
}
