//! Many settings tried side by side: for `senesce sweep`, and for the window's map of outcomes.

pub mod group;
pub mod heat;
pub mod map;
pub mod member;
pub mod running;
pub mod scale;
pub mod series;
