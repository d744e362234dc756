//! What commands do to the [`App`](super::App), one family to a file.

mod closing;
mod dispatch;
mod editing;
mod finding;
mod linking;
mod looking;
mod mapping;
mod opening;
mod pictures;
mod presenting;
mod running;
mod saving;
mod tasks;
mod turning;

pub(super) use closing::Closing;
pub(super) use pictures::Still;
pub(super) use tasks::Turn;
