//! Runs the program in a scratch folder.

use std::path::PathBuf;
use std::process::{Command, Output};

pub const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("glider.rle", GLIDER);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn modified(&self, name: &str) -> std::time::SystemTime {
        self.path(name).metadata().unwrap().modified().unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The rows of a CSV file, without its heading. An empty field is NaN.
    pub fn numbers(&self, name: &str) -> Vec<Vec<f64>> {
        let row =
            |line: &str| line.split(',').map(|field| field.parse().unwrap_or(f64::NAN)).collect();
        self.text(name).lines().skip(1).map(row).collect()
    }

    /// Any program, with `arguments` split at spaces.
    pub fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("XDG_RUNTIME_DIR", self.0.path()).env("XDG_DATA_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn senesce(&self, arguments: &str) -> Command {
        self.tool(env!("CARGO_BIN_EXE_senesce"), arguments)
    }

    pub fn senesce_with(&self, (variable, value): (&str, &str), arguments: &str) -> Command {
        let mut command = self.senesce(arguments);
        command.env(variable, value);
        command
    }

    /// What a successful command printed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        String::from_utf8(succeed(&mut self.senesce(arguments)).stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }
}

#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// `name` is as `kill` takes it, such as `TERM`.
#[cfg(unix)]
#[track_caller]
pub fn send_signal(child: &std::process::Child, name: &str) {
    succeed(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", child.id())));
}

#[track_caller]
pub fn assert_refused(command: &mut Command, status: i32, message: &str) {
    let output = command.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status) && error.contains(message),
        "{command:?}: {}: {error}",
        output.status
    );
    assert!(output.stdout.is_empty() && !error.contains("panicked"), "{command:?}");
}
