//! What commands do to the [`App`](super::App), one family to a file.

mod closing;
mod dispatch;
mod editing;
mod linking;
mod opening;
mod pictures;
mod presenting;
mod running;
mod saving;
mod tasks;

pub(super) use closing::Closing;
pub(super) use pictures::Still;
pub(super) use tasks::Turn;
