//! The command line: results go to standard output, and everything else to standard error.

mod args;
mod bench;
mod device;
mod drive;
mod lists;
mod render;
mod run;
mod source;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::args::{Arguments, Subcommand};
use crate::app::options::Usage;

/// What a shell reports for a program that Ctrl+C ended.
const INTERRUPTED: u8 = 130;

/// Runs the `senesce` program with this process's arguments.
pub fn run_command_line() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.subcommand {
        None => window::open(&arguments.window),
        Some(Subcommand::Run(arguments)) => run::run(&arguments),
        Some(Subcommand::Render(arguments)) => render::render(&arguments),
        Some(Subcommand::Bench(arguments)) => bench::bench(&arguments),
        Some(Subcommand::Presets) => lists::presets(),
        Some(Subcommand::Adapters) => lists::adapters(),
    };
    match result {
        Ok(()) if drive::is_interrupted() => ExitCode::from(INTERRUPTED),
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            notice(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn notice(text: impl std::fmt::Display) {
    // If standard error is closed there is nobody to tell, and `eprintln!` would panic.
    let _ = writeln!(io::stderr(), "{text}");
}
