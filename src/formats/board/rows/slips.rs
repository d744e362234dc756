//! Refuses symbols that are more likely to be a slip, or no board at all, than cells.

use super::survey::Survey;
use crate::formats::alphabet::Symbol;
use crate::formats::board::reading::Known;
use crate::formats::board::table::Spacing;
use crate::life::errors::quoted;
use crate::life::{Result, Rule, error};
use crate::options::file::Format;

pub fn check(survey: &Survey<'_>, rule: Rule, known: Known<'_>) -> Result<()> {
    let alphabet = &survey.alphabet;
    let first_not_binary =
        alphabet.symbols().find(|symbol| ![Symbol::ZERO, Symbol::ONE].contains(symbol));
    let must_be_binary =
        known.format() == Some(Format::Digits) || survey.table.spacing == Spacing::Loose;
    let slip = match alphabet.is_numeric() {
        _ if must_be_binary => first_not_binary,
        false => return check_marks(survey),
        true if known.is_json || rule.has_dying_states() => None,
        true if has_dead_numbers(survey) && !survey.is_one_packed_row() => alphabet.lone_stray(),
        true => first_not_binary,
    };
    let error =
        |slip: Symbol| survey.error_at(slip, &format!("found '{slip}', but expected 0 or 1"));
    slip.map_or(Ok(()), |slip| Err(error(slip)))
}

/// Says whether anything could stand for the dead: a 0, a sheet's blanks, or one of two digits.
fn has_dead_numbers(survey: &Survey<'_>) -> bool {
    let alphabet = &survey.alphabet;
    let is_digit = |symbol: Symbol| matches!(symbol, Symbol::Number(-1.0..=9.0));
    let is_sheet = survey.table.spacing.has_empty_fields() && survey.fields.is_one_number();
    let has_two_digits = !alphabet.has_many_symbols() && alphabet.symbols().all(is_digit);
    alphabet.has(Symbol::ZERO) || if survey.is_rectangular() { has_two_digits } else { is_sheet }
}

/// A single word such as `aaa` is no board, though `XXX` is.
fn check_marks(survey: &Survey<'_>) -> Result<()> {
    let is_one_word = survey.is_one_packed_row() && survey.alphabet.is_all_live();
    let unusual = survey.alphabet.symbols().find(|symbol| symbol.rank_by_ink().is_none());
    let Some(only) = unusual.filter(|_| is_one_word) else { return Ok(()) };
    Err(survey.error(error!(
        Malformed,
        "one row of {} is too little to be a board",
        quoted(&only.to_string())
    )))
}
