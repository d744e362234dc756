//! The desktop's side of the platform seam: files, threads, dialogs, signals and the window itself.

mod desktop;
mod ffmpeg;
mod file;
mod fonts;
pub mod launch;
mod recovery;
mod shell;
pub mod signals;
mod threads;

pub use desktop::Desktop;
pub use file::DiskFile;
pub use fonts::system_fonts;
pub use shell::Shell;
pub use threads::Threads;
