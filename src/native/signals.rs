//! Ctrl+C, SIGTERM and SIGHUP, which all ask for an orderly end.

use std::io;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::life::Result;

/// What a shell reports for a program that Ctrl+C ended.
pub const INTERRUPTED_STATUS: u8 = 130;

/// A closing terminal, or `timeout`, sends two signals at once. They are one request.
const ECHO: Duration = Duration::from_millis(500);

static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();

pub fn is_interrupted() -> bool {
    FIRST_SIGNAL.get().is_some()
}

/// From now on a signal is noted, and calls `wake`. A second one ends the program at once.
pub fn catch(wake: impl Fn() + Send + 'static) -> Result<()> {
    let was_deaf_to_hangups = ignore_hangups();
    let handler = move || {
        if FIRST_SIGNAL.get_or_init(Instant::now).elapsed() > ECHO {
            std::process::exit(INTERRUPTED_STATUS.into());
        }
        wake();
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)?;
    // A run under `nohup` is meant to outlive its terminal.
    if was_deaf_to_hangups {
        ignore_hangups();
    }
    Ok(())
}

/// Has SIGHUP ignored, and says whether it already was.
#[cfg(unix)]
#[expect(unsafe_code, reason = "neither std nor ctrlc can tell that a signal is being ignored")]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no handler, so none of our code can run inside one.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
