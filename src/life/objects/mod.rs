//! Still lifes, oscillators and spaceships: telling them apart, counting them, and foreseeing them.
//! All of it is done on the CPU, with cells that have been read from either engine.

mod ash;
mod cells;
mod census;
mod object;
mod separation;
mod surroundings;

pub use self::ash::Ash;
pub use self::cells::Cells;
pub use self::census::{Census, Species};
pub use self::object::{Kind, Object};
pub use self::surroundings::{OBJECT_REACH, Surroundings};
