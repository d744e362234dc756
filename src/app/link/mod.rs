//! A link is a universe: its query takes the command line's options, by the same names.
//! `docs/browser.md` lists them.

mod query;
#[allow(dead_code, reason = "only the browser's platform is given a link")]
mod reading;
mod writing;

use super::Start;
use crate::life::Overrides;

/// Servers refuse a request whose first line is much longer than 8000 bytes.
pub const MAX_QUERY_BYTES: usize = 7000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub preset: Option<String>,
    pub rle: Option<String>,
    pub overrides: Overrides,
    pub start: Start,
}
