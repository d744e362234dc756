//! `senesce sweep`.

use crate::support::{Folder, assert_refused, succeed};

const HEADING: &str = "death,birth,onset,full,start_density,seed,generation,population,mean_density,sd_density,mean_age,extinct_at,rule,collapsed_at";

/// Passes each row back to `senesce run`, and works its figures out from that run's statistics.
fn assert_rows_are_runs(folder: &Folder, universe: &str, settings: &str, members: usize) {
    folder.ok(&format!("sweep {universe} {settings} --generations 24 --settle 14 -o sweep.csv"));
    let table = folder.text("sweep.csv");
    assert_eq!((table.lines().next().unwrap(), table.lines().count()), (HEADING, members + 1));
    for (line, row) in table.lines().skip(1).zip(folder.numbers("sweep.csv")) {
        let given =
            ["death", "birth", "onset", "full", "density", "seed"].into_iter().zip(line.split(','));
        let options: String = given
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!(" --{name} {value}"))
            .collect();
        folder.ok(&format!(
            "run {universe}{options} --engine cpu --generations 24 --causes --stats run.csv"
        ));
        let stats = folder.numbers("run.csv");
        assert_eq!(row[6..8], stats[24][..2], "{line}");

        let mean = |figure: &dyn Fn(&[f64]) -> f64| {
            stats[15..].iter().map(|row| figure(row)).sum::<f64>() / 10.0
        };
        let density = mean(&|row| row[2]);
        let age =
            mean(&|row| if row[1] > 0.0 { row[1] * row[7] } else { 0.0 }) / mean(&|row| row[1]);
        let extinct = stats
            .iter()
            .find(|stat| stat[1] == 0.0 && row[1] == 0.0)
            .map_or(f64::NAN, |stat| stat[0]);
        for (actual, expected) in row[8..].iter().zip([
            density,
            mean(&|row| (row[2] - density).powi(2)).sqrt(),
            age,
            extinct,
        ]) {
            assert!(
                (actual - expected).abs() < 1e-9 || (actual.is_nan() && expected.is_nan()),
                "{line}: {expected}"
            );
        }
    }
}

#[test]
fn every_row_is_what_run_gives() {
    let folder = Folder::new();
    let settings = "--death 0,0.03..1:3 --birth 0,7e-4 --onset 1 --full 3 --density 0.5%,33.3 --seed 8 --seeds 2";
    assert_rows_are_runs(&folder, "--size 37x21 --topology klein", settings, 32);
    assert!(folder.numbers("sweep.csv").iter().any(|row| row[11] > 0.0), "some die out");

    assert_rows_are_runs(
        &folder,
        "glider.rle --size 9",
        "--death 0.5 --onset 0..4:3 --full 4 --birth 0.01 --seed 1",
        2,
    );
    folder.ok("run --size 30 --seed 4 --generations 50 --engine cpu -o old.senesce");
    assert_rows_are_runs(
        &folder,
        "old.senesce",
        "--death 0.1,0.9 --onset 5 --full 30 --birth 0.01 --seeds 2",
        4,
    );
}

#[test]
fn rules_sizes_and_topologies_are_swept_and_a_collapse_is_dated() {
    let folder = Folder::new();
    let lists = "--rule B3/S23 --rule HighLife --size 12,20x9 --topology plane,klein --death 0.1,1";
    folder.ok(&format!("sweep {lists} --birth 0.004 --onset 1 --full 3 --seeds 2 --generations 60 --collapse-below 3 --show survival -o a.csv -o a.svg"));
    let mut table = csv::Reader::from_path(folder.path("a.csv")).unwrap();
    let rows = Vec::from_iter(table.records().map(Result::unwrap));
    assert_eq!((rows.len(), &rows[31][12]), (32, "B36/S23:K20,9*"));
    assert!(
        rows.iter().all(|row| [&rows[0][5], &rows[1][5]].contains(&&row[5])),
        "every universe has the same seeds"
    );
    for row in &rows {
        let (death, seed, rule) = (&row[0], &row[5], &row[12]);
        folder.ok(&format!("run --rule {rule} --seed {seed} --death {death} --birth 0.004 --onset 1 --full 3 --engine cpu --generations 60 --stats run.csv"));
        let stats = folder.numbers("run.csv");
        let since = stats.iter().rposition(|stat| stat[2] >= 0.03).map_or(0, |last| last + 1);
        assert_eq!(
            [&row[7], &row[13]],
            [stats[60][1].to_string(), if since > 60 { String::new() } else { since.to_string() }]
        );
    }
    assert!(
        rows.iter().any(|row| !row[13].is_empty()) && rows.iter().all(|row| row[11].is_empty())
    );
    let svg = folder.text("a.svg");
    assert!(
        ["Survival against old-age death", "stays below 3% alive", "Klein bottle"]
            .iter()
            .all(|text| svg.contains(text))
    );

    let mut piped = folder.senesce("sweep - --size 9,11 --generations 4 -o -");
    let table =
        succeed(piped.stdin(std::fs::File::open(folder.path("glider.rle")).unwrap())).stdout;
    assert_eq!(String::from_utf8(table).unwrap().matches(",4,5,").count(), 2);
}

#[test]
fn batches_change_nothing_and_the_picture_is_a_slide() {
    let folder = Folder::new();
    let sweep = "sweep --size 200 --seed 1 --death 0.01..1:5 --birth 1e-4..1e-2:4 --onset 1 --full 4 --generations 9";
    folder.ok(&format!("{sweep} -o together.csv -o map.png"));
    let apart = succeed(
        &mut folder.senesce_with(("SENESCE_GPU_MEMORY_MIB", "1"), &format!("{sweep} -o -")),
    );
    assert_eq!(apart.stdout, folder.read("together.csv"));
    let picture =
        png::Decoder::new(std::io::Cursor::new(folder.read("map.png"))).read_info().unwrap();
    assert_eq!(picture.info().size(), (1920, 1080));
}

#[test]
fn a_sweep_that_cannot_work_is_refused_at_once() {
    let folder = Folder::new();
    for (options, cause) in [
        ("--death 1e-5..1:1000 --birth 1e-5..1:1000 --seeds 1000 -o a.csv", "1000000000 members"),
        ("--death 0..1:5 -o a.csv", "never reach 0"),
        ("--settle 10 -o a.csv", "leaves none"),
        ("--onset 9 --full 5 -o a.csv", "onset"),
        ("--no-ages --death 0,0.1 -o a.csv", "ages"),
        ("-o a.txt", ".csv or .png"),
        ("-o a.csv -o ./a.csv", "overwrite"),
    ] {
        assert_refused(
            &mut folder.senesce(&format!("sweep --size 16 --generations 10 {options}")),
            2,
            cause,
        );
    }
    assert!(!folder.path("a.csv").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_sweep_writes_the_rows_that_it_finished() {
    let folder = Folder::new();
    let sweep = "sweep --size 200 --seed 1 --seeds 1000000 --no-ages --generations 1 -o a.csv";
    // How soon a batch is finished depends on the machine, so each try waits longer.
    for seconds in [2, 4, 8, 16, 32] {
        let mut command = folder
            .tool("timeout", &format!("--preserve-status --signal INT --foreground {seconds}"));
        let status = command
            .arg(env!("CARGO_BIN_EXE_senesce"))
            .args(sweep.split(' '))
            .output()
            .unwrap()
            .status;
        assert_eq!(status.code(), Some(130));
        let rows = if folder.path("a.csv").exists() { folder.numbers("a.csv") } else { Vec::new() };
        assert!(
            rows.iter()
                .zip(1..)
                .all(|(row, seed)| row.len() == 15 && row[5] == f64::from(seed) && row[7] > 0.0)
        );
        if !rows.is_empty() {
            return;
        }
    }
    panic!("no rows were written");
}
