//! The rows of a list's answer. There may be millions, so they are packed into a few bytes each.

use std::borrow::Cow;
use std::collections::HashMap;

use super::item::{Item, Vocabulary};

/// Numbers below this are looked up by their value.
const SMALL: usize = 1 << 14;
const UNKNOWN: u32 = u32::MAX;

/// Numbers in seven bits a byte. The high bit says that more bytes of the number follow.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Packed(Vec<u8>);

impl Packed {
    fn push(&mut self, mut number: u64) {
        while number > 0x7f {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn iter(&self) -> impl Iterator<Item = u64> + '_ {
        let number =
            |bytes: &[u8]| bytes.iter().rfold(0, |all, &it| all << 7 | u64::from(it & 0x7f));
        self.0.split_inclusive(|&byte| byte <= 0x7f).map(number)
    }
}

/// Rows of indices into a vocabulary. Each is kept as how much it shares with the row before it, how
/// much it adds, and the indices that it adds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rows {
    pub vocabulary: Vocabulary,
    packed: Packed,
    last: Vec<u32>,
    length: usize,
}

impl Rows {
    pub fn of(vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..Self::default() }
    }

    pub fn push(&mut self, row: &[u32]) {
        let shared = self.last.iter().zip(row).take_while(|(last, new)| last == new).count();
        self.packed.push(shared as u64);
        self.packed.push((row.len() - shared) as u64);
        row[shared..].iter().for_each(|&index| self.packed.push(index.into()));
        self.last.truncate(shared);
        self.last.extend(&row[shared..]);
        self.length += 1;
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<u32>> + '_ {
        let (mut numbers, mut row) = (self.packed.iter(), Vec::new());
        std::iter::from_fn(move || {
            row.truncate(numbers.next()? as usize);
            let added = numbers.next()? as usize;
            row.extend(numbers.by_ref().take(added).map(|index| index as u32));
            Some(row.clone())
        })
    }

    pub fn items(&self, row: &[u32]) -> Vec<Item> {
        row.iter().map(|&index| self.vocabulary.item(index)).collect()
    }
}

/// The line that each row stands on, as its distance from the line before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineNumbers {
    distances: Packed,
    last: u64,
}

impl LineNumbers {
    fn push(&mut self, line: u64) {
        self.distances.push(line.wrapping_sub(std::mem::replace(&mut self.last, line)));
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> + '_ {
        self.distances.iter().scan(0_u64, |line, distance| {
            *line = line.wrapping_add(distance);
            Some(*line)
        })
    }
}

/// Rows of texts, as indices into the texts that have been seen.
#[derive(Default)]
pub struct RowsBuilder {
    rows: Rows,
    lines: LineNumbers,
    known: HashMap<String, u32>,
    known_numbers: Vec<u32>,
    items: Vec<Item>,
    row: Vec<u32>,
    /// Whether every word so far is a number, which is then its own index.
    is_counting: bool,
}

/// A word that is a number, written in the one plain way.
fn number(word: &[u8]) -> Option<u32> {
    let is_plain = (1..10).contains(&word.len()) && (word[0] != b'0' || word.len() == 1);
    let digit =
        |sum: u32, byte: &u8| byte.is_ascii_digit().then(|| 10 * sum + u32::from(byte - b'0'));
    is_plain.then(|| word.iter().try_fold(0, digit))?
}

impl RowsBuilder {
    /// For words that are nearly always numbers, of which there may be millions.
    pub fn counting() -> Self {
        Self { is_counting: true, ..Self::default() }
    }

    pub fn push<'a>(&mut self, values: impl Iterator<Item = Cow<'a, str>>, line: u64) {
        self.row.clear();
        for value in values {
            let own = number(value.as_bytes()).filter(|_| self.is_counting);
            if self.is_counting && own.is_none() {
                self.stop_counting();
            }
            let index = own.unwrap_or_else(|| self.index(value));
            self.row.push(index);
        }
        self.end_row(line);
    }

    /// Takes a line of several numbers with a space between them, if none is new.
    pub fn push_known(&mut self, text: &str, line: u64) -> bool {
        self.row.clear();
        for word in text.as_bytes().split(|&byte| byte == b' ') {
            let known = |number: u32| self.known_numbers.get(number as usize).copied();
            match if self.is_counting { number(word) } else { number(word).and_then(known) } {
                None | Some(UNKNOWN) => return false,
                Some(index) => self.row.push(index),
            }
        }
        (self.row.len() > 1).then(|| self.end_row(line)).is_some()
    }

    fn end_row(&mut self, line: u64) {
        self.rows.push(&self.row);
        self.lines.push(line);
    }

    fn index(&mut self, word: Cow<str>) -> u32 {
        if let Some(&index) = self.known.get(word.as_ref()) {
            return index;
        }
        let index = self.items.len() as u32;
        if let Some(small) = number(word.as_bytes()).map(|it| it as usize).filter(|&it| it < SMALL)
        {
            self.known_numbers.resize(self.known_numbers.len().max(small + 1), UNKNOWN);
            self.known_numbers[small] = index;
        }
        self.items.push(Item::of_text(&word));
        self.known.insert(word.into_owned(), index);
        index
    }

    fn stop_counting(&mut self) {
        self.is_counting = false;
        let (rows, begun) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.row));
        let indices = |all: &mut Self, row: &[u32]| {
            Vec::from_iter(row.iter().map(|it| all.index(it.to_string().into())))
        };
        for row in rows.iter() {
            let row = indices(self, &row);
            self.rows.push(&row);
        }
        self.row = indices(self, &begun);
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The rows, and the line of each.
    pub fn finish(mut self) -> (Rows, LineNumbers) {
        if !self.is_counting {
            self.rows.vocabulary = Vocabulary::Listed(self.items);
        }
        (self.rows, self.lines)
    }
}
