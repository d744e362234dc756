//! The real window, under Xvfb, with real keys.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, succeed};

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

#[test]
fn keys_step_rewind_save_and_quit() {
    let folder = Folder::new();
    let mut server = Running(
        folder
            .tool("Xvfb", "-displayfd 1 -screen 0 1280x720x24")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let xdotool =
        |arguments: &str| succeed(folder.tool("xdotool", arguments).env("DISPLAY", &display));

    folder.ok("run glider.rle --size 40 --generations 0 -o open.senesce");
    folder.ok("run open.senesce --generations 102 -o expected.npy");
    let mut window =
        Running(folder.senesce("open.senesce --paused").env("DISPLAY", &display).spawn().unwrap());
    eventually(|| {
        assert!(window.0.try_wait().unwrap().is_none(), "the window closed");
        let mut focus =
            folder.tool("xdotool", "search --onlyvisible --name open.senesce windowfocus --sync");
        focus.env("DISPLAY", &display).output().unwrap().status.success()
    });
    let generation = || {
        folder.json("run open.senesce --generations 0 --engine cpu -o saved.npy")["generation"]
            .clone()
    };
    let save_until = |wanted: u64| {
        eventually(|| {
            xdotool("key ctrl+s");
            generation() == wanted
        });
    };
    xdotool("key Tab");
    save_until(100);
    xdotool("key space space space BackSpace");
    save_until(102);
    assert!(folder.read("saved.npy") == folder.read("expected.npy"));

    xdotool("key c ctrl+q");
    eventually(|| window.0.try_wait().unwrap().is_some());
    assert!(window.0.wait().unwrap().success());
    let remembered = folder.text("senesce/app.ron");
    assert!(
        ["calm:true", "open.senesce", "inner_size"].iter().all(|text| remembered.contains(text)),
        "{remembered}"
    );
}
