//! Where a file's pattern goes in a universe.

use super::PatternFile;
use super::pattern_file::Anchor;
use crate::life::geometry::MAX_SIDE;
use crate::life::suffix::Bounds;
use crate::life::zone::FARTHEST;
use crate::life::{Cell, Result, Setup, Size, Zone, refuse};

/// The size for a pattern that is given edges but no size: room for it to grow on every side.
pub fn roomy_size(pattern: Size) -> Size {
    let side = |side: u32| (side + 1024).next_multiple_of(128).min(MAX_SIDE);
    Size::new(side(pattern.width), side(pattern.height))
}

/// The position of the pattern's top left, and a notice if it had to be moved to fit.
pub fn place(file: &PatternFile, setup: &Setup) -> Result<(Cell, Option<String>)> {
    let pattern = file.pattern.size();
    // Half of an unbounded axis is left for the pattern to travel along.
    let room = setup.along_open_axes(Zone::default().widened(FARTHEST / 2));
    if pattern.width > room.size().width || pattern.height > room.size().height {
        refuse!(
            TooLarge,
            "the pattern needs {pattern} cells, but the universe is {}",
            setup.extent_in_words()
        );
    }
    let [x, y] = wanted_corner(file, setup);
    let inside = (
        x.clamp(room.left.into(), (room.right - i64::from(pattern.width)).into()),
        y.clamp(room.top.into(), (room.bottom - i64::from(pattern.height)).into()),
    );
    let notice = (inside != (x, y) && pattern.cells() > 0).then(|| {
        format!(
            "the pattern lay across an edge, and was moved inside by ({}, {})",
            inside.0 - x,
            inside.1 - y
        )
    });
    Ok(((inside.0 as i64, inside.1 as i64), notice))
}

fn sides_of(size: Size) -> [i128; 2] {
    [size.width, size.height].map(i128::from)
}

fn wanted_corner(file: &PatternFile, setup: &Setup) -> [i128; 2] {
    let is_open = setup.topology.open_axes();
    // As in Golly, an axis with no ends has a length of 0.
    let mut grid = [0, 1].map(|axis| if is_open[axis] { 0 } else { sides_of(setup.size)[axis] });
    let pattern = sides_of(file.pattern.size());
    let centred =
        |grid: [i128; 2], inner: [i128; 2]| [0, 1].map(|axis| grid[axis] / 2 - inner[axis] / 2);
    let mut declared = pattern;
    match file.bounds {
        Bounds::Finite(size, _) => {
            declared = sides_of(size);
            // The cells keep the positions that they have in the file's own grid.
            grid = [0, 1].map(|axis| if is_open[axis] { declared[axis] } else { grid[axis] });
        }
        _ if is_open == [true; 2] => {}
        bounds if bounds.topology() == Some(setup.topology) => {}
        _ => return centred(grid, pattern),
    }
    let fits = |header: [i128; 2]| {
        (0..2).all(|axis| header[axis] > 0 && (header[axis] <= grid[axis] || grid[axis] == 0))
    };
    let origin = match file.anchor {
        Anchor::Golly(x, y) => [x + grid[0] / 2, y + grid[1] / 2],
        Anchor::Header(width, height) if grid != [0; 2] && fits([width, height]) => {
            centred(grid, [width, height])
        }
        Anchor::Header(..) => [0; 2],
        Anchor::WholeGrid => centred(grid, declared),
        Anchor::Board => [0, 1].map(|axis| (grid[axis] + 1 - pattern[axis]) / 2),
    };
    [origin[0] + file.offset.0, origin[1] + file.offset.1]
}
