//! Many settings tried side by side: for `senesce sweep`, and for the window's map of outcomes.

pub mod cohort;
pub mod heat;
pub mod map;
pub mod member;
pub mod scale;
pub mod series;
