//! A moving picture's tiles: repainted only when something changed, with a steady colour range.

use super::{TileGrid, TileJob, TilePainter};
use crate::gpu::{Gpu, Readback};
use crate::life::Result;
use crate::sim::Universe;
use crate::view::{Look, Range, Scheme, SteadyRange, Survey};

pub struct Scenery {
    painter: TilePainter,
    /// Density and age keep separate ranges, so that zooming from one to the other causes no flash.
    ranges: [SteadyRange; 2],
    painted: Option<(u64, TileJob)>,
    survey: Option<Readback<Survey>>,
    /// The newest survey, when it was made while an older one was still on its way.
    next_survey: Option<Readback<Survey>>,
}

impl Scenery {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            painter: TilePainter::new(gpu),
            ranges: Default::default(),
            painted: None,
            survey: None,
            next_survey: None,
        }
    }

    pub fn colours(&self) -> &wgpu::Texture {
        self.painter.colours()
    }

    /// What the tiles show now.
    pub fn painted(&self) -> Option<TileJob> {
        self.painted.map(|(_, job)| job)
    }

    /// Forgets the ranges, for a picture that has nothing to do with the last.
    pub fn reset_ranges(&mut self) {
        (self.ranges, self.painted, self.survey, self.next_survey) =
            (Default::default(), None, None, None);
    }

    /// Brings the tiles up to date, `seconds` after the last call.
    /// Returns whether the picture will change again even if nothing else does.
    pub fn update(
        &mut self,
        universe: &Universe,
        grid: TileGrid,
        scheme: Scheme,
        look: Look,
        seconds: f64,
    ) -> Result<bool> {
        while let Some(survey) = self.survey.as_ref().map(Readback::arrived).transpose()?.flatten()
        {
            self.ranges[usize::from(survey.scheme.by_age)].aim(&survey);
            self.survey = self.next_survey.take();
        }
        let steady = &mut self.ranges[usize::from(scheme.by_age)];
        let drifting = look.stretch && steady.advance(seconds);
        let range = steady.get().filter(|_| look.stretch).unwrap_or(Range::FULL);
        let job = TileJob { grid, scheme, look, range, exact_survey: false };
        if self.painted.replace((universe.revision(), job)) != Some((universe.revision(), job)) {
            let survey = Some(self.painter.paint(universe, job)?);
            *(if self.survey.is_none() { &mut self.survey } else { &mut self.next_survey }) =
                survey;
        }
        Ok(drifting || self.survey.is_some())
    }
}
