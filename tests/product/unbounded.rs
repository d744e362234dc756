//! Patterns on the unbounded plane, from the command line.

use serde_json::json;

use crate::support::{Folder, assert_refused};

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

#[test]
fn the_r_pentomino_settles_at_1103_and_leaves_its_published_ash() {
    let folder = Folder::new();
    folder.write("r.rle", R_PENTOMINO);
    let report = folder.json("run r.rle --until-stable --census ash.csv");
    let found = ["stopped", "settled_at", "settled_population", "population", "rule"]
        .map(|key| report[key].clone());
    assert_eq!(found, [json!("settled"), json!(1103), json!(116), json!(116), json!("B3/S23")]);
    assert_eq!(
        folder.text("ash.csv"),
        "apgcode,name,kind,period,count\nxs4_33,Block,still life,1,8\nxq4_153,Glider,spaceship,4,6\n\
         xp2_7,Blinker,oscillator,2,4\nxs6_696,Beehive,still life,1,4\nxs5_253,Boat,still life,1,1\n\
         xs6_356,Ship,still life,1,1\nxs7_2596,Loaf,still life,1,1\n"
    );
    let stopped = |generations: u32| {
        folder.json(&format!("run r.rle --until-stable --generations {generations}"))["stopped"]
            .clone()
    };
    assert_eq!([1102, 1103].map(stopped), [json!("limit"), json!("settled")]);
}

#[test]
fn a_lone_glider_is_a_spaceship_on_either_engine() {
    let folder = Folder::new();
    for engine in ["gpu", "cpu"] {
        let report = folder.json(&format!("run glider.rle --until-stable --engine {engine}"));
        let found = ["settled_at", "period", "step", "x", "width"].map(|key| report[key].clone());
        assert_eq!(found, [json!(0), json!(4), json!([1, 1]), json!(16), json!(3)]);
    }
    assert_eq!(
        folder
            .ok("run glider.rle --generations 1 --engine cpu --print")
            .split_once("Stopped")
            .unwrap()
            .0,
        "Generation 0 from (0, 0)\n.O.\n..O\nOOO\n\nGeneration 1 from (0, 1)\nO.O\n.OO\n.O.\n\n"
    );
}

#[test]
fn at_the_end_of_memory_a_run_says_so_and_writes_its_outputs() {
    let folder = Folder::new();
    folder.write("r.rle", R_PENTOMINO);
    let command = "run r.rle --generations 100000 --json -o end.rle --stats end.csv --every 1000";
    let output = folder.senesce_with(("SENESCE_GPU_MEMORY_MIB", "3"), command).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("cannot grow")
    );
    assert_eq!((&report["stopped"], &report["population"]), (&json!("out-of-memory"), &json!(116)));
    assert!(folder.text("end.rle").contains(&format!("Gen={}", report["generation"])));
    assert!(folder.text("end.csv").contains("\n3000,116,\n"));
}

#[test]
fn a_pattern_opens_if_its_own_cells_fit_in_memory() {
    let folder = Folder::new();
    folder.write("wide.rle", "x = 3002, y = 3002\n2o$2o2999$3000b2o$3000b2o!\n");
    let mut run = folder
        .senesce_with(("SENESCE_GPU_MEMORY_MIB", "4"), "run wide.rle --generations 500 --json");
    let report: serde_json::Value = serde_json::from_slice(&run.output().unwrap().stdout).unwrap();
    assert_eq!((&report["stopped"], &report["population"]), (&json!("limit"), &json!(8)));
}

#[test]
fn what_needs_edges_gets_them_or_says_so() {
    let folder = Folder::new();
    let mut sweep = folder.senesce("sweep glider.rle --topology unbounded --generations 4 -o -");
    assert_refused(&mut sweep, 2, "a sweep needs a bounded universe");
    let mut birth =
        folder.senesce("run glider.rle --topology unbounded --birth 0.1 --generations 4");
    assert_refused(&mut birth, 2, "spontaneous birth needs a finite universe");
    assert!(folder.ok("sweep glider.rle --generations 4 -o -").contains(",4,5,"));
}

#[test]
fn a_picture_takes_in_all_life_and_reads_back_where_it_was() {
    let folder = Folder::new();
    folder.ok("render glider.rle --generations 4000 --pixels 1 -o far.png");
    let report = folder.json("run far.png --generations 0");
    assert_eq!((&report["x"], &report["population"]), (&json!(1000), &json!(5)));
}
