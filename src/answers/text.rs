//! The lines of a text of answers, and what became of those that have been taken.

use super::exact::is_gap;
use crate::input::{PassedOver, Undecoded};
use crate::parse::{Line, Lines};
use crate::puzzle::Error;

/// The lines of an answer that is larger than this are not kept for reading again.
const MOST_KEPT_BYTES: usize = 64 << 10;

pub struct Text<'a> {
    pub lines: Lines<'a>,
    pub passed_over: PassedOver,
    /// Why the answer that is being read cannot be read whole.
    pub failure: Option<Error>,
    /// Whether the last line that was taken is an empty one.
    pub is_after_gap: bool,
    /// The lines of the answer that is being read, and their bytes.
    kept: Vec<Line>,
    bytes: usize,
}

impl<'a> Text<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        let (passed_over, failure, is_after_gap, kept, bytes) = Default::default();
        Self { lines, passed_over, failure, is_after_gap, kept, bytes }
    }

    pub fn is_at_gap(&mut self) -> bool {
        self.lines.peek(0).is_some_and(is_gap)
    }

    /// Takes the next line, which `read` sees before it is kept.
    pub fn take_with<T>(&mut self, read: impl FnOnce(&Line) -> T) -> Option<T> {
        let line = self.lines.take().unwrap_or_else(|error| {
            self.failure = Some(error);
            None
        })?;
        // A line in another encoding may state a count, which must not be passed over unread.
        if line.text.contains(|it: char| it.is_ascii_digit())
            && self.lines.undecoded.is_in(&line.text)
        {
            self.failure.get_or_insert_with(|| Undecoded::error(line.place(0)));
        }
        let result = read(&line);
        (self.is_after_gap, self.bytes) = (line.is_blank(), self.bytes + line.text.len() + 1);
        if self.bytes <= MOST_KEPT_BYTES {
            self.kept.push(line);
        }
        Some(result)
    }

    pub fn skip(&mut self, lines: usize) {
        (0..lines).for_each(|_| _ = self.take_with(|_| ()));
    }

    pub fn skip_paragraph(&mut self) {
        while !self.is_at_gap() && self.take_with(|_| ()).is_some() {}
    }

    pub fn pass_over(&mut self, lines: usize) {
        for _ in 0..lines {
            if let Some(line) = self.lines.peek(0) {
                self.passed_over.add(line.number, &line.text);
            }
            self.skip(1);
        }
    }

    /// The lines that have been taken since the last call, unless they are too many, and their bytes.
    pub fn taken(&mut self) -> (Option<Vec<Line>>, usize) {
        let (kept, bytes) = (std::mem::take(&mut self.kept), std::mem::take(&mut self.bytes));
        (Some(kept).filter(|kept| bytes <= MOST_KEPT_BYTES && !kept.is_empty()), bytes)
    }
}
