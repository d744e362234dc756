//! No output harms an input or another output, and whatever can be written is.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

#[cfg(unix)]
use crate::support::send_signal;
use crate::support::{Folder, GLIDER, assert_refused, succeed};

const SENESCE: &str = env!("CARGO_BIN_EXE_senesce");

#[test]
fn statistics_replace_no_input_and_no_output_by_any_name() {
    let folder = Folder::new();
    std::fs::hard_link(folder.path("glider.rle"), folder.path("twin.csv")).unwrap();
    for options in [
        "glider.rle --stats ./glider.rle",
        "glider.rle --stats twin.csv",
        "- --stats glider.rle",
        "--stats ./new.rle -o new.rle",
    ] {
        let mut command = folder.senesce(&format!("run --generations 2 {options}"));
        assert_refused(
            command.stdin(File::open(folder.path("glider.rle")).unwrap()),
            2,
            "would overwrite",
        );
    }
    assert_eq!(folder.text("glider.rle"), GLIDER);
}

#[test]
fn statistics_go_to_standard_output_and_add_to_a_log() {
    let folder = Folder::new();
    let (run, rows) = (
        "run glider.rle --size 10 --generations 1 --engine cpu --stats",
        "generation,population,density\n0,5,0.05\n1,5,0.05\n",
    );
    assert_eq!(folder.ok(&format!("{run} -")), rows);
    assert!(!folder.path("-").exists());

    folder.write("log", "earlier\n");
    let log = File::options().append(true).open(folder.path("log")).unwrap();
    succeed(folder.senesce(&format!("{run} /dev/stdout")).stdout(log));
    assert_eq!(folder.text("log"), format!("earlier\n{rows}"));
}

#[test]
fn a_closed_pipe_does_not_cost_the_files() {
    let folder = Folder::new();
    let mut command = folder
        .senesce("run glider.rle --size 50 --print --generations 400 --engine cpu -o out.senesce");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.json("run out.senesce --generations 0 --engine cpu")["generation"], 400);
}

/// Runs senesce where no file can grow past 8 KiB.
#[cfg(unix)]
fn on_a_full_disk(folder: &Folder, arguments: &str) -> std::process::Command {
    let mut command = folder.tool("bash", "-c");
    command.arg(format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {arguments}")).arg(SENESCE);
    command
}

#[cfg(unix)]
#[test]
fn an_output_that_fails_does_not_drop_the_others() {
    let folder = Folder::new();
    let run = "run glider.rle --size 200 --generations 1 --engine cpu -o first.txt -o small.rle -o last.npy";
    assert_refused(&mut on_a_full_disk(&folder, run), 1, "cannot write first.txt");
    assert!(folder.path("small.rle").exists() && !folder.path("last.npy").exists());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_film_and_names_it() {
    let folder = Folder::new();
    for name in ["film.mp4", "film.webm", "film.gif"] {
        folder.write(name, "the good one");
        let render = format!("render --size 160 --seed 1 --frames 8 -o {name}");
        let output = on_a_full_disk(&folder, &render).output().unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && error.contains(&format!("cannot write {name}")),
            "{error}"
        );
        assert!(!error.contains(".senesce-"), "{error}");
        assert_eq!(folder.text(name), "the good one");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

/// A child inherits an ignored SIGHUP, and the suite itself may be running under `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot reset a child's signals")]
fn heed_hangups(command: &mut std::process::Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: `signal` is one of the calls that POSIX allows between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
}

#[cfg(unix)]
#[test]
fn a_signal_writes_the_state_reached() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        let mut command = folder
            .senesce("run glider.rle --size 8 --print --generations 1000000000 -o reached.senesce");
        heed_hangups(&mut command);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line == "Generation 3").unwrap();
        send_signal(&child, signal);
        let summary = lines.filter(|line| line.starts_with("Interrupted")).last().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        let generation = &folder.json("run reached.senesce --generations 0")["generation"];
        assert!(summary.starts_with(&format!("Interrupted at generation {generation},")));
    }
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let folder = Folder::new();
    let mut command = folder.tool("nohup", "");
    // It prints far more than a pipe holds, so it cannot finish before the signal.
    command.arg(SENESCE).args("run glider.rle --size 64 --print --generations 200".split(' '));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line == "Generation 3").unwrap();
    send_signal(&child, "HUP");
    assert_eq!(lines.filter(|line| line == "Generation 200").count(), 1);
    assert!(child.wait().unwrap().success());
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let folder = Folder::new();
    folder.write("evil.toml", "name = 'E'\nsize = 8\n\"\\u001b[2J\" = 1\n");
    let error = folder.senesce("run evil.toml --generations 0").output().unwrap().stderr;
    assert!(!error.contains(&0x1b) && String::from_utf8_lossy(&error).contains("line 3"));
}

#[test]
fn a_format_says_which_settings_it_drops() {
    let folder = Folder::new();
    for (options, output, dropped) in [
        ("--rule B36/S23 --topology klein", "a.txt", "drops the rule and the topology."),
        ("--rule B36/S23 --topology klein", "a.npy", "drops the rule and the topology."),
        ("--rule B36/S23", "a.cells", "drops the size."),
        ("--birth 0.01", "a.rle", "drops the chances and the seed."),
        ("--rule B36/S23 --topology klein", "a.rle", ""),
        ("--birth 0.01", "a.senesce", ""),
        ("", "a.txt", ""),
    ] {
        let arguments = format!("run --size 9 --generations 1 --engine cpu {options} -o {output}");
        let notes = String::from_utf8(succeed(&mut folder.senesce(&arguments)).stderr).unwrap();
        assert!(
            notes.contains(dropped) && notes.is_empty() == dropped.is_empty(),
            "{arguments}: {notes}"
        );
    }
}

#[test]
fn no_option_is_accepted_and_ignored() {
    let folder = Folder::new();
    assert_refused(&mut folder.senesce("run --generations 1 --every 5"), 2, "--stats");
    let sweep = "sweep --size 8 --generations 1";
    assert_refused(
        &mut folder.senesce(&format!("{sweep} --no-ages --show age -o a.png")),
        2,
        "--no-ages",
    );
    for (arguments, option) in [
        (&*format!("{sweep} --show age -o a.csv"), "--show"),
        ("render --size 8 --fps 10 -o a.png", "--fps"),
        ("run --size 8 --generations 1 --engine cpu --adapter any", "no adapter"),
    ] {
        let notes = String::from_utf8(succeed(&mut folder.senesce(arguments)).stderr).unwrap();
        assert!(notes.contains(option), "{notes}");
    }
}

#[test]
fn an_error_repeats_only_a_little_of_a_huge_value() {
    let folder = Folder::new();
    let long = "x".repeat(1 << 20);
    let header = format!("{{'descr': '{long}', 'fortran_order': False, 'shape': (1, 1), }}");
    let length = (header.len() as u32).to_le_bytes();
    folder.write("a.npy", [b"\x93NUMPY\x02\x00", &length[..], header.as_bytes()].concat());
    folder.write("a.rle", format!("x = 1, y = 1, rule = {long}\no!"));
    folder.write("b.rle", format!("#CXRLE Gen={long}\nx = 1, y = 1\no!"));
    folder.write("a.toml", format!("name = 'S'\nsize = '{long}'"));
    for file in ["a.npy", "a.rle", "b.rle", "a.toml"] {
        let output = folder.senesce(&format!("run {file} --generations 0")).output().unwrap();
        assert!(!output.status.success() && (40..800).contains(&output.stderr.len()), "{file}");
    }
}

/// Gives the shape and the numbers of an array of ours.
fn array(folder: &Folder, name: &str) -> (Vec<u64>, Vec<u16>) {
    let bytes = folder.read(name);
    let file = npyz::NpyFile::new(&bytes[..]).unwrap();
    (file.shape().to_vec(), file.into_vec().unwrap())
}

#[test]
fn a_stack_of_frames_has_the_start_and_what_each_run_would_end_with() {
    let folder = Folder::new();
    let universe = "run --size 37x20 --seed 2 --death 0.3 --onset 2 --full 9 --birth 0.01";
    folder.ok(&format!("{universe} --generations 22 --every 7 --frames all.npy --stats all.csv"));
    let (shape, frames) = array(&folder, "all.npy");
    assert_eq!((shape, folder.numbers("all.csv").len()), (vec![4, 20, 37], 4));
    for (index, frame) in frames.chunks(37 * 20).enumerate() {
        folder.ok(&format!("{universe} --engine cpu --generations {} -o one.npy", 7 * index));
        assert_eq!(frame, array(&folder, "one.npy").1);
    }

    // On the unbounded plane the frames take in the whole flight.
    folder.ok("run glider.rle --generations 40 --every 20 --frames flight.npy");
    let (shape, frames) = array(&folder, "flight.npy");
    let first_cells =
        frames.chunks(13 * 13).map(|frame| frame.iter().position(|&age| age > 0).unwrap());
    assert_eq!(
        (shape, Vec::from_iter(first_cells)),
        (vec![3, 13, 13], vec![1, 5 * 13 + 6, 10 * 13 + 11])
    );

    folder.write("lone.rle", "o!");
    folder.ok("run lone.rle --until-stable --frames lone.npy");
    assert_eq!(array(&folder, "lone.npy"), (vec![2, 1, 1], vec![1, 0]));
    assert_refused(&mut folder.senesce("run glider.rle --generations 1 --frames a.csv"), 2, ".npy");
}
