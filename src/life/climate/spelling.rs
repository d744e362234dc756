//! A climate as text, for options and snapshots.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use image::{ImageFormat, ImageReader, Limits};

use super::{Dab, Ground, MAP_SIDE, MAX_DABS};
use crate::life::errors::quoted;
use crate::life::{Result, error, refuse};

const WORDS: &str = "text:";

/// What follows is a PNG of the depths, in Base64.
const PICTURE: &str = "map:";

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Even => f.write_str("none"),
            Self::Continents => f.write_str("continents"),
            Self::Gradient => f.write_str("gradient"),
            Self::Words(words) => write!(f, "{WORDS}{words}"),
            Self::Picture(depths) => {
                let mut png = Cursor::new(Vec::new());
                depths.write_to(&mut png, ImageFormat::Png).map_err(|_| fmt::Error)?;
                write!(f, "{PICTURE}{}", URL_SAFE_NO_PAD.encode(png.into_inner()))
            }
        }
    }
}

fn read_picture(text: &str) -> Option<Ground> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAP_SIDE);
    limits.max_image_height = Some(MAP_SIDE);
    let mut reader =
        ImageReader::with_format(Cursor::new(URL_SAFE_NO_PAD.decode(text).ok()?), ImageFormat::Png);
    reader.limits(limits);
    Some(Ground::Picture(Arc::new(reader.decode().ok()?.as_luma_alpha8()?.clone())))
}

impl Ground {
    /// Gives `None` for a text that spells no ground, and so may be the name of a file.
    pub fn read(text: &str) -> Option<Result<Self>> {
        let named = [Self::Even, Self::Continents, Self::Gradient].into_iter();
        let damaged = || error!(Malformed, "the climate's map is damaged");
        (text.strip_prefix(WORDS).map(Self::of_words))
            .or_else(|| text.strip_prefix(PICTURE).map(|png| read_picture(png).ok_or_else(damaged)))
            .or_else(|| {
                named.filter(|ground| ground.to_string().eq_ignore_ascii_case(text)).map(Ok).next()
            })
    }
}

impl Dab {
    /// Writes each stroke as `f` or `b`, its radius and its points, as in `f90,10,20,30,40/b50,7,7,7,7`.
    pub fn spell_all(dabs: &[Self]) -> String {
        let goes_on = |last: &Self, next: &Self| {
            (last.is_fertile, last.radius, last.to) == (next.is_fertile, next.radius, next.from)
        };
        let spell = |stroke: &[Self]| {
            let Self { is_fertile, radius, from, .. } = stroke[0];
            let points = [from].into_iter().chain(stroke.iter().map(|dab| dab.to));
            let head = format!("{}{radius}", if is_fertile { 'f' } else { 'b' });
            points.fold(head, |text, [x, y]| text + &format!(",{x},{y}"))
        };
        dabs.chunk_by(goes_on).map(spell).collect::<Vec<_>>().join("/")
    }

    pub fn read_all(text: &str) -> Result<Arc<[Self]>> {
        let mut dabs = Vec::new();
        for stroke in text.split('/').filter(|stroke| !stroke.is_empty()) {
            let numbers = stroke.strip_prefix(['f', 'b']).unwrap_or("").split(',');
            let numbers: Option<Vec<u16>> = numbers.map(|number| number.parse().ok()).collect();
            let Some((&radius, (points @ [_, _, ..], []))) = numbers
                .as_deref()
                .and_then(<[u16]>::split_first)
                .map(|(radius, rest)| (radius, rest.as_chunks::<2>()))
            else {
                refuse!(
                    Invalid,
                    "expected a stroke such as f90,10,20,30,40, not {}",
                    quoted(stroke)
                );
            };
            let is_fertile = stroke.starts_with('f');
            dabs.extend(points.windows(2).map(|ends| Self {
                is_fertile,
                from: ends[0],
                to: ends[1],
                radius,
            }));
        }
        if dabs.len() > MAX_DABS {
            refuse!(TooLarge, "the strokes may have at most {MAX_DABS} pieces");
        }
        Ok(dabs.into())
    }
}
