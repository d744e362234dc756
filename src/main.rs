//! The `senesce` program.

fn main() -> std::process::ExitCode {
    senesce::run_command_line()
}
