//! The syntax in which programs print values: colours, labels, brackets and quotes.

use std::borrow::Cow;

use crate::parse::tokens::has_word;

/// A line without its colours, backticks, tags and bold type.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    if !text.contains(['\x1b', '`', '<', '\\']) && !text.contains("**") {
        return text.into();
    }
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        // A control sequence of ECMA-48 is some parameters, and then one final character.
        let mut rest = piece.trim_start_matches(|symbol| (' '..='?').contains(&symbol)).chars();
        rest.next();
        plain += rest.as_str();
    }
    plain = plain.replace("\x1b(B", "");
    if let Some(language) = plain.trim().strip_prefix("```")
        && language.chars().all(|symbol| symbol.is_ascii_lowercase())
    {
        return "".into();
    }
    let mut pieces = plain.split('<');
    let mut bare = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let tag = piece.split_once('>').filter(|(name, _)| {
            let name = name.trim_start_matches('/');
            has_word(name, |_| false)
                && name.chars().all(|it| it.is_ascii_alphabetic() || it == '_')
        });
        bare.extend(tag.map_or(["<", piece], |(_, rest)| ["", rest]));
    }
    if let Some((before, rest)) = bare.split_once("\\boxed{") {
        bare = before.replace('$', "") + &rest.replacen('}', "", 1).replace('$', "");
    }
    // Stars are also the marks of a route and the blanks of a sudoku.
    let is_bold = bare.matches("**").count() == 2
        && bare.matches('*').count() == 4
        && bare.split("**").nth(1).is_some_and(|inside| inside.contains(char::is_alphanumeric))
        && (has_word(&bare, |_| false)
            || bare.len() > 19
                && bare.starts_with("**")
                && bare.ends_with("**")
                && !bare.contains('#'));
    (if is_bold { bare.replace("**", "") } else { bare }).replace('`', "").into()
}

/// The characters that stand outside quotes, each with its offset.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resumes = 0;
    text.char_indices().filter(move |&(at, symbol)| {
        let may_open = matches!(symbol, '"' | '\'') && !text[..at].ends_with(char::is_alphanumeric);
        if at >= resumes && may_open {
            resumes = at + string(&text[at..]).map_or(0, |(_, length)| length);
        }
        at >= resumes
    })
}

/// The string in quotes that begins a text, and its length there.
fn string(text: &str) -> Option<(Cow<'_, str>, usize)> {
    if let Some(rest) = text.strip_prefix('\'') {
        return rest.find('\'').map(|end| (rest[..end].into(), end + 2));
    }
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let first = text.starts_with('"').then(|| strings.next())??;
    Some((first.ok()?.into(), strings.byte_offset()))
}

/// A label or prompt such as `Solution 3:`, `path =` or `2.`, and what follows it.
pub fn labelled(text: &str) -> (&str, &str) {
    let (mut depth, mut end) = (0, 0);
    if !text.contains([':', '：', '=', '?', '>', '.', ')']) {
        return ("", text.trim());
    }
    for (at, symbol) in unquoted(text) {
        let is_named = || end == 0 && text[..at].contains(char::is_alphabetic);
        match symbol {
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            // A time of day is one value.
            ':' if text[..at].ends_with(char::is_numeric)
                && text[at + 1..].starts_with(char::is_numeric) => {}
            ':' | '：' => end = at + symbol.len_utf8(),
            '=' | '?' if text[..at].trim_end().ends_with(char::is_alphabetic) => end = at + 1,
            '>' if is_named() && text[..at].ends_with(char::is_alphabetic) => end = at + 1,
            '.' | ')' if text[at + 1..].starts_with(' ') && text[..at].parse::<u32>().is_ok() => {
                end = at + 1;
            }
            _ => {}
        }
    }
    (&text[..end], text[end..].trim())
}

/// The innermost lists of a line, and the text outside them.
#[derive(Default)]
pub struct Brackets<'a> {
    /// Each with its opening bracket.
    pub lists: Vec<(char, &'a str)>,
    pub outside: String,
    pub is_nested: bool,
    /// Whether the last bracket opens a list, which so goes on below.
    pub is_open: bool,
}

impl<'a> Brackets<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut found, mut open, mut done) = (Self::default(), None, 0);
        for (at, symbol) in unquoted(text).filter(|(_, symbol)| "[({])}".contains(*symbol)) {
            let between = &text[std::mem::replace(&mut done, at + 1)..at];
            let opener = "[({".contains(symbol).then_some(symbol);
            match (std::mem::replace(&mut open, opener), opener) {
                (Some(bracket), None) => found.lists.push((bracket, between)),
                (before, _) => {
                    found.is_nested |= before.is_some() == opener.is_some();
                    found.outside.extend([between, " "]);
                }
            }
        }
        found.outside += &text[done..];
        Self { is_open: open.is_some(), ..found }
    }
}

pub type Values<'a> = Vec<Cow<'a, str>>;

/// The values in a text, without their quotes.
pub fn values(mut text: &str, separates: impl Fn(char) -> bool) -> Values<'_> {
    let mut values = Vec::new();
    loop {
        text = text.trim_start_matches(|symbol: char| symbol.is_whitespace() || separates(symbol));
        if text.is_empty() {
            return values;
        }
        let quoted = text.starts_with(['"', '\'']).then(|| string(text)).flatten();
        let (value, length) = quoted.unwrap_or_else(|| {
            let length = text.find(&separates).unwrap_or(text.len());
            (text[..length].trim_end().into(), length)
        });
        values.push(value);
        text = &text[length..];
    }
}

pub fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    digits.ends_with(|symbol: char| symbol.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Whether a line is drawn only to part others.
pub fn is_ruler(text: &str) -> bool {
    let is_stroke = |symbol: char| "-=_*~+<>#| ".contains(symbol) || ('─'..='╿').contains(&symbol);
    let is_corner = |symbol: char| ".:'".contains(symbol) && text.contains("-----");
    text.chars().nth(2).is_some() && text.chars().all(|it| is_stroke(it) || is_corner(it))
}
