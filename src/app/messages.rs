//! What the application tells the user, and what it asks.

use crate::life::{Error, Result};

/// What a finished task, or an answer, goes on to do to its owner.
pub type Sequel<Owner> = Box<dyn FnOnce(&mut Owner) -> Result<()>>;

pub fn sequel<Owner>(run: impl FnOnce(&mut Owner) -> Result<()> + 'static) -> Sequel<Owner> {
    Box::new(run)
}

/// A line of text over the canvas.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// An error stays until it is dismissed.
    pub(super) seconds_left: f64,
}

impl Notice {
    pub fn remark(text: impl Into<String>) -> Self {
        const CHARACTERS_A_SECOND: f64 = 12.0;
        let text = text.into();
        let seconds_left = (text.len() as f64 / CHARACTERS_A_SECOND).clamp(6.0, 15.0);
        Self { text, is_error: false, seconds_left }
    }

    pub fn error(error: &Error) -> Self {
        Self { text: error.to_string(), is_error: true, seconds_left: f64::INFINITY }
    }
}

/// One answer to a question.
pub struct Choice<Owner> {
    pub label: &'static str,
    pub(super) sequel: Sequel<Owner>,
}

/// Nothing happens to the universe until a question is answered. The user can always decline.
pub struct Question<Owner> {
    pub text: String,
    pub choices: Vec<Choice<Owner>>,
}

impl<Owner> Question<Owner> {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), choices: Vec::new() }
    }

    pub fn choice(
        mut self,
        label: &'static str,
        run: impl FnOnce(&mut Owner) -> Result<()> + 'static,
    ) -> Self {
        self.choices.push(Choice { label, sequel: Box::new(run) });
        self
    }
}
