//! Where a file's pattern goes in a universe.

use super::PatternFile;
use super::pattern_file::Anchor;
use crate::life::geometry::MAX_SIDE;
use crate::life::suffix::Bounds;
use crate::life::{Result, Size, refuse};

/// The size for a pattern whose file declares none: room for it to grow on every side.
pub fn roomy_size(pattern: Size) -> Size {
    let side = |side: u32| (side + 1024).next_multiple_of(128).min(MAX_SIDE);
    Size::new(side(pattern.width), side(pattern.height))
}

/// The cell for the pattern's top left, and a notice if it had to be moved to fit.
pub fn place(file: &PatternFile, size: Size) -> Result<((u32, u32), Option<String>)> {
    let pattern = file.pattern.size();
    if pattern.width > size.width || pattern.height > size.height {
        refuse!(TooLarge, "the pattern needs {pattern} cells, but the universe is {size}");
    }
    let (x, y) = wanted_corner(file, size);
    let inside = (
        x.clamp(0, (size.width - pattern.width).into()),
        y.clamp(0, (size.height - pattern.height).into()),
    );
    let notice = (inside != (x, y) && pattern.cells() > 0).then(|| {
        format!(
            "the pattern lay across an edge, and was moved inside by ({}, {})",
            inside.0 - x,
            inside.1 - y
        )
    });
    Ok(((inside.0 as u32, inside.1 as u32), notice))
}

fn wanted_corner(file: &PatternFile, size: Size) -> (i128, i128) {
    let pattern = file.pattern.size();
    let centred = |inner: Size| <[i64; 2]>::from(size.centre(inner)).map(i128::from).into();
    let Bounds::Finite(declared, _) = file.bounds else {
        return centred(pattern);
    };
    let (width, height) = (i128::from(size.width), i128::from(size.height));
    let origin = match file.anchor {
        Anchor::Golly(x, y) => (x + width / 2, y + height / 2),
        Anchor::Header(w, h) if (1..=width).contains(&w) && (1..=height).contains(&h) => {
            (width / 2 - w / 2, height / 2 - h / 2)
        }
        Anchor::Header(..) => (0, 0),
        Anchor::WholeGrid => centred(declared),
        Anchor::Board => (
            (width + 1 - i128::from(pattern.width)) / 2,
            (height + 1 - i128::from(pattern.height)) / 2,
        ),
    };
    (origin.0 + file.offset.0, origin.1 + file.offset.1)
}
