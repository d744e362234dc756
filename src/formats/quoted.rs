//! RLE as a post or a page quotes it: in prose, a Markdown fence, forum tags or HTML.

use super::interpretation::{Interpretation, OF_TEXT};
use super::text::Passage;
use super::{PatternFile, ReadOptions, rle};
use crate::life::{Context, Result};

/// Each place where an `x = 3, y = 3` starts.
fn headers_in(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('x').map(|(at, _)| at).filter(|&at| after_header(&text[at..]).is_some())
}

fn after_header(text: &str) -> Option<&str> {
    let width = after(after(text, 'x')?, '=')?;
    let rest = width
        .strip_prefix(|c: char| c.is_ascii_digit())?
        .trim_start_matches(|c: char| c.is_ascii_digit());
    after(after(after(rest.trim_start(), ',')?, 'y')?, '=')
}

fn after(text: &str, first: char) -> Option<&str> {
    text.strip_prefix(first).map(str::trim_start)
}

pub(super) fn has_header(text: &str) -> bool {
    headers_in(text).next().is_some()
}

/// Says whether a line, once its tags are gone, has data that could only be RLE's.
pub(super) fn has_data(line: &str) -> bool {
    line.contains(['$', '!']) && without_markup(line).lines().any(rle::is_plainly_data)
}

/// Each tag becomes a line's end, as `<br>` does.
fn without_markup(line: &str) -> String {
    let line = line.trim_start_matches(['>', ' ', '\t']).replace("&nbsp;", " ");
    let (mut plain, mut closer) = (String::new(), None);
    for symbol in line.chars() {
        match (closer, symbol) {
            (None, '<') => closer = Some('>'),
            (None, '[') if !plain.starts_with('#') => closer = Some(']'),
            (None, '`') => plain.push('\n'),
            (None, _) => plain.push(symbol),
            (Some(end), _) if symbol == end => {
                plain.push('\n');
                closer = None;
            }
            (Some(_), _) => {}
        }
    }
    plain
}

pub(super) fn read(text: Passage<'_>, options: &ReadOptions) -> Result<PatternFile> {
    let plain: String = text.lines().map(|line| without_markup(line.text) + "\n").collect();
    // The header may lie within a tag, as an attribute.
    let text = if has_header(text.text) && !has_header(&plain) { text.text } else { &plain };
    let mut headers = headers_in(text);
    let (before, rest) = text.split_at(headers.next().unwrap_or_else(|| start_of_data(text)));
    // Of what comes before, only the comments just above belong to it.
    let is_own = |line: &&str| line.trim().is_empty() || is_rle_comment(line);
    let first_own = before.lines().rev().take_while(is_own).last().unwrap_or(rest);
    let excerpt = Passage::whole(text[Passage::whole(text).offset_of(first_own)..].trim_start());
    let file = rle::read(excerpt, options).context("in the RLE that it quotes")?;
    let summary = match headers.next() {
        Some(_) => "the first of the several patterns that it quotes in RLE",
        None => "the RLE that it quotes",
    };
    let interpretation = Some(Interpretation::certain(summary.into(), OF_TEXT));
    Ok(PatternFile { interpretation, ..file })
}

/// Data without a header starts with the unbroken run of lines that leads to its first `$` or `!`.
fn start_of_data(text: &str) -> usize {
    let whole = Passage::whole(text);
    let mut start = None;
    for line in whole.filled_lines() {
        start = start.or(Some(line)).filter(|_| rle::could_be_data(line.text));
        if rle::is_plainly_data(line.text) {
            break;
        }
    }
    start.map_or(0, |line| whole.offset_of(line.text))
}

/// `#N Glider` is one, and Markdown's `# Gliders` is not.
fn is_rle_comment(line: &str) -> bool {
    line.trim().strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}
