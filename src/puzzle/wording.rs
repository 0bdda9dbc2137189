//! Pieces of the sentences in messages, which keep a user's text harmless.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

/// What stands, in text, between a match and its difference from the target.
pub const OFF_BY: &str = "(off by ";

/// `1 cell`, `2 cells`.
pub fn counted<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let plural = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// `a, b or c`.
pub fn one_of(words: &[impl Display]) -> String {
    joined(words, "or")
}

/// `a, b and c`.
pub fn all_of(words: &[impl Display]) -> String {
    joined(words, "and")
}

fn joined(words: &[impl Display], conjunction: &str) -> String {
    let words: Vec<_> = words.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// A user's text in backticks, cut short when it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// Whether a terminal would act on a character instead of showing it.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text with its control characters spelled out, so that it stays text on a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, |symbol| symbol.escape_default().to_string())
}

fn escaped(text: &str, escape: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let shown = |symbol| if is_unprintable(symbol) { escape(symbol) } else { symbol.into() };
    Cow::Owned(text.chars().map(shown).collect())
}

/// A JSON string, with the control characters that JSON allows raw escaped as well.
pub fn json_string(text: &str) -> String {
    escape_json_controls(&serde_json::Value::from(text).to_string())
}

/// A value as one line of JSON, with its line ending, and with the same characters escaped.
pub fn json_line(value: &impl serde::Serialize) -> String {
    escape_json_controls(&serde_json::to_string(value).unwrap_or_default()) + "\n"
}

/// Escapes what serde_json leaves raw in one line of JSON, and a terminal would act on.
pub fn escape_json_controls(json: &str) -> String {
    escaped(json, |symbol| format!("\\u{:04x}", u32::from(symbol))).into_owned()
}

/// The numbers on either side of a separator, as in `3,4` or `20x30`.
pub fn two_numbers<N: FromStr>(text: &str, separators: &[char]) -> Option<[N; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

/// What follows the positions in a `# start:` or `# goal:` line that counts from 1.
pub const FROM_ONE: &str = "(from 1)";
