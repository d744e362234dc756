//! RLE as a post or a page quotes it: in prose, a Markdown fence, forum tags or HTML.

use super::text::lines;
use super::{PatternFile, ReadOptions, rle};
use crate::life::Result;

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

pub(super) fn holds_rle(text: &str) -> bool {
    headers_in(text).next().is_some()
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

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<PatternFile> {
    let plain: String = lines(text).map(|line| without_markup(line.text) + "\n").collect();
    // The header may lie within a tag, as an attribute.
    let text = if holds_rle(&plain) { &plain } else { text };
    let mut headers = headers_in(text);
    let (before, rest) = text.split_at(headers.next().unwrap_or(0));
    // Of what comes before, only the comments just above belong to it.
    let is_own = |line: &&str| line.trim().is_empty() || is_rle_comment(line);
    let mut comments: Vec<&str> = before.lines().rev().take_while(is_own).collect();
    comments.reverse();
    let excerpt = format!("{}\n{rest}", comments.join("\n").trim());
    let mut file =
        rle::read(&excerpt, options).map_err(|why| why.within("in the RLE that it quotes"))?;
    file.notices.extend(
        headers.next().map(|_| "it quotes several patterns, and the first was read".into()),
    );
    Ok(file)
}

/// `#N Glider` is one, and Markdown's `# Gliders` is not.
fn is_rle_comment(line: &str) -> bool {
    line.trim().strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}
