//! The real window, under Xvfb, with real keys.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, send_signal};

/// Ends its process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Only a hang takes this long.
#[track_caller]
fn eventually(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !is_done() {
        assert!(Instant::now() < deadline, "the window never got there");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// A scratch folder with a display of its own.
struct Desk {
    folder: Folder,
    server: Running,
    display: String,
}

impl Desk {
    fn new(folder: Folder) -> Self {
        let mut command = folder.tool("Xvfb", "-displayfd 1 -noreset -screen 0 1280x720x24");
        let mut server = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder, server, display: format!(":{number}") }
    }

    fn xdotool(&self, arguments: &str) -> bool {
        self.folder
            .tool("xdotool", arguments)
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
            .status
            .success()
    }

    /// Returns once the window has the focus, and `title` in its own.
    fn open(&self, arguments: &str, title: &str) -> Running {
        let mut window =
            Running(self.folder.senesce(arguments).env("DISPLAY", &self.display).spawn().unwrap());
        eventually(|| {
            assert!(window.0.try_wait().unwrap().is_none(), "the window closed");
            self.xdotool(&format!("search --onlyvisible --name {title} windowfocus --sync"))
        });
        window
    }

    fn report_on(&self, file: &str) -> serde_json::Value {
        self.folder.json(&format!("run {file} --generations 0 --engine cpu -o saved.npy"))
    }

    fn recovery_snapshot(&self) -> Option<String> {
        let folder = std::fs::read_dir(self.folder.path("senesce/recovery")).ok()?.next()?.ok()?;
        let snapshot = folder.path().join("edits.senesce");
        snapshot.exists().then(|| snapshot.display().to_string())
    }
}

impl Running {
    fn exit_status(&mut self) -> Option<i32> {
        eventually(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

#[test]
fn keys_step_rewind_save_and_quit() {
    let desk = Desk::new(Folder::new());
    let folder = &desk.folder;
    folder.ok("run glider.rle --size 40 --generations 0 -o open.senesce");
    folder.ok("run open.senesce --generations 102 -o expected.npy");
    let mut window = desk.open("open.senesce --paused", "open.senesce");
    let save_until = |wanted: u64| {
        eventually(|| {
            // The universe holds still during a save, so each must end before the next is asked for.
            let before = folder.modified("open.senesce");
            desk.xdotool("key ctrl+s");
            eventually(|| folder.modified("open.senesce") != before);
            desk.report_on("open.senesce")["generation"] == wanted
        });
    };
    desk.xdotool("key Tab");
    save_until(100);
    desk.xdotool("key space space space BackSpace");
    save_until(102);
    assert!(folder.read("saved.npy") == folder.read("expected.npy"));

    desk.xdotool("key c ctrl+q");
    assert_eq!(window.exit_status(), Some(0));
    let remembered = folder.text("senesce/app.ron");
    assert!(
        ["calm:true", "open.senesce", "inner_size"].iter().all(|text| remembered.contains(text)),
        "{remembered}"
    );
}

#[test]
fn resizing_the_window_during_a_save_loses_nothing() {
    let desk = Desk::new(Folder::new());
    desk.folder.ok("run --size 4096 --generations 0 -o open.senesce");
    desk.folder.ok("run open.senesce --generations 1 -o expected.npy");
    let mut window = desk.open("open.senesce --paused", "open.senesce");
    let is_saving = || {
        let mut names = std::fs::read_dir(desk.folder.path("")).unwrap().flatten();
        names.any(|entry| entry.file_name().to_string_lossy().starts_with(".senesce-"))
    };
    desk.xdotool("key space");
    // The program is held still with its draft half written, so the resize must fall within the save.
    eventually(|| {
        send_signal(&window.0, "CONT");
        desk.xdotool("key ctrl+s");
        send_signal(&window.0, "STOP");
        is_saving()
    });
    assert!(desk.xdotool("search --name open.senesce windowsize --sync 777 600"));
    send_signal(&window.0, "CONT");
    eventually(|| !is_saving());
    desk.xdotool("key ctrl+q");
    assert_eq!(window.exit_status(), Some(0));
    assert!(desk.folder.text("senesce/app.ron").contains("x:777"));
    assert_eq!(desk.report_on("open.senesce")["generation"], 1);
    assert!(desk.folder.read("saved.npy") == desk.folder.read("expected.npy"));
}

#[test]
fn starting_up_removes_only_its_own_leftovers() {
    let desk = Desk::new(Folder::new());
    let files = ["mine/notes.txt", "window-a/lock", "window-a/notes.txt", "window-b/lock"];
    let paths = files.map(|file| desk.folder.path(&format!("senesce/recovery/{file}")));
    for path in &paths {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "").unwrap();
    }
    let _window = desk.open("--size 40", "Untitled");
    assert_eq!(paths.each_ref().map(|path| path.exists()), [true, false, true, false]);
    let count = |folder: &str| std::fs::read_dir(desk.folder.path(folder)).unwrap().count();
    assert_eq!([count("senesce/recovery"), count("senesce/recovery/mine")], [2, 1]);
}

#[test]
fn edits_outlive_a_signal_and_a_dead_display() {
    for loses_the_display in [false, true] {
        let mut desk = Desk::new(Folder::new());
        let mut window = desk.open("--size 40 --density 0 --paused", "Untitled");
        desk.xdotool("key a");
        eventually(|| desk.recovery_snapshot().is_some());
        if loses_the_display {
            desk.server.0.kill().unwrap();
            assert_ne!(window.exit_status(), Some(0));
        } else {
            send_signal(&window.0, "TERM");
            assert_eq!(window.exit_status(), Some(130));
        }
        assert_eq!(desk.report_on(&desk.recovery_snapshot().unwrap())["population"], 50);
    }
}

#[test]
fn the_opening_scene_opens_bare_and_on_the_stage() {
    for arguments in ["", "--present"] {
        let desk = Desk::new(Folder::new());
        let mut window = desk.open(arguments, "Planet");
        desk.xdotool("key ctrl+q");
        assert_eq!(window.exit_status(), Some(0));
    }
}
