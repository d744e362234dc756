//! What a pattern file says, whatever its format.

use serde::{Deserialize, Serialize};

use super::interpretation::Interpretation;
use super::text::{Line, Passage};
use crate::life::engine::LAST_GENERATION;
use crate::life::errors::quoted;
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::{Context, Pattern, PatternBuilder, Result, Rule, Size, Topology, Work};
use crate::options::{FileOptions, UniverseOptions};

/// Far above any real file, and low enough that a window can still lay the text out.
const MAX_COMMENTS: usize = 10_000;
const MAX_COMMENT_CHARACTERS: usize = 4096;

/// What the user has already decided, where it changes how a file is read.
#[derive(Clone, Default)]
pub struct ReadOptions {
    pub file: FileOptions,
    pub universe: UniverseOptions,
    /// The user will be shown how the file was read, so a doubt is no reason to refuse it.
    pub is_previewed: bool,
    /// A pattern that names no grid gets a torus, for a caller that has no use for an unbounded plane.
    pub needs_edges: bool,
    /// For RLE from a stranger, in which a few characters can stand for billions of cells.
    pub most_live_cells: Option<u64>,
    pub work: Work,
}

impl ReadOptions {
    /// The file's own rule then need not be one that we can run.
    pub(super) fn rule_is_replaced(&self) -> bool {
        self.universe.rule.is_some()
    }

    /// Gives the rule that the cells of `file` will live under.
    pub(super) fn rule_for(&self, file: &PatternFile) -> Rule {
        self.universe.rule.map_or(file.rule, |chosen| chosen.rule)
    }

    /// Reports that a reader has got to `rest`, which is a slice of `passage`.
    pub(super) fn reached(&self, rest: &str, passage: Passage<'_>) -> Result<()> {
        self.work.report(passage.offset_of(rest) as u64, passage.text.len() as u64)
    }
}

/// A pattern's name and comments: single lines with no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    pub name: Option<String>,
    pub comments: Vec<String>,
}

impl Notes {
    pub fn set_name(&mut self, name: &str) {
        self.name = Some(plain_line(name)).filter(|name| !name.is_empty());
    }

    pub fn add_comment(&mut self, comment: &str) {
        if self.comments.len() < MAX_COMMENTS {
            self.comments.push(plain_line(comment));
        }
    }
}

/// Text that cannot break out of the comment line it is written into.
pub fn plain_line(text: &str) -> String {
    let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let characters = text.trim().chars().take(MAX_COMMENT_CHARACTERS);
    characters.map(|c| if breaks(c) { ' ' } else { c }).collect()
}

/// Where the origin of a file's coordinates lies in a finite grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// At this position in Golly's coordinates, whose (0, 0) is the middle of the grid.
    Golly(i128, i128),
    /// So that a box of the size in an RLE header is centred.
    Header(i128, i128),
    /// So that the live cells are centred, rounding as MCell does.
    Board,
    /// At the top left: the file is the whole universe. In a larger one it is centred.
    WholeGrid,
}

#[derive(Clone, Debug)]
pub struct PatternFile {
    pub pattern: Pattern,
    /// The pattern's top left in the file's coordinates.
    pub offset: (i128, i128),
    pub anchor: Anchor,
    pub rule: Rule,
    pub bounds: Bounds,
    pub generation: u64,
    pub notes: Notes,
    pub notices: Vec<String>,
    /// Golly's formats and our own have none.
    pub interpretation: Option<Interpretation>,
}

impl Default for PatternFile {
    fn default() -> Self {
        Self {
            pattern: Pattern::default(),
            offset: (0, 0),
            anchor: Anchor::Golly(0, 0),
            rule: Rule::CONWAY,
            bounds: Bounds::Undeclared,
            generation: 0,
            notes: Notes::default(),
            notices: Vec::new(),
            interpretation: None,
        }
    }
}

impl PatternFile {
    pub(super) fn set_rule(
        &mut self,
        line: Line<'_>,
        text: &str,
        options: &ReadOptions,
    ) -> Result<()> {
        let parsed = if options.rule_is_replaced() {
            // It still tells what the file's states mean, if it is one that we know.
            let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
            let rule = rule.parse().unwrap_or(Rule::CONWAY);
            suffix.parse().map(|bounds| RuleAndBounds { rule, bounds })
        } else {
            text.parse()
        };
        let RuleAndBounds { rule, bounds } =
            parsed.context(format_args!("line {}", line.number))?;
        (self.rule, self.bounds) = (rule, bounds);
        Ok(())
    }

    pub(super) fn set_generation(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        let generation = text.trim().replace(',', "").parse().ok();
        self.generation =
            generation.filter(|&generation| generation <= LAST_GENERATION).ok_or_else(|| {
                line.error(format!(
                    "{} is not a generation from 0 to {LAST_GENERATION}",
                    quoted(text)
                ))
            })?;
        Ok(())
    }

    pub(super) fn with_cells(mut self, cells: PatternBuilder) -> Result<PatternFile> {
        (self.pattern, self.offset) = cells.finish()?;
        Ok(self)
    }

    /// For a file that is the whole of a universe of `size`.
    pub(super) fn with_whole_grid(mut self, cells: PatternBuilder, size: Size) -> Result<Self> {
        if !matches!(self.bounds, Bounds::Finite(declared, _) if declared == size) {
            self.bounds = Bounds::Finite(size, Topology::TORUS);
        }
        Self { anchor: Anchor::WholeGrid, ..self }.with_cells(cells)
    }
}

/// Two whole numbers, with a comma or spaces between them.
pub(super) fn parse_position(text: &str) -> Option<(i128, i128)> {
    let mut numbers =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|part| !part.is_empty());
    let mut next = || numbers.next().map(str::parse::<i64>);
    match (next(), next(), next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some((x.into(), y.into())),
        _ => None,
    }
}
