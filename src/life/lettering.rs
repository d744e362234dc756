//! Sets words in bold, round letters, the same on every machine.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use glam::DVec2;
use image::GrayImage;
use skrifa::instance::{LocationRef, Size as FontSize};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, MetadataProvider};

use super::{Result, Size, error, refuse};

pub const MAX_CHARACTERS: usize = 120;

/// These lengths are in ems. The fonts are light, so each outline is widened by `BOLDNESS`.
const BOLDNESS: f64 = 0.045;
const LETTER_SPACING: f64 = 0.1;
const LINE_HEIGHT: f64 = 1.2;

/// A glyph is drawn once at each of these offsets, which have at most the length 1.
const SMEARS: [[f64; 2]; 9] = [
    [1.0, 0.0],
    [0.92, 0.38],
    [0.71, 0.71],
    [0.38, 0.92],
    [0.0, 1.0],
    [-0.38, 0.92],
    [-0.71, 0.71],
    [-0.92, 0.38],
    [0.0, 0.0],
];

/// One piece of an outline, as a cubic curve. Lengths are in ems, and y runs down.
type Curve = [DVec2; 4];

struct Glyph {
    curves: Vec<Curve>,
    advance: f64,
}

impl Glyph {
    fn of(symbol: char) -> Result<Self> {
        let found =
            [UBUNTU_LIGHT, HACK_REGULAR].into_iter().find_map(|font| Self::in_font(font, symbol));
        found.ok_or_else(|| {
            error!(
                Unsupported,
                "the built-in font has no U+{:04X}: make a picture of the words, and use that",
                u32::from(symbol)
            )
        })
    }

    fn in_font(bytes: &[u8], symbol: char) -> Option<Self> {
        let font = FontRef::new(bytes).ok()?;
        let id = font.charmap().map(symbol)?;
        let (unscaled, regular) = (FontSize::unscaled(), LocationRef::default());
        let em = f64::from(font.metrics(unscaled, regular).units_per_em);
        let mut path = Vec::new();
        font.outline_glyphs().get(id)?.draw(unscaled, &mut path).ok()?;
        let advance = f64::from(font.glyph_metrics(unscaled, regular).advance_width(id)?) / em;
        Some(Self { curves: curves_of(&path, em), advance: advance + LETTER_SPACING })
    }
}

fn curves_of(path: &[PathElement], em: f64) -> Vec<Curve> {
    let at = |x: f32, y: f32| DVec2::new(x.into(), (-y).into()) / em;
    let (mut start, mut pen) = (DVec2::ZERO, DVec2::ZERO);
    let mut curves = Vec::new();
    for &element in path {
        let curve = match element {
            PathElement::MoveTo { x, y } => {
                start = at(x, y);
                [start; 4]
            }
            PathElement::LineTo { x, y } => [pen, pen, at(x, y), at(x, y)],
            PathElement::QuadTo { cx0, cy0, x, y } => {
                let control = |end: DVec2| (end + 2.0 * at(cx0, cy0)) / 3.0;
                [pen, control(pen), control(at(x, y)), at(x, y)]
            }
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                [pen, at(cx0, cy0), at(cx1, cy1), at(x, y)]
            }
            PathElement::Close => [pen, pen, start, start],
        };
        pen = curve[3];
        curves.push(curve);
    }
    curves
}

/// Words that have been laid out in centred lines.
#[derive(Debug)]
pub struct Lettering {
    curves: Vec<Curve>,
    corner: DVec2,
    sides: DVec2,
}

impl Lettering {
    /// Keeps the lines as they are.
    pub fn of(text: &str) -> Result<Self> {
        if text.chars().nth(MAX_CHARACTERS).is_some() {
            refuse!(TooLarge, "the words may have at most {MAX_CHARACTERS} characters");
        }
        let mut curves = Vec::new();
        for (row, line) in text.lines().enumerate() {
            let symbols =
                line.trim().chars().map(|symbol| if symbol.is_whitespace() { ' ' } else { symbol });
            let glyphs: Vec<Glyph> = symbols.map(Glyph::of).collect::<Result<_>>()?;
            let width: f64 = glyphs.iter().map(|glyph| glyph.advance).sum();
            let mut pen = DVec2::new(-width / 2.0, row as f64 * LINE_HEIGHT);
            for glyph in glyphs {
                curves.extend(glyph.curves.iter().map(|curve| curve.map(|point| point + pen)));
                pen.x += glyph.advance;
            }
        }
        let points = || curves.iter().flatten().copied();
        let Some((min, max)) = points().reduce(DVec2::min).zip(points().reduce(DVec2::max)) else {
            refuse!(Invalid, "expected some words");
        };
        Ok(Self { curves, corner: min - BOLDNESS, sides: max - min + 2.0 * BOLDNESS })
    }

    /// Breaks a single line wherever that makes the letters largest in `room`.
    pub fn filling(text: &str, room: Size) -> Result<Self> {
        let mut best = Self::of(text)?;
        let characters = if text.contains('\n') { 0 } else { text.chars().count() };
        for lines in 2..=characters.isqrt() + 1 {
            let other = Self::of(&wrapped(text, characters.div_ceil(lines)))?;
            if other.scale_in(room.sides()) > best.scale_in(room.sides()) {
                best = other;
            }
        }
        Ok(best)
    }

    /// Gives the width for a height of 1.
    pub fn aspect(&self) -> f64 {
        self.sides.x / self.sides.y
    }

    fn scale_in(&self, room: DVec2) -> f64 {
        (room / self.sides).min_element()
    }

    /// Draws the words white on black, as large as fits `share` of each side.
    pub fn draw(&self, size: Size, share: f64) -> GrayImage {
        let scale = self.scale_in(size.sides() * share);
        let middle = self.corner + self.sides / 2.0;
        let mut picture = GrayImage::new(size.width, size.height);
        // A curve's last column may spill into the next, so the rows are wider than the picture.
        let mut rasterizer = Rasterizer::new(size.width as usize + 2, size.height as usize + 1);
        for smear in SMEARS.into_iter().flat_map(|smear| [DVec2::from(smear), -DVec2::from(smear)])
        {
            let pixel = |at: DVec2| -> Point {
                let pixel = (at + smear * BOLDNESS - middle) * scale + size.sides() / 2.0;
                let [x, y] = pixel.clamp(DVec2::ZERO, size.sides()).to_array();
                point(x as f32, y as f32)
            };
            rasterizer.clear();
            for [from, first, second, to] in self.curves.iter().map(|curve| curve.map(pixel)) {
                rasterizer.draw_cubic(from, first, second, to);
            }
            rasterizer.for_each_pixel_2d(|x, y, coverage| {
                if let Some(pixel) = picture.get_pixel_mut_checked(x, y) {
                    pixel.0[0] = pixel.0[0].max((coverage * 255.0 + 0.5) as u8);
                }
            });
        }
        picture
    }
}

/// Starts a new line before any word that would mostly lie beyond `width` characters.
fn wrapped(text: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + word.chars().count() / 2 < width)
        {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
