//! A JSON object as the keys of a spec.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::values::{parsed, text_of};
use crate::parse::lines::Places;
use crate::parse::spec::{self, Keys};
use crate::puzzle::{Error, Place, Result, Spec, limits};
use crate::table::json::Members;

pub struct Object<'a, 'w> {
    pub whole: &'a RawValue,
    pub members: &'w Members<'a>,
    pub places: &'w mut Places<'a>,
}

impl Keys for Object<'_, '_> {
    fn names(&self) -> Vec<String> {
        self.members
            .0
            .iter()
            .map(|(key, _)| key.to_string())
            .filter(|key| key != "$schema")
            .collect()
    }

    fn place(&mut self, key: &str) -> Place {
        self.places.of(self.members.get(key).unwrap_or(self.whole).get())
    }

    fn first_line(&mut self, key: &str) -> u64 {
        let Some(value) = self.members.get(key) else { return 1 };
        self.places.of(value.get()).line + u64::from(value.get().starts_with("[\n"))
    }

    fn kind(&mut self) -> Option<String> {
        self.members.get("kind").map(text_of)
    }

    fn deserialize(&mut self) -> Result<Spec> {
        let mut all = serde_json::Map::new();
        for (key, raw) in self.members.0.iter().filter(|(key, _)| key != "kind" && key != "$schema")
        {
            let value = match () {
                () if spec::is_text(key) && raw.get() != "null" => {
                    Some(Value::String(text_of(raw)))
                }
                () if spec::keeps_digits(key) => with_digits(raw, 0),
                () => parsed(raw),
            };
            let value = value.ok_or_else(|| limits::exceeded("the nesting", limits::NESTING))?;
            // Each key is tried alone, so that an error has a place.
            let alone = Value::Object([(key.to_string(), value.clone())].into_iter().collect());
            if let Err(error) = Spec::deserialize(alone) {
                let cause = format!("`{key}`: {}", spec::plain_words(&error.to_string()));
                return Err(Error::malformed(cause).at(self.places.of(raw.get())));
            } else if all.insert(key.to_string(), value).is_some() {
                return Err(Error::malformed(format!("`{key}` is given twice"))
                    .at(self.places.of(raw.get())));
            }
        }
        Spec::deserialize(Value::Object(all)).map_err(|error| Error::malformed(error.to_string()))
    }
}

/// A value with each number that is no 64-bit integer as a string of its digits.
fn with_digits(raw: &RawValue, depth: usize) -> Option<Value> {
    let inner = |raw| with_digits(raw, depth + 1);
    match raw.get().as_bytes()[0] {
        _ if depth == limits::NESTING => None,
        b'[' => parsed::<Vec<&RawValue>>(raw)?.into_iter().map(inner).collect(),
        b'{' => parsed::<Members>(raw)?
            .0
            .into_iter()
            .map(|(key, raw)| Some((key.into_owned(), inner(raw)?)))
            .collect(),
        b'-' | b'0'..=b'9' if raw.get().parse::<i64>().is_err() => Some(raw.get().into()),
        _ => parsed(raw),
    }
}
