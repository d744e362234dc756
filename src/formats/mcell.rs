//! MCell files of the games Life and Generations.

use super::pattern_file::Anchor;
use super::runs::{MCELL_PREFIX, RunDecoder, States};
use super::text::Passage;
use super::{PatternFile, ReadOptions};
use crate::life::errors::quoted;
use crate::life::suffix::Bounds;
use crate::life::{Result, Size, Topology, refuse};

pub(super) fn read(text: Passage<'_>, options: &ReadOptions) -> Result<PatternFile> {
    let mut file = PatternFile { anchor: Anchor::Board, ..PatternFile::default() };
    let mut decoder = RunDecoder::new(MCELL_PREFIX);
    decoder.states = States::Colours;
    let (mut board, mut topology, mut other_game) = (None, Topology::Plane, None);
    for line in text.filled_lines() {
        options.reached(line.text, text)?;
        let content = line.trimmed();
        let (tag, value) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let value = value.trim();
        match tag {
            "#GAME" if !matches!(value.to_ascii_lowercase().as_str(), "life" | "generations") => {
                other_game = Some(value)
            }
            // Other games spell their rules in ways that could pass for Life's.
            "#RULE" | "#L" if other_game.is_some() && !options.rule_is_replaced() => {
                let game = other_game.unwrap_or_default();
                let rule = if tag == "#RULE" { value } else { "" };
                return Err(line.error(format!(
                    "the rule {} of the game {} is not supported: \
                     only the games Life and Generations are",
                    quoted(rule),
                    quoted(game)
                )));
            }
            "#RULE" => {
                file.set_rule(line, value, options)?;
                if file.rule.has_dying_states() {
                    decoder.states = States::of(&file.rule);
                }
            }
            "#BOARD" => board = Some(value.parse::<Size>().map_err(|why| line.error(why))?),
            "#WRAP" => topology = if value == "0" { Topology::Plane } else { Topology::TORUS },
            "#D" => file.notes.add_comment(value),
            "#L" => decoder.feed(line, line.text.find("#L").unwrap_or(0) + 2, |rest| {
                options.reached(rest, text)
            })?,
            _ if tag.starts_with('#') => {}
            _ => {
                return Err(
                    line.unexpected(line.text.find(tag).unwrap_or(0), "a line that starts with #")
                );
            }
        }
    }
    if !decoder.has_data {
        refuse!(Malformed, "it has no #L lines, and so no cells");
    }
    if let Some(size) = board {
        file.bounds = Bounds::Finite(size, topology);
    }
    file.with_cells(decoder.cells)
}
