//! Which file a universe is. Undoing a Load brings back the earlier name with the earlier cells,
//! so that Save can never write one universe over another's file.

use std::path::PathBuf;

use crate::app::scene::Scene;
use crate::app::world::Moment;
use crate::formats::Notes;

#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub path: Option<PathBuf>,
    pub notes: Notes,
    pub scene: Option<Scene>,
    /// The cells have been edited since they were opened or saved.
    pub is_unsaved: bool,
    /// The cells have been edited since they were opened.
    pub is_edited: bool,
}

impl Identity {
    pub fn title(&self) -> String {
        let file_name = self
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .map(|name| name.to_string_lossy().into_owned());
        file_name.or_else(|| self.notes.name.clone()).unwrap_or_else(|| "Untitled".into())
    }
}

/// Each identity with the number of events from which it holds. Never empty once started.
#[derive(Default)]
pub struct Identities(Vec<(usize, Identity)>);

impl Identities {
    fn index_at(&self, moment: Moment) -> usize {
        self.0.partition_point(|&(since, _)| since <= moment.events).saturating_sub(1)
    }

    pub fn at(&self, moment: Moment) -> &Identity {
        &self.0[self.index_at(moment)].1
    }

    pub fn at_mut(&mut self, moment: Moment) -> &mut Identity {
        let index = self.index_at(moment);
        &mut self.0[index].1
    }

    pub fn differ(&self, a: Moment, b: Moment) -> bool {
        self.index_at(a) != self.index_at(b)
    }

    pub fn any_unsaved(&self) -> bool {
        self.0.iter().any(|(_, identity)| identity.is_unsaved)
    }

    /// Call before history branches at `moment`.
    pub fn discard_after(&mut self, moment: Moment) {
        self.0.retain(|&(since, _)| since <= moment.events);
    }

    pub fn begin(&mut self, moment: Moment, identity: Identity, keeps_earlier: bool) {
        self.0.retain(|&(since, _)| keeps_earlier && since < moment.events);
        self.0.push((moment.events, identity));
    }
}
