//! Specs in TOML: one, or several as `[[puzzle]]` tables.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::lines::Places;
use super::spec::{self, Key, Stated, Statements};
use super::tokens::is_fence;
use super::{Likeness, Line, Lines, ReadOptions};
use crate::puzzle::spec::constraint;
use crate::puzzle::{Error, Expect, Kind, Result, Spec, limits};

/// Where a spec stands in a block of Markdown, leaves nothing but the blocks.
pub fn unfence(lines: &mut Lines) {
    let Some(fence) = (0..50).find(|&skip| lines.peek(skip).is_some_and(|it| is_fence(&it.text)))
    else {
        return;
    };
    let is_spec = |line: &Line| line.text.trim_start_matches(['{', '"', ' ']).starts_with("kind");
    let is_within = (0..fence).any(|skip| lines.peek(skip).is_some_and(is_spec));
    if !is_within && (fence..fence + 50).any(|skip| lines.peek(skip).is_some_and(is_spec)) {
        let mut is_inside = false;
        lines.sift(move |line| {
            is_inside ^= is_fence(&line.text);
            if !is_inside || is_fence(&line.text) {
                line.text.clear();
            }
            true
        });
    }
}

/// Whether the first line that is no comment sets a key or opens `[[puzzle]]`.
pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    let is_content = |line: &Line| !line.is_blank() && !line.text.trim_start().starts_with('#');
    let first = (0..200).find(|&skip| lines.peek(skip).is_none_or(is_content)).unwrap_or(0);
    let key = |line: &Line| {
        line.text.split_once('=').map(|(key, _)| key.trim().trim_matches('"').to_lowercase())
    };
    let Some(line) = lines.peek(first).cloned() else { return Likeness::No };
    let Some(first_key) = key(&line) else {
        return Likeness::sure_if(line.text.trim_start().starts_with("[[puzzle"));
    };
    let is_known = Kind::ALL.iter().any(|kind| kind.keys().contains(&first_key.as_str()));
    let is_name = |key: String| match key.len() {
        0 | 1 => key == "n" || key == "k",
        _ => key.chars().all(|it| it.is_ascii_alphabetic() || it == '_'),
    };
    let is_short = |text: &str| {
        text.len() < 81 && !text.contains("[[") && !text.trim_end().ends_with(['[', '='])
    };
    let is_setting =
        |line: &Line| !is_content(line) || key(line).is_some_and(is_name) && is_short(&line.text);
    // `grid = [[...]]`, and `n = 9` above a grid, are pasted code.
    let is_sure = (first..first + 200).all(|skip| lines.peek(skip).is_none_or(is_setting))
        || is_known && !matches!(first_key.as_str(), "grid" | "solution" | "n")
        || (first..first + 200)
            .any(|skip| lines.peek(skip).and_then(key).is_some_and(|key| key == "kind"));
    match is_known && !is_sure {
        true => Likeness::Maybe(line.error(0, "a spec needs a `kind`, such as \"queens\"")),
        false => Likeness::sure_if(is_sure),
    }
}

/// The parser takes forty times the memory of its text, so a long list of tables is read in pieces.
pub fn read<'a>(mut lines: Lines<'a>, _: &ReadOptions) -> Statements<'a> {
    let mut is_first = true;
    let pieces = std::iter::from_fn(move || {
        let first = lines.peek(0).map(|line| line.number);
        let may_go_on =
            std::mem::take(&mut is_first) || first.is_some() || lines.failure().is_some();
        let stated = may_go_on
            .then(|| piece(&mut lines).and_then(|text| document(&text, first.unwrap_or(1))))?;
        Some(stated.unwrap_or_else(|error| {
            lines = Lines::default();
            vec![error.into()]
        }))
    });
    Box::new(pieces.flatten())
}

/// The text up to a `[[puzzle]]` that is far enough, and within no string.
fn piece(lines: &mut Lines) -> Result<String> {
    let (mut text, mut values, mut enough) = (String::new(), 0, 256 << 10);
    while let Some(line) = lines.take()? {
        if text.len() > enough && line.text.trim() == "[[puzzle]]" {
            // Only the parser knows whether a string of several lines has ended.
            if !text.contains("\"\"\"") && !text.contains("'''") || DeTable::parse(&text).is_ok() {
                lines.put_back(line);
                break;
            }
            enough = 2 * text.len();
        }
        values += 1 + line.text.matches(',').count();
        if values > 2 * limits::HELD_VALUES || text.len() + line.text.len() > limits::DOCUMENT_BYTES
        {
            let error = limits::exceeded("one spec", "256 MiB, or 2^22 lines and commas");
            return Err(error.at(line.place(0)));
        }
        text.extend([&line.text, "\n"]);
    }
    Ok(text)
}

/// The keys of `-e`, separated by commas or line endings.
pub fn read_inline(keys: &str) -> Vec<Stated> {
    let keys = keys.trim();
    let keys = keys.strip_prefix('{').and_then(|keys| keys.strip_suffix('}')).unwrap_or(keys);
    if let Ok(stated) = document(keys, 1) {
        return stated;
    }
    let braced = format!("{{{keys}}}");
    let (source, places) = (Toml { text: &braced, shift: 1 }, &mut Places::new(keys, 1));
    let hint = "write keys as in TOML, with commas: kind=\"queens\", n=8";
    match DeValue::parse(&braced) {
        Ok(table) => vec![source.state(table, places)],
        Err(error) => vec![source.error(&error, places).with_hint(hint).into()],
    }
}

fn document(text: &str, first_line: u64) -> Result<Vec<Stated>> {
    let (source, places) = (Toml { text, shift: 0 }, &mut Places::new(text, first_line));
    let root = DeTable::parse(text).map_err(|error| source.error(&error, places))?;
    let (span, mut root) = (root.span(), root.into_inner());
    let list = root.get("puzzle").and_then(|value| value.get_ref().as_array());
    if list.is_some_and(|tables| tables.iter().all(|table| table.get_ref().is_table()))
        && let Some(DeValue::Array(tables)) = root.remove("puzzle").map(Spanned::into_inner)
    {
        if let Some(stray) = root.keys().next() {
            let error = Error::malformed("this key stands outside every `[[puzzle]]` table");
            return Err(error.at(places.at(source.offset(stray))));
        }
        return Ok(tables.into_iter().map(|table| source.state(table, places)).collect());
    }
    Ok(vec![source.state(Spanned::new(span, DeValue::Table(root)), places)])
}

/// The text that the parser was given.
struct Toml<'a> {
    text: &'a str,
    /// Bytes of `text` before what the user wrote.
    shift: usize,
}

impl<'a> Toml<'a> {
    fn offset<T>(&self, part: &Spanned<T>) -> usize {
        part.span().start.saturating_sub(self.shift)
    }

    fn error(&self, error: &toml::de::Error, places: &mut Places) -> Error {
        let offset = error.span().map_or(0, |span| span.start.saturating_sub(self.shift));
        Error::malformed(error.message().trim()).at(places.at(offset))
    }

    fn state(&self, whole: Spanned<DeValue<'a>>, places: &mut Places) -> Stated {
        let start = self.offset(&whole);
        let DeValue::Table(table) = whole.get_ref() else {
            return Error::malformed("expected a table of keys").at(places.at(start)).into();
        };
        let keys = Vec::from_iter(table.iter().map(|(name, value)| Key {
            name: name.get_ref(),
            value: &self.text[value.span()],
            offset: self.offset(name),
        }));
        let kind =
            table.get("kind").map(|it| it.get_ref().as_str().unwrap_or(&self.text[it.span()]));
        spec::state(kind, &keys, start, places, |places| self.values(table, start, places))
    }

    fn values(&self, written: &DeTable<'a>, start: usize, places: &mut Places) -> Result<Spec> {
        let mut table = written.clone();
        table.remove("kind");
        for (key, value) in table.iter_mut() {
            if spec::keeps_digits(key.get_ref()) {
                keep_digits(value.get_mut());
            } else if spec::is_text(key.get_ref()) && !value.get_ref().is_str() {
                *value.get_mut() = DeValue::String(self.text[value.span()].into());
            }
        }
        let expected = table.get("expect").and_then(|expect| expect.get_ref().as_table());
        let mut expected = expected.into_iter().flat_map(|expect| expect.keys());
        if let Some(key) = expected.find(|key| !Expect::KEYS.contains(&key.get_ref().as_ref())) {
            let error = Error::unknown("key", key.get_ref(), &Expect::KEYS);
            return Err(error.at(places.at(self.offset(key))));
        }
        // Serde would place the fault of any constraint at the first.
        let constraints = table.get("constraints").and_then(|list| list.get_ref().as_array());
        for item in constraints.into_iter().flatten() {
            let keys = serde_json::Value::deserialize(ValueDeserializer::from(item.clone()));
            keys.and_then(constraint).map_err(|error| {
                let words = format!("`constraints`: {}", spec::plain_words(error.message()));
                Error::malformed(words).at(places.at(self.offset(item)))
            })?;
        }
        let table = Spanned::new(start..start, DeValue::Table(table));
        Spec::deserialize(ValueDeserializer::from(table)).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            let key = written.iter().find(|(_, value)| value.span().contains(&at));
            let key = key.map_or(String::new(), |(key, _)| format!("`{}`: ", key.get_ref()));
            let place = places.at(at.saturating_sub(self.shift));
            Error::malformed(key + &spec::plain_words(error.message())).at(place)
        })
    }
}

/// Turns each float, and each integer past 64 bits, into a string of its digits.
fn keep_digits(value: &mut DeValue) {
    match value {
        DeValue::Float(float) => *value = DeValue::String(float.as_str().to_owned().into()),
        DeValue::Integer(it) if it.radix() == 10 && it.as_str().parse::<i64>().is_err() => {
            *value = DeValue::String(it.as_str().to_owned().into());
        }
        DeValue::Array(values) => values.iter_mut().for_each(|value| keep_digits(value.get_mut())),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, it)| keep_digits(it.get_mut())),
        _ => {}
    }
}
