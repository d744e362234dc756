//! Keeps up a description of the object that the pointer is over.

use super::naming;
use super::platform::LocalFuture;
use super::task::poll_once;
use crate::life::objects::{Cell, OBJECT_REACH, Surroundings};
use crate::life::{Result, Worker};
use crate::sim::Universe;

/// The pointer need only be this near a live cell, so that a blinker's name does not blink too.
const POINTING_REACH: u32 = 1;
const LOOK_SECONDS: f64 = 0.15;

#[derive(Default)]
pub struct Inspector {
    /// The cell under the pointer.
    pub pointed: Option<Cell>,
    pub description: Option<String>,
    /// The revision of the universe, and the cell.
    wanted: Option<(u64, Cell)>,
    asked: Option<(u64, Cell)>,
    since_look: f64,
    answer: Option<LocalFuture<Result<Option<String>>>>,
}

impl Inspector {
    pub fn is_waiting(&self) -> bool {
        self.answer.is_some() || self.wanted != self.asked
    }

    /// `shows_cells` says whether the camera is close enough for an object to be pointed at.
    pub fn poll(
        &mut self,
        universe: &Universe,
        worker: Worker,
        shows_cells: bool,
        seconds: f64,
    ) -> Result<()> {
        let Some(cell) = self.pointed.filter(|_| shows_cells) else {
            *self = Self { pointed: self.pointed, ..Self::default() };
            return Ok(());
        };
        if let Some(description) =
            self.answer.as_mut().and_then(|answer| poll_once(answer.as_mut()))
        {
            self.answer = None;
            self.description = description?;
        }
        (self.wanted, self.since_look) =
            (Some((universe.revision(), cell)), self.since_look + seconds);
        if self.answer.is_none() && self.wanted != self.asked && self.since_look >= LOOK_SECONDS {
            (self.asked, self.since_look) = (self.wanted, 0.0);
            let around = Surroundings::read(universe, cell, OBJECT_REACH);
            self.answer = Some(Box::pin(async move {
                let around = around.await?;
                let describe =
                    move || naming::choose(&around.objects(POINTING_REACH)?).map(naming::describe);
                worker.run(move || Ok(describe())).await
            }));
        }
        Ok(())
    }
}
