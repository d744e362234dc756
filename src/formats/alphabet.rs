//! The symbols that stand for cells in a board or an array, and which of them are live.

use std::fmt;

use crate::life::errors::quoted;
use crate::life::{Result, Rule, error, refuse};
use crate::options::file::Symbols;

const DEAD_MARKS: &str = ".-_□·░▒○◻▢⚪";
/// Of two of these, the earlier is the likelier to be the live one.
const MARKS_BY_INK: &str = "█▓■⬛⚫●#@Xx*Oo+";
/// These letters are live beside the second, and only there.
const LIVE_AND_DEAD_LETTERS: [[char; 2]; 5] =
    [['a', 'd'], ['l', 'd'], ['t', 'f'], ['y', 'n'], ['o', 'b']];
const LIVE_AND_DEAD_WORDS: [[&str; 2]; 5] =
    [["true", "false"], ["alive", "dead"], ["live", "dead"], ["yes", "no"], ["on", "off"]];
/// This follows a symbol that is to be drawn as an emoji.
pub const EMOJI_STYLE: char = '\u{fe0f}';

/// Beyond this many symbols, only the range of the numbers is kept.
const MOST_LISTED: usize = 16;

/// What stands in the place of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Blank,
    Number(f64),
    Mark(char),
}

impl Symbol {
    pub const ZERO: Self = Self::Number(0.0);
    pub const ONE: Self = Self::Number(1.0);

    pub fn of(character: char) -> Self {
        match character.to_digit(10) {
            Some(digit) => Self::Number(digit.into()),
            None if character.is_whitespace() => Self::Blank,
            None => Self::Mark(character),
        }
    }

    /// Reads a field that holds one cell: a character, a whole number, or a word such as `true`.
    pub fn parse(field: &str) -> Option<Self> {
        if let [byte @ b'!'..=b'~'] = *field.as_bytes() {
            return Some(Self::of(byte.into()));
        }
        let mut characters = field.chars().filter(|&character| character != EMOJI_STYLE);
        match (characters.next(), characters.next()) {
            (None, _) => Some(Self::Blank),
            (Some(only), None) if only.is_control() && !only.is_whitespace() => None,
            (Some(only), None) => Some(Self::of(only)),
            // Such digits are several cells, and no number.
            (Some('0'), Some('0'..='9')) => None,
            _ if field == "null" => Some(Self::Blank),
            _ => whole_number(field).or_else(|| truth_of(field)).map(|n| Self::Number(n as f64)),
        }
    }

    pub fn is_always_dead(self) -> bool {
        self == Self::ZERO || matches!(self, Self::Mark(mark) if DEAD_MARKS.contains(mark))
    }

    fn mark(self) -> Option<char> {
        if let Self::Mark(mark) = self { Some(mark) } else { None }
    }

    /// Gives its place among the marks that are usually live, the heaviest first.
    pub fn rank_by_ink(self) -> Option<usize> {
        MARKS_BY_INK.find(self.mark()?)
    }

    /// Says whether both can stand for life in one board, as `*` and `O` always have.
    fn is_like(self, other: Self) -> bool {
        let are_alike = |(one, other): (char, char)| {
            one.eq_ignore_ascii_case(&other) || ("*Oo".contains(one) && "*Oo".contains(other))
        };
        self == other || self.mark().zip(other.mark()).is_some_and(are_alike)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => write!(out, " "),
            Self::Number(number) => write!(out, "{number}"),
            Self::Mark(mark) => write!(out, "{mark}"),
        }
    }
}

/// NumPy and spreadsheets write 3 as 3.0, 3,0 or 3e+00. Above 2⁵³ such a number is no longer exact.
pub fn whole_number(word: &str) -> Option<i64> {
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() <= 2f64.powi(53);
    let decimal = || word.replace(',', ".").parse().ok().filter(is_exact);
    word.parse().ok().or_else(|| decimal().map(|number| number as i64))
}

fn truth_of(word: &str) -> Option<i64> {
    let is_among = |side: usize| {
        LIVE_AND_DEAD_WORDS.iter().any(|words| words[side].eq_ignore_ascii_case(word))
    };
    is_among(0).then_some(1).or(is_among(1).then_some(0))
}

/// Says which of two kinds of cell is the live one, unless that is too close to call.
/// Life is sparse, so it is the rarer, and the more so if the other is the `likelier` by its look.
pub fn live_one(uses: [u64; 2], likelier: Option<usize>) -> Option<usize> {
    let share = |index: usize| uses[index] as f64 / (uses[0] + uses[1]) as f64;
    let greatest_share = |index: usize| match likelier {
        Some(likelier) if likelier == index => 0.5,
        Some(_) => 0.375,
        None => 0.45,
    };
    (0..2).find(|&index| share(index) <= greatest_share(index))
}

/// Which symbols are live.
#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    Live(Vec<Symbol>),
    AllButZero,
    /// Each number is a state of a Generations rule.
    States,
}

impl Key {
    pub fn state(&self, symbol: Symbol) -> u8 {
        match (self, symbol) {
            (Self::Live(live), _) => live.contains(&symbol).into(),
            (Self::AllButZero, Symbol::Number(number)) => (number != 0.0).into(),
            (Self::States, Symbol::Number(number)) => number as u8,
            _ => 0,
        }
    }

    /// Gives the value of `--live` that asks for this key.
    pub fn as_option(&self) -> Option<Symbols> {
        let Self::Live(live) = self else { return None };
        Symbols::from(&Vec::from_iter(live.iter().map(Symbol::to_string)).join(",")).ok()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Live(live) if live.is_empty() => write!(out, "nothing live"),
            Self::Live(live) => write!(out, "{} live", listed(live.iter().copied())),
            Self::AllButZero => write!(out, "every number but 0 live"),
            Self::States => write!(out, "the numbers as states"),
        }
    }
}

fn listed(symbols: impl Iterator<Item = Symbol>) -> String {
    Vec::from_iter(symbols.map(|symbol| quoted(&symbol.to_string()))).join(" and ")
}

/// The symbols that a file uses, blanks aside.
#[derive(Clone, Default)]
pub struct Alphabet {
    /// In the order of their first use, each with how often it is used.
    uses: Vec<(Symbol, u64)>,
    /// These are of the numbers that came too late to be listed.
    has_unlisted_zero: bool,
    unlisted_range: Option<[f64; 2]>,
}

impl Alphabet {
    /// Says whether the symbol is a new entry of the list.
    pub fn count(&mut self, symbol: Symbol) -> bool {
        if let Some((_, uses)) = self.uses.iter_mut().find(|(known, _)| *known == symbol) {
            *uses += 1;
            return false;
        }
        if let Symbol::Number(number) = symbol
            && self.uses.len() >= MOST_LISTED
        {
            let [least, most] = self.unlisted_range.unwrap_or([number; 2]);
            self.unlisted_range = Some([least.min(number), most.max(number)]);
            self.has_unlisted_zero |= number == 0.0;
            return false;
        }
        self.uses.push((symbol, 1));
        true
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.uses.iter().map(|&(symbol, _)| symbol)
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        self.symbols().any(|known| known == symbol)
            || (symbol == Symbol::ZERO && self.has_unlisted_zero)
    }

    pub fn is_within(&self, allowed: &[Symbol]) -> bool {
        self.symbols().all(|symbol| allowed.contains(&symbol))
    }

    pub fn is_binary(&self) -> bool {
        self.is_within(&[Symbol::ZERO, Symbol::ONE])
    }

    pub fn is_numeric(&self) -> bool {
        self.symbols().all(|symbol| symbol.mark().is_none())
    }

    pub fn has_many_symbols(&self) -> bool {
        self.uses.len() > 2
    }

    /// Says whether there is nothing here that dead cells could be, so that they must be blanks.
    pub fn is_all_live(&self) -> bool {
        let is_like_all = |one: Symbol| self.symbols().all(|other| one.is_like(other));
        self.symbols().all(|symbol| !symbol.is_always_dead() && is_like_all(symbol))
    }

    /// Gives the only number among 0s and 1s that is neither, which is a slip and no state.
    pub fn lone_stray(&self) -> Option<Symbol> {
        let mut others =
            self.uses.iter().filter(|use_| ![Symbol::ZERO, Symbol::ONE].contains(&use_.0));
        match (others.next(), others.next()) {
            (Some(&(stray, 1)), None) if self.uses.len() == 3 => Some(stray),
            _ => None,
        }
    }

    /// Gives the first symbol that makes these too many for a board of marks.
    pub fn one_too_many(&self) -> Option<Symbol> {
        let is_too_many = |&count: &usize| !has_one_kind_of_each(self.symbols().take(count));
        let count = (3..=self.uses.len()).find(is_too_many)?;
        self.symbols().nth(count - 1).filter(|_| !self.is_numeric())
    }

    /// Gives the key that fits, or the two that fit equally well. Marks that are usually alike may
    /// differ only if the board `is_solid`, with no blanks that could be its dead cells.
    pub fn keys(&self, live: Option<Symbols>, rule: Rule, is_solid: bool) -> Result<Vec<Key>> {
        if let Some(live) = live {
            return Ok(vec![self.key_named(&live)?]);
        } else if self.is_numeric() {
            return self.keys_of_numbers(rule, is_solid);
        }
        let (dead, others): (Vec<Symbol>, Vec<Symbol>) =
            self.symbols().partition(|symbol| symbol.is_always_dead());
        match self.uses[..] {
            // Beside a dot, a zero is an O.
            [_, _] if dead.len() == 2 && self.has(Symbol::ZERO) => {
                Ok(vec![Key::Live(vec![Symbol::ZERO])])
            }
            [one, other] if dead.len() == 2 || (dead.is_empty() && is_solid) => {
                Ok(keys_of_rivals([one, other]))
            }
            _ if has_one_kind_of_each(self.symbols()) => Ok(vec![Key::Live(others)]),
            _ => refuse!(
                Malformed,
                "it has {}, and no equal rows that show which is dead",
                listed(self.symbols())
            ),
        }
    }

    fn keys_of_numbers(&self, rule: Rule, is_solid: bool) -> Result<Vec<Key>> {
        let listed =
            self.symbols().map(|symbol| if let Symbol::Number(n) = symbol { n } else { 0.0 });
        let numbers = listed.chain(self.unlisted_range.into_iter().flatten());
        let is_state = |n: f64| n.fract() == 0.0 && (0.0..rule.states.into()).contains(&n);
        let no_state = numbers.clone().find(|&number| !is_state(number));
        let [minus_one, one] = [Symbol::Number(-1.0), Symbol::ONE];
        Ok(match (&self.uses[..], no_state) {
            _ if self.is_binary() => vec![Key::Live(vec![one])],
            (_, None) => vec![Key::States],
            ([_, _, _, ..], Some(number)) if rule.has_dying_states() => {
                refuse!(Malformed, "it has a cell of {number}, but {rule} has no such state")
            }
            _ if self.is_within(&[minus_one, one]) => vec![Key::Live(vec![one])],
            ([_, _, _], _) if self.is_within(&[minus_one, Symbol::ZERO, one]) => {
                vec![Key::Live(vec![one]), Key::Live(vec![one, minus_one])]
            }
            (&[one, other], _) if !self.has(Symbol::ZERO) && is_solid => {
                keys_of_rivals([one, other])
            }
            _ => vec![Key::AllButZero],
        })
    }

    /// Each word of `names` is one symbol if the file has that symbol, and otherwise several.
    fn key_named(&self, names: &str) -> Result<Key> {
        let is_used = |symbol: &Symbol| self.has(*symbol) || self.unlisted_range.is_some();
        let symbols_in = |word: &str| match Symbol::parse(word).filter(is_used) {
            Some(symbol) => vec![symbol],
            None => word.chars().map(Symbol::of).filter(is_used).collect(),
        };
        let words = names.split([',', ' ']).filter(|word| !word.is_empty());
        let live: Vec<Symbol> = words.flat_map(symbols_in).collect();
        let is_empty_anyway = self.symbols().all(Symbol::is_always_dead);
        (!live.is_empty() || is_empty_anyway).then_some(Key::Live(live)).ok_or_else(|| {
            let known = listed(self.symbols().take(MOST_LISTED));
            error!(Malformed, "no cell is {}: they are {known}", quoted(names))
        })
    }
}

/// Says whether there is at most one symbol for the dead, and one kind for the living.
fn has_one_kind_of_each(symbols: impl Iterator<Item = Symbol>) -> bool {
    let (dead, live): (Vec<Symbol>, Vec<Symbol>) =
        symbols.partition(|symbol| symbol.is_always_dead());
    dead.len() <= 1 && live.windows(2).all(|pair| pair[0].is_like(pair[1]))
}

/// Either of these could be the live one.
fn keys_of_rivals(rivals: [(Symbol, u64); 2]) -> Vec<Key> {
    let letters = rivals.map(|(symbol, _)| symbol.mark().unwrap_or(' ').to_ascii_lowercase());
    let by_letter =
        (0..2).find(|&live| LIVE_AND_DEAD_LETTERS.contains(&[letters[live], letters[1 - live]]));
    let ranks = rivals.map(|(symbol, _)| symbol.rank_by_ink().unwrap_or(usize::MAX));
    let heavier = (0..2).find(|&index| ranks[index] < ranks[1 - index]);
    let key = |index: usize| Key::Live(vec![rivals[index].0]);
    match by_letter.or(live_one(rivals.map(|(_, uses)| uses), heavier)) {
        Some(live) => vec![key(live)],
        None => vec![key(heavier.unwrap_or(0)), key(1 - heavier.unwrap_or(0))],
    }
}
