//! The `name=value&flag` of a link.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// Chat programs take a closing `!` for punctuation and a `*` for emphasis, so those are escaped too.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b',').remove(b'/').remove(b':').remove(b'$');

/// Each option's name and value, in order. A flag has an empty value.
pub fn decode(query: &str) -> impl Iterator<Item = (String, String)> {
    let options = query.trim_start_matches('?').split('&').filter(|option| !option.is_empty());
    options.map(|option| {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        (unescape(name), unescape(value))
    })
}

/// Forms write a space as `+`, but somebody who types `T80+3,60` or `1e+3` means a plus.
fn unescape(text: &str) -> String {
    let is_sign = |at: usize| {
        text[..at].ends_with(|before: char| before.is_ascii_digit() || "*e".contains(before))
            && text[at + 1..].starts_with(|after: char| after.is_ascii_digit())
    };
    let spaced = |(at, symbol)| if symbol == '+' && !is_sign(at) { ' ' } else { symbol };
    let text: String = text.char_indices().map(spaced).collect();
    percent_decode_str(&text).decode_utf8_lossy().into_owned()
}

#[derive(Clone, Default)]
pub struct Query(Vec<String>);

impl Query {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.push(format!("{name}={}", utf8_percent_encode(&value.to_string(), ESCAPED)));
    }

    pub fn set_some(&mut self, name: &str, value: Option<impl ToString>) {
        if let Some(value) = value {
            self.set(name, value);
        }
    }

    pub fn flag(&mut self, name: &str, is_set: bool) {
        self.0.extend(is_set.then(|| name.into()));
    }

    pub fn text(&self) -> String {
        self.0.join("&")
    }
}
