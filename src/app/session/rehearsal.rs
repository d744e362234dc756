//! Brings a universe to the exact generation that a step asks for, and has the next such step ready.

use std::task::Poll;

use super::Session;
use super::opening::Then;
use crate::app::document::{Change, Document};
use crate::app::messages::{Question, sequel};
use crate::life::{Climate, Result, Setup, Work, error};
use crate::scene::Scene;
use crate::scene::place::Place;
use crate::sim::Checkpoint;
use crate::task::{LocalFuture, Task};

/// Everything that decides the cells of a place at each of its generations.
#[derive(Clone, PartialEq)]
pub enum Origin {
    /// The edits up to this serial number made the start, which has these laws.
    Home {
        last_edit: u64,
        setup: Setup,
        climate: Climate,
    },
    Elsewhere(Place),
}

/// A generation that is being worked out.
struct Rehearsal {
    origin: Origin,
    generation: u64,
    work: Work,
    task: Task<Result<Checkpoint>>,
    outcome: Option<Result<Checkpoint>>,
}

/// The work that is done ahead of a click.
#[derive(Default)]
pub struct Rehearsals {
    next: Option<Rehearsal>,
    /// A later generation of this origin can go on from here.
    last: Option<(Origin, Checkpoint)>,
}

impl Rehearsal {
    fn poll(&mut self) {
        self.outcome = self.outcome.take().or_else(|| self.task.take());
    }
}

impl Rehearsals {
    pub fn is_under_way(&self) -> bool {
        self.next.as_ref().is_some_and(|next| next.outcome.is_none())
    }

    pub fn poll(&mut self) {
        self.next.iter_mut().for_each(Rehearsal::poll);
    }
}

impl Session {
    fn home(&self) -> Option<&Document> {
        match self.documents.pinned {
            Some(_) => Some(self.documents.with_the_tour()),
            None => self.documents.with_id(self.tour_home),
        }
    }

    pub fn origin_of(&self, place: &Place) -> Option<Origin> {
        if *place != Place::Home {
            return Some(Origin::Elsewhere(place.clone()));
        }
        let home = self.home()?;
        let (setup, climate) = home.first_laws();
        let setup = Setup { origin: (0, 0), size: setup.space().size(), ..setup };
        Some(Origin::Home { last_edit: home.timeline.edits().last, setup, climate })
    }

    /// Gives the scene of a place, with its start.
    pub fn scene_of(&self, place: &Place) -> LocalFuture<Result<Scene>> {
        let (gpu, work) = (self.gpu().clone(), self.services.new_work());
        let (elsewhere, draft) =
            (place.scene().cloned(), self.home().map(|home| home.draft(Default::default())));
        Box::pin(async move {
            match (elsewhere, draft) {
                (Some(scene), _) => Ok(scene),
                (None, Some(draft)) => draft.into_scene(&gpu, &work).await,
                (None, None) => Err(error!(Invalid, "the tour's own universe is no longer open")),
            }
        })
    }

    /// Starts working out `generation` of `place`, unless that has been done.
    pub(super) fn rehearse(&mut self, place: &Place, generation: u64) {
        let Some(origin) = self.origin_of(place) else { return };
        let Rehearsals { next, last } = &self.rehearsals;
        if next
            .as_ref()
            .is_some_and(|next| (&next.origin, next.generation) == (&origin, generation))
        {
            return;
        }
        let earlier =
            last.as_ref().filter(|(of, _)| *of == origin).map(|(_, checkpoint)| checkpoint.clone());
        let (scene, gpu, work) =
            (self.scene_of(place), self.gpu().clone(), self.services.new_work());
        let progress = work.clone();
        let task = self.services.executor.spawn(async move {
            let universe =
                scene.await?.universe_at(Some(generation), earlier, &gpu, &progress).await?;
            let checkpoint = universe.granted_checkpoint().await;
            checkpoint.ok_or_else(|| {
                error!(
                    OutOfMemory,
                    "the GPU has no room for generation {generation} beside this one"
                )
            })
        });
        self.rehearsals.next = Some(Rehearsal { origin, generation, work, task, outcome: None });
    }

    /// Says whether the open universe, which is that of `place`, has `generation` somewhere on its own way.
    fn leads_to(&self, place: &Place, generation: u64) -> bool {
        let timeline = self.timeline();
        let has_its_laws = match place {
            Place::Home => {
                // Which climate the run began under is known only while that is still in force.
                let (setup, climate) = self.document().first_laws();
                let has_its_climate = timeline.is_true_to_start(timeline.generation())
                    || (climate.is_even() && timeline.own_climate().is_even());
                has_its_climate && timeline.first_chances() == setup.chances
            }
            Place::Preset(_) | Place::Own(_) => !timeline.has_own_changes(),
        };
        has_its_laws
            && timeline.is_true_to_start(generation)
            && *timeline.range().start() <= generation
    }

    /// Says whether rewinding or replaying reaches `generation` of `place`, which is the open universe.
    pub(super) fn has_been_at(&self, place: &Place, generation: u64) -> bool {
        self.leads_to(place, generation) && self.timeline().range().contains(&generation)
    }

    /// Brings the open universe, which is that of `place`, to `generation`. A replay may still be under way at `then`.
    pub(super) fn reach_generation(
        &mut self,
        place: Place,
        generation: u64,
        then: impl Then,
    ) -> Result<()> {
        self.playback.stop();
        if self.has_been_at(&place, generation) {
            self.timeline_mut().seek_generation(generation)?;
            return then(self);
        }
        self.rehearse(&place, generation);
        let Some(mut rehearsal) = self.rehearsals.next.take() else { return Ok(()) };
        self.start_job(
            format!("Going to generation {generation}"),
            rehearsal.work.clone(),
            async move |_| {
                // The executor polls this after the rehearsal in every frame, so it needs no waking.
                let checkpoint = std::future::poll_fn(|_| {
                    rehearsal.poll();
                    rehearsal.outcome.take().map_or(Poll::Pending, Poll::Ready)
                });
                let checkpoint = checkpoint.await?;
                Ok(sequel(move |session: &mut Self| {
                    session.rehearsals.last = Some((rehearsal.origin, checkpoint.clone()));
                    session.cut_to_checkpoint(&place, checkpoint, then)
                }))
            },
        );
        Ok(())
    }

    fn cut_to_checkpoint(
        &mut self,
        place: &Place,
        checkpoint: Checkpoint,
        then: impl Then,
    ) -> Result<()> {
        let can_leap = self.timeline().has_history() && !self.timeline().ends_in_twins();
        if can_leap && self.leads_to(place, checkpoint.generation) {
            self.timeline_mut().leap_to(checkpoint)?;
            return then(self);
        }
        let covers_edits =
            self.document().has_unsaved_edits() && self.timeline().shows_later_edits();
        let cue = move |session: &mut Self| {
            if covers_edits {
                session.timeline_mut().begin_undo_step();
            }
            session.change(Change::Cue(Box::new(checkpoint)))?;
            then(session)
        };
        let question = if self.document().has_unsaved_future() {
            // This does not speak of what twin B holds now, so that needs its own question.
            Question::new("Going to this step discards the later edits, which have not been saved.")
                .choice("Discard them", move |session: &mut Self| session.without_twin_b(cue))
        } else if covers_edits && !self.is_on_stage {
            Question::new("This step replaces the edits on screen, which have not been saved.")
                .choice("Discard them", cue)
        } else {
            return self.without_twin_b(cue);
        };
        self.ask(question);
        Ok(())
    }
}
