//! Tours and the stage.

use crate::app::App;
use crate::app::command::Kind;
use crate::app::scene::value::{
    AfterglowValue, BlockValue, Centre, CentreValue, ChanceValue, MapValue, SpeedValue, ZoomValue,
};
use crate::app::scene::{Scene, Waypoint};
use crate::app::viewer::tour::{Sliders, Tour};
use crate::life::Result;

impl App {
    fn sliders(&self) -> Sliders {
        Sliders { speed: self.playback.speed, chances: self.setup().chances }
    }

    /// Moves the camera, and with it whatever a tour is easing.
    pub(in crate::app) fn move_viewer(&mut self, seconds: f64) -> Result<()> {
        if self.playback.is_running {
            self.viewer.fold.sway(seconds);
        }
        if let Some(remark) = self.viewer.advance(seconds, self.documents.open().universe())? {
            self.tell(remark);
        }
        // A tour changes the document, so its clock waits until that is free.
        if !self.is_free_for(Kind::OnDocument) {
            return Ok(());
        }
        let sliders =
            self.viewer.advance_tour(seconds, self.documents.open().universe(), self.sliders());
        self.playback.speed = sliders.speed;
        self.set_chances(sliders.chances)?;
        self.viewer.due_stop().map_or(Ok(()), |index| self.go_to_stop(index))
    }

    /// The document's scene, or a blank one, with the steps that have been added to its tour.
    pub(super) fn toured_scene(&self) -> Result<Scene> {
        let identity = self.document().identity();
        let mut scene =
            identity.scene.clone().map_or_else(|| Scene::blank("", &self.setup()), Ok)?;
        // They were made on this universe, so they go before any step that leaves it.
        let end =
            scene.tour.iter().position(|step| step.scene.is_some()).unwrap_or(scene.tour.len());
        scene.tour.splice(end..end, identity.added_steps.iter().cloned());
        Ok(scene)
    }

    fn start_own_tour(&mut self, plays_itself: bool) -> Result<()> {
        self.start_tour(Tour::of(Some(&self.toured_scene()?)), plays_itself)
    }

    pub(in crate::app) fn start_tour(&mut self, tour: Tour, plays_itself: bool) -> Result<()> {
        let shown = &mut self.shown;
        (shown.library, shown.gallery, shown.help, self.editor.selection) =
            (false, false, false, None);
        match tour.stops[0].scene {
            Some(scene) => {
                self.open_scene(scene.clone(), move |app| app.cut_to_stop(tour, 0, plays_itself))
            }
            None => self.cut_to_stop(tour, 0, plays_itself)?,
        }
        Ok(())
    }

    fn cut_to_stop(&mut self, tour: Tour, index: usize, plays_itself: bool) -> Result<()> {
        let is_paused_by_design = self
            .document()
            .identity()
            .scene
            .as_ref()
            .is_some_and(|scene| scene.paused && !scene.tour.is_empty());
        self.playback.is_running |= !is_paused_by_design;
        let pause = tour.stops[index].pause;
        self.show_map(tour.stops[index].map);
        self.viewer.start_tour(
            tour,
            index,
            plays_itself,
            self.documents.open().universe(),
            self.sliders(),
        )?;
        self.shown.lens = false;
        pause.into_iter().for_each(|generations| self.pause_after(generations));
        Ok(())
    }

    fn pause_after(&mut self, generations: u64) {
        self.playback.stop();
        if generations > 0 {
            self.step(generations);
        }
    }

    /// Does nothing beyond either end.
    fn go_to_stop(&mut self, index: usize) -> Result<()> {
        let Some(touring) =
            self.viewer.touring.as_ref().filter(|touring| index < touring.tour.stops.len())
        else {
            return Ok(());
        };
        let (here, there) = (&touring.tour.stops[touring.index], &touring.tour.stops[index]);
        if here.scene != there.scene {
            return self.change_scene(touring.tour.clone(), index, touring.plays_itself);
        }
        let (was_paused, pause, is_forwards) = (here.pause, there.pause, index > touring.index);
        self.show_map(there.map);
        self.shown.lens = false;
        // Going back takes back the generations that the step took, so that its question is open again.
        if let Some(generations @ 1..) = was_paused.filter(|_| !is_forwards) {
            self.go_to_generation(self.timeline().generation().saturating_sub(generations))?;
        }
        match pause {
            Some(generations) => self.pause_after(if is_forwards { generations } else { 0 }),
            None => self.playback.is_running |= was_paused.is_some(),
        }
        self.viewer.go_to_stop(index, self.documents.open().universe(), self.sliders())
    }

    /// The tour's own universe carries on from where it was left, if it is still on the shelf.
    fn change_scene(&mut self, tour: Tour, index: usize, plays_itself: bool) -> Result<()> {
        let scene = tour.stops[index].scene;
        if let Some(place) = self.documents.place_of(&tour.home.name).filter(|_| scene.is_none()) {
            self.bring_forward(place);
            return self.cut_to_stop(tour, index, plays_itself);
        }
        // If the scene cannot be opened, the tour must not try again in every frame.
        self.viewer.touring.iter_mut().for_each(|touring| touring.plays_itself = false);
        self.open_scene(scene.unwrap_or(&tour.home).clone(), move |app| {
            app.cut_to_stop(tour, index, plays_itself)
        });
        Ok(())
    }

    /// On a blank screen, a clicker's button only brings the picture back.
    pub(in crate::app) fn move_along_tour(&mut self, steps: isize) -> Result<()> {
        match &mut self.viewer.touring {
            _ if std::mem::take(&mut self.shown.is_blank) => Ok(()),
            None => self.start_own_tour(false),
            Some(touring) => {
                touring.plays_itself = false;
                touring
                    .index
                    .checked_add_signed(steps)
                    .map_or(Ok(()), |index| self.go_to_stop(index))
            }
        }
    }

    pub(in crate::app) fn play_tour(&mut self) -> Result<()> {
        match &mut self.viewer.touring {
            Some(touring)
                if touring.plays_itself || touring.index + 1 < touring.tour.stops.len() =>
            {
                touring.plays_itself ^= true;
                Ok(())
            }
            _ => self.start_own_tour(true),
        }
    }

    pub(super) fn add_step(&mut self, caption: String) -> Result<()> {
        let (viewer, chances, style) = (&self.viewer, self.setup().chances, self.view().style);
        let step = Waypoint {
            caption,
            zoom: Some(ZoomValue(viewer.zoom())),
            centre: Some(CentreValue(Centre::At(viewer.viewport().camera.centre))),
            fit: viewer.is_fitting(),
            surface: Some(viewer.fold.is_wanted),
            view: Some(viewer.look.mode),
            block: Some(BlockValue(viewer.look.block)),
            smooth: Some(style.smooth),
            afterglow: Some(AfterglowValue(style.afterglow)),
            speed: Some(SpeedValue(self.playback.speed)),
            death: Some(ChanceValue(chances.death)),
            onset: Some(chances.onset),
            full: Some(chances.full),
            birth: Some(ChanceValue(chances.birth)),
            pause: !self.playback.is_running,
            lens: self.shows_lens(),
            map: self.map.as_ref().map(|map| MapValue(map.measure)),
            ..Waypoint::default()
        };
        self.documents.open_mut().add_step(step);
        let number =
            self.toured_scene()?.tour.iter().take_while(|step| step.scene.is_none()).count();
        self.tell(format!(
            "Added step {number}. PageDown starts the tour, and File > Save scene keeps it."
        ));
        Ok(())
    }

    /// Backs out of one thing, the smallest first.
    pub(in crate::app) fn escape(&mut self) {
        let shown = &mut self.shown;
        let closed_something = std::mem::take(&mut shown.is_blank)
            || self.editor.ghost.take().is_some()
            || std::mem::take(&mut shown.help)
            || std::mem::take(&mut shown.library)
            || std::mem::take(&mut shown.gallery)
            || self.map.take().is_some()
            || self.playback.goal.take().is_some()
            || self.editor.selection.take().is_some();
        if !closed_something {
            (shown.stage, shown.stage_sliders, shown.lens, self.notice) =
                (false, false, false, None);
            self.viewer.fold.is_wanted = false;
            self.viewer.stop_pursuing();
            self.viewer.end_tour();
        }
    }
}
