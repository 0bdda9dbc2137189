//! The lines that were no part of any puzzle or answer, gathered for whoever reports them.

use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

/// How many lines keep their text.
const KEPT: usize = 10;

/// The lines of a file that were no part of any puzzle or answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassedOver {
    /// How many there were.
    pub count: u64,
    /// The numbers and the texts of the first few that hold words.
    pub first: Vec<(u64, String)>,
    /// A hash of the texts of all of them.
    hash: u64,
}

impl PassedOver {
    pub(crate) fn add(&mut self, number: u64, text: &str) {
        let text = text.trim();
        self.count += 1;
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        self.hash = hasher.hash_one((self.hash, text));
        if self.first.len() < KEPT && text.contains(char::is_alphanumeric) {
            self.first.push((number, text.chars().take(100).collect()));
        }
    }

    /// Counts lines that were understood but not judged, such as the echo of a puzzle.
    pub(crate) fn add_unnamed(&mut self, lines: u64) {
        self.count += lines;
    }

    pub(crate) fn append(&mut self, later: Self) {
        if later.count > 0 {
            self.count += later.count;
            self.hash = self.hash.rotate_left(5) ^ later.hash;
            self.first.extend(later.first.into_iter().take(KEPT - self.first.len().min(KEPT)));
        }
    }

    pub(crate) fn has_texts_of(&self, other: &Self) -> bool {
        (self.count, self.hash) == (other.count, other.hash)
    }
}

/// Where a reader notes the lines that it passes over. Its clones share one list.
#[derive(Clone, Default)]
pub struct SkippedLines(Rc<RefCell<PassedOver>>);

impl SkippedLines {
    pub fn add(&self, number: u64, text: &str) {
        self.0.borrow_mut().add(number, text);
    }

    /// Those since the last call.
    pub fn take(&self) -> PassedOver {
        self.0.take()
    }
}
