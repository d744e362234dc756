//! Places rows under a heading of numbers, which they have to bear out.

use super::drawing::Drawing;
use super::placement::Placement;
use super::shape::{Form, Shape};
use crate::formats::board::heading::{Heading, HeadingSize};
use crate::formats::board::reading::{Evidence, Known};
use crate::formats::interpretation::rows_of_cells;
use crate::life::{Error, Result};
use crate::options::file::{Format, Order};

/// So few cells match some number of a heading by chance.
const TINY_CELLS: u64 = 9;

/// The heading has at least one number. The ways to explain it are tried from the surest down.
pub fn placements<'a>(
    drawing: &Drawing<'a>,
    heading: &Heading<'a>,
    known: Known<'_>,
) -> Result<Vec<Placement<'a>>> {
    let Drawing { survey, shape, .. } = drawing;
    let is_asked_for = known.format() == Some(Format::SizedRows);
    let mut sizes = heading.sizes();
    sizes.retain(|size| is_asked_for || is_credible(size, heading, drawing));
    // A heading that is just like rows of many numbers is no likelier than one more row.
    let is_like_the_rows = drawing.has_many_numbers()
        && heading.lines.iter().all(|line| line.has_fields(shape.width as usize));
    let of_an_exact_size = match (is_like_the_rows, shape.width) {
        (true, 3) => Evidence::Weak,
        (true, _) => Evidence::Usual,
        (false, _) => Evidence::Confirmed,
    };
    if let Some(exact) = first_fit(&sizes, of_an_exact_size, |sides| shape.exactly(survey, sides)) {
        return Ok(vec![exact]);
    }
    // Anything looser has to be under the likeliest pair, or the likeliest square.
    sizes.dedup_by_key(|size| size.is_square);
    let as_one_sequence = |sides| shape.cut_into(survey, sides).filter(|_| survey.filled == 1);
    if let Some(sequence) = first_fit(&sizes, Evidence::Usual, as_one_sequence) {
        return Ok(vec![sequence]);
    }
    let could_be_cells =
        is_like_the_rows || heading.lines.iter().any(|line| drawing.has_the_symbols_of(line.line));
    let placements = match &heading.lines[..] {
        _ if survey.filled == 0 || (could_be_cells && !is_asked_for) => Vec::new(),
        [size, offset] if size.values.len() == 2 && offset.has_fields(2) => {
            at_an_offset(drawing, heading, known)
        }
        _ => {
            let roomy = first_fit(&sizes, Evidence::Weak, |sides| shape.within(survey, sides));
            // A lone number is one of steps or of rows, unless it is the side of a square that is cut short.
            let is_steps = matches!(heading.numbers()[..], [only] if only != shape.width);
            Vec::from_iter(
                roomy.or(is_steps.then(|| Placement::as_drawn(drawing, Evidence::Weak, known))),
            )
        }
    };
    if placements.is_empty() { Err(misfit(drawing, heading)) } else { Ok(placements) }
}

/// Says whether a size could match the rows by anything but chance.
fn is_credible(size: &HeadingSize<'_>, heading: &Heading<'_>, drawing: &Drawing<'_>) -> bool {
    let Drawing { survey, shape, .. } = drawing;
    let is_all_cells = heading.lines.iter().all(|line| drawing.has_the_symbols_of(line.line));
    let is_tiny = shape.width * shape.height <= TINY_CELLS;
    if size.others.is_empty() {
        return !(is_tiny && is_all_cells);
    }
    let is_untrimmed = shape.form != Form::Ragged && survey.written_fields.is_one_number();
    let is_sure_square = is_untrimmed || size.size.sides[0] == survey.records;
    let is_narrow = shape.width <= 2 && survey.alphabet.is_numeric();
    let passes_over_a_row =
        is_narrow && heading.lines.iter().any(|line| line.has_fields(shape.width as usize));
    let is_mostly_heading =
        is_tiny && (is_all_cells || size.others.len() > 1 || size.others.contains(&0));
    (!size.is_square || is_sure_square) && !passes_over_a_row && !is_mostly_heading
}

/// Tries each size as it is stated, and then the other way round.
fn first_fit<'a>(
    sizes: &[HeadingSize<'a>],
    evidence: Evidence,
    fit: impl Fn([u64; 2]) -> Option<Shape>,
) -> Option<Placement<'a>> {
    sizes.iter().find_map(|size| {
        let [width, height] = size.size.across_first();
        let shape = fit([width, height]).or_else(|| fit([height, width]))?;
        Some(Placement { stated: Some(size.clone()), ..Placement::of_universe(shape, evidence) })
    })
}

/// Of two pairs of numbers, the second says where in the universe the rows start.
fn at_an_offset<'a>(
    drawing: &Drawing<'a>,
    heading: &Heading<'a>,
    known: Known<'_>,
) -> Vec<Placement<'a>> {
    let Drawing { survey, shape, .. } = drawing;
    let in_order = |order: Order| {
        let size = heading.sizes().into_iter().next()?;
        let sides = size.size.order.unwrap_or(order).across_first(size.size.sides);
        let corner = order.across_first(<[u64; 2]>::try_from(&size.others[..]).ok()?);
        let needed = [survey.lengths.most(), shape.height];
        let fits = (0..2).all(|axis| corner[axis].saturating_add(needed[axis]) <= sides[axis]);
        fits.then(|| Placement {
            stated: Some(HeadingSize { others: Vec::new(), ..size }),
            corner: Some((corner, order)),
            ..Placement::of_universe(shape.with_sides(sides), Evidence::Weak)
        })
    };
    let orders = known.options.file.order.map_or(vec![Order::Yx, Order::Xy], |order| vec![order]);
    orders.into_iter().filter_map(in_order).collect()
}

fn misfit(Drawing { survey, shape, .. }: &Drawing<'_>, heading: &Heading<'_>) -> Error {
    let stated = heading
        .sizes()
        .first()
        .map_or("no size".into(), |found| format!("a size of {}", found.size));
    let found = rows_of_cells([shape.width, survey.filled]);
    heading.lines[0].line.error(format!("it gives {stated}, but {found} follow"))
}
