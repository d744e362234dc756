//! Pictures as boards.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use proptest::prelude::*;

use super::board_forms::{Board, boards};
use super::boards::{options_of, plan_with, rivals_of, shown};
use super::support::*;
use crate::view::palette::BACKGROUND;

const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [0; 3];
const GLIDER: &str = "00000/00100/00010/01110/00000";

/// `rows` are digits joined by slashes, and each digit picks a colour.
fn painted(rows: &str, colours: &[[u8; 3]], pixels: u32) -> RgbImage {
    let rows = Vec::from_iter(rows.split('/').map(str::as_bytes));
    let colour = |x: u32, y: u32| {
        Rgb(colours[usize::from(rows[(y / pixels) as usize][(x / pixels) as usize] - b'0')])
    };
    RgbImage::from_fn(rows[0].len() as u32 * pixels, rows.len() as u32 * pixels, colour)
}

fn encoded(picture: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn cells_of(picture: impl Into<image::DynamicImage>, arguments: &str) -> String {
    shown(plan_with(&encoded(picture, ImageFormat::Png), &options_of(arguments)).unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_two_colours_at_any_scale_give_the_same_cells(
        board in boards().prop_filter("a lone cell has no second colour", |board: &Board| board.width * board.height > 2),
        colours in any::<[[u8; 3]; 2]>().prop_filter("they must differ", |[dead, live]| dead != live),
        format in prop::sample::select(vec![ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Pnm]),
        pixels in prop_oneof![Just(1u32), 3..9u32],
    ) {
        // Live cells all round the rim would be taken for the ground, so there is always a dead row.
        let cells = format!("{}/{}", board.digits(), "0".repeat(board.width));
        let bytes = encoded(painted(&cells, &colours, pixels), format);
        let told = plan_with(&bytes, &options_of(&format!("--cell-pixels {pixels}")));
        prop_assert_eq!(told.map(shown), Ok(cells.clone()));
        let mut untold = rivals_of(&bytes, &options_of("")).into_iter().map(shown);
        prop_assert!(untold.any(|found| found == cells));
    }
}

#[test]
fn the_scale_is_found_through_compression_margins_and_grid_lines() {
    for pixels in [5, 8, 10] {
        let jpeg = encoded(painted(GLIDER, &[[128; 3], [255, 255, 0]], pixels), ImageFormat::Jpeg);
        assert_eq!(shown(plan_with(&jpeg, &options_of("")).unwrap()), GLIDER, "{pixels}");
    }
    let whole = painted(GLIDER, &[WHITE, BLACK], 10);
    assert_eq!(cells_of(image::imageops::crop_imm(&whole, 3, 2, 46, 47).to_image(), ""), GLIDER);
    for line in [WHITE, [200; 3], BLACK] {
        let is_on_a_line = |x: u32, y: u32| x.is_multiple_of(10) || y.is_multiple_of(10);
        let ruled =
            RgbImage::from_fn(
                51,
                51,
                |x, y| if is_on_a_line(x, y) { Rgb(line) } else { whole[(x, y)] },
            );
        assert_eq!(cells_of(ruled.clone(), ""), GLIDER, "{line:?}");
        assert_eq!(cells_of(ruled, "--cell-pixels 10"), GLIDER, "{line:?}");
    }
}

#[test]
fn a_block_is_four_cells_and_a_larger_square_is_in_doubt() {
    let block = "000000/000000/001100/001100/000000/000000";
    assert_eq!(cells_of(painted(block, &[WHITE, BLACK], 1), ""), block);
    let square = encoded(painted("000/010/000", &[WHITE, BLACK], 4), ImageFormat::Png);
    let error = plan_with(&square, &options_of("")).map(drop).unwrap_err().to_string();
    assert!(error.contains("(--cell-pixels 4)") && error.contains("(--cell-pixels 1)"), "{error}");
}

#[test]
fn the_ground_is_dead_whatever_is_drawn_on_it() {
    let hues = painted(
        "00000/00100/00020/03210/00000",
        &[BLACK, [255, 0, 0], [0, 255, 0], [0, 0, 255]],
        1,
    );
    assert_eq!(cells_of(hues, ""), GLIDER);
    assert_eq!(
        cells_of(painted("112/201/121", &[BACKGROUND, [40, 9, 20], WHITE], 1), ""),
        "111/101/111"
    );
    let ink = painted("111/101/111", &[WHITE, BLACK], 1);
    let on_nothing = RgbaImage::from_fn(3, 3, |x, y| Rgba([0, 0, 0, 255 - ink[(x, y)][0]]));
    assert_eq!(cells_of(on_nothing, ""), "111/101/111");
    let even = || painted("110/001", &[WHITE, BLACK], 1);
    assert!(plan_with(&encoded(even(), ImageFormat::Png), &options_of("")).is_err());
    assert_eq!(
        [cells_of(even(), "--live dark"), cells_of(even(), "--live light")],
        ["110/001", "001/110"]
    );
}

#[test]
fn a_picture_too_large_for_memory_is_refused_from_its_header() {
    let error = plan_with(b"P5 40000 40000 255\n", &options_of("")).map(drop).unwrap_err();
    assert!(error.to_string().contains("more than 512 MiB"), "{error}");
}
