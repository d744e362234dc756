//! Boards as students, spreadsheets and web pages hold them.

use std::io::Cursor;

use super::formats::{picture, read};
use super::support::*;
use crate::formats::plan::Plan;
use crate::formats::snapshot::Extras;
use crate::formats::{OutputFormat, ReadOptions};
use crate::life::{Grid, Result};
use crate::options::Options;

const GLIDER: &str = "010/001/111";

/// Every cell's state, as rows of digits joined by slashes.
pub fn digits(grid: &Grid) -> String {
    let (cells, size) = (state(grid), crate::life::Engine::setup(grid).size);
    let row = |y: u32| String::from_iter((0..size.width).map(|x| cells.state(x, y).to_string()));
    Vec::from_iter((0..size.height).map(row)).join("/")
}

/// `arguments` are as on the command line, but no value has a space.
pub fn options_of(arguments: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for pair in Vec::from_iter(arguments.split_whitespace()).chunks(2) {
        let name = pair[0].strip_prefix("--").unwrap();
        assert!(
            options.file.set(name, pair[1]).unwrap()
                || options.universe.set(name, pair[1]).unwrap()
        );
    }
    options
}

pub fn plan_with(bytes: &[u8], options: &ReadOptions) -> Result<Plan> {
    Plan::from_bytes(Cursor::new(bytes.to_vec()), 0, options)
}

/// Gives the whole universe if the file has one, and otherwise the box round its cells, in brackets.
pub fn shown(plan: Plan) -> String {
    match plan.pattern().filter(|_| plan.is_boundless) {
        Some(pattern) => format!("({})", picture(pattern)),
        None => digits(&grid_of(plan).unwrap()),
    }
}

/// Gives the plan of each reading that a file is in doubt between, by the options that it names.
pub fn rivals_of(bytes: &[u8], options: &ReadOptions) -> Vec<Plan> {
    let previewed = plan_with(bytes, &ReadOptions { is_previewed: true, ..options.clone() });
    let choices = previewed
        .ok()
        .and_then(|plan| plan.interpretation)
        .map_or(Vec::new(), |found| found.choices);
    let decided = |file| plan_with(bytes, &ReadOptions { file, ..options.clone() }).unwrap();
    choices.into_iter().map(|choice| decided(choice.options)).collect()
}

#[track_caller]
fn assert_all_open_as(cases: &[(&str, &str, &str)]) {
    for &(text, arguments, cells) in cases {
        let found = plan_with(text.as_bytes(), &options_of(arguments)).map(shown);
        assert_eq!(found.as_deref(), Ok(cells), "{text:?} with {arguments:?}");
    }
}

/// `expected` has the columns `whole`, `rule`, `generation` and `cells`.
fn assert_is_read(name: &str, must_open: bool, arguments: &str, expected: &[String]) {
    let [whole, rule, generation, cells] = expected else { panic!("{expected:?}") };
    let bytes = std::fs::read(fixture(name)).unwrap();
    let size =
        format!(" --size {}x{}", cells.split('/').next().unwrap().len(), cells.split('/').count());
    let options =
        options_of(&(arguments.to_owned() + if whole == "with --size" { &size } else { "" }));
    let plans = match plan_with(&bytes, &options) {
        Ok(plan) => vec![plan],
        Err(why) if must_open => panic!("{name}: {why}"),
        Err(_) => rivals_of(&bytes, &options),
    };
    let described = |plan: Plan| {
        let laws = [plan.setup.rule.to_string(), plan.generation.to_string()];
        (laws, if whole == "no" { picture(plan.pattern().unwrap()) } else { shown(plan) })
    };
    let found = Vec::from_iter(plans.into_iter().map(described));
    assert!(
        found.contains(&([rule.clone(), generation.clone()], cells.clone())),
        "{name}: {found:?}"
    );
}

#[test]
fn every_kind_of_board_is_read() {
    let cases = table("boards/expected.tsv");
    assert_eq!(cases.len(), 30);
    for case in cases {
        assert_is_read(&format!("boards/{}", case[0]), true, "", &case[1..]);
    }
}

#[test]
fn every_board_for_another_program_opens_or_names_the_option_that_opens_it() {
    let cases = table("imports/expected.tsv");
    assert_eq!(cases.len(), 46);
    for case in cases {
        assert_is_read(&format!("imports/{}", case[0]), case[1] == "open", &case[2], &case[3..]);
    }
}

#[test]
fn a_glider_is_a_glider_however_it_is_typed() {
    for text in [
        ".#.\n..#\n###\n",
        " #\n  #\n###\n",
        "# my glider\n-X-\n--X\nXXX",
        "// a glider\n3 3\n_@_\n__@\n@@@",
        "□■□\n□□■\n■■■",
        "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛\n⬜⬜⬜\n",
        ". x .\n. . x\nx x x",
        "False,True,False\nFalse,False,True\nTrue,True,True",
        "Generation 1,024:\n.*.\n..*\n***",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "1.0e+00 0.0e+00\n2.0 1.0\n0 2\n1 2\n2 2",
        "My glider,\n,\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2\n,\n,",
        ",,\nMy glider,,\n,,\n,X,\n,,X\nX,X,X",
        "Like so:\n```text\n.#.\n..#\n###\n```",
        "```json\n[[0, 1, 0], [0, 0, 1], [1, 1, 1]]\n```\n",
        "// saved today\n[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "row;col\n0;1\n1;2\n2;0\n2;1\n2;2",
        "10 10\n5\n0 1\n1 2\n2 0\n2 1\n2 2",
        "[[false, true, false], [false, false, true], [true, true, true]]",
        r####"{"name": "glider", "board": [".#.", "..#", "###"]}"####,
        r#"{"cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}"#,
        r#"{"cells": [{"row": 0, "col": 1}, {"row": 1, "col": 2}, {"row": 2, "col": 0}, {"row": 2, "col": 1}, {"row": 2, "col": 2}]}"#,
        "/* a glider */ {\n// its rows\n\"tags\": [\"ship\"], \"rows\": [[0,1,0], [0,0,1], [1,1,1],],\n}",
        r#"{"rle": "bo$2bo$3o!"}"#,
        "glider = np.array([[0, 1, 0],\n                   [0, 0, 1],\n                   [1, 1, 1]], dtype=int)",
        "int glider[3][3] = {\n{0,1,0},\n{0,0,1},\n{1,1,1},\n};",
        "glider = [\n  '.#.',\n  '..#',\n  '###',\n]",
        "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]",
        "| | | |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "#\n# A glider\n#\n.#.\n..#\n###",
        "#########\n# A glider\n#########\n.#.\n..#\n###",
        "#\n# A glider\n#\n010\n001\n111\n#\n# The end",
        "Glider\n======\n.O.\n..O\nOOO",
        ".!.\n..!\n!!!",
        "DAD\nDDA\nAAA",
        "P2 is not its period\n.O.\n..O\nOOO",
        "3 3 # rows and columns\n5\n0 1 # its head\n1 2\n2 0\n2 1\n2 2",
        "3 2\n4 3\n2 4\n3 4\n4 4\n-1 -1",
        "1,0 2,1 0,2 1,2 2,2",
        "id,x,y,generation\n7,1,0,0\n7,2,1,0\n7,0,2,0\n7,1,2,0\n7,2,2,0\n7,9,9,1",
        "#D blocks\n#P 1 0\n*\n#P 0 1\n..*\n***",
        "Look:\n> x = 3, y = 3, rule = Life\n> bo$2bo$3o!\nNice, no?",
        "<p>x = 3, y = 3<br>bo$2bo$<br>3o!</p>",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEA!",
    ] {
        let found = read(text.as_bytes()).map(|file| picture(&file.pattern));
        assert_eq!(found.as_deref(), Ok(GLIDER), "{text}");
    }
    assert_eq!(picture(&read(b"xq4_153").unwrap().pattern), "111/001/010");
}

#[test]
fn one_line_says_how_a_file_was_read_and_what_was_left_out() {
    for (text, notice) in [
        ("3 4\n5 6\n7 9", "3 positions as x and y: 3 live cells"),
        ("0 1\n1 1\n1 0", "3 rows of 2 cells"),
        ("9 9\n1 2\n2 3", "row and column, counted from 0 in 9 rows of 9 cells, as line 1 says"),
        ("aba\naab\naaa", "\"b\" live"),
        ("[[0, 2, 0, 0], [1, 0, 0, 0]]", "every number but 0"),
        ("Generation 0\n.O\n..\n\nGeneration 1\n..\n..", "several generations, from line 5"),
        ("25\n0110\n0110", "without the number 25"),
        ("010\n001\n111\n5", "without everything from line 4"),
        ("3 3\n010\n001\n111\n\n3 3\n111\n000\n111", "without everything from line 6"),
        ("Glider\n=====\n.O.\n..O\nOOO", "without line 2, taking line 1 as a remark"),
        ("A replicator (B36/S23)\n.O\nOO", "under Life, though a remark mentions B36/S23"),
        ("...\n...", "no live cells"),
        ("x,y\n", "no live cells"),
        ("x,y\n,  # a note", "no live cells"),
    ] {
        let notices = plan_with(text.as_bytes(), &ReadOptions::default()).unwrap().notices;
        assert!(
            matches!(&notices[..], [only] if only.contains(notice)),
            "{text:?} gave {notices:?}"
        );
    }
}

#[test]
fn gollys_formats_and_our_own_need_no_interpreting() {
    let grid = soup_grid(classic(9, 5), 0.4);
    let ours = OutputFormat::ALL.map(|format| written(format, &grid, &Extras::default()));
    let gollys =
        ["bo$2bo$3o!", ".O\n..O\nOOO", "!Name: a\n!\n2.O", "#Life 1.06\n0 0"].map(Vec::from);
    for bytes in ours.iter().chain(&gollys) {
        let plan = plan_with(bytes, &ReadOptions::default()).unwrap();
        assert_eq!((plan.interpretation, plan.notices), (None, Vec::new()));
    }
}

#[test]
fn readings_that_fit_equally_are_named_with_the_options_that_decide() {
    for (text, options, readings) in [
        ("#*#\n##*\n*#*", ["--live '#'", "--live '*'"], ["(101/110/010)", "(010/001/101)"]),
        (
            "3 2\n2 1\n1 0\n0 0",
            ["--format positions", "--format sized-positions"],
            ["(1100/0010/0001)", "10/10/01"],
        ),
        ("2,0,0,1,3,1", ["--format rows", "--format positions"], ["100111", "(0010/1001)"]),
        ("x   x\n  x x", ["--format rows", "--format spaced-rows"], ["(10001/00101)", "(101/011)"]),
        (
            "01\n01\n10\n\n11\n00\n10",
            ["--format rows", "--format first-board"],
            ["01/01/10/11/00/10", "01/01/10"],
        ),
        ("3 3\n0 1\n**", ["--order yx", "--order xy"], ["011/000/000", "000/110/000"]),
    ] {
        let error = read(text.as_bytes()).map(drop).unwrap_err().to_string();
        assert!(options.iter().all(|option| error.contains(&format!("({option})"))), "{error}");
        let rivals = rivals_of(text.as_bytes(), &ReadOptions::default());
        assert_eq!(Vec::from_iter(rivals.into_iter().map(shown)), readings);
    }
}

#[test]
fn the_user_can_say_what_a_file_is() {
    assert_all_open_as(&[
        ("#.O\n.O#\n..O", "--live O", "(01/10/01)"),
        ("#.O\n.O#\n..O", "--live O#", "(101/011/001)"),
        ("0 12 1 0\n2 0 12 0", "--live 12", "0100/0010"),
        ("0 12 1 0\n2 0 12 0", "--live 1,2", "0010/1000"),
        ("-1 1 1\n1 1 -1", "--live -1", "100/001"),
        ("0 0\n2 1", "--order yx", "(10/00/01)"),
        ("0 0\n1 1", "--order xy", "(10/01)"),
        ("#Life 1.06\n0 0\n2 1", "--order yx", "(10/00/01)"),
        ("0 0\n2 1", "--format rows --live 1,2", "00/11"),
        ("11\n1\n 1", "--format rows", "(11/10/01)"),
        ("3\n11\n1\n 1", "--format sized-rows", "110/100/010"),
        ("2o", "--format rle", "(11)"),
        ("a!b?c\n9\n.O\nOO", "--skip-lines 2", "(01/11)"),
        ("<<<\nx = 2, y = 1\n2o!", "--skip-lines 1", "(11)"),
    ]);
    let error = plan_with(b"skipped\n.O\n.X", &options_of("--skip-lines 1")).map(drop).unwrap_err();
    assert!(error.to_string().starts_with("line 3, character 2"), "{error}");
}

#[test]
fn sizes_and_states_are_kept() {
    assert_all_open_as(&[
        ("1\n0\n1", "", "1/0/1"),
        ("1\n1", "", "1/1"),
        ("1 1 1\n1 1 1", "", "111/111"),
        ("4x2\n*", "", "1000/0000"),
        (",0.0,1.0,2.0,\n0.0,1.0,0.0,1.0,\n1.0,0.0,0.0,1.0,", "", "101/001"),
        ("2 3\n0", "", "000/000"),
        ("rows: 2\ncolumns: 3\n.X\nX", "", "010/100"),
        ("2 3\n010011", "", "010/011"),
        ("2 0\n0 1", "--size 4x2", "0010/1000"),
        ("-1 0\n0 1", "--size 4x2", "0100/0010"),
        ("0 1 2 0\n3 0 1 1", "--rule 345/2/4", "0120/3011"),
        (r#"{"rule": "345/2/4", "board": [[0, 1, 2, 0], [3, 0, 1, 1]]}"#, "", "0120/3011"),
        (
            r#"{"rule": "/2/3", "w": 2, "h": 1, "cells": [{"x": 0, "y": 0, "state": 2}, {"x": 1, "y": 0}]}"#,
            "",
            "21",
        ),
        (r#"{"width": 1, "height": 3, "cells": [0, 1, 1]}"#, "", "0/1/1"),
        (r#"{"rows": 2, "cols": 3, "alive": [[0, 1], [1, 1]]}"#, "", "010/010"),
        (r#"{"board": ["", "..X", "X"]}"#, "", "000/001/100"),
    ]);
}

#[test]
fn a_stated_rule_is_used_or_refused_by_name() {
    let rule_of = |text: &str| read(text.as_bytes()).map(|file| file.rule.to_string());
    let preambles = ["#R {}", "! Rule: {}", "!Rule: {}", "// rules = {}", "Rule: {}.", "rule,{},,"];
    let json = [
        r#"{"rules": "{}", "grid": [[0, 1, 1]]}"#,
        r#"{"meta": {"ruleString": "{}"}, "rle": "2o!"}"#,
    ];
    let texts = preambles
        .map(|preamble| format!("{preamble}\n.O\nOO"))
        .into_iter()
        .chain(json.map(String::from));
    for text in texts {
        for rule in ["B36/S23", "23/36", "HighLife"] {
            assert_eq!(rule_of(&text.replace("{}", rule)).as_deref(), Ok("B36/S23"), "{text}");
        }
        let error = rule_of(&text.replace("{}", "WireWorld")).unwrap_err();
        assert!(error.to_string().contains("\"WireWorld\""), "{text} gave {error}");
    }
    for text in [
        "B36/S23\n.O\nOO",
        "birth: 3 6\nsurvival: 2 3\n.O\nOO",
        "# born: 36\n# survive: 23\n.O\nOO",
        "#R B36/S23\nx = 2, y = 1\n2o!",
        r#"{"rule": {"birth": [3, 6], "survival": [2, 3]}, "grid": [[0, 1, 1]]}"#,
    ] {
        assert_eq!(rule_of(text).as_deref(), Ok("B36/S23"), "{text}");
    }
    for remark in ["# Rule of thumb: 1/3", "Rules: any live cell with one neighbour dies", "#R 3 4"]
    {
        assert_eq!(rule_of(&format!("{remark}\n.O\nOO")).as_deref(), Ok("B3/S23"), "{remark}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("4 4\n010\n001\n111", "a size of 4 by 4, but 3 rows of 3 cells follow"),
        ("9 9 1 3\n1 2\n2 3", "it counts 3 cells, but lists 2"),
        ("3 3\n2\n1 2\n7 3", "cells outside"),
        (".#.\nand then some words\n###", "words between the rows"),
        ("Generation 3\n.O.\n2O.\n...", "a board has two symbols"),
        (",,,\n,X,,first\nX,X,X,last", "line 3, character 7: found \"last\""),
        ("x,y\n1,2\n1.5,3", "two whole numbers"),
        ("x,y,note\nNaN,2,first\n1,3,second", "line 2: a list"),
        ("x,y\n#N/A,2\n1,3", "line 2: a list"),
        ("x,y\n1,2\nabout 4,3", "line 3: a list"),
        ("[[0, 1], [1]]", "line 2: this row has 1 cells"),
        ("[[0, 1], [1, 0]", "a bracket is never closed"),
        ("{\"cells\": [[0, 1], [1, 0]", "not JSON"),
        (r#"{"a": [[0, 1, 1]], "b": [[1, 1, 1]]}"#, r#"but has "a" and "b""#),
        (r#"{"cells": [[{}, {}]]}"#, "a row holds lists or objects"),
        (r#"{"rule": "/2/3", "cells": [[0, 1, 2, 3]]}"#, "has no such state"),
        ("[[0, 1, 1]]\n[[1, 1, 0]]", "line 2: a second board"),
        ("1e300 2\n1e300 4", "\"1e300\""),
        ("0 1 2\n0 1 0", "found '2'"),
        ("0 1 2 0 1 1", "found '2'"),
        (" 1;\0", "\"\\0\""),
        ("xq4_1y", "cut short"),
        ("{\\rtf1 .#.}", "rich text"),
    ] {
        let error = read(text.as_bytes()).map(drop).expect_err(text).to_string();
        assert!(error.contains(cause), "{text:?} gave {error:?}");
    }
}

#[test]
fn our_own_array_opens_with_its_ages() {
    let mut grid = soup_grid(classic(70, 9), 0.4);
    grid.run(9);
    let back = load(&written(OutputFormat::Npy, &grid, &Extras::default())).unwrap();
    assert!(state(&back) == state(&grid));
}
