//! Splitting a timeline's universe into twins, and saying how they came to differ.

use super::Timeline;
use crate::app::document::change::{Change, Event};
use crate::life::{Cell, Edit, Twin};
use crate::options::TwinOptions;
use crate::options::twins::MAX_FLIPS;
use crate::scene::twins::laws_of;
use crate::sim::Universe;

/// How twin B came to differ from twin A, as far as options can say.
pub struct Parting {
    pub options: TwinOptions,
    /// Wherever twin A has its history, the options give twin B its own.
    pub is_exact: bool,
}

/// Follows the events from a split on. Options can say what was done to twin B at one generation.
struct Divergence {
    generation: Option<u64>,
    flips: Vec<Cell>,
    is_exact: bool,
}

impl Divergence {
    const NONE: Self = Self { generation: None, flips: Vec::new(), is_exact: true };

    fn follow(mut self, event: &Event) -> Self {
        let is_sayable = match &event.change {
            Change::Restart(edits) => {
                // A landscape is sown by the climate, which the twins may not share.
                let is_alike = edits
                    .iter()
                    .all(|edit| !matches!(edit, Edit::Paint { soup, .. } if soup.landscape));
                return Self { generation: Some(0), is_exact: is_alike, ..Self::NONE };
            }
            Change::Split(options)
                if options.laws() == Default::default() && !options.changes_cells() =>
            {
                return self;
            }
            Change::Split(options) => {
                self.flips.extend(options.flips.iter().flat_map(|flips| flips.iter()));
                options.snapshot.is_none()
            }
            _ if event.twin == Twin::A => return Self { is_exact: false, ..self },
            Change::Flip(Edit::Paint { area, .. }) => {
                self.flips.push(area.bounds().corner());
                true
            }
            change => change.edits().iter().all(|edit| matches!(edit, Edit::Climate(_))),
        };
        self.is_exact &=
            is_sayable && self.generation.is_none_or(|first| first == event.generation);
        self.generation = Some(event.generation);
        self
    }
}

impl Timeline {
    pub fn has_twins(&self) -> bool {
        self.universes.are_twins()
    }

    /// Says whether there are twins where history ends, whatever there is now.
    pub fn ends_in_twins(&self) -> bool {
        self.history.last_summary().strands.are_twins() || self.has_twins()
    }

    pub fn chosen(&self) -> Twin {
        if self.has_twins() { self.chosen } else { Twin::A }
    }

    pub fn choose(&mut self, twin: Twin) {
        self.chosen = twin;
    }

    /// The user changes the twin that they have chosen, and a tour changes twin A.
    pub fn twin_changed_by(&self, change: &Change) -> Twin {
        match change {
            Change::TourLaws(_) | Change::TourClimate(_) | Change::Cue(_) => Twin::A,
            _ => self.chosen(),
        }
    }

    /// Gives the generation since which there have been twins, if there are.
    pub fn split_generation(&self) -> Option<u64> {
        self.has_twins().then(|| self.summary().split_generation)
    }

    /// Says whether a twin has cells that were put there since the split, and so are in no file of the other.
    pub fn has_edits_of_its_own(&self, twin: Twin) -> bool {
        let summary = self.summary();
        let [own, other] = [twin, twin.other()].map(|twin| summary.strands.get(twin).edit);
        self.has_twins() && own >= summary.split && (own != other || own == self.first_serial)
    }

    /// Says whether the user has edited twin B since it was made.
    /// A twin that came through a resize counts as edited, since its earlier history is elsewhere.
    pub fn has_edited_twin(&self) -> bool {
        let summary = self.summary();
        summary.strands.b.is_some_and(|b| b.edit > summary.split || b.edit == self.first_serial)
            && self.has_edits_of_its_own(Twin::B)
    }

    /// Takes in twin B, which has been made from `options` beforehand, so that a refusal changes nothing.
    /// The timeline must be steady, and have no twins.
    pub fn split(&mut self, b: Universe, options: TwinOptions) {
        self.branch();
        let run = self.run(Twin::A).for_twin(options.changes_cells());
        self.log(b.generation(), Twin::B, Change::Split(Box::new(options)), b.setup().chances);
        *self.run_mut(Twin::B) = run;
        self.universes.b = Some(b);
        self.chosen = Twin::B;
        self.jumps += 1;
        self.history.trim(self.now);
    }

    /// Gives `None` without twins.
    pub fn parting(&self) -> Option<Parting> {
        let split_generation = self.split_generation()?;
        let mut events =
            self.history.events_from(self.summary().split, self.destination()).peekable();
        let first = Divergence { is_exact: events.peek().is_some(), ..Divergence::NONE };
        let Divergence { generation, flips, is_exact } = events.fold(first, Divergence::follow);
        let options = TwinOptions {
            at: Some(generation.unwrap_or(split_generation)).filter(|&at| at > 0),
            flips: (1..=MAX_FLIPS).contains(&flips.len()).then(|| flips[..].into()),
            ..laws_of(&self.universes)
        };
        Some(Parting { options, is_exact: is_exact && flips.len() <= MAX_FLIPS })
    }
}
