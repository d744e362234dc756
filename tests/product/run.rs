//! `senesce run`, and the commands that only list things.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, assert_refused, succeed};

const ENGINES: [&str; 2] = ["gpu", "cpu"];

#[test]
fn json_has_the_contracted_keys() {
    let mut report =
        Folder::new().json("run glider.rle --size 80 --seed 5 --generations 8 --engine cpu");
    assert!(report["seconds"].take().is_f64());
    assert_eq!(
        report,
        json!({
            "width": 80, "height": 80, "rule": "B3/S23:T80,80", "seed": 5, "generation": 8, "population": 5,
            "stopped": "limit", "period": null, "engine": "cpu", "adapter": null, "seconds": null,
            "death": 0.0, "birth": 0.0, "onset": 200, "full": 1000,
            "x": 0, "y": 0, "step": null, "settled_at": null, "settled_population": null,
        })
    );
}

#[test]
fn options_override_the_file() {
    let folder = Folder::new();
    folder.write("klein.rle", "#CXRLE Gen=41\nx = 1, y = 1, rule = B36/S23:K40*,20\no!");
    folder.write("other.rle", "x = 1, y = 1, rule = WireWorld:P9,9\no!");
    for (options, rule) in [
        ("klein.rle", "B36/S23:K40*,20"),
        ("klein.rle --rule 23/3 --shift 1,0", "B3/S23:K40*+1,20"),
        ("klein.rle --topology klein --shift 0,1 --size 10", "B36/S23:K10,10*+1"),
        ("klein.rle --rule B3/S23:S12", "B3/S23:S12"),
        ("other.rle --rule B3/S23", "B3/S23:P9,9"),
        ("glider.rle --shift -3,0", "B3/S23:T1152-3,1152"),
        ("--preset classroom --topology plane", "B3/S23:P80,80"),
    ] {
        assert_eq!(
            folder.json(&format!("run {options} --generations 0 --engine cpu"))["rule"],
            rule
        );
    }
    assert_eq!(folder.json("run klein.rle --generations 2")["generation"], 43);
}

#[test]
fn cells_adds_an_exact_number() {
    let folder = Folder::new();
    assert_eq!(folder.json("run --size 30 --cells 899 --generations 0")["population"], 899);
    assert_eq!(
        folder.json("run glider.rle --size 30 --cells 10 --generations 0")["population"],
        15
    );
}

#[test]
fn until_stable_stops_at_the_exact_generation() {
    let folder = Folder::new();
    folder.write("diehard.rle", "6bo$2o$bo3b3o!");
    folder.write("late-block.txt", "0000\n0110\n0100\n0000");
    for engine in ENGINES {
        for (options, stopped, generation, period) in [
            ("glider.rle --size 12x8", "stable", 96, json!(96)),
            ("late-block.txt", "stable", 2, json!(1)),
            ("diehard.rle --size 60 --no-ages", "extinct", 130, json!(null)),
            ("--size 5 --density 0", "extinct", 0, json!(null)),
            ("--size 5 --density 0 --birth 1e-9 --generations 7", "limit", 7, json!(null)),
            ("late-block.txt --death 1e-9 --generations 7", "limit", 7, json!(null)),
        ] {
            let report = folder.json(&format!("run {options} --until-stable --engine {engine}"));
            assert_eq!(
                (&report["stopped"], &report["generation"], &report["period"]),
                (&json!(stopped), &json!(generation), &period),
                "{options}"
            );
        }
    }
}

#[test]
fn print_numbers_each_generation_until_extinction() {
    let folder = Folder::new();
    folder.write("cells", "00000 01100 00000");
    let output = succeed(
        folder
            .senesce("run - --size 5x3 --print --generations 9")
            .stdin(std::fs::File::open(folder.path("cells")).unwrap()),
    );
    let expected = "Generation 0\n.....\n.OO..\n.....\n\nGeneration 1\n.....\n.....\n.....\n\nExtinct at generation 1,";
    assert!(output.stdout.starts_with(expected.as_bytes()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_prompted_for_its_cells() {
    let folder = Folder::new();
    folder.write("typed", "010\n0x0\n010\n0 1 0\n0\n");
    let command =
        format!("'{}' run - --size 3 --engine cpu -o typed.txt", env!("CARGO_BIN_EXE_senesce"));
    let mut terminal = folder.tool("script", "--quiet --return /dev/null --command");
    let output =
        succeed(terminal.arg(command).stdin(std::fs::File::open(folder.path("typed")).unwrap()));
    let screen = String::from_utf8_lossy(&output.stdout);
    assert!(
        ["row 3: ", "Use only 0 and 1", "generations: "].iter().all(|text| screen.contains(text)),
        "{screen}"
    );
    assert_eq!(folder.text("typed.txt"), "010\n010\n010\n");
}

#[test]
fn stats_are_plain_csv() {
    let folder = Folder::new();
    folder.ok("run glider.rle --size 10 --generations 11 --every 5 --stats stats.csv");
    assert_eq!(
        folder.text("stats.csv"),
        "generation,population,density\n0,5,0.05\n5,5,0.05\n10,5,0.05\n"
    );
}

#[test]
fn a_resumed_run_equals_an_unbroken_one_across_engines() {
    let folder = Folder::new();
    let start = "run --size 150x40 --topology cross-surface --seed 8 --death 0.2 --onset 2 --full 9 --birth 1%";
    folder.ok(&format!("{start} --generations 30 -o whole.npy"));
    for (first, second) in [("gpu", "cpu"), ("cpu", "gpu")] {
        folder.ok(&format!("{start} --generations 13 --engine {first} -o half.senesce"));
        folder.ok(&format!("run half.senesce --generations 17 --engine {second} -o resumed.npy"));
        assert!(folder.read("whole.npy") == folder.read("resumed.npy"));
    }
}

#[test]
fn golly_evolves_our_rle_identically() {
    let folder = Folder::new();
    for suffix in ["T40+7,31", "T40,31-3", "P41,30", "K40*+1,31", "K41,30*", "C40,31", "S33"] {
        folder.ok(&format!("run --rule B3/S23:{suffix} --seed 4 --generations 3 -o start.rle"));
        folder.ok("run start.rle --generations 20 -o ours.cells");
        succeed(&mut folder.tool("bgolly", "-a QuickLife -q -q -m 23 -o golly.rle start.rle"));
        folder.ok("run golly.rle --generations 0 --engine cpu -o golly.cells");
        assert_eq!(folder.text("ours.cells"), folder.text("golly.cells"), "{suffix}");
    }
}

#[test]
fn bad_input_gets_one_clear_message() {
    let folder = Folder::new();
    folder.write("prose.txt", "Once upon a time");
    for (options, status, message) in [
        ("--size 0", 2, "at least 1 × 1"),
        ("--size 3000000000", 2, "3000000000 × 3000000000 cells is too large"),
        ("--density 0.3", 2, "ambiguous"),
        ("glider.rle --density 30", 2, "cannot be used with"),
        ("--rule B0/S8", 2, "B0"),
        ("--no-ages --death 0.1", 2, "needs ages"),
        ("--onset 9 --full 9", 2, "must be below full"),
        ("--topology sphere --size 8x9", 2, "square"),
        ("--topology klein --shift 1,0", 2, "only along y"),
        ("--size 9 --rule B3/S23:T8,8", 2, "suffix says 8 × 8"),
        ("--size 3 --cells 10", 2, "only 9"),
        ("--preset nothing", 2, "showcase"),
        ("-o out.doc", 2, ".senesce"),
        ("glider.rle --stats glider.rle", 2, "would overwrite"),
        ("-o nowhere/out.rle", 1, "the folder nowhere does not exist"),
        ("missing.rle", 1, "cannot open missing.rle"),
        ("prose.txt", 1, "it has words, but no pattern"),
        ("glider.rle --size 2", 1, "needs 3 × 3"),
        ("--size 1000000", 1, "The largest universe that fits"),
        ("--size 100000 --engine cpu", 1, "too large for the CPU"),
        ("--adapter no-such-card", 1, "no adapter's name contains"),
    ] {
        assert_refused(
            &mut folder.senesce(&format!("run --generations 1000000000 {options}")),
            status,
            message,
        );
    }
    assert_refused(&mut folder.senesce("run"), 2, "--generations");
    #[cfg(target_os = "linux")]
    assert_refused(&mut folder.senesce("glider.rle"), 1, "no display");
}

#[test]
fn without_a_gpu_run_uses_the_cpu_unless_told_not_to() {
    let folder = Folder::new();
    let without_gpu = |arguments: &str| folder.senesce_with(("WGPU_BACKEND", "noop"), arguments);
    let output = succeed(&mut without_gpu("run --size 8 --generations 1 --json"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("using the CPU reference"));
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""engine":"cpu""#));
    for arguments in ["run --generations 1 --engine gpu", "render -o out.png", "adapters"] {
        assert_refused(&mut without_gpu(arguments), 1, "no usable GPU");
    }
}

#[test]
fn the_largest_universe_that_adapters_names_does_fit() {
    let folder = Folder::new();
    let small = |arguments: &str| folder.senesce_with(("SENESCE_GPU_MEMORY_MIB", "20"), arguments);
    let listing = String::from_utf8(succeed(&mut small("adapters")).stdout).unwrap();
    let side: u32 = listing
        .split("largest universe: ")
        .nth(1)
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    succeed(&mut small(&format!("run --size {side} --density 0 --death 0.1 --generations 1")));
    assert_refused(
        &mut small(&format!("run --size {} --death 0.1 --generations 1", side + 128)),
        1,
        &format!("{side} × {side} with ages"),
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut command =
        folder.senesce("run glider.rle --size 50 --print --generations 1000000000 --engine cpu");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_gzip_bomb_is_refused() {
    let folder = Folder::new();
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member.write_all(&[b' '; 1 << 20]).unwrap();
    folder.write("bomb.rle.gz", member.finish().unwrap().repeat(2000));
    assert_refused(&mut folder.senesce("run bomb.rle.gz --generations 0"), 1, "512 MiB");
}

#[test]
fn the_released_scenes_keep_their_cells() {
    let folder = Folder::new();
    for (options, population) in [
        ("--preset showcase", 410969),
        ("--preset classic", 103012),
        ("--preset dying-world", 29027),
        ("--preset acorn", 32),
    ] {
        assert_eq!(
            folder.json(&format!("run {options} --generations 20"))["population"],
            population,
            "{options}"
        );
    }
    let landscape = "--size 300x200 --seed 7 --density 35 --generations 0";
    folder.ok(&format!("run --landscape {landscape} -o flag.rle -o flag.txt"));
    folder.ok(&format!("run --preset showcase {landscape} -o scene.txt"));
    assert!(folder.read("flag.txt") == folder.read("scene.txt"));
}

#[test]
fn presets_are_listed_name_first() {
    let listing = Folder::new().ok("presets");
    assert!(listing.lines().count() >= 10 && listing.starts_with("planet "));
}

#[test]
fn the_benchmark_covers_every_kind_of_work() {
    let report = Folder::new().json("bench --quick");
    assert!(report["models_checked"].as_u64() >= Some(8) && report["driver"].is_string());
    for name in [
        "classic",
        "sphere",
        "odd size",
        "B3/S2-i34q",
        "345/2/4",
        "ages",
        "ages with chance",
        "settled ash",
        "acorn",
        "endless gun with ages",
        "one universe with chance",
        "a sweep of 256 in 128²",
        "small run",
        "small run, --stats",
        "small run, --until-stable",
        "small run, --causes",
        "small run with chance",
        "1080p frame",
        "1080p frame, blended",
        "yardstick: plain copy",
        "yardstick: texel per cell",
    ] {
        let row =
            report["results"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap();
        assert!(row["milliseconds"].as_f64().unwrap() > 0.0, "{name}");
    }
}

#[test]
fn ages_are_kept_only_where_they_can_be_seen() {
    let folder = Folder::new();
    // Room for this universe without ages, but not with them.
    let fits = |arguments: &str| {
        let mut command = folder.senesce_with(("SENESCE_GPU_MEMORY_MIB", "1"), arguments);
        command.args(["--size", "1024", "--generations", "1"]);
        command.output().unwrap().status.success()
    };
    for arguments in ["run -o a.rle --stats a.csv --birth 0.1", "render -o a.png --block 4"] {
        assert!(fits(arguments), "{arguments}");
    }
    for arguments in
        ["run -o a.npy", "run -o a.rle -o a.senesce", "run --death 0.1", "render -o a.png"]
    {
        assert!(!fits(arguments), "{arguments}");
    }
}

#[test]
fn the_causes_account_for_every_change_in_population() {
    let folder = Folder::new();
    let options = "--size 70x40 --seed 2 --death 0.3 --onset 1 --full 5 --birth 0.01 --generations 60 --every 20 --causes";
    for engine in ENGINES {
        folder.ok(&format!(
            "run {options} --engine {engine} --stats {engine}.csv --ages {engine}-ages.csv"
        ));
    }
    assert_eq!(
        ["cpu.csv", "cpu-ages.csv"].map(|name| folder.text(name)),
        ["gpu.csv", "gpu-ages.csv"].map(|name| folder.text(name))
    );
    let heading = "generation,population,density,born_by_rule,born_spontaneously,died_by_rule,died_of_age,mean_age\n";
    assert!(folder.text("gpu.csv").starts_with(heading));
    let (rows, ages) = (folder.numbers("gpu.csv"), folder.numbers("gpu-ages.csv"));
    for pair in rows.windows(2) {
        let (before, row) = (&pair[0], &pair[1]);
        assert!(row[3..7].iter().all(|&count| count > 0.0));
        assert_eq!(row[1] - before[1], row[3] + row[4] - row[5] - row[6]);
    }
    let cells: f64 = ages.iter().map(|row| row[2]).sum();
    assert_eq!(
        [cells, ages.iter().map(|row| row[0] * row[2]).sum::<f64>() / cells],
        [rows[3][1], rows[3][7]]
    );
}

#[test]
fn a_glider_is_stable_under_old_age_and_a_block_is_not() {
    let folder = Folder::new();
    folder.write("block.rle", "2o$2o!");
    for engine in ["cpu", "gpu"] {
        let run = |file: &str| {
            folder
                .json(&format!("run {file} --size 8 --death 0.5 --until-stable --engine {engine}"))
        };
        let glider = run("glider.rle");
        assert_eq!((&glider["period"], &glider["generation"]), (&32.into(), &32.into()));
        assert_eq!(run("block.rle")["stopped"], "extinct");
    }
}
