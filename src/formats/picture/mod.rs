//! A picture as a board: its colours are split in two, and its pixels are grouped into cells.

mod colours;
pub mod greys;
mod pitch;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use self::colours::{Shade, Shades};
use self::pitch::{Edges, Pitch};
use super::alphabet::live_one;
use super::interpretation::{Choice, Interpretation, OF_PICTURES, counted};
use super::text::MAX_FILE_BYTES;
use super::{PatternFile, ReadOptions};
use crate::life::errors::quoted;
use crate::life::{Error, PatternBuilder, Result, Size, error};
use crate::options::file::Symbols;
use crate::options::{FileOptions, Options};

/// Says whether a file starts as a picture does. A text may start with `BM` or `P2` too.
pub(super) fn starts_one(start: &[u8]) -> bool {
    let has_a_header =
        |format| ImageReader::with_format(Cursor::new(start), format).into_dimensions().is_ok();
    match image::guess_format(start) {
        Ok(ImageFormat::Png | ImageFormat::Gif | ImageFormat::Jpeg) => true,
        Ok(ImageFormat::Bmp) => start.contains(&0),
        Ok(ImageFormat::Pnm) => has_a_header(ImageFormat::Pnm),
        _ => false,
    }
}

fn decode(bytes: &[u8]) -> image::ImageResult<DynamicImage> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_FILE_BYTES);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn explained(why: ImageError) -> Error {
    match why {
        ImageError::Limits(_) => {
            error!(TooLarge, "the picture is too large: its pixels take more than 512 MiB")
        }
        _ => error!(Malformed, "the picture is damaged: {}", why.to_string().escape_debug()),
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
    let shades = Shades::of(&decode(bytes).map_err(explained)?, &options.work)?;
    // In a PBM, 1 means black.
    let is_ink_dark = bytes.starts_with(b"P1") || bytes.starts_with(b"P4");
    let is_lossy = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Jpeg);
    let mut readings = Vec::new();
    for pitch in Edges::of(&shades).pitches(&shades, options.file.cell_pixels, is_lossy)? {
        let live = match options.file.live {
            Some(name) => vec![shade_named(&name)?],
            None => live_shades(&shades, pitch, is_ink_dark),
        };
        readings.extend(live.into_iter().map(|live| (pitch, live)));
    }
    let (pitch, live) = readings[0];
    let size = pitch.size(shades.size());
    let mut cells = PatternBuilder::default();
    for (x, y) in size.rect().positions() {
        if x == 0 {
            options.work.report(y.into(), size.height.into())?;
        }
        cells.add_run(x.into(), y.into(), (shades.at(pitch.centre(x, y)) == Some(live)).into());
    }
    let choice = |&(pitch, live): &(Pitch, Shade)| {
        let Size { width, height } = pitch.size(shades.size());
        let [rows, cells, pixels] = [(height, "row"), (width, "cell"), (pitch.pixels, "pixel")]
            .map(|(count, noun)| counted(count.into(), noun));
        let asked = FileOptions {
            live: Symbols::from(live.name()).ok(),
            cell_pixels: Some(pitch.pixels),
            ..FileOptions::default()
        };
        Choice {
            summary: format!(
                "{rows} of {cells}, each {pixels} wide, with the {} ones live",
                live.name()
            ),
            options: options.file.or(asked),
        }
    };
    let interpretation = Some(Interpretation {
        choices: readings.iter().map(choice).collect(),
        bearing: OF_PICTURES,
    });
    PatternFile { interpretation, ..PatternFile::default() }.with_whole_grid(cells, size)
}

fn shade_named(name: &str) -> Result<Shade> {
    match name.to_ascii_lowercase().as_str() {
        "dark" | "black" => Ok(Shade::Dark),
        "light" | "white" => Ok(Shade::Light),
        _ => Err(error!(Usage, "a picture's live cells are dark or light, not {}", quoted(name))
            .blaming(OF_PICTURES)),
    }
}

/// Gives the shade of the live cells, or both shades if that is too close to call.
fn live_shades(shades: &Shades, pitch: Pitch, is_ink_dark: bool) -> Vec<Shade> {
    let size = pitch.size(shades.size());
    let (mut uses, mut on_the_rim) = ([0u64; 2], [0u64; 2]);
    for (x, y) in size.rect().positions() {
        if let Some(shade) = shades.at(pitch.centre(x, y)) {
            uses[shade as usize] += 1;
            on_the_rim[shade as usize] +=
                u64::from(x == 0 || y == 0 || x + 1 == size.width || y + 1 == size.height);
        }
    }
    let drawn = uses[0] + uses[1];
    // What is drawn on nothing is live, however much there is of it.
    let on_nothing =
        uses.iter().position(|&count| count == drawn && (1..size.cells()).contains(&drawn));
    // A shade that runs all round the picture is its ground, unless it is only a thin frame.
    let is_ground = |index: usize| on_the_rim[1 - index] == 0 && 3 * uses[index] >= drawn;
    let on_ground = (0..2).find(|&index| is_ground(1 - index));
    let likelier = is_ink_dark.then_some(Shade::Dark as usize);
    let live = shades.known_live().map(|shade| shade as usize).or(on_nothing).or(on_ground);
    match live.or(live_one(uses, likelier)) {
        Some(index) => vec![Shade::BOTH[index]],
        None if uses[0] <= uses[1] || is_ink_dark => Shade::BOTH.into(),
        None => vec![Shade::Light, Shade::Dark],
    }
}
