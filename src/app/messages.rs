//! What the application tells the user, and what it asks.

use super::App;
use crate::life::{Error, Result};

/// What a finished task, or an answer, does to the application.
pub type Deed = Box<dyn FnOnce(&mut App) -> Result<()>>;

pub fn deed(deed: impl FnOnce(&mut App) -> Result<()> + 'static) -> Deed {
    Box::new(deed)
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// Errors stay until they are dismissed.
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

/// A line of text that the user is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Position,
    Caption,
}

pub struct Choice {
    pub label: &'static str,
    pub(super) deed: Deed,
}

/// Nothing happens to the universe until it is answered. Declining is always possible.
pub struct Question {
    pub text: String,
    pub choices: Vec<Choice>,
}

impl Question {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), choices: Vec::new() }
    }

    pub fn choice(
        mut self,
        label: &'static str,
        deed: impl FnOnce(&mut App) -> Result<()> + 'static,
    ) -> Self {
        self.choices.push(Choice { label, deed: Box::new(deed) });
        self
    }
}
