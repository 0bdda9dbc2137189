//! Users' text in XML and SVG.

use crate::puzzle::wording::printable;

pub const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// Text for an element or an attribute. What XML cannot hold is spelt out, as in `\u{1b}`.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' | '\t' => escaped += &format!("&#{};", u32::from(symbol)),
            '\u{fffe}' | '\u{ffff}' => escaped.extend(symbol.escape_default()),
            _ => escaped += &printable(symbol.encode_utf8(&mut [0; 4])),
        }
    }
    escaped
}
