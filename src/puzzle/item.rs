//! The values that a listed solution is made of.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::wording::{is_unprintable, json_string};

/// One value of a solution, as a spec gives it and as JSON results hold it.
///
/// It displays as in text results: bare, or quoted as in JSON when bare would be unclear.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected an integer or a string")]
#[non_exhaustive]
pub enum Item {
    /// A whole number.
    Integer(i64),
    /// A name, or a decimal number.
    Text(String),
}

impl Item {
    /// The item that is written so: an integer only if that gives the same text back.
    pub(crate) fn of_text(text: &str) -> Self {
        let number = text.parse().ok().filter(|number: &i64| number.to_string() == text);
        number.map_or_else(|| Self::Text(text.to_owned()), Self::Integer)
    }

    /// The value without quotes. Items with one text cannot be told apart in an answer.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Integer(number) => Cow::Owned(number.to_string()),
            Self::Text(text) => Cow::Borrowed(text),
        }
    }

    pub(crate) fn json(&self) -> String {
        match self {
            Self::Integer(number) => number.to_string(),
            Self::Text(text) => json_string(text),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.text();
        let unclear = text.is_empty()
            || text == "{}"
            || text.starts_with('"')
            || text.contains(|symbol: char| symbol.is_whitespace() || is_unprintable(symbol));
        if unclear { f.write_str(&self.json()) } else { f.write_str(&text) }
    }
}

/// What the indices in a row stand for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Vocabulary {
    /// Each stands for itself, as a queen's column does.
    #[default]
    Counting,
    Listed(Vec<Item>),
}

impl Vocabulary {
    /// Whether one of its items is written so.
    pub fn has(&self, text: &str) -> bool {
        matches!(self, Self::Listed(items) if items.iter().any(|item| item.text() == text))
    }

    pub fn item(&self, index: u32) -> Item {
        match self {
            Self::Counting => Item::Integer(index.into()),
            Self::Listed(items) => items[index as usize].clone(),
        }
    }
}
