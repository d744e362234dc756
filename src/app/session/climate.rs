//! Choosing a climate, and painting on it.

use super::editor::{Stroke, Tool};
use super::{Session, SessionCommand};
use crate::app::document::Change;
use crate::app::messages::sequel;
use crate::formats::FileHandle;
use crate::life::climate::{Dab, Ground};
use crate::life::random::Key;
use crate::life::stroke::stroke;
use crate::life::{Cell, Chances, Climate, Edit, Ink, Result, Soup};
use crate::view::Zoom;

/// A chance of birth this many times below or above a ground's usual one does not show it.
const UNSUITED: f64 = 5.0;

/// The brush sows this share of the cells that it makes fertile, since births alone are slow to start life.
const SOWN_DENSITY: f64 = 0.3;

/// The brush lays a new dab once it has moved by this share of its width.
const DAB_SPACING: f64 = 0.2;

impl Session {
    /// A universe that began as a soup begins again, sown by the new climate, so that this shows at once.
    pub(in crate::app) fn choose_climate(&mut self, climate: Climate) -> Result<()> {
        let setup = self.setup();
        if !setup.is_bounded() {
            if !climate.is_even() {
                self.offer_edges("A climate", |session| {
                    session.send(SessionCommand::ChooseClimate(climate))
                });
            }
            return Ok(());
        }
        self.timeline_mut().begin_undo_step();
        let usual = climate.ground.usual_chances();
        let suits_it = (1.0 / UNSUITED..UNSUITED).contains(&(setup.chances.birth / usual.birth));
        if !climate.is_even() && !suits_it {
            self.move_sliders_for_climate(usual)?;
        }
        let landscape = climate.ground != Ground::Gradient;
        // A twin goes on from its cells, since it is there to be compared.
        let soup =
            self.document().identity().soup.filter(|_| !climate.is_even() && !self.has_twins());
        let Some(soup) = soup else {
            return self.change(Change::Edits(vec![Edit::Climate(climate)]));
        };
        let soup = Soup { key: Key::for_edit(setup.seed, 0), landscape, ..soup };
        self.viewer.show(Zoom::Fit);
        self.playback.goal = None;
        self.change(Change::Restart(vec![Edit::Climate(climate), Edit::fill(setup.arena(), soup)]))
    }

    fn move_sliders_for_climate(&mut self, chances: Chances) -> Result<()> {
        self.tell("The sliders have moved to suit the climate. Undo takes both back.");
        self.player.iter_mut().for_each(|player| player.release_chances());
        self.set_chances(chances, Change::Laws)
    }

    /// The picture keeps its shape, on barren ground.
    pub(super) fn load_climate(&mut self, file: FileHandle) {
        let size = self.setup().size;
        self.start_job(
            format!("Loading {}", file.name()),
            self.services.new_work(),
            async move |work| {
                let ground =
                    work.worker.run(move || Ok(file.read_ground()?.framed_for(size))).await?;
                Ok(sequel(|session: &mut Self| {
                    session.send(SessionCommand::ChooseClimate(ground.into()));
                    Ok(())
                }))
            },
        );
    }

    /// Takes up the brush for fertile or barren ground.
    pub(in crate::app) fn take_climate_brush(&mut self, tool: Tool) {
        match self.setup().is_bounded() {
            true => self.editor.tool = tool,
            false => self.offer_edges("A climate", move |session| session.editor.tool = tool),
        }
    }

    pub(super) fn begin_painting_climate(&mut self, cell: Cell) -> Result<()> {
        if !self.setup().is_bounded() {
            self.take_climate_brush(self.editor.tool);
            return Ok(());
        }
        let key = self.documents.open_mut().next_key();
        self.editor.stroke = Some(Stroke { last: cell, ink: Ink::Add, key });
        self.timeline_mut().begin_undo_step();
        let base = self.climate_to_paint_on(self.editor.tool == Tool::Fertile)?;
        self.dab([cell; 2], key, base)
    }

    /// Under an even climate nothing can be more fertile than the rest. So the first stroke raises the
    /// slider, and lowers all the ground by as much.
    fn climate_to_paint_on(&mut self, is_fertile: bool) -> Result<Option<Climate>> {
        let (chances, usual) = (self.setup().chances, Ground::Even.usual_chances());
        let needs_headroom =
            chances.birth * UNSUITED < usual.birth && (is_fertile || chances.birth == 0.0);
        if self.universe().climate_map().is_some() || !needs_headroom {
            return Ok(None);
        }
        self.move_sliders_for_climate(if chances.death > 0.0 {
            Chances { birth: usual.birth, ..chances }
        } else {
            usual
        })?;
        Ok(Some(Ground::with_share(chances.birth / usual.birth).into()))
    }

    /// Says whether the brush has come far enough for another dab.
    pub(super) fn is_due_a_dab(&self, from: Cell, to: Cell) -> bool {
        let distance = ((to.0 - from.0) as f64).hypot((to.1 - from.1) as f64);
        distance >= f64::from(self.brush_diameter()) * DAB_SPACING
    }

    /// Paints on `base`, or else on the present climate. It sows or clears the cells too.
    pub(super) fn dab(
        &mut self,
        [from, to]: [Cell; 2],
        key: Key,
        base: Option<Climate>,
    ) -> Result<()> {
        let (setup, diameter) = (self.setup(), self.brush_diameter());
        let is_fertile = self.editor.tool == Tool::Fertile;
        let dab = Dab::between(from, to, diameter, is_fertile, setup.size);
        let climate = match self.universe().climate_map() {
            Some(map) => map.climate_with(dab),
            None => base.unwrap_or_default().with(dab),
        };
        let area = stroke(setup.space(), setup.rule.lattice(), from, to, diameter);
        let cells = match is_fertile {
            true => Edit::Paint {
                area,
                soup: Soup { key, density: SOWN_DENSITY, landscape: false },
                ink: Ink::Add,
            },
            false => Edit::Paint { area, soup: Soup::SOLID, ink: Ink::Erase },
        };
        self.change(Change::Edits(vec![Edit::Climate(climate), cells]))
    }
}
