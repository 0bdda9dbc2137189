//! A line of a maze as it is kept until the whole maze has been seen.

use std::borrow::Cow;

use crate::parse::Line;
use crate::parse::tokens::header_numbers;
use crate::puzzle::Cell;

#[derive(Clone)]
pub struct StoredRow {
    /// Without its separators, if it has a `separator`, and without its `tail`.
    pub line: Line,
    /// The end of a long plain row, in four equal runs that have two bits of each byte. Fresh memory
    /// for whole rows would add a tenth to the time of a large maze.
    tail: Vec<u8>,
    separator: Option<u8>,
    /// The texts of the next lines, where they are short and like this one. A tall maze would
    /// otherwise take a hundred bytes for each.
    followers: String,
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
        let is_plain = strays < 4 && !line.text.is_empty();
        let quarter = line.text.len().saturating_sub(Self::WORTH_PACKING) / 4;
        let mut tail = vec![0; if is_plain { quarter } else { 0 }];
        if !tail.is_empty() {
            let (head, rest) = line.text.split_at(line.text.len() - 4 * quarter);
            for (run, digits) in rest.as_bytes().chunks(quarter).enumerate() {
                for (bits, digit) in tail.iter_mut().zip(digits) {
                    *bits |= (digit & 3) << (2 * run);
                }
            }
            line.text = head.to_owned();
        }
        Self { line, tail, separator, followers: String::new(), is_plain }
    }

    /// Takes the next line as a follower, if it would be read in just the same way.
    pub fn absorb(&mut self, next: &Line) -> bool {
        let (own, text) = (self.line.text.as_bytes(), next.text.as_bytes());
        let is_drawn = self.line.text.starts_with('#')
            && self.line.text.contains("##")
            && next.text.starts_with('#');
        let class = |byte: u8| match byte {
            b'0'..=b'3' => Some(b'0'),
            b'#' | b'.' => Some(b'#'),
            b' ' if is_drawn => Some(b'#'),
            b' ' | b',' | b';' | b'\t' => Some(byte),
            _ => None,
        };
        let is_alike = own.len() == text.len()
            && (1..Self::WORTH_PACKING).contains(&own.len())
            && self.separator.is_none()
            && next.number == self.line.number + self.height() as u64
            && next.indent == self.line.indent
            && matches!(class(own[0]), Some(b'0' | b'#'))
            && own.iter().zip(text).all(|(&a, &b)| class(a).is_some() && class(a) == class(b))
            && (!text.contains(&b'#') || own.contains(&b'#'));
        if is_alike {
            self.followers += &next.text;
        }
        is_alike
    }

    /// The number of rows, with the followers.
    pub fn height(&self) -> usize {
        1 + self.followers.len() / self.line.text.len().max(1)
    }

    /// The text and the number of each follower.
    pub fn followers(&self) -> impl Iterator<Item = (&str, u64)> {
        let Line { text, number, .. } = &self.line;
        let starts = (0..self.followers.len()).step_by(text.len().max(1));
        starts.map(|at| &self.followers[at..][..text.len()]).zip(number + 1..)
    }

    /// One of the followers, as a row of its own.
    pub fn follower(&self, text: &str, number: u64) -> Self {
        Self::new(Line { number, text: text.into(), ..self.line })
    }

    /// The row, and then each of its followers.
    pub fn with_followers(&self) -> impl Iterator<Item = Self> {
        let first = Self { followers: String::new(), ..self.clone() };
        let followers = self.followers().map(|(text, number)| self.follower(text, number));
        [first].into_iter().chain(followers)
    }

    /// The bytes of the row, without its separators.
    pub fn length(&self) -> usize {
        self.line.text.len() + 4 * self.tail.len()
    }

    /// Adds the cells of a plain row.
    pub fn unpack(&self, cells: &mut Vec<Cell>) {
        cells.extend(self.line.text.bytes().map(Cell::from_low_bits));
        for run in 0..4 {
            cells.extend(self.tail.iter().map(|bits| Cell::from_low_bits(bits >> (2 * run))));
        }
    }

    /// The numbers on a line that holds nothing else, such as a size.
    pub fn numbers(&self) -> Option<Vec<u64>> {
        header_numbers(&self.line.text).filter(|_| self.height() == 1)
    }

    pub fn is_separated(&self) -> bool {
        self.separator.is_some()
    }

    /// The line as it was written.
    pub fn written(&self) -> Cow<'_, Line> {
        if self.separator.is_none() && self.tail.is_empty() {
            return Cow::Borrowed(&self.line);
        }
        let mut cells = Vec::new();
        self.unpack(&mut cells);
        let pairs = cells.iter().flat_map(|cell| [self.separator, Some(cell.digit())]);
        Cow::Owned(Line { text: pairs.skip(1).flatten().map(char::from).collect(), ..self.line })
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

pub fn height(rows: &[StoredRow]) -> usize {
    rows.iter().map(StoredRow::height).sum()
}
