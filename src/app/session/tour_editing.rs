//! The tour editor: steps are made from the view, and changed, moved or deleted. Undo takes each change back.

use std::sync::Arc;

use super::editor::Tool;
use super::{Event, Session};
use crate::app::messages::sequel;
use crate::experiment::measure::Measure;
use crate::formats::FileHandle;
use crate::life::{Context, Engine, Result, refuse};
use crate::options::{Options, TwinOptions, UniverseOptions, ViewOptions};
use crate::scene::editing::PlacedStep;
use crate::scene::place::Place;
use crate::scene::step::{Mark, Staging};
use crate::scene::tour::Tour;
use crate::scene::twins::{MOST_HELD_CELLS, holding, snapshot_of};
use crate::scene::{MAX_MARKS, Scene, Step, check_caption, presets};
use crate::sim::Universe;

/// The state of the open editor.
#[derive(Default)]
pub struct TourEditor {
    pub selected: Option<usize>,
    /// The revision with this serial number rewrote this field of this step.
    rewritten: Option<(u64, usize, &'static str)>,
}

/// A change to the tour. Steps are named by their indices.
#[derive(Clone, Debug)]
pub enum TourEdit {
    /// Adds this view after the selected step. `map` is what the map shows, if it is open.
    Add {
        caption: String,
        map: Option<Measure>,
    },
    /// Gives a step this view, and leaves it its words and its timing.
    Update {
        index: usize,
        map: Option<Measure>,
    },
    Duplicate(usize),
    Delete(usize),
    Move {
        from: usize,
        to: usize,
    },
    /// Gives a step the words, marks, staging and pause of `like`. Changes to one `field` in a row are undone as one.
    Rewrite {
        index: usize,
        like: Box<Step>,
        field: &'static str,
    },
    /// Adds a mark to the selected step.
    Mark(Mark),
    /// Starts from the tour that came with the scene, or else from the talk.
    CopyBuiltIn,
}

impl Session {
    /// Gives the steps that are the user's own. A built-in scene's are not, until they have been copied.
    pub fn own_steps(&self) -> &[Step] {
        let document = self.documents.with_the_tour();
        if document.has_built_in_tour() { &[] } else { &document.scene().tour }
    }

    pub fn selected_step(&self) -> Option<(usize, &Step)> {
        let index = self.tour_editor.as_ref()?.selected?;
        Some((index, self.own_steps().get(index)?))
    }

    pub(in crate::app) fn toggle_tour_editor(&mut self) {
        if self.tour_editor.is_some() {
            self.close_tour_editor();
        } else {
            self.open_tour_editor();
        }
    }

    pub(super) fn close_tour_editor(&mut self) {
        self.tour_editor = None;
        self.documents.pinned = None;
        self.editor.tool = Tool::Move;
    }

    fn open_tour_editor(&mut self) {
        if self.tour_editor.is_some() {
            return;
        }
        let is_touring = self.player.is_some() && self.documents.with_id(self.tour_home).is_some();
        self.documents.pinned =
            Some(if is_touring { self.tour_home } else { self.document().id() });
        // The reveal and a built-in tour are not the one that the editor shows.
        let steps = self.own_steps().len();
        if self.player.as_ref().is_some_and(|player| player.tour().home.tour.len() != steps) {
            self.leave_tour_as_it_looks();
        }
        self.tour_editor = Some(TourEditor {
            selected: self.player.as_ref().map(|player| player.index()),
            rewritten: None,
        });
    }

    fn leave_tour_as_it_looks(&mut self) {
        self.is_lens_flipped = self.shows_lens();
        self.viewer.picture = self.viewer.asked_picture();
        self.end_tour();
    }

    /// Brings the document whose tour is being edited back to the front.
    pub(super) fn return_to_edited_tour(&mut self) {
        self.bring_forward(self.documents.place_with_the_tour());
    }

    fn placed_steps(&self) -> Vec<PlacedStep> {
        match self.own_steps() {
            [] => Vec::new(),
            _ => self.documents.with_the_tour().scene().placed_steps(),
        }
    }

    /// Takes `steps` as the tour, with one of them selected. A tour that is playing goes on if that step `is_in_view`.
    fn revise_tour(
        &mut self,
        steps: Vec<PlacedStep>,
        selected: usize,
        is_in_view: bool,
        continues: bool,
    ) -> Result<()> {
        let mut scene = self.documents.with_the_tour().scene().clone();
        let setup = self.documents.with_the_tour().first_laws().0;
        scene.set_tour(steps)?;
        scene.adopt(&setup);
        match &mut self.player {
            Some(player) if is_in_view => player.continue_in(Tour::of(&scene), selected),
            _ => self.leave_tour_as_it_looks(),
        }
        let selected = scene.tour.len().checked_sub(1).map(|last| selected.min(last));
        self.tour_editor.iter_mut().for_each(|editor| editor.selected = selected);
        self.documents.forget_undone();
        self.documents.with_the_tour_mut().revise_scene(scene, continues);
        Ok(())
    }

    pub(super) fn edit_tour(&mut self, edit: TourEdit) -> Result<()> {
        self.open_tour_editor();
        let mut steps = self.placed_steps();
        let selected = self.selected_step().map(|(index, _)| index);
        let is_showing =
            |index: usize| self.player.as_ref().is_some_and(|player| player.index() == index);
        match edit {
            TourEdit::Add { caption, map } => {
                let caption = check_caption(&caption).context("the caption is too long")?;
                let index = selected.map_or(steps.len(), |selected| selected + 1);
                self.capture_step(
                    Step { caption, ..Step::default() },
                    map,
                    move |mut steps, step| {
                        steps.insert(index, step);
                        (steps, index)
                    },
                )
            }
            TourEdit::Update { index, map } if index < steps.len() => {
                self.capture_step(steps.swap_remove(index).step, map, move |mut steps, step| {
                    steps[index] = step;
                    (steps, index)
                })
            }
            TourEdit::Duplicate(index) if index < steps.len() => {
                steps.insert(index, steps[index].clone());
                self.revise_tour(steps, index + 1, is_showing(index), false)
            }
            TourEdit::Delete(index) if index < steps.len() => {
                steps.remove(index);
                self.revise_tour(steps, index, false, false)
            }
            TourEdit::Move { from, to } if from != to && from.max(to) < steps.len() => {
                let moved = steps.remove(from);
                steps.insert(to, moved);
                self.revise_tour(steps, to, is_showing(from), false)
            }
            TourEdit::Rewrite { index, like, field } if index < steps.len() => {
                let is_in_view = is_showing(index);
                self.rewrite_step(steps, index, *like, field, is_in_view)
            }
            TourEdit::Mark(mark) => {
                let Some(index) = selected else {
                    refuse!(Usage, "add a step first, for the mark to belong to")
                };
                if steps[index].step.marks.len() == MAX_MARKS {
                    refuse!(TooLarge, "a step may have at most {MAX_MARKS} marks");
                }
                let is_in_view = is_showing(index);
                steps[index].step.marks.push(mark);
                self.editor.tool = Tool::Move;
                self.revise_tour(steps, index, is_in_view, false)
            }
            TourEdit::CopyBuiltIn if steps.is_empty() => {
                let own = self.documents.with_the_tour().scene();
                let copied =
                    if own.tour.is_empty() { presets::opener() } else { own }.placed_steps();
                self.revise_tour(copied, 0, false, false)
            }
            _ => Ok(()),
        }
    }

    fn rewrite_step(
        &mut self,
        mut steps: Vec<PlacedStep>,
        index: usize,
        like: Step,
        field: &'static str,
        is_in_view: bool,
    ) -> Result<()> {
        let texts = [&like.caption, &like.notes]
            .into_iter()
            .chain(like.marks.iter().map(|mark| &mark.label));
        texts
            .into_iter()
            .try_for_each(|text| check_caption(text).map(drop))
            .context("the text is too long")?;
        let Step { caption, notes, marks, staging, view, .. } = like;
        let step = &mut steps[index].step;
        *step = Step {
            caption,
            notes,
            marks,
            staging,
            view: ViewOptions { paused: view.paused, ..step.view },
            ..step.clone()
        };
        let serial = |session: &Self| session.documents.with_the_tour().scene_serial();
        let last = self.tour_editor.as_ref().and_then(|editor| editor.rewritten);
        self.revise_tour(steps, index, is_in_view, last == Some((serial(self), index, field)))?;
        let rewritten = Some((serial(self), index, field));
        self.tour_editor.iter_mut().for_each(|editor| editor.rewritten = rewritten);
        Ok(())
    }

    /// Gives `base` the present view and laws.
    fn step_of_view(&self, base: Step, map: Option<Measure>) -> Step {
        let a = &self.timeline().universes().a;
        let mut laws = UniverseOptions::of_chances(a.setup().chances);
        let climate = a.climate();
        if !climate.is_even()
            || self.own_steps().iter().any(|step| step.laws.varied_ground().is_some())
        {
            laws = laws.or(UniverseOptions::of_climate(climate));
        }
        let view = ViewOptions { speed: Some(self.playback.speed), ..self.capture_view() };
        let generation = (!self.playback.is_running).then(|| self.timeline().generation());
        let staging = Staging {
            lens: self.shows_lens().then_some(true),
            map,
            generation,
            advance: None,
            ..base.staging
        };
        Step {
            view: view.except(ViewOptions::usual().colours()),
            laws,
            twins: self.capture_twin_laws(),
            staging,
            ..base
        }
    }

    /// Makes a step of what is on screen, and has `put` find it its place in the tour.
    /// Where no start leads to these cells, the scene is given a snapshot of them.
    fn capture_step(
        &mut self,
        base: Step,
        map: Option<Measure>,
        put: impl FnOnce(Vec<PlacedStep>, PlacedStep) -> (Vec<PlacedStep>, usize) + 'static,
    ) -> Result<()> {
        let mut step = self.step_of_view(base, map);
        let (document, timeline) = (self.document(), self.timeline());
        let is_home = document.id() == self.documents.with_the_tour().id();
        let is_true_to_start = timeline.is_true_to_start(timeline.generation());
        let needs_snapshot = !is_true_to_start && (step.staging.generation.is_some() || !is_home);
        let (parting, is_exact) = self.capture_twins();
        let mut twin_to_hold = None;
        if step.staging.generation.is_some() && is_exact && !needs_snapshot {
            let at = self.has_twins().then(|| parting.at.unwrap_or(0));
            step.twins = TwinOptions { at, ..parting };
        } else if step.staging.generation.is_some() {
            twin_to_hold = timeline.universes().b.as_ref().map(Universe::reader);
        }
        // A snapshot of B would not follow the scene through a resize or an edit, so A is held beside it.
        let needs_snapshot = needs_snapshot || twin_to_hold.is_some();
        let is_too_large = needs_snapshot && self.setup().size.cells() > MOST_HELD_CELLS;
        let (name, draft, universe) = (
            document.title(),
            document.draft(ViewOptions::default()),
            timeline.universes().a.reader(),
        );
        if is_too_large && !is_home {
            refuse!(TooLarge, "a step can hold a snapshot of at most {MOST_HELD_CELLS} cells");
        } else if is_too_large {
            step.staging.generation = None;
            self.tell("This run has been changed on the way, and is too large to keep. So the step has the view, but no generation.");
        }
        self.start_vital_job("Making a step", async move |work| {
            if let Some(b) = twin_to_hold.filter(|_| !is_too_large)
                && let Some(held) = holding(&b, &work).await?
            {
                step.twins = TwinOptions { difference: step.twins.difference, ..held };
            }
            let own = if needs_snapshot && !is_too_large {
                Some(Scene {
                    snapshot: Some(snapshot_of(&universe, &work).await?),
                    ..Scene::default()
                })
            } else if is_home {
                None
            } else {
                let Scene { universe, patterns, .. } =
                    draft.into_scene(universe.gpu(), &work).await?;
                Some(Scene { universe, patterns, ..Scene::default() })
            };
            let place = own.map_or(Place::Home, |own| Place::Own(Arc::new(Scene { name, ..own })));
            Ok(sequel(move |session: &mut Self| {
                let is_in_view = session.stop().is_some_and(|stop| stop.place == Place::Home)
                    && place == Place::Home;
                let (steps, index) = put(session.placed_steps(), PlacedStep { step, place });
                session.revise_tour(steps, index, is_in_view, false)
            }))
        });
        Ok(())
    }

    /// Gathers the scene, which the window then films while the user carries on.
    pub(super) fn film_tour(&mut self, file: FileHandle) {
        let home = self.player.as_ref().and_then(|_| self.documents.with_id(self.tour_home));
        let taste = self.services.preferences.borrow().taste().colours();
        let mut draft =
            home.unwrap_or(self.documents.with_the_tour()).draft(ViewOptions::default());
        draft.scene.view = draft.scene.view.or(taste);
        let gpu = self.gpu().clone();
        self.start_job("Filming", self.services.new_work(), async move |work| {
            let scene = draft.into_scene(&gpu, &work).await?;
            Ok(sequel(|session: &mut Self| {
                session.events.push(Event::FilmWanted(Box::new(scene), file));
                Ok(())
            }))
        });
    }
}
