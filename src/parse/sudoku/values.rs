//! Values of JSON, taken as loosely as other programs write them.

use serde_json::Value;

/// A string's content, nothing for `null`, and any other value as JSON.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A whole number, which may be written as a string.
pub fn number<N: std::str::FromStr>(value: &Value) -> Option<N> {
    text(value).trim().parse().ok()
}

/// The items of a list. Any other value has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The items of a list, or else the value as the only item.
pub fn one_or_more(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The members of an object. Any other value has none.
pub fn members(value: &Value) -> impl Iterator<Item = (&str, &Value)> + Clone {
    value.as_object().into_iter().flat_map(|all| all.iter()).map(|(key, value)| (&**key, value))
}

/// Whether a value says that there is no such thing.
pub fn is_off(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) => false,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => {
            ["", "0", "no", "none", "false", "off"].contains(&&*text.to_lowercase())
        }
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.values().all(is_off),
    }
}
