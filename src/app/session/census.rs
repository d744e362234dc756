//! The census as a table, and visits to the objects in it.

use super::Session;
use crate::app::messages::sequel;
use crate::formats::apgcode;
use crate::life::objects::{Census, Species};
use crate::life::topology::Motion;
use crate::scene::naming;

/// One species, with the words for it.
pub struct Row {
    pub species: Species,
    pub name: String,
    pub behaviour: String,
    pub apgcode: Option<String>,
    /// The user was last taken to the place with this index.
    pub visited: Option<usize>,
}

/// A census of the open document.
pub struct CensusTable {
    pub generation: u64,
    /// The rarest species is first, and what is no object is last.
    pub rows: Vec<Row>,
    /// The latest visit was to an object of the row with this index.
    pub last_visited: Option<usize>,
    /// The universe had this revision.
    revision: u64,
}

impl Row {
    fn of(species: Species) -> Self {
        let Some(object) = species.example.clone() else {
            let (name, behaviour) = ("Unidentified".into(), "clumps that do not come back".into());
            return Self { species, name, behaviour, apgcode: None, visited: None };
        };
        let apgcode = apgcode::of(&object);
        let name = naming::name_of(&object).or(apgcode.as_deref()).unwrap_or("Unnamed").into();
        Self { species, name, behaviour: naming::behaviour(&object), apgcode, visited: None }
    }

    pub fn visited_place(&self) -> Option<Motion> {
        self.visited.map(|index| self.species.places[index])
    }
}

impl Session {
    pub(in crate::app) fn toggle_census(&mut self) {
        if self.census.take().is_none() {
            self.take_census();
        }
    }

    /// Says whether the universe has changed since its census.
    pub fn is_census_outdated(&self) -> bool {
        self.census.as_ref().is_some_and(|table| table.revision != self.universe().revision())
    }

    /// It stops the universe, so that each object is still there when it is visited.
    pub(super) fn take_census(&mut self) {
        self.playback.stop();
        let universe = self.universe().reader();
        self.start_job("Taking a census", self.services.new_work(), async move |work| {
            let Census { generation, mut species } = Census::of(&*universe, &work).await?;
            let identified = species.partition_point(|species| species.example.is_some());
            species[..identified].reverse();
            let rows = work.worker.run(|| Ok(species.into_iter().map(Row::of).collect())).await?;
            Ok(sequel(move |session: &mut Self| {
                let revision = session.universe().revision();
                session.census =
                    Some(CensusTable { generation, rows, last_visited: None, revision });
                Ok(())
            }))
        });
    }

    /// Goes to the next object of the row with this index.
    pub(super) fn visit_next(&mut self, index: usize) {
        let Some(table) = &mut self.census else { return };
        let Some(row) = table.rows.get_mut(index) else { return };
        let next = row.visited.map_or(0, |last| (last + 1) % row.species.places.len());
        row.visited = Some(next);
        table.last_visited = Some(index);
        self.viewer.fold.is_wanted = false;
        self.viewer.visit(row.species.places[next], table.generation);
    }
}
