//! Many settings tried side by side: for `senesce sweep`, and for the window's map of outcomes.

pub mod axis;
pub mod figure;
pub mod group;
pub mod magnifier;
pub mod map;
pub mod measure;
pub mod member;
pub mod plotting;
pub mod running;
pub mod scale;
pub mod series;
pub mod setting;
