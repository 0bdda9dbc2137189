//! JSON objects as rows, and their keys as columns: one object on each line, or a list of them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use nom::Offset;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::row::{Cell, Content, MOST_COLUMNS, Row, too_wide};
use crate::input::{Line, Lines};
use crate::puzzle::{Error, Place, Result};

pub struct Objects<'a> {
    pub lines: Lines<'a>,
    /// The column of each key that has been met.
    columns: HashMap<String, usize>,
}

/// The first characters of a text, without spaces, up to the first line that does more than open a
/// list or an object. That line comes with them.
pub fn opening<'l>(lines: &'l mut Lines) -> Option<(String, &'l Line)> {
    let mut opening = String::new();
    for skip in 0..50 {
        opening.extend(lines.peek(skip)?.text.chars().filter(|it| !it.is_whitespace()).take(16));
        if !matches!(opening.trim_start_matches("ipuz(").trim_start_matches('['), "" | "{") {
            return Some((opening, lines.peek(skip)?));
        }
    }
    None
}

/// Whether a text opens with an object, or with a list of objects.
pub fn recognise(lines: &mut Lines) -> bool {
    opening(lines).is_some_and(|(text, _)| text.starts_with("{\"") || text.starts_with("[{\""))
}

/// Whether a line opens and closes an object, as each line of JSON Lines does.
pub fn is_object(line: &Line) -> bool {
    line.text.trim_start().starts_with('{') && line.text.trim_end().ends_with('}')
}

/// The error of JSON that begins on `first_line`.
pub fn syntax_error(error: &serde_json::Error, text: &str, first_line: u64) -> Error {
    let above = error.line().saturating_sub(1);
    let line = text.lines().nth(above).unwrap_or("");
    let place = Place::new(first_line + above as u64, line, error.column().saturating_sub(1));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or(&message);
    Error::malformed(format!("bad JSON: {cause}")).at(place)
}

/// The objects of a document, each in the place of a line.
fn objects_of(text: &str) -> Result<Vec<Line>> {
    let (mut objects, mut number, mut counted) = (Vec::new(), 1, 0);
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| syntax_error(&error, text, 1))?;
        for object in serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]) {
            let start = text.offset(object.get());
            number += text[counted..start].matches('\n').count() as u64;
            counted = start;
            objects.push(Line { number, text: object.get().to_owned(), indent: 0 });
        }
    }
    Ok(objects)
}

impl<'a> Objects<'a> {
    pub fn new(mut lines: Lines<'a>) -> Result<Self> {
        if !lines.peek_content().is_some_and(is_object) {
            let undecoded = lines.undecoded.clone();
            lines = Lines::of_lines(objects_of(&lines.document()?)?);
            lines.undecoded = undecoded;
        }
        Ok(Self { lines, columns: HashMap::new() })
    }

    /// Reads the next object. A key that is new is added to `names`.
    pub fn read(&mut self, row: &mut Row, names: &mut Vec<String>) -> Result<bool> {
        let Some(line) = self.lines.take_content()? else { return Ok(false) };
        let bad = |error| syntax_error(&error, &line.text, line.number);
        let members: Members = serde_json::from_str(&line.text).map_err(bad)?;
        row.reset(line.number);
        row.text.push_str(&line.text);
        row.written = row.text.len();
        for (at, (key, value)) in members.0.iter().enumerate() {
            let is_usual = names.get(at).is_some_and(|name| name == key);
            let column = if is_usual { at } else { self.column(key, names)? };
            row.cells.resize(row.cells.len().max(column + 1), Cell::default());
            let (raw, offset) = (value.get(), line.text.offset(value.get()));
            // No value begins a line, so only a cell that is still empty has the offset 0.
            if row.cells[column].offset > 0 {
                return Err(row.error(column, "this key is given twice"));
            }
            let whole = offset..offset + raw.len();
            let (span, content) = match raw.as_bytes()[0] {
                b'"' if raw.contains('\\') => {
                    let start = row.text.len();
                    row.text += &serde_json::from_str::<String>(raw).map_err(bad)?;
                    (start..row.text.len(), Content::Text)
                }
                b'"' => (whole.start + 1..whole.end - 1, Content::Text),
                b'n' => (0..0, Content::Text),
                b'-' | b'0'..=b'9' => (whole, Content::Number),
                _ => (whole, Content::Text),
            };
            let offset = offset + usize::from(raw.starts_with('"'));
            row.cells[column] = Cell { span, offset, content };
        }
        Ok(true)
    }

    fn column(&mut self, key: &str, names: &mut Vec<String>) -> Result<usize> {
        if let Some(&column) = self.columns.get(key) {
            return Ok(column);
        } else if names.len() == MOST_COLUMNS {
            return Err(too_wide());
        }
        self.columns.insert(key.to_owned(), names.len());
        names.push(key.to_owned());
        Ok(names.len() - 1)
    }
}

/// An object's members in the order written, each value as its text.
pub struct Members<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

/// A key that is borrowed from the text unless it has an escape.
#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Members<'a> {
    pub fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(known, _)| known == key).map(|&(_, value)| value)
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Key(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}
