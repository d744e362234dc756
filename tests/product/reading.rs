//! Boards and pictures on the command line.

use crate::support::{Folder, assert_refused, succeed};

const CONVERT: &str = "--generations 0 --engine cpu";

#[test]
fn one_line_says_how_a_board_was_read_and_a_doubt_names_the_option() {
    let folder = Folder::new();
    folder.write("board.txt", "#*#\n##*\n*#*");
    let run = format!("run board.txt {CONVERT} --size 3 -o out.txt");
    assert_refused(&mut folder.senesce(&run), 1, "with \"*\" live (--live '*')");
    assert!(!folder.path("out.txt").exists());
    let notes = succeed(&mut folder.senesce(&format!("{run} --live *"))).stderr;
    let note = "note: it was read as 3 rows of 3 cells, with \"*\" live: 4 live cells\n";
    assert_eq!(String::from_utf8(notes).unwrap(), note);
    assert_eq!(folder.text("out.txt"), "010\n001\n101\n");
    assert_refused(&mut folder.senesce(&format!("{run} --live Z")), 1, "--order, --skip-lines)");
    assert_refused(&mut folder.senesce(&format!("run {CONVERT} --live X")), 2, "FILE");
    assert_refused(&mut folder.senesce(&format!("{run} --format table")), 2, "sized-rows");
}

#[test]
fn what_render_writes_reads_back_cell_for_cell() {
    let folder = Folder::new();
    for start in [
        "--size 61x47 --seed 1",
        "--size 20 --seed 1 --density 100 --rule B3/S012345678",
        "--size 61x47 --seed 1 --rule 345/2/4",
        "--size 61x47 --seed 1 --rule B2/S34H",
        "glider.rle",
    ] {
        folder.ok(&format!("render {start} --generations 30 -o picture.png"));
        folder.ok(&format!("run {start} --generations 30 -o expected.rle"));
        folder.ok(&format!("run picture.png {CONVERT} -o found.rle"));
        assert_eq!(folder.text("found.rle"), folder.text("expected.rle"), "{start}");
    }
}

#[test]
fn the_pixels_alone_give_the_cells_of_every_age() {
    let folder = Folder::new();
    let start = "--size 61x47 --seed 1 --generations 300";
    folder.ok(&format!("run {start} -o expected.txt"));
    for scale in ["", "--pixels 5"] {
        folder.ok(&format!("render {start} {scale} -o picture.png"));
        image::open(folder.path("picture.png")).unwrap().save(folder.path("edited.bmp")).unwrap();
        folder.ok(&format!("run edited.bmp {CONVERT} -o found.txt"));
        assert_eq!(folder.text("found.txt"), folder.text("expected.txt"), "{scale}");
    }
}
