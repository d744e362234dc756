//! Readers and writers.

use std::io::Write;

use proptest::prelude::*;

use super::support::*;
use crate::disk;
use crate::formats::plan::Plan;
use crate::formats::snapshot::Extras;
use crate::formats::{self, Input, Notes, OutputFormat, PatternFile, ReadOptions};
use crate::life::engine::{LAST_GENERATION, at_once};
use crate::life::suffix::RuleAndBounds;
use crate::life::{Engine, ErrorKind, Grid, Pattern, Result, Size, Work, refuse};
use crate::life::{Setup, Topology, Zone};
use crate::options::UniverseOptions;

pub fn read(bytes: &[u8]) -> Result<PatternFile> {
    match formats::open(std::io::Cursor::new(bytes.to_vec()), &ReadOptions::default())? {
        Input::Pattern(file) => Ok(*file),
        Input::Snapshot(_) => refuse!(Unsupported, "a snapshot"),
    }
}

/// Rows of 0s and 1s, joined by slashes.
pub fn picture(pattern: &Pattern) -> String {
    let size = pattern.size();
    let mut rows = vec![vec![b'0'; size.width as usize]; size.height as usize];
    pattern.cells().for_each(|(x, y)| rows[y as usize][x as usize] = b'1');
    String::from_utf8(rows.join(&b'/')).unwrap()
}

fn samples(folder: &str) -> Vec<Vec<u8>> {
    let read = |case: &Vec<String>| std::fs::read(fixture(folder).join(&case[0])).unwrap();
    table(&format!("{folder}/expected.tsv")).iter().map(read).collect()
}

#[test]
fn every_quirk_is_read() {
    let cases = table("formats/expected.tsv");
    assert_eq!(cases.len(), 32);
    for (case, bytes) in cases.iter().zip(samples("formats")) {
        let PatternFile { pattern, rule, bounds, .. } = read(&bytes).unwrap();
        let found = (
            pattern.population().to_string(),
            RuleAndBounds { rule, bounds }.to_string(),
            picture(&pattern),
        );
        assert_eq!(found, (case[1].clone(), case[4].clone(), case[6].clone()), "{}", case[0]);
    }
}

#[test]
fn a_glider_is_a_glider_however_it_is_saved() {
    let utf16: Vec<u8> =
        "\u{feff}x = 3, y = 3\r\nbo$2bo$3o!".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "bo$2bo$3o!",
        "x=3,y=3\rbo$2bo$\r3o3!\r",
        "x = 3 , y = 3 , rule = B3/S23 ,\nbo$\n#C note\n2bo$3o$!",
        "x = 3, y = 3\u{a0}\nb o $2bo$ooo",
        "!\n.O\n..O\nOOO",
        "! dblife\n7k3h@!\n.O\n2.O\n3O\n",
        " *\n  *\n***\n",
        ".o.\n..o\nooo\n\x1a",
        "#P 5 5\n.*\n..*\n***",
        "#Life 1.06\n9000000001 0\n9000000002\t1\n9000000002 2\n9000000000 2\n9000000001 2\n9000000001 2\n",
        "010\n001\n111",
        "0 1 0\n0 0 1\n1 1 1\n\n",
        "0;1;0;\n0;0;1;\n1;1;1;\n;;;",
        "sep=,\n\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        ",1,\n,,1\n1,1,1",
        "\t1\t\n\t\t1\n1\t1\t1",
        "# savetxt\n0E+00 1.0e+00 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([utf16.as_slice()]) {
        let found = read(bytes).map(|file| picture(&file.pattern));
        assert_eq!(found.as_deref(), Ok("010/001/111"), "{}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn what_is_no_pattern_is_refused_with_its_place() {
    for (text, message) in [
        ("", "empty"),
        ("Dear Sir,\nhello", "line 1: it has words, but no pattern"),
        ("01200", "line 1, character 3: found '2'"),
        ("bob", "line 1"),
        ("# Title\n\nSome prose.", "line 3: it has words, but no pattern"),
        ("#C only a comment", "no pattern"),
        ("!only a comment", "no pattern"),
        ("x = 3, y = 3\n", "before any cells"),
        ("x = three, y = 3\no!", "line 1: the header"),
        ("x = 3, y = 3\nbo$\n2bé$3o!", "line 3, character 3: found 'é'"),
        ("x = 3, y = 3\n.A$B!", "has no state"),
        ("x = 3, y = 3, rule = WireWorld\nbo!", "\"WireWorld\""),
        ("#MCell\n#GAME Margolus\n#RULE MS,D0;8\n#L A", "Margolus"),
        ("[M2]\n1 0 1 0 1\n", "multi-state"),
        ("[M2]\n*$\n4 0 0 0 7\n", "line 3: node 7"),
        ("!\n.O.\n.0.\n", "line 3, character 2"),
        ("010\n01\n111", "line 2: this row has 2 cells, but the first has 3"),
        ("#N/A,1\n0,1\n", "line 1, character 1: found \"#N/A\""),
        ("PK\x03\x04", "zip archive"),
        ("1,,0\n0,1\n", "line 1: its rows have blanks among their cells"),
        ("x = 1, y = 1\n100000000000000000000o!", "needs 100000000000000000000 × 1"),
        ("#Life 1.06\n0 0\n5000000000 0", "needs 5000000001 × 1"),
    ] {
        let error = read(text.as_bytes()).map(drop).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?} gave {error:?}");
    }
}

#[test]
fn a_huge_macrocell_is_refused_before_it_is_expanded() {
    for (levels, message) in [(60, "1152921504606846976 × 1152921504606846976"), (20, "1 GiB")] {
        let nodes = (4..=levels).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
        let text = format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>());
        assert!(read(text.as_bytes()).unwrap_err().to_string().contains(message));
    }
}

#[test]
fn patterns_are_placed_as_golly_places_them() {
    let first_cell =
        |text: &str| state(&load(text.as_bytes()).unwrap()).live_cells().next().unwrap();
    assert_eq!(first_cell("#CXRLE Pos=-3,1\nx = 2, y = 1, rule = B3/S23:T10,8\nbo!"), (3, 5));
    assert_eq!(
        first_cell("#C first\n#CXRLE Pos=-3,1\nx = 5, y = 3, rule = B3/S23:T10,8\no!"),
        (3, 3)
    );
    assert_eq!(first_cell("x = 50, y = 3, rule = B3/S23:T10,8\n$bo!"), (1, 1));
    assert_eq!(first_cell("#Life 1.05\n#R B3/S23:T10,8\n#P -2 -1\n*"), (3, 3));
    assert_eq!(first_cell("[M2]\n#R B3/S23:T40,40\n*$\n4 1 0 0 0"), (12, 13));
    assert_eq!(first_cell("#MCell\n#BOARD 10x8\n#WRAP 1\n#L 3A"), (4, 4));
    assert_eq!(life(&load(b"x = 30, y = 30\n9$5b3o!").unwrap()).keys().next(), Some(&(5, 9)));
    assert_eq!(
        first_cell("#CXRLE Pos=4,0\nx = 3, y = 1, rule = B3/S23:T10,8\n3o!"),
        (7, 4),
        "moved inside"
    );
    assert!(
        load(b"x = 3, y = 1, rule = B3/S23:T2,8\n3o!")
            .unwrap_err()
            .to_string()
            .contains("needs 3 × 1")
    );
}

#[test]
fn a_sequence_of_cells_takes_its_shape_from_the_size() {
    let overrides = UniverseOptions { size: Some(Size::new(3, 2)), ..UniverseOptions::default() };
    assert_eq!(load_with(b"010011", &overrides).unwrap().to_string(), ".O.\n.OO\n");
    assert!(
        load_with(b"01001", &overrides)
            .unwrap_err()
            .to_string()
            .contains("5 cells, but a universe of 3 × 2 needs 6")
    );
}

#[test]
fn notes_stay_text() {
    let notes = Notes {
        name: Some("Evil\nx = 1, y = 1\ro!".into()),
        comments: vec!["Rule: B1/S1".into(), "XRLE Gen=9\n3o!".into()],
    };
    let mut grid = Grid::new(4, 4).unwrap();
    grid.set_alive(1, 1);
    for format in [OutputFormat::Rle, OutputFormat::Cells] {
        let file =
            read(&written(format, &grid, &Extras { notes: notes.clone(), ..Extras::default() }))
                .unwrap();
        assert_eq!(
            (file.pattern.population(), file.generation, file.rule),
            (1, 0, grid.setup().rule)
        );
        assert_eq!(file.notes.name.as_deref(), Some("Evil x = 1, y = 1 o!"));
        assert_eq!(file.notes.comments, ["Rule: B1/S1", "XRLE Gen=9 3o!"]);
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.rle");
    std::fs::write(&path, "old").unwrap();
    let failed: Result<()> = disk::write(&path, |out| {
        out.write_all(&[0; 100_000])?;
        refuse!(TooLarge, "the disk is full")
    });
    assert!(failed.unwrap_err().to_string().contains("work.rle: the disk is full"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_writer_round_trips(setup in setups(), density in prop_oneof![Just(0.0), Just(0.01), 0.0..1.0], generations in 0..3u64) {
        let mut grid = Grid::with_setup(setup, 7).unwrap();
        grid.change(&soup(&setup, density));
        grid.run(generations);
        let bytes = |format| written(format, &grid, &Extras::default());
        for format in [OutputFormat::Rle, OutputFormat::RleGzip] {
            let back = load(&bytes(format)).unwrap();
            prop_assert_eq!((back.to_string(), back.generation()), (grid.to_string(), grid.generation()));
            prop_assert_eq!(back.setup().rule_with_suffix(), setup.rule_with_suffix());
        }
        prop_assert!(bytes(OutputFormat::Rle).split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
        prop_assert_eq!(load(&bytes(OutputFormat::BinaryGrid)).unwrap().to_string(), grid.to_string());
        prop_assert!(load(&bytes(OutputFormat::Snapshot)).unwrap() == grid);

        let cells = read(&bytes(OutputFormat::Cells)).unwrap();
        prop_assert_eq!((picture(&cells.pattern), cells.rule), (picture(&Pattern::from_cells(state(&grid).live_cells()).unwrap()), setup.rule));
        let npy = bytes(OutputFormat::Npy);
        let shape = format!("'shape': ({}, {})", setup.size.height, setup.size.width);
        prop_assert!(String::from_utf8_lossy(&npy[..128]).contains(&shape) && npy[127] == b'\n');
        prop_assert!(state(&load(&npy).unwrap()).live_cells().eq(state(&grid).live_cells()));
        prop_assert!(npy[128..].iter().copied().eq(setup.size.rect().positions().flat_map(|(x, y)| grid.age(x, y).to_le_bytes())));
    }
}

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn no_mutation_breaks_a_reader(
        sample in any::<prop::sample::Index>(),
        gzipped in prop::bool::weighted(0.05),
        mutations in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, prop_oneof![
            prop::collection::vec(any::<u8>(), 0..2),
            prop::sample::select(vec!["99999999999999999999999999999999999999999", "-9223372036854775808", "1999999", "0", "\n", "$", "#", "!", ":K", "é", " ", "120 ", ",", "=", "[", "]", "<", "\"", "y", "Generation 2\n", "\0", "|", "(", "1e300", " # a note", "x,y\n", "rule: "]).prop_map(|text| text.as_bytes().to_vec()),
        ]), 1..5),
    ) {
        static SAMPLES: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(|| {
            [samples("formats"), samples("boards"), samples("imports"), vec![b"x = 3, y = 1, rule = 3-a/2/30\nA2pAB!".to_vec(), b"0,1,0\n1,1,0\n".to_vec(), b"!\n3.2O\n7k3h@!\n".to_vec(), b"#MCell\n#BOARD 9x9\n#L A".to_vec()]].concat()
        });
        let mut bytes = sample.get(&SAMPLES).clone();
        for (at, removed, inserted) in mutations {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + removed).min(bytes.len()), inserted);
        }
        if gzipped {
            let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            gzip.write_all(&bytes).unwrap();
            bytes = gzip.finish().unwrap();
        }
        match read(&bytes) {
            Ok(file) => {
                let size = file.pattern.size();
                prop_assert!(file.pattern.bytes() < 1 << 22);
                prop_assert!(file.pattern.cells().take(10_000).all(|(x, y)| x < size.width && y < size.height));
                let roomy = formats::placement::roomy_size(size);
                for topology in [Topology::TORUS, Topology::Unbounded] {
                    let setup = Setup { topology, ..Setup::classic(roomy) };
                    let (at, _) = formats::placement::place(&file, &setup).unwrap();
                    prop_assert!(setup.space().contains(Zone::at(at, size)));
                }
            }
            Err(error) => {
                let text = error.to_string();
                let names_its_cause = match error.kind() {
                    ErrorKind::Malformed | ErrorKind::Invalid => ["line ", "gzip", "picture", "NumPy", "JSON", "several ways", "two states", "it is empty", "no cells"].iter().any(|place| text.contains(place)),
                    ErrorKind::Unsupported => text.contains("not supported") || text.contains("zip archive"),
                    ErrorKind::TooLarge => text.contains("too large"),
                    _ => false,
                };
                prop_assert!(names_its_cause && !text.contains(char::is_control), "{:?}", error);
            }
        }
    }
}

#[test]
fn a_blank_first_cell_is_a_dead_one() {
    assert_eq!(picture(&read(b",1,0\n0,0,1\n1,1,1").unwrap().pattern), "010/001/111");
}

#[test]
fn every_generation_that_can_be_reached_can_be_read_back() {
    for generation in [1 << 62, 1 << 63, LAST_GENERATION] {
        let grid = Grid::with_setup(classic(4, 4), generation).unwrap();
        for format in [OutputFormat::Rle, OutputFormat::Snapshot] {
            let back = load(&written(format, &grid, &Extras::default())).unwrap();
            assert_eq!(back.generation(), generation);
        }
    }
    let mut last = Grid::with_setup(classic(4, 4), LAST_GENERATION).unwrap();
    assert_eq!(at_once(last.advance(1, &Work::default())).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_cancelled_read_is_not_called_damage() {
    let snapshot = std::fs::read(fixture("snapshots/version-1.senesce")).unwrap();
    for bytes in [snapshot, b"bo$2bo$3o!".to_vec()] {
        let work = Work::default();
        work.cancel();
        let plan = Plan::from_bytes(
            std::io::Cursor::new(bytes),
            0,
            &ReadOptions { work, ..ReadOptions::default() },
        );
        assert_eq!(plan.err().unwrap().kind(), ErrorKind::Cancelled);
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link.rle"), folder.path().join("target.rle"));
    std::os::unix::fs::symlink("target.rle", &link).unwrap();
    disk::write(&link, |out| Ok(out.write_all(b"new")?)).unwrap();
    assert!(link.is_symlink());
    assert_eq!(std::fs::read_to_string(target).unwrap(), "new");
}
