//! Words for a POSIX shell, in the commands that hints and reports suggest.

use puzzlekit::text::printable;

/// Quotes one word, on one line and with nothing in it that a terminal would act on.
pub fn quote(word: impl AsRef<[u8]>) -> String {
    let bytes = word.as_ref();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+=.,/:@%".contains(byte);
    match std::str::from_utf8(bytes) {
        Ok(text) if bytes.iter().all(is_plain) && !text.is_empty() && !text.starts_with('=') => {
            text.into()
        }
        Ok(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => {
            let escaped = |&byte: &u8| match byte {
                b'\n' => r"\n".into(),
                b'\\' | b'\'' | ..b' ' | 0x7f.. => format!(r"\0{byte:03o}"),
                _ => char::from(byte).to_string(),
            };
            format!("\"$(printf %b '{}')\"", bytes.iter().map(escaped).collect::<String>())
        }
    }
}
