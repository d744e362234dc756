//! Reads a rule, in any of the ways that people spell one.

use std::str::FromStr;

use super::writing::{BASE64, map_entry, map_length};
use super::{Block, MAX_STATES, Neighbourhood, Rule, Table, hensel, names};
use crate::life::{Error, Result, error};

/// It fails with the reason why a spelling is no rule that we can run.
type Reading<T> = std::result::Result<T, String>;

const UNKNOWN: &str = "rule tables, such as WireWorld, cannot be run, and it is neither a name \
    that Senesce knows nor spelled like B3/S23, B2-a/S12, B2/S34H or 345/2/4";

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spelling = text.trim().trim_end_matches(',').trim_end();
        read(without_markers(spelling).unwrap_or(spelling)).map_err(|why| {
            let name: String = spelling.chars().take(80).collect();
            error!(Unsupported, "the rule {name:?} is not supported: {why}")
        })
    }
}

/// Whether a rule, such as `LifeHistory`, adds states that only mark cells. Its odd states are live.
pub fn has_markers(spelling: &str) -> bool {
    without_markers(spelling.split([':', ',']).next().unwrap_or("").trim()).is_some()
}

fn without_markers(spelling: &str) -> Option<&str> {
    ["history", "super"].into_iter().find_map(|ending| {
        let (rule, rest) = spelling.split_at_checked(spelling.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(rule)
    })
}

fn read(spelling: &str) -> Reading<Rule> {
    let spelling = names::spelling_of(spelling).unwrap_or(spelling);
    let rule = match spelling.split_at_checked(3) {
        Some((prefix, map)) if prefix.eq_ignore_ascii_case("map") => read_map(map)?,
        _ => read_counts(&spelling.to_ascii_lowercase().split_whitespace().collect::<String>())?,
    };
    match rule.lives(Block(0)) {
        true => Err("B0 gives birth with no neighbours".into()),
        false => Ok(rule),
    }
}

fn read_states(text: &str) -> Reading<u16> {
    let states = text.trim_start_matches(['c', 'g']).parse().ok();
    (states.filter(|states| (2..=MAX_STATES).contains(states)))
        .ok_or_else(|| format!("its last part must be a number of states, from 2 to {MAX_STATES}"))
}

fn read_map(text: &str) -> Reading<Rule> {
    // The table may itself hold a slash, so only its length tells where it ends.
    let split = |neighbourhood: Neighbourhood| {
        let (digits, rest) = text.split_at_checked(map_length(neighbourhood))?;
        let rest = rest.trim_start_matches('=');
        let states = if rest.is_empty() { "2" } else { rest.strip_prefix('/')? };
        (states.len() <= 4).then_some((neighbourhood, digits, states))
    };
    let (neighbourhood, digits, states) = (Neighbourhood::ALL.into_iter().find_map(split))
        .ok_or("MAP takes a table of 86, 22 or 6 characters")?;
    // A link that was typed has a space for each +.
    let value = |digit: char| BASE64.find(if digit == ' ' { '+' } else { digit });
    let values: Vec<usize> =
        (digits.chars().map(value).collect::<Option<_>>()).ok_or("MAP takes a table in base64")?;
    let table = Table::of(|block| {
        let entry = map_entry(neighbourhood, block);
        values[entry / 6] >> (5 - entry % 6) & 1 == 1
    });
    Ok(Rule { table, neighbourhood, states: read_states(states)?, is_map: true })
}

/// `spelling` is in lower case, and has no spaces.
fn read_counts(spelling: &str) -> Reading<Rule> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let range = spelling.split_once(',').map(|(range, _)| range.trim_start_matches('r'));
    if range.is_some_and(is_number) {
        return Err("Larger than Life looks beyond the nearest neighbours".into());
    } else if spelling.strip_prefix('w').is_some_and(is_number) {
        return Err("Wolfram's rules are for one dimension".into());
    }
    let mut parts = parts_of(spelling);
    let mut neighbourhood = Neighbourhood::Moore;
    for (letter, named) in [('h', Neighbourhood::Hexagonal), ('v', Neighbourhood::VonNeumann)] {
        if let Some(part) = parts.iter_mut().find(|part| part.ends_with(letter))
            && neighbourhood == Neighbourhood::Moore
        {
            (*part, neighbourhood) = (&part[..part.len() - 1], named);
        }
    }
    let (first, second, states) = match parts[..] {
        [only] if only.starts_with(['b', 's']) => (only, "", "2"),
        [first, second] => (first, second, "2"),
        [states, first, second] if states.starts_with('g') => (first, second, states),
        [first, second, states] => (first, second, states),
        _ => return Err(UNKNOWN.into()),
    };
    // With no letters at all, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let table = read_half(birth.strip_prefix('b').unwrap_or(birth), false, neighbourhood)?
        | read_half(survival.strip_prefix('s').unwrap_or(survival), true, neighbourhood)?;
    Ok(Rule { table, neighbourhood, states: read_states(states)?, is_map: false })
}

/// A part ends at a slash or, where there is none, at the next B or S.
fn parts_of(spelling: &str) -> Vec<&str> {
    if spelling.contains(['/', '_']) {
        spelling.split(['/', '_']).collect()
    } else if spelling.starts_with(['b', 's', 'g']) {
        split_before(spelling, |symbol| matches!(symbol, 'b' | 's'))
    } else {
        Vec::new()
    }
}

fn split_before(text: &str, starts_a_piece: fn(char) -> bool) -> Vec<&str> {
    let inner = text.match_indices(starts_a_piece).map(|(at, _)| at).filter(|&at| at > 0);
    let cuts: Vec<usize> = [0].into_iter().chain(inner).chain([text.len()]).collect();
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).filter(|piece| !piece.is_empty()).collect()
}

/// The blocks of a half such as `2-i34q`.
fn read_half(half: &str, is_alive: bool, neighbourhood: Neighbourhood) -> Reading<Table> {
    let mut table = Table::NONE;
    for term in split_before(half, |symbol| symbol.is_ascii_digit()) {
        let count = term.chars().next().and_then(|digit| digit.to_digit(10)).ok_or(UNKNOWN)? as u8;
        if count > neighbourhood.size() {
            return Err(format!("a cell has only {} neighbours", neighbourhood.size()));
        }
        let all = Table::of(|block| {
            block.is_alive() == is_alive && neighbourhood.live_in(block) == count
        });
        let blocks = match (&term[1..], term[1..].strip_prefix('-')) {
            ("", _) => all,
            _ if neighbourhood != Neighbourhood::Moore => {
                return Err("letters after a count cannot go with H or V".into());
            }
            (_, Some(left_out)) => all & !read_letters(left_out, count, is_alive)?,
            (picked, None) => read_letters(picked, count, is_alive)?,
        };
        table = table | blocks;
    }
    Ok(table)
}

fn read_letters(letters: &str, count: u8, is_alive: bool) -> Reading<Table> {
    letters.chars().try_fold(Table::NONE, |table, wanted| {
        let (_, block) =
            (hensel::letters(count, is_alive).find(|&(letter, _)| letter == wanted))
                .ok_or_else(|| format!("{wanted:?} is no arrangement of {count} neighbours"))?;
        Ok(table | hensel::images(block))
    })
}
