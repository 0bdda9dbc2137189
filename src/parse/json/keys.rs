//! A JSON object as the keys of a spec.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::values::{parsed, text_of};
use crate::parse::lines::Places;
use crate::parse::spec::{self, Key, Stated};
use crate::puzzle::{Error, Result, Spec, limits};
use crate::table::json::Members;

pub fn state(whole: &RawValue, members: &Members, places: &mut Places) -> Stated {
    let mut keys = Vec::new();
    for (name, raw) in members.0.iter().filter(|(name, _)| name != "$schema") {
        keys.push(Key { name, value: raw.get(), offset: places.offset_of(raw.get()) });
    }
    let (kind, start) = (members.get("kind").map(text_of), places.offset_of(whole.get()));
    spec::state(kind.as_deref(), &keys, start, places, |places| values(members, places))
}

fn values(members: &Members, places: &mut Places) -> Result<Spec> {
    let mut all = serde_json::Map::new();
    for (key, raw) in members.0.iter().filter(|(key, _)| key != "kind" && key != "$schema") {
        let value = match raw.get() {
            text if text != "null" && spec::is_text(key) => Some(Value::String(text_of(raw))),
            _ if spec::keeps_digits(key) => with_digits(raw, 0),
            _ => parsed(raw),
        };
        let value = value.ok_or_else(|| limits::exceeded("the nesting", limits::NESTING))?;
        // Each key is tried alone, so that an error has a place.
        let alone = Value::Object([(key.to_string(), value.clone())].into_iter().collect());
        let cause = match Spec::deserialize(alone) {
            Err(error) => format!("`{key}`: {}", spec::plain_words(&error.to_string())),
            Ok(_) if all.insert(key.to_string(), value).is_none() => continue,
            Ok(_) => format!("`{key}` is given twice"),
        };
        return Err(Error::malformed(cause).at(places.of(raw.get())));
    }
    Spec::deserialize(Value::Object(all)).map_err(|error| Error::malformed(error.to_string()))
}

/// A value with each number that is no 64-bit integer as a string of its digits.
fn with_digits(raw: &RawValue, depth: usize) -> Option<Value> {
    let inner = |raw| with_digits(raw, depth + 1);
    match raw.get().as_bytes()[0] {
        _ if depth == limits::NESTING => None,
        b'[' => parsed::<Vec<&RawValue>>(raw)?.into_iter().map(inner).collect(),
        b'{' => {
            let members = parsed::<Members>(raw)?.0.into_iter();
            members.map(|(key, raw)| Some((key.into_owned(), inner(raw)?))).collect()
        }
        b'-' | b'0'..=b'9' if raw.get().parse::<i64>().is_err() => Some(raw.get().into()),
        _ => parsed(raw),
    }
}
