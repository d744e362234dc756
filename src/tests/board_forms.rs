//! Random boards, written in every form, open with the same cells or not at all.

use std::io::{Cursor, Write};

use npyz::WriterBuilder;
use proptest::prelude::*;
use serde_json::json;

use super::boards::{plan_with, rivals_of, shown};
use super::formats::picture;
use super::support::*;
use crate::formats::ReadOptions;
use crate::formats::plan::Plan;
use crate::life::Pattern;

/// At least one cell is live, and at most a third of them, unless there is only one.
#[derive(Clone, Debug)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    pub rows: Vec<Vec<bool>>,
}

pub fn boards() -> impl Strategy<Value = Board> {
    let side = || prop_oneof![1 => Just(1usize), 1 => 2..4usize, 4 => 4..14usize];
    (side(), side()).prop_flat_map(|(width, height)| {
        let cells = width * height;
        prop::sample::subsequence(Vec::from_iter(0..cells), 1..=(cells / 3).max(1)).prop_map(
            move |live| {
                let row =
                    |y: usize| Vec::from_iter((0..width).map(|x| live.contains(&(y * width + x))));
                Board { width, height, rows: (0..height).map(row).collect() }
            },
        )
    })
}

impl Board {
    pub fn drawn(&self, [dead, live]: [&str; 2], gap: &str) -> Vec<String> {
        let row = |row: &Vec<bool>| {
            Vec::from_iter(row.iter().map(|&is_live| if is_live { live } else { dead })).join(gap)
        };
        self.rows.iter().map(row).collect()
    }

    fn positions(&self) -> Vec<[usize; 2]> {
        let all = (0..self.height).flat_map(|y| (0..self.width).map(move |x| [x, y]));
        all.filter(|&[x, y]| self.rows[y][x]).collect()
    }

    fn listed(&self, spell: impl Fn(usize, usize) -> String) -> Vec<String> {
        self.positions().into_iter().map(|[x, y]| spell(x, y)).collect()
    }

    fn numbers(&self) -> Vec<Vec<u8>> {
        self.rows.iter().map(|row| row.iter().map(|&is_live| is_live.into()).collect()).collect()
    }

    pub fn digits(&self) -> String {
        self.drawn(["0", "1"], "").join("/")
    }

    fn is_in(&self, plan: Plan, is_whole: bool) -> bool {
        let cells =
            Pattern::from_cells(self.positions().into_iter().map(|[x, y]| (x as u32, y as u32)));
        match is_whole {
            true => shown(plan) == self.digits(),
            false => plan.pattern().map(picture) == Some(picture(&cells.unwrap())),
        }
    }
}

/// A file, and whether it holds the whole universe.
type Written = (Vec<u8>, bool);

fn text(heading: &str, lines: Vec<String>, trailer: &str, is_whole: bool) -> Written {
    (format!("{heading}{}\n{trailer}", lines.join("\n")).into_bytes(), is_whole)
}

fn as_rows(board: &Board) -> Vec<Written> {
    let Board { width, height, .. } = board;
    let mut files = Vec::new();
    for symbols in [[".", "O"], [".", "#"], ["-", "X"], ["0", "1"], ["░", "█"], ["_", "@"]] {
        // A lone live cell shows neither its spacing nor that the line above it is a size.
        for gap in
            ["", " ", ",", "\t", ";"].into_iter().take(if width * height > 1 { 5 } else { 1 })
        {
            let rows = || board.drawn(symbols, gap);
            files.push(text("", rows(), "", false));
            files.push(text("# A board\nGeneration 0\n", rows(), "That is all.", true));
            files.push(text(&format!("{width}x{height}\n"), rows(), "", true));
            if width * height > 9 {
                files.push(text(&format!("{height} {width}\n"), rows(), "", true));
                files.push(text(&format!("{height}\n{width}\n"), rows(), "\nquit", true));
            }
            if *width > 2 && width * height > 9 {
                files.push(text(&format!("25\n{width} {height}\n"), rows(), "", true));
            }
        }
    }
    let trimmed = |rows: Vec<String>, dead: char| {
        rows.iter().map(|row| row.trim_end_matches(dead).into()).collect()
    };
    files.push(text("!Name: a board\n!\n", trimmed(board.drawn([".", "O"], ""), '.'), "", false));
    files.push(text(
        &format!("{width}x{height}\n"),
        trimmed(board.drawn([" ", "*"], ""), ' '),
        "",
        true,
    ));
    files.push(text("", board.drawn([" ", "#"], ""), "", false));
    files.push(text("", board.drawn(["False", "True"], ","), "", true));
    files.push(text("", board.drawn(["0.0e+00", "1.0e+00"], " "), "", true));
    files
}

/// These forms need a few columns to show what they are.
fn as_wide_rows(board: &Board) -> Vec<Written> {
    let Board { width, height, .. } = *board;
    let wrapped = |rows: Vec<String>, [left, right]: [&str; 2]| {
        rows.iter().map(|row| format!("{left}{row}{right}")).collect()
    };
    let labelled = (0..).zip(board.drawn(["0", "1"], ",")).map(|(y, row)| format!("{y},{row}"));
    let labels = String::from_iter((0..width).map(|x| format!(",{x}"))) + "\n";
    let line = format!("+{}+\n", "-".repeat(width));
    let age = |(x, &is_live): (usize, &bool)| if is_live { x % 5 + 5 } else { 0 }.to_string();
    let ages =
        board.rows.iter().map(|row| Vec::from_iter(row.iter().enumerate().map(age)).join(" "));
    let mut files = vec![
        text(&labels, labelled.collect(), "", true),
        text(&line, wrapped(board.drawn([" ", "X"], ""), ["|", "|"]), &line, false),
        text("", wrapped(board.drawn(["0", "1"], ", "), ["[", "]"]), "", true),
        text("", board.drawn(["-1", "1"], " "), "", true),
        text("", board.drawn(["", "x"], ","), "", true),
        text("", board.drawn(["*", "#"], ""), "", false),
        text("", ages.collect(), "", true),
    ];
    files.truncate(if width > 3 || (width == 3 && height > 1) { files.len() } else { 0 });
    files
}

fn as_positions(board: &Board) -> Vec<Written> {
    let Board { width, height, .. } = board;
    let count = board.positions().len();
    let mut files = vec![
        text("x,y\n", board.listed(|x, y| format!("{x},{y}")), "", false),
        text("row;col;note\n", board.listed(|x, y| format!("{y};{x};a cell")), "", false),
        text("", board.listed(|x, y| format!("({x}, {y})")), "", false),
        text("", board.listed(|x, y| format!("{} {}", x as i64 - 20, y + 7)), "", false),
        text(
            &format!("{count}\n"),
            board.listed(|x, y| format!("{} {}", x + 50, y + 50)),
            "",
            false,
        ),
        text("", board.listed(|x, y| format!("{} {} 1", x + 20, y + 20)), "", false),
    ];
    // A few pairs of 0s and 1s under a size are rows.
    if board.positions().iter().flatten().any(|&number| number % 10 > 1) {
        let rows_first = || board.listed(|x, y| format!("{y} {x}"));
        files.push(text(&format!("{height} {width}\n{count}\n"), rows_first(), "", true));
        files.push(text(&format!("{height}\n{width}\n99\n{count}\n"), rows_first(), "", true));
        files.push(text(
            &format!("{width} x {height}\n"),
            board.listed(|x, y| format!("{x} {y}")),
            "",
            true,
        ));
    }
    files
}

fn as_json(board: &Board) -> Vec<Written> {
    let Board { width, height, .. } = board;
    let objects = Vec::from_iter(board.positions().iter().map(|[x, y]| json!({"x": x, "y": y})));
    let documents = [
        json!({"comments": ["A board", "for a test"], "board": board.numbers()}),
        json!({"name": "A board", "rows": board.drawn([".", "#"], "")}),
        json!(board.rows),
        json!({"size": [width, height], "cells": objects}),
        json!({"width": width, "height": height, "alive": board.positions()}),
        json!({"width": width, "height": height, "cells": board.numbers().concat()}),
    ];
    let both_styles = |document| [format!("{document}"), format!("{document:#}")];
    documents.iter().flat_map(both_styles).map(|text| (text.into_bytes(), true)).collect()
}

fn as_arrays(board: &Board) -> Vec<Written> {
    let [width, height] = [board.width as u64, board.height as u64];
    let array = |shape: &[u64], order: npyz::Order, numbers: Vec<u8>| {
        let mut bytes = Vec::new();
        let options = npyz::WriteOptions::<f32>::new().default_dtype().shape(shape).order(order);
        let mut writer = options.writer(&mut bytes).begin_nd().unwrap();
        writer.extend(numbers.into_iter().map(f32::from)).unwrap();
        writer.finish().unwrap();
        bytes
    };
    let by_rows = || board.numbers().concat();
    let by_columns = (0..board.width).flat_map(|x| board.rows.iter().map(move |row| row[x].into()));
    let plain = array(&[height, width], npyz::Order::C, by_rows());
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("board.npy", &plain), ("seed.npy", &array(&[], npyz::Order::C, vec![7]))]
    {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    let files = [
        archive.finish().unwrap().into_inner(),
        array(&[height, width], npyz::Order::Fortran, by_columns.collect()),
        array(&[1, height, width], npyz::Order::C, by_rows()),
        plain,
    ];
    files.map(|bytes| (bytes, true)).into()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_board_in_any_form_has_the_same_cells_or_is_refused(board in boards(), has_returns in any::<bool>()) {
        let texts = [as_rows, as_wide_rows, as_positions, as_json].into_iter().flat_map(|form| form(&board));
        let with_returns = |(bytes, is_whole): Written| {
            (String::from_utf8(bytes).unwrap().replace('\n', if has_returns { "\r\n" } else { "\n" }).into_bytes(), is_whole)
        };
        let is_ordinary = board.width.min(board.height) > 3 && board.positions().len() > 3;
        for (bytes, is_whole) in texts.map(with_returns).chain(as_arrays(&board)) {
            let options = ReadOptions::default();
            let (plans, why) = match plan_with(&bytes, &options) {
                Ok(plan) => (vec![plan], String::new()),
                Err(why) => (rivals_of(&bytes, &options), why.to_string()),
            };
            // A board of an ordinary size is refused only where one of the choices is right.
            let may_be_refused = plans.is_empty() && !is_ordinary;
            let notices = Vec::from_iter(plans.iter().map(|plan| plan.notices.clone()));
            let is_right = plans.into_iter().any(|plan| board.is_in(plan, is_whole));
            prop_assert!(is_right || may_be_refused, "{:?} gave {:?} {}", String::from_utf8_lossy(&bytes), notices, why);
        }
    }
}

#[test]
fn an_array_with_a_hostile_header_is_refused_at_once() {
    let nested = format!("{}1{}", "(".repeat(60), ",)".repeat(60));
    for (shape, cause) in [
        (nested.as_str(), "not supported"),
        ("(4294967296, 4294967296)", "too large"),
        ("(3, 4)", "does not match"),
    ] {
        let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}\n");
        let bytes =
            [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()]
                .concat();
        let error = plan_with(&bytes, &ReadOptions::default()).map(drop).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let endless = plan_with(b"\x93NUMPY\x02\x00\xff\xff\xff\xff{", &ReadOptions::default());
    assert!(endless.map(drop).unwrap_err().to_string().contains("impossible length"));
}
