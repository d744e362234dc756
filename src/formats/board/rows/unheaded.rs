//! Places rows that have no numbers above them.

use super::drawing::Drawing;
use super::placement::Placement;
use super::shape::{Form, Shape};
use crate::formats::board::body::Wrapping;
use crate::formats::board::reading::{Evidence, Known};
use crate::life::{Result, refuse};
use crate::options::file::Format;

pub fn placement<'a>(drawing: &Drawing<'a>, known: Known<'_>) -> Result<Placement<'a>> {
    let Drawing { survey, shape, .. } = drawing;
    let must_be_even = known.format() == Some(Format::Digits);
    if survey.filled == 0 && shape.form != Form::Grid && !known.is_json {
        refuse!(Malformed, "line 1: it has no cells");
    } else if let Some(why) =
        survey.unevenness.as_ref().filter(|_| must_be_even && !shape.is_even())
    {
        return Err(why.clone());
    }
    if let Some(shape) =
        in_the_chosen_size(drawing, known)?.or_else(|| in_the_stated_size(drawing, known))
    {
        return Ok(Placement::of_universe(shape, Evidence::Plain));
    }
    let evidence = evidence_for(drawing, known);
    Ok(match known.chosen_sides().and_then(|sides| shape.drawn_at(survey, sides)) {
        Some(shape) => Placement::of_universe(shape, evidence),
        None => Placement::as_drawn(drawing, evidence, known),
    })
}

/// Under a chosen size, bare 0s and 1s are one sequence that has to fill it.
fn in_the_chosen_size(
    Drawing { survey, shape, .. }: &Drawing<'_>,
    known: Known<'_>,
) -> Result<Option<Shape>> {
    let chosen = known.chosen_sides().filter(|_| survey.is_typed_digits() && !known.is_json);
    let Some([width, height]) = chosen else { return Ok(None) };
    let sequence = shape.cut_into(survey, [width, height]);
    if sequence.is_none() && shape.is_even() {
        let (cells, needed) = (shape.sequence_length(survey), width * height);
        refuse!(
            Invalid,
            "it has {cells} cells, but a universe of {width} × {height} needs {needed}"
        );
    }
    Ok(sequence)
}

/// A size that is stated in words may be of something else, so it is used only where it fits.
fn in_the_stated_size(
    Drawing { survey, shape, .. }: &Drawing<'_>,
    known: Known<'_>,
) -> Option<Shape> {
    let sides @ [width, height] = known.statements.size()?.across_first();
    (shape.exactly(survey, sides))
        .or_else(|| shape.cut_into(survey, sides).filter(|_| survey.filled == 1))
        .or_else(|| shape.exactly(survey, [height, width]))
        .or_else(|| shape.within(survey, sides))
}

fn evidence_for(drawing: &Drawing<'_>, known: Known<'_>) -> Evidence {
    let Drawing { survey, shape, .. } = drawing;
    // Numbers in one row, in three columns or in bracketed pairs could as well be positions.
    let is_like_a_list = drawing.has_many_numbers() && (shape.height == 1 || shape.width == 3);
    let is_like_pairs =
        survey.table.body.wrapping == Wrapping::Brackets && shape.width == 2 && !known.is_json;
    // `--live` lets any symbols pass for dead cells, even those of a heading.
    let has_strays = survey.alphabet.one_too_many().is_some();
    if is_like_a_list || has_strays || known.statements.size().is_some() {
        Evidence::Weak
    } else if shape.is_even() && !drawing.has_many_numbers() && !is_like_pairs {
        Evidence::Plain
    } else {
        Evidence::Usual
    }
}
