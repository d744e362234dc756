//! Ctrl+C, SIGTERM, SIGHUP and a closing console, which all ask for an orderly end.

use std::io;
use std::sync::{Arc, OnceLock};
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
pub fn catch(wake: impl Fn() + Send + Sync + 'static) -> Result<()> {
    let was_deaf_to_hangups = ignore_hangups();
    let wake = Arc::new(wake);
    let handler = move || {
        if FIRST_SIGNAL.get_or_init(Instant::now).elapsed() > ECHO {
            std::process::exit(INTERRUPTED_STATUS.into());
        }
        wake();
    };
    ctrlc::set_handler(handler.clone()).map_err(io::Error::other)?;
    outlast_the_console(handler)?;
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

/// Windows ends a program as soon as a handler has returned from the closing of its console, and
/// that of `ctrlc` returns at once. This one is asked first, and leaves the program its five seconds.
#[cfg(windows)]
#[expect(unsafe_code, reason = "neither std nor ctrlc can hold a console's event")]
fn outlast_the_console(handler: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

    static HANDLER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    extern "system" fn on_event(event: u32) -> windows_sys::core::BOOL {
        let Some(handler) = HANDLER.get().filter(|_| event == CTRL_CLOSE_EVENT) else { return 0 };
        handler();
        loop {
            std::thread::park();
        }
    }

    HANDLER.get_or_init(|| Box::new(handler));
    // SAFETY: `on_event` is a plain function, which lives as long as the program.
    match unsafe { SetConsoleCtrlHandler(Some(on_event), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Elsewhere a closing terminal sends SIGHUP, and the program may take its time.
#[cfg(not(windows))]
fn outlast_the_console(_: impl Fn()) -> io::Result<()> {
    Ok(())
}
