//! Goes once through a body's rows, to find how they are spaced, which symbols they use and how they lie.

use std::hash::{DefaultHasher, Hasher};

use crate::formats::ReadOptions;
use crate::formats::alphabet::{Alphabet, Symbol};
use crate::formats::board::body::{Body, SAMPLE, Wrapping};
use crate::formats::board::table::{Spacing, Table};
use crate::formats::text::{Line, is_padding};
use crate::life::errors::quoted;
use crate::life::geometry::MAX_SIDE;
use crate::life::{Error, ErrorKind, Result, Work, error, refuse};

/// Even with `--live`, a text of more marks than these is no board.
const MOST_SYMBOLS: usize = 64;

/// The least and the greatest of some numbers.
#[derive(Clone, Copy, Default)]
pub struct Range(Option<[u64; 2]>);

impl Range {
    fn include(&mut self, number: u64) {
        let [least, most] = self.0.unwrap_or([number; 2]);
        self.0 = Some([least.min(number), most.max(number)]);
    }

    pub fn least(self) -> u64 {
        self.0.map_or(0, |[least, _]| least)
    }

    pub fn most(self) -> u64 {
        self.0.map_or(0, |[_, most]| most)
    }

    pub fn is_one_number(self) -> bool {
        self.least() == self.most()
    }
}

/// A record is *filled* if it has any symbol. Columns and records count from 0.
#[derive(Clone)]
pub struct Survey<'a> {
    pub table: Table<'a>,
    /// This many fields at the start of each record are its label.
    pub labels: usize,
    pub alphabet: Alphabet,
    pub symbols: u64,
    pub records: u64,
    pub filled: u64,
    /// These records have at least a blank.
    pub written: u64,
    pub filled_records: Range,
    pub written_records: Range,
    /// The columns that have any symbol.
    pub columns: Range,
    /// These are over the filled records: the fields up to the last symbol, and all the fields.
    pub lengths: Range,
    pub fields: Range,
    /// The fields of every record that has any.
    pub written_fields: Range,
    /// These count the symbols in even columns, and in odd ones.
    pub by_parity: [u64; 2],
    /// A record has blanks before its last symbol.
    pub has_inner_blanks: bool,
    /// The filled records leave different columns blank.
    pub has_scattered_blanks: bool,
    /// The lengths of the runs of filled records, and where the second run starts.
    pub runs: Range,
    pub second_run: Option<Line<'a>>,
    /// A record of more than one symbol ends with each of these.
    pub endings: Vec<Symbol>,
    pub first: Option<Line<'a>>,
    /// This is about the first record that has another number of symbols than the first.
    pub unevenness: Option<Error>,
    first_uses: Vec<(Symbol, Line<'a>, &'a str)>,
}

/// What one record holds.
#[derive(Default)]
struct Row {
    symbols: u64,
    length: u64,
    fields: u64,
    blanks: DefaultHasher,
    ending: Option<Symbol>,
}

impl<'a> Survey<'a> {
    pub fn of(table: Table<'a>, labels: usize, options: &ReadOptions) -> Result<Self> {
        let mut survey = Self::empty(table, labels);
        let (mut first_row, mut run) = (None, 0);
        let may_be_one_sequence = options.universe.size().is_some();
        table.visit(&options.work, |line, fields| {
            let mut row = Row::default();
            for (index, field) in fields.enumerate().skip(labels) {
                let at = || table.at_field(line, index, field);
                let symbol = Symbol::parse(field).ok_or_else(|| {
                    line.error_at(at(), format!("found {}, which is not one cell", quoted(field)))
                })?;
                if survey.count(symbol, &mut row) {
                    survey.first_uses.push((symbol, line, at()));
                    survey.check_symbols(options)?;
                }
            }
            survey.add(line, &row, &mut first_row);
            if !may_be_one_sequence && survey.filled > MAX_SIDE.into() {
                refuse!(TooLarge, "it is too large: it has more than {MAX_SIDE} rows");
            }
            if row.symbols > 0 && run == 0 && survey.filled > 1 {
                survey.second_run.get_or_insert(line);
            } else if row.symbols == 0 && run > 0 {
                survey.runs.include(run);
            }
            run = if row.symbols > 0 { run + 1 } else { 0 };
            Ok(true)
        })?;
        if run > 0 {
            survey.runs.include(run);
        }
        Ok(survey)
    }

    fn empty(table: Table<'a>, labels: usize) -> Self {
        let none = Range::default();
        Self {
            table,
            labels,
            alphabet: Alphabet::default(),
            symbols: 0,
            records: 0,
            filled: 0,
            written: 0,
            filled_records: none,
            written_records: none,
            columns: none,
            lengths: none,
            fields: none,
            written_fields: none,
            by_parity: [0; 2],
            has_inner_blanks: false,
            has_scattered_blanks: false,
            runs: none,
            second_run: None,
            endings: Vec::new(),
            first: None,
            unevenness: None,
            first_uses: Vec::new(),
        }
    }

    /// Says whether the symbol is new.
    fn count(&mut self, symbol: Symbol, row: &mut Row) -> bool {
        let column = row.fields;
        row.fields += 1;
        if symbol == Symbol::Blank {
            row.blanks.write_u64(column);
            return false;
        }
        self.has_inner_blanks |= row.symbols > 0 && row.length < column;
        self.columns.include(column);
        self.by_parity[column as usize % 2] += 1;
        (row.symbols, row.length, row.ending) = (row.symbols + 1, column + 1, Some(symbol));
        self.alphabet.count(symbol)
    }

    /// `first_row` has the number of symbols of the first filled record, and a hash of its blanks.
    fn add(&mut self, line: Line<'a>, row: &Row, first_row: &mut Option<(u64, u64)>) {
        if row.fields > 0 {
            self.written += 1;
            self.written_records.include(self.records);
            self.written_fields.include(row.fields);
        }
        if let Some(ending) = row.ending {
            let (symbols, blanks) = *first_row.get_or_insert((row.symbols, row.blanks.finish()));
            if row.symbols != symbols && self.unevenness.is_none() {
                let why =
                    format!("this row has {} cells, but the first has {symbols}", row.symbols);
                self.unevenness = Some(line.error(why));
            }
            if row.symbols > 1
                && self.endings.len() < MOST_SYMBOLS
                && !self.endings.contains(&ending)
            {
                self.endings.push(ending);
            }
            self.has_scattered_blanks |= row.blanks.finish() != blanks;
            self.first.get_or_insert(line);
            self.filled_records.include(self.records);
            self.lengths.include(row.length);
            self.fields.include(row.fields);
            (self.filled, self.symbols) = (self.filled + 1, self.symbols + row.symbols);
        }
        self.records += 1;
    }

    fn check_symbols(&self, options: &ReadOptions) -> Result<()> {
        let extra = match options.file.live {
            Some(_) => self.alphabet.symbols().nth(MOST_SYMBOLS),
            None => self.alphabet.one_too_many(),
        };
        let Some(extra) = extra else { return Ok(()) };
        let names = Vec::from_iter(self.alphabet.symbols().take(2).map(|s| quoted(&s.to_string())));
        let why = format!(
            "a board has two symbols, but {} comes after {}",
            quoted(&extra.to_string()),
            names.join(" and ")
        );
        Err(self.error_at(extra, &why))
    }

    /// Makes an error about the first use of `symbol`.
    pub fn error_at(&self, symbol: Symbol, why: &str) -> Error {
        match self.first_uses.iter().find(|(used, ..)| *used == symbol) {
            Some(&(_, line, at)) => line.error_at(at, why),
            None => error!(Malformed, "{why}"),
        }
    }

    /// Puts the place of the rows before an error about all of them.
    pub fn error(&self, why: Error) -> Error {
        why.within(format_args!("line {}", self.first.map_or(1, |line| line.number)))
    }

    pub fn is_one_packed_row(&self) -> bool {
        self.filled == 1 && self.table.spacing == Spacing::Packed
    }

    /// Says whether the rows are bare 0s and 1s, as they are typed at a prompt.
    pub fn is_typed_digits(&self) -> bool {
        self.alphabet.is_binary() && self.labels == 0 && self.table.body.wrapping == Wrapping::None
    }

    /// Says whether the symbols fill a rectangle.
    pub fn is_rectangular(&self) -> bool {
        self.symbols == self.filled * (self.lengths.most() - self.columns.least())
    }

    /// Counts the records from the first filled one to the last.
    pub fn spanned(&self) -> u64 {
        (self.filled_records.most() + 1 - self.filled_records.least()) * self.filled.min(1)
    }
}

/// Lists the spacings that a body could have, the likeliest first.
pub fn spacings(body: Body<'_>) -> impl Iterator<Item = Spacing> {
    let characters = move |records: usize| {
        body.filled().take(records).flat_map(|line| line.words().flat_map(str::chars))
    };
    let is_binary = move || {
        characters(SAMPLE).all(|c| matches!(c, '0' | '1')) && characters(SAMPLE).any(|c| c == '0')
    };
    // With only one symbol, the spaces have to be the dead cells.
    let first = characters(1).next().filter(|&c| !Symbol::of(c).is_always_dead());
    let has_one_symbol = move || characters(usize::MAX).all(|c| Some(c) == first);
    // Tabs also serve to line columns up, so only a comma or a semicolon can leave a field empty.
    let has_empty_field = |line: Line<'_>| {
        let mut fields = line.text.trim_matches(is_padding).split([',', ';']);
        fields.any(|field| field.trim().is_empty())
    };
    let delimiter = body.delimiter();
    let may_skip_blanks = move || delimiter.is_none() || !body.filled().any(has_empty_field);
    let plain =
        [Spacing::Loose, Spacing::Words, Spacing::Packed].into_iter().filter(move |spacing| {
            match spacing {
                Spacing::Loose => is_binary() && may_skip_blanks(),
                Spacing::Words => !has_one_symbol() && may_skip_blanks(),
                _ => delimiter.is_none_or(|delimiter| delimiter == '\t'),
            }
        });
    body.is_boxed()
        .then_some(Spacing::Boxes)
        .into_iter()
        .chain(delimiter.map(Spacing::Sheet))
        .chain(plain)
}

/// Says whether the first record splits well enough for an error under this spacing to make sense.
pub fn suits(table: Table<'_>) -> bool {
    let mut suits = false;
    let visited = table.visit(&Work::default(), |line, fields| {
        let cells = Vec::from_iter(fields.take(SAMPLE).map(|field| Symbol::parse(field).is_some()));
        let is_split = cells.len() > 1 || matches!(table.spacing, Spacing::Packed | Spacing::Loose);
        suits = is_split && 2 * cells.iter().filter(|&&is_cell| is_cell).count() >= cells.len();
        Ok(!line.has_words())
    });
    suits || visited.is_err_and(|why| why.kind() == ErrorKind::Malformed)
}
