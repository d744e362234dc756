//! Finds an unbounded universe its next arena while it runs on, so that no frame has to wait.

use crate::life::Result;
use crate::life::arena::Reach;
use crate::sim::{Arena, Universe};
use crate::task::{Executor, Task};

/// The work that is under way. It first looks where life is, and then makes an arena if one is needed.
#[derive(Default)]
pub struct Growth {
    look: Option<Task<Result<Reach>>>,
    arena: Option<Task<Result<Arena>>>,
    /// Both are about this edition of the universe, and were begun at this generation.
    edition: u64,
    generation: Option<u64>,
}

impl Growth {
    /// Call this whenever the universe is to be stepped. `make_room` is asked to free so many bytes.
    /// It fails once the universe can neither step nor grow.
    pub fn advance(
        &mut self,
        executor: &Executor,
        universe: &mut Universe,
        make_room: impl FnOnce(u64),
    ) -> Result<()> {
        if self.edition != universe.edition() {
            *self = Self { edition: universe.edition(), ..Self::default() };
        }
        if let Some(reach) = Task::take_from(&mut self.look).transpose()?
            && universe.learn(reach)
        {
            make_room(universe.bytes_to_grow());
            self.arena = Some(executor.spawn(universe.request_arena(None)));
        }
        let is_up_to_date = self.generation == Some(universe.generation());
        match Task::take_from(&mut self.arena) {
            Some(Ok(arena)) => universe.move_into(arena),
            Some(Err(why)) if is_up_to_date && universe.clearance() == 0 => {
                self.generation = None;
                return Err(why);
            }
            // What is left of this arena is used up first.
            Some(Err(_)) | None => {}
        }
        let is_idle = self.look.is_none() && self.arena.is_none();
        if is_idle
            && universe.is_short_of_clearance()
            && (!is_up_to_date || universe.clearance() == 0)
        {
            self.generation = Some(universe.generation());
            self.look = Some(executor.spawn(universe.request_reach()));
        }
        Ok(())
    }
}
