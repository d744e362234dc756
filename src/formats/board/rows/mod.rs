//! The readings of a body as rows of cells.
//!
//! [`survey`] goes through the rows once. [`drawing`] decides from that which symbols are live and what
//! [`shape`] the rows have. [`headed`] and [`unheaded`] then give them their place in a universe.

mod dblife;
mod drawing;
mod headed;
mod labels;
mod placement;
mod shape;
mod slips;
mod survey;
mod unheaded;

use self::drawing::Drawing;
use self::placement::Placement;
use super::body::{Body, Wrapping};
use super::heading::Heading;
use super::outline::Outline;
use super::reading::{Evidence, Known, Reading, is_misreading};
use crate::formats::alphabet::whole_number;
use crate::formats::text::Line;
use crate::life::Result;

/// Gives at least one reading, or the reason why there is none.
pub fn readings<'a>(outline: &Outline<'a>, known: Known<'a>) -> Result<Vec<Reading<'a>>> {
    if let Some(reading) = dblife::reading(outline, known) {
        return reading.map(|reading| vec![reading]);
    }
    match readings_of(outline.body, &outline.heading, known) {
        Err(why) if is_misreading(&why) => readings_of_a_part(outline, known).ok_or(why),
        whole => whole,
    }
}

fn readings_of<'a>(
    body: Body<'a>,
    heading: &Heading<'a>,
    known: Known<'a>,
) -> Result<Vec<Reading<'a>>> {
    let mut readings = Vec::new();
    let mut first_error = None;
    for drawing in Drawing::all_in(body, heading, known)? {
        match placements(&drawing, heading, known) {
            Ok(found) => {
                readings.extend(found.iter().map(|at| at.reading(&drawing, heading, known)))
            }
            Err(why) => first_error = first_error.or(Some(why)),
        }
    }
    first_error.filter(|_| readings.is_empty()).map_or(Ok(readings), Err)
}

fn placements<'a>(
    drawing: &Drawing<'a>,
    heading: &Heading<'a>,
    known: Known<'_>,
) -> Result<Vec<Placement<'a>>> {
    if let Some(title) = heading.titles.iter().find(|&&title| drawing.could_have_as_a_row(title)) {
        return Err(title.error("this line is neither a row like those below it nor a remark"));
    }
    match heading.has_numbers() {
        true => headed::placements(drawing, heading, known),
        false => Ok(vec![unheaded::placement(drawing, known)?]),
    }
}

/// Something else may follow the rows: anything after as many as the heading says, or one last number.
fn readings_of_a_part<'a>(outline: &Outline<'a>, known: Known<'a>) -> Option<Vec<Reading<'a>>> {
    let Outline { body, ref heading, .. } = *outline;
    let up_to = |end: Line<'a>, least: Evidence| {
        let (part, rest) = body.split_at(end);
        let mut readings = readings_of(part, heading, known).ok()?;
        readings.retain(|reading| reading.evidence >= least);
        readings.iter_mut().for_each(|reading| reading.left_out = Some(rest));
        (!readings.is_empty()).then_some(readings)
    };
    let is_steps = |line: &Line<'_>| {
        whole_number(line.trimmed()).is_some() && line.text.contains(|c| matches!(c, '2'..='9'))
    };
    let as_stated =
        |rows: u64| up_to(break_after(body, rows.try_into().ok()?)?, Evidence::Confirmed);
    let before_steps = || {
        up_to(
            break_after(body, body.filled().count().checked_sub(1)?).filter(is_steps)?,
            Evidence::Usual,
        )
    };
    heading.numbers().into_iter().find_map(as_stated).or_else(before_steps)
}

/// Gives the line that follows so many rows, if it is set apart from them or is of another length.
fn break_after(body: Body<'_>, rows: usize) -> Option<Line<'_>> {
    let mut lines = body.filled().skip(rows.checked_sub(1)?);
    let (last, next) = (lines.next()?, lines.next()?);
    let is_a_break = next.number > last.number + 1 || next.length() != last.length();
    (is_a_break && body.wrapping != Wrapping::Brackets).then_some(next)
}
