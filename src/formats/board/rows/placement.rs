//! Where a drawing goes in a universe, and why.

use super::drawing::Drawing;
use super::shape::{Form, Shape};
use crate::formats::board::heading::{Heading, HeadingSize};
use crate::formats::board::reading::{Evidence, Known, Reading};
use crate::formats::interpretation::{Choice, rows_of_cells};
use crate::options::FileOptions;
use crate::options::file::{Format, Order};

pub struct Placement<'a> {
    pub shape: Shape,
    pub evidence: Evidence,
    pub is_whole: bool,
    /// The heading gives the universe this size.
    pub stated: Option<HeadingSize<'a>>,
    /// The first cell goes here, if the heading's numbers are in this order.
    pub corner: Option<([u64; 2], Order)>,
}

impl<'a> Placement<'a> {
    pub fn of_universe(shape: Shape, evidence: Evidence) -> Self {
        Self { shape, evidence, is_whole: true, stated: None, corner: None }
    }

    /// Leaves the drawing at its own size. It is a whole universe only if its form says so.
    pub fn as_drawn(drawing: &Drawing<'_>, evidence: Evidence, known: Known<'_>) -> Self {
        let is_whole = known.is_whole || drawing.shape.form == Form::Grid;
        Self { is_whole, ..Self::of_universe(drawing.shape, evidence) }
    }

    pub fn reading(
        &self,
        drawing: &Drawing<'a>,
        heading: &Heading<'a>,
        known: Known<'a>,
    ) -> Reading<'a> {
        let Self { shape, evidence, is_whole, corner, .. } = *self;
        let Drawing { survey, key, .. } = drawing.clone();
        let usual_format = if heading.has_numbers() { Format::SizedRows } else { Format::Rows };
        let options = FileOptions {
            format: drawing.format.or(Some(usual_format)),
            live: key.as_option().filter(|_| drawing.is_key_in_doubt),
            order: corner.map(|(_, order)| order),
            ..FileOptions::default()
        };
        let corner = corner.map_or([0; 2], |(corner, _)| corner);
        Reading {
            evidence,
            choice: Choice { summary: self.summary(drawing), options },
            universe: is_whole.then_some(shape.sides()),
            unused_numbers: self
                .stated
                .as_ref()
                .map_or(heading.numbers(), |size| size.others.clone()),
            left_out: None,
            is_standard: drawing.is_standard() && !self.cuts_rows_anew(drawing),
            cells: Box::new(move || shape.cells(&survey, &key, corner, &known.options.work)),
        }
    }

    /// Says whether what looks like rows of one length is read as rows of another.
    fn cuts_rows_anew(&self, Drawing { survey, shape, .. }: &Drawing<'_>) -> bool {
        let looks_like_rows = survey.is_rectangular() && shape.width.min(survey.filled) > 1;
        self.shape.is_sequence && looks_like_rows && shape.width != self.shape.width
    }

    fn summary(&self, drawing: &Drawing<'_>) -> String {
        let clauses = [
            self.shape.is_sequence.then(|| " in one sequence".into()),
            self.stated.as_ref().map(|size| format!(", as line {} says", size.line.number)),
            Some(format!(", with {}", drawing.key)),
            self.corner.map(|([x, y], _)| format!(", starting at column {x} of row {y}")),
            drawing.format.map(|format| match format {
                Format::SpacedRows => " and a space after each cell".into(),
                _ => ", as far as the first empty line".into(),
            }),
            drawing.labels.are_any().then(|| ", inside the sheet's labels".into()),
        ];
        rows_of_cells(self.shape.sides()) + &String::from_iter(clauses.into_iter().flatten())
    }
}
