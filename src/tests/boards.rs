//! Boards as students, spreadsheets and web pages hold them.

use proptest::prelude::*;

use super::formats::{picture, read};
use super::support::*;
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::life::{Grid, Setup, Size};
use crate::options::UniverseOptions;

const GLIDER: &str = "010/001/111";

/// Every cell, as rows of 0s and 1s joined by slashes.
fn digits(grid: &Grid) -> String {
    grid.to_string().trim_end().replace('.', "0").replace('O', "1").replace('\n', "/")
}

#[test]
fn every_kind_of_board_is_read() {
    let cases = table("boards/expected.tsv");
    assert_eq!(cases.len(), 30);
    for case in cases {
        let [name, whole, rule, generation, cells] = &case[..] else { panic!("{case:?}") };
        let bytes = std::fs::read(fixture("boards").join(name)).unwrap();
        let file = read(&bytes).unwrap_or_else(|why| panic!("{name}: {why}"));
        assert_eq!((&file.rule.to_string(), &file.generation.to_string()), (rule, generation));
        let size = Size::new(cells.find('/').unwrap() as u32, cells.split('/').count() as u32);
        let overrides = UniverseOptions { size: Some(size), ..UniverseOptions::default() };
        let found = match whole.as_str() {
            "no" => picture(&file.pattern),
            "yes" => digits(&load(&bytes).unwrap()),
            _ => digits(&load_with(&bytes, &overrides).unwrap()),
        };
        assert_eq!(&found, cells, "{name}");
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
fn what_could_mean_two_things_says_which_was_assumed() {
    for (text, notice) in [
        ("3 4\n5 6\n7 9", "x and y"),
        ("0 1\n1 1\n1 0", "as cells, and not as positions"),
        ("9 9\n1 2\n2 3", "row and column"),
        ("aba\naab\naaa", "\"b\""),
        ("[[0, 2, 0], [1, 0, 0]]", "every number but 0"),
        ("Generation 0\n.O\n..\n\nGeneration 1\n..\n..", "several generations"),
        ("...\n...", "no live cells"),
        ("x,y\n", "no live cells"),
    ] {
        let notices = read(text.as_bytes()).unwrap().notices;
        assert!(notices.iter().any(|found| found.contains(notice)), "{text:?} gave {notices:?}");
    }
    assert_eq!(read(b".#.\n..#\n###").unwrap().notices, [""; 0]);
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("4 4\n010\n001\n111", "a size of 4 by 4, but 3 rows of 3 cells follow"),
        ("9 9 1 3\n1 2\n2 3", "it counts 3 cells, but lists 2"),
        ("3 3\n2\n1 2\n7 3", "cells outside"),
        (".#.\nand then some words\n###", "words between the rows"),
        ("Generation 3\n.O.\n2O.\n...", "a board has two symbols"),
        (",,,\n,X,,first\nX,X,X,last", "line 3: this row has words beside its cells"),
        ("x,y\n1,2\n1.5,3", "two whole numbers"),
        ("[[0, 1], [1]]", "row 2 of its JSON has 1 cells"),
        ("[[0, 1], [1, 0]", "not JSON"),
        ("xq4_1y", "cut short"),
        ("{\\rtf1 .#.}", "rich text"),
    ] {
        let error = read(text.as_bytes()).map(drop).unwrap_err().to_string();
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

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_board_opens_whole_in_any_symbols_under_any_heading(
        (width, height, seed) in (4..30u32, 4..12u32, any::<u64>()),
        dead in prop::sample::select(vec![".", "-", "0", "_"]),
        live in prop::sample::select(vec!["#", "*", "X", "x", "O", "o", "@", "■"]),
        gap in prop::sample::select(vec!["", " ", ",", "\t"]),
        heading in 0..4usize,
        ending in prop::sample::select(vec!["\n", "\r\n"]),
    ) {
        let mut grid = soup_grid(Setup { seed, ..classic(width, height) }, 0.4);
        grid.set_alive(1, 1);
        let row = |y: u32| {
            Vec::from_iter((0..width).map(|x| if grid.is_alive(x, y) { live } else { dead })).join(gap)
        };
        let heading = [
            format!("{height} {width}"),
            format!("{width}x{height}"),
            format!("# a board{ending}{height}{ending}{width}"),
            "Generation 0".into(),
        ][heading].clone();
        let text = Vec::from_iter([heading].into_iter().chain((0..height).map(row))).join(ending);
        let found = load(text.as_bytes()).map(|grid| digits(&grid));
        prop_assert_eq!(found, Ok(digits(&grid)), "{}", text);
    }
}
