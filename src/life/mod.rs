//! The model: rules, topologies, chance, patterns, and the CPU reference engine.

pub mod chances;
pub mod edge;
pub mod edit;
pub mod engine;
pub mod errors;
pub mod geometry;
pub mod grid;
pub mod lattice;
pub mod moments;
pub mod objects;
pub mod patch;
pub mod pattern;
pub mod random;
pub mod record;
pub mod rule;
pub mod setup;
pub mod soup;
pub mod sprinkle;
pub mod stability;
pub mod stroke;
pub mod suffix;
pub mod topology;
pub mod totals;
pub mod work;

pub use chances::{Chances, MAX_AGE};
pub use edit::{Area, Edit, Ink};
pub use engine::Engine;
pub use errors::{Context, Error, ErrorKind, Result};
pub use geometry::{Rect, Size};
pub use grid::Grid;
pub use lattice::{Lattice, Turning};
pub use patch::Patch;
pub use pattern::{Pattern, PatternBuilder};
pub use record::{AgeSummary, Record, Recording};
pub use rule::Rule;
pub use setup::Setup;
pub use soup::Soup;
pub use topology::{Axis, Topology};
pub use totals::{Fate, Outlook, Tally, Totals};
pub use work::{Work, Worker};

pub(crate) use errors::{error, refuse};
