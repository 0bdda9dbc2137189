//! A line of a maze as it is kept until the whole maze has been seen.

use std::borrow::Cow;

use crate::parse::Line;

#[derive(Clone)]
pub struct StoredRow {
    /// Without its separators, if it has a `separator`.
    pub line: Line,
    separator: Option<u8>,
    /// Whether `line` holds the digits 0 to 3 and nothing else.
    pub is_plain: bool,
}

impl StoredRow {
    /// Rows this long are worth halving, and are no header.
    const WORTH_PACKING: usize = 128;

    pub fn new(mut line: Line) -> Self {
        let bytes = line.text.trim_end().as_bytes();
        let mut separator = None;
        if bytes.len() >= Self::WORTH_PACKING
            && let Some(packed) = without_separators(bytes)
        {
            separator = Some(bytes[1]);
            line.text = packed;
        }
        // No early exit, so that it compiles to vector code.
        let strays = line.text.bytes().fold(0, |strays, byte| strays | (byte ^ b'0'));
        Self { is_plain: strays < 4 && !line.text.is_empty(), line, separator }
    }

    pub fn is_separated(&self) -> bool {
        self.separator.is_some()
    }

    /// The line as it was written.
    pub fn written(&self) -> Cow<'_, Line> {
        let Some(separator) = self.separator else { return Cow::Borrowed(&self.line) };
        let pairs = self.line.text.chars().flat_map(|digit| [char::from(separator), digit]);
        Cow::Owned(Line { text: pairs.skip(1).collect(), ..self.line })
    }
}

/// The digits of a row of 0 to 3 that has one separator between each two.
fn without_separators(row: &[u8]) -> Option<String> {
    let (pairs, &[last]) = row.as_chunks::<2>() else { return None };
    let separator = Some(row[1]).filter(|separator| b" ,;\t".contains(separator))?;
    let usual = u16::from_le_bytes([b'0', separator]);
    let mut digits = vec![last; pairs.len() + 1];
    let mut strays = u16::from(last ^ b'0');
    for (digit, pair) in digits.iter_mut().zip(pairs) {
        let pair = u16::from_le_bytes(*pair);
        strays |= pair ^ usual;
        *digit = pair as u8;
    }
    (strays < 4).then(|| String::from_utf8(digits).ok())?
}
