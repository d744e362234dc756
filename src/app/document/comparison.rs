//! Keeps up the number of cells in which twins differ, and their picture while that is shown.

use std::collections::VecDeque;

use super::Timeline;
use crate::gpu::Readback;
use crate::life::{Context, Result, Twin};
use crate::sim::Universe;
use crate::sim::difference::{Comparer, is_ready_to_compare, new_picture, setup_of_difference};
use crate::task::{Executor, Task};

/// With no picture to keep up, running twins are compared this often.
const RECOUNT_SECONDS: f64 = 0.1;

/// The twins' revisions, and whether the picture was wanted.
type Subject = ([u64; 2], bool);

/// What is known about the difference between a document's twins.
#[derive(Default)]
pub struct Comparison {
    pub count: Option<u64>,
    /// Its live cells are those that differ.
    pub picture: Option<Universe>,
    next_picture: Option<Task<Result<Universe>>>,
    comparer: Comparer,
    compared: Option<Subject>,
    /// Each count is of a generation, and of the timeline after so many jumps.
    pending: VecDeque<(u64, u64, Readback<u64>)>,
    seconds_since_count: f64,
}

fn subject_of(timeline: &Timeline, is_shown: bool) -> Option<Subject> {
    Some((timeline.universes().both()?.map(Universe::revision), is_shown))
}

impl Comparison {
    /// Says whether another frame is needed before the count and the picture are up to date.
    pub fn is_waiting(&self, timeline: &Timeline, is_shown: bool) -> bool {
        !self.pending.is_empty() || self.compared != subject_of(timeline, is_shown)
    }

    /// Call this after stepping, so that the picture shows the same generation as the panel.
    pub fn update(
        &mut self,
        executor: &Executor,
        timeline: &mut Timeline,
        is_shown: bool,
        seconds: f64,
        is_running: bool,
    ) -> Result<()> {
        let subject = subject_of(timeline, is_shown);
        if subject.is_none() {
            *self = Self::default();
            return Ok(());
        }
        self.take_counts(timeline)?;
        self.seconds_since_count += seconds;
        let is_due = is_shown || !is_running || self.seconds_since_count >= RECOUNT_SECONDS;
        if self.compared == subject || !is_due || timeline.is_editing() {
            return Ok(());
        }
        let compared = self.compare(executor, timeline, is_shown);
        if !matches!(compared, Ok(false)) {
            self.compared = subject;
            self.seconds_since_count = 0.0;
        }
        // A count that cannot be had is merely missing, but a picture has been asked for.
        compared
            .map(drop)
            .inspect_err(|_| self.count = None)
            .or_else(|why| if is_shown { Err(why) } else { Ok(()) })
    }

    fn take_counts(&mut self, timeline: &mut Timeline) -> Result<()> {
        while let Some((generation, jumps, count)) = self.pending.front_mut()
            && let Some(count) = count.arrived()?
        {
            if *jumps == timeline.jumps() {
                self.count = Some(count);
                timeline.charts_mut(Twin::B).add_difference(*generation, count);
            }
            self.pending.pop_front();
        }
        Ok(())
    }

    /// Says whether it could be done now.
    fn compare(
        &mut self,
        executor: &Executor,
        timeline: &Timeline,
        is_shown: bool,
    ) -> Result<bool> {
        let Some(twins) = timeline.universes().both().filter(|&twins| is_ready_to_compare(twins))
        else {
            return Ok(false);
        };
        let setup = setup_of_difference(twins)?;
        let suits = |picture: &Universe| *picture.setup() == setup;
        let made = Task::take_from(&mut self.next_picture)
            .transpose()
            .context("cannot show the difference")?;
        self.picture = made.filter(suits).or(self.picture.take()).filter(|_| is_shown);
        // The last picture stays on screen until there is one for the twins' new arenas.
        if is_shown && !self.picture.as_ref().is_some_and(suits) {
            let gpu = twins[0].gpu().clone();
            self.next_picture.get_or_insert_with(|| {
                executor.spawn(async move { new_picture(&gpu, setup).await })
            });
            return Ok(false);
        }
        let count = self.comparer.compare(twins, self.picture.as_mut())?;
        self.pending.push_back((twins[0].generation(), timeline.jumps(), count));
        Ok(true)
    }
}
