//! The command line: results go to standard output, and everything else to standard error.
//! It is the only part of the program that waits for the engine's futures.

pub(crate) mod args;
mod bench;
mod device;
mod lists;
mod options;
mod outputs;
mod render;
mod run;
mod source;
mod sweep;
mod terminal;
mod window;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use self::args::{Arguments, Subcommand};
use self::terminal::notice;
use crate::gpu::wait::block_on;
use crate::life::ErrorKind;
use crate::native::signals;

/// Runs the `senesce` program with this process's arguments.
pub fn run_command_line() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.subcommand {
        None => window::open(&arguments.window),
        Some(Subcommand::Run(arguments)) => block_on(run::run(&arguments)),
        Some(Subcommand::Render(arguments)) => block_on(render::render(arguments)),
        Some(Subcommand::Sweep(arguments)) => block_on(sweep::sweep(arguments)),
        Some(Subcommand::Bench(arguments)) => block_on(bench::bench(&arguments)),
        Some(Subcommand::Presets) => lists::presets(),
        Some(Subcommand::Adapters { measure }) => block_on(lists::adapters(measure)),
    };
    match result {
        // A reader that has seen enough, such as `head`, is no failure.
        Err(error) if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
            notice(format_args!("error: {error}"));
            ExitCode::from(if error.kind() == ErrorKind::Usage { 2 } else { 1 })
        }
        _ if signals::is_interrupted() => ExitCode::from(signals::INTERRUPTED_STATUS),
        _ => ExitCode::SUCCESS,
    }
}
