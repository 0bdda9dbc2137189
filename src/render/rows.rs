//! Rows of values as text or JSON, at the speed of copying bytes.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use super::Out;
use crate::puzzle::{Block, Item, Vocabulary};

/// The text of a row's last values, with its length in the last byte.
type Tail = [u8; TAIL];
const TAIL: usize = 32;
const FLUSH_AT: usize = 64 << 10;
const MOST_CACHED_TAILS: usize = 1 << 17;

struct Tails {
    slots: Vec<Tail>,
    longest: usize,
}

#[derive(Clone, Copy)]
pub struct Syntax {
    open: &'static [u8],
    between: u8,
    close: u8,
    empty: &'static [u8],
    /// The bytes of `open` that the first row goes without.
    not_first: usize,
    word: fn(&Item) -> String,
}

pub const TEXT: Syntax = Syntax {
    open: b"",
    between: b' ',
    close: b'\n',
    empty: b"{}\n",
    not_first: 0,
    word: Item::to_string,
};
pub const JSON: Syntax = Syntax {
    open: b",[",
    between: b',',
    close: b']',
    empty: b",[]",
    not_first: 1,
    word: Item::json,
};

pub struct RowWriter {
    syntax: Syntax,
    /// Each item's text; none when an index stands for itself.
    words: Option<Vec<String>>,
    /// The last row, with a separator after every value, and where each value ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    /// The prefix that `text` spells, if a block was the last to be written.
    prefix: Vec<u32>,
    /// For each pool and width, the text of the tails, if every one fits its slot.
    tails: HashMap<Vec<u32>, Option<Rc<Tails>>>,
    /// The key of the latest block, kept so that a look-up allocates nothing.
    key: Vec<u32>,
    cached: usize,
    buffer: Vec<u8>,
    filled: usize,
    skip: usize,
}

impl RowWriter {
    pub fn new(syntax: Syntax, vocabulary: &Vocabulary) -> Self {
        let words = match vocabulary {
            Vocabulary::Counting => None,
            Vocabulary::Listed(items) => Some(items.iter().map(syntax.word).collect()),
        };
        Self {
            syntax,
            words,
            text: syntax.open.to_vec(),
            ends: Vec::new(),
            prefix: Vec::new(),
            tails: HashMap::new(),
            key: Vec::new(),
            cached: 0,
            buffer: Vec::new(),
            filled: 0,
            skip: syntax.not_first,
        }
    }

    pub fn row(&mut self, row: &[u32], unchanged: usize, out: Out) -> io::Result<()> {
        self.prefix.clear();
        self.spell(row, unchanged);
        let text = if row.is_empty() { self.syntax.empty } else { &self.text };
        room(&mut self.buffer, self.filled, text.len())[..text.len()].copy_from_slice(text);
        self.filled += text.len();
        if !row.is_empty() {
            self.buffer[self.filled - 1] = self.syntax.close;
        }
        self.flush_if_full(out)
    }

    pub fn block(&mut self, block: &Block, out: Out) -> io::Result<()> {
        let shared = self.prefix.iter().zip(block.prefix).take_while(|(a, b)| a == b).count();
        self.spell(block.prefix, shared);
        self.prefix.clear();
        self.prefix.extend(block.prefix);
        self.key.clear();
        self.key.extend([block.tails.len() as u32, block.width as u32]);
        self.key.extend(block.pool);
        let tails = match self.tails.get(&self.key) {
            Some(tails) => tails.clone(),
            None => self.cache_tails(block),
        };
        let Some(tails) = tails else {
            return block.each_row(|row| self.row(row, block.prefix.len(), out));
        };
        let (prefix, slots) = (&self.text, &tails.slots);
        let room = room(
            &mut self.buffer,
            self.filled,
            slots.len() * (prefix.len() + tails.longest) + 2 * TAIL,
        );
        self.filled += match prefix.len().max(tails.longest) {
            ..=16 => join_short::<16>(prefix, slots, room),
            17..=TAIL => join_short::<TAIL>(prefix, slots, room),
            _ => join_long(prefix, slots, room),
        };
        self.flush_if_full(out)
    }

    pub fn flush(&mut self, out: Out) -> io::Result<()> {
        let filled = std::mem::take(&mut self.filled);
        if filled == 0 {
            return Ok(());
        }
        out.write_all(&self.buffer[std::mem::take(&mut self.skip)..filled])
    }

    fn flush_if_full(&mut self, out: Out) -> io::Result<()> {
        if self.filled < FLUSH_AT { Ok(()) } else { self.flush(out) }
    }

    /// Brings `text` up to date from the first value that changed.
    fn spell(&mut self, row: &[u32], unchanged: usize) {
        self.ends.truncate(unchanged);
        let mut text = std::mem::take(&mut self.text);
        text.truncate(self.ends.last().map_or(self.syntax.open.len(), |&end| end));
        for &index in &row[self.ends.len()..] {
            self.push_word(index, &mut text);
            self.ends.push(text.len());
        }
        self.text = text;
    }

    fn push_word(&self, index: u32, text: &mut Vec<u8>) {
        match &self.words {
            Some(words) => text.extend_from_slice(words[index as usize].as_bytes()),
            None => push_number(index as usize, text),
        }
        text.push(self.syntax.between);
    }

    fn cache_tails(&mut self, block: &Block) -> Option<Rc<Tails>> {
        if self.cached > MOST_CACHED_TAILS {
            self.tails.clear();
            self.cached = 0;
        }
        let mut text = Vec::new();
        let tails = block.tails.chunks_exact(block.width).map(|places| {
            text.clear();
            places.iter().for_each(|&at| self.push_word(block.pool[usize::from(at)], &mut text));
            let mut tail = [text.len() as u8; TAIL];
            tail[..TAIL - 1].get_mut(..text.len())?.copy_from_slice(&text);
            tail[text.len() - 1] = self.syntax.close;
            Some(tail)
        });
        let tails = tails.collect::<Option<Vec<_>>>().map(|slots| {
            let longest = slots.iter().map(|slot| usize::from(slot[TAIL - 1])).max().unwrap_or(0);
            Rc::new(Tails { slots, longest })
        });
        self.cached += block.tails.len() / block.width;
        self.tails.insert(self.key.clone(), tails.clone());
        tails
    }
}

/// Two copies of a fixed size make each row, the second over what the first wrote too much. Gives
/// the length of the rows.
fn join_short<const SIZE: usize>(prefix: &[u8], tails: &[Tail], room: &mut [u8]) -> usize {
    let (length, mut padded) = (prefix.len().min(SIZE), [0; SIZE]);
    padded[..length].copy_from_slice(prefix);
    tails.iter().fold(0, |at, tail| {
        let row = &mut room[at..][..2 * SIZE];
        row[..SIZE].copy_from_slice(&padded);
        row[length..length + SIZE].copy_from_slice(&tail[..SIZE]);
        at + length + usize::from(tail[TAIL - 1])
    })
}

fn join_long(prefix: &[u8], tails: &[Tail], room: &mut [u8]) -> usize {
    tails.iter().fold(0, |at, tail| {
        let (start, rest) = room[at..].split_at_mut(prefix.len());
        start.copy_from_slice(prefix);
        rest[..TAIL].copy_from_slice(tail);
        at + prefix.len() + usize::from(tail[TAIL - 1])
    })
}

/// The buffer from `filled` on, at least `bytes` long.
fn room(buffer: &mut Vec<u8>, filled: usize, bytes: usize) -> &mut [u8] {
    if buffer.len() < filled + bytes {
        buffer.resize(2 * (filled + bytes), 0);
    }
    &mut buffer[filled..]
}

/// Several times as fast as `write!`, for the millions of numbers in a list or a path.
pub fn push_number(number: usize, text: &mut Vec<u8>) {
    if number >= 10 {
        push_number(number / 10, text);
    }
    text.push(b'0' + (number % 10) as u8);
}
