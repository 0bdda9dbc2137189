//! The input of an online judge's program: a template that is filled with the keys of a spec.

use serde_json::{Map, Value};

use crate::puzzle::{Error, Result};

/// The template with each `{key}` replaced, and a line ending after it.
pub fn filled(template: &str, spec: &[u8]) -> Result<Vec<u8>> {
    let mut keys: Map<String, Value> = serde_json::from_slice(spec).unwrap_or_default();
    // A judge's program is told how many items there are, and how many to choose, even if a spec is not.
    let length =
        ["items", "numbers"].iter().find_map(|key| Some(keys.get(*key)?.as_array()?.len()));
    if let Some(n) = keys.get("n").cloned().or(length.map(Value::from)) {
        let is_selection = keys.get("kind").is_some_and(|kind| kind == "permutations");
        keys.extend((is_selection && !keys.contains_key("k")).then(|| ("k".into(), n.clone())));
        keys.insert("n".into(), n);
    }
    let template = template.replace("\\n", "\n");
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let (key, rest) = piece.split_once('}').unwrap_or((piece, ""));
        let known = Vec::from_iter(keys.keys().map(String::as_str));
        let value =
            keys.get(key).ok_or_else(|| Error::unknown("key in the template", key, &known))?;
        text.extend([spaced(value, key == "grid").trim_end_matches('\n'), rest]);
    }
    text.extend((!text.ends_with('\n')).then_some('\n'));
    Ok(text.into())
}

/// A list has a space between its values, and a grid or a list of lists has a line for each row.
fn spaced(value: &Value, is_grid: bool) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => {
            let between = if is_grid || values.iter().any(Value::is_array) { "\n" } else { " " };
            Vec::from_iter(values.iter().map(|value| spaced(value, false))).join(between)
        }
        other => other.to_string(),
    }
}
