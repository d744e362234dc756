//! An answer that is kept up to date while its question changes.

use super::{Executor, Task};
use crate::life::Result;

/// The latest answer to a question that depends on a key, such as a universe's revision.
/// Only one question is open at a time, so a key that changes in every frame builds no queue.
pub struct Latest<Key, Answer> {
    wanted: Option<Key>,
    asked: Option<Task<Result<(Key, Answer)>>>,
    known: Option<(Key, Answer)>,
    /// The least time from one question to the next, and how much of it is left.
    pause_seconds: f64,
    seconds_left: f64,
}

impl<Key, Answer> Default for Latest<Key, Answer> {
    fn default() -> Self {
        Self::at_most_every(0.0)
    }
}

impl<Key, Answer> Latest<Key, Answer> {
    /// The owner must report the passing of time to [`Self::pass`].
    pub fn at_most_every(pause_seconds: f64) -> Self {
        Self { wanted: None, asked: None, known: None, pause_seconds, seconds_left: 0.0 }
    }

    pub fn pass(&mut self, seconds: f64) {
        self.seconds_left -= seconds;
    }

    /// Drops the answer and any open question.
    pub fn clear(&mut self) {
        *self = Self::at_most_every(self.pause_seconds);
    }

    /// Gives the last answer with its key, which may be an earlier key than the wanted one.
    pub fn known(&self) -> Option<&(Key, Answer)> {
        self.known.as_ref()
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.known().map(|(_, answer)| answer)
    }

    pub fn is_asking(&self) -> bool {
        self.asked.is_some()
    }
}

impl<Key: Clone + PartialEq + 'static, Answer: 'static> Latest<Key, Answer> {
    pub fn is_behind(&self) -> bool {
        self.wanted.as_ref() != self.known().map(|(key, _)| key)
    }

    /// Takes in an answer that has arrived, and then calls `ask` if `key` still needs one.
    pub fn update<Question: Future<Output = Result<Answer>> + 'static>(
        &mut self,
        executor: &Executor,
        key: Key,
        ask: impl FnOnce() -> Question,
    ) -> Result<()> {
        if let Some(arrived) = Task::take_from(&mut self.asked) {
            self.known = Some(arrived?);
        }
        self.wanted = Some(key.clone());
        if self.is_asking() || !self.is_behind() {
            return Ok(());
        }
        if self.seconds_left > 0.0 {
            executor.ask_for_frame();
            return Ok(());
        }
        self.seconds_left = self.pause_seconds;
        let question = ask();
        self.asked = Some(executor.spawn(async { Ok((key, question.await?)) }));
        Ok(())
    }
}
