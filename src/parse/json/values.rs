//! Single values of JSON, and the keys under which other programs save a puzzle's ends and boxes.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::puzzle::Position;
use crate::table::json::Members;

pub const START_KEYS: [&str; 3] = ["start", "entrance", "entry"];
pub const GOAL_KEYS: [&str; 5] = ["goal", "end", "exit", "finish", "target"];

pub const BOX_KEYS: [[&str; 2]; 2] = [["boxrows", "boxheight"], ["boxcols", "boxwidth"]];

/// The value of the first member that has one of these keys, however it is spelt.
pub fn any_of<'a>(members: &Members<'a>, keys: &[&str]) -> Option<&'a RawValue> {
    let is_one = |key: &str| keys.contains(&plain_key(key).as_str());
    members.0.iter().find(|(key, _)| is_one(key)).map(|&(_, value)| value)
}

/// A key without its case and its separators, so that `boxRows` is `box_rows`.
pub fn plain_key(key: &str) -> String {
    key.to_lowercase().replace(['_', '-', ' '], "")
}

pub fn parsed<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// A string's content, or any other value as it was written.
pub fn text_of(value: &RawValue) -> String {
    parsed(value).unwrap_or_else(|| value.get().to_owned())
}

/// `[row, col]`, or an object of `row` and `col` or of `x` and `y`.
pub fn position(value: &RawValue) -> Option<Position> {
    parsed(value).or_else(|| {
        let members: Members = parsed(value)?;
        let part = |keys: &[&str]| parsed(any_of(&members, keys)?);
        Some(Position::new(part(&["row", "r", "y"])?, part(&["col", "column", "c", "x"])?))
    })
}
