//! Files in which each sudoku is followed by its solution, without a label, as qqwing prints them.

use std::collections::VecDeque;

use crate::parse::{Parsed, Stream};
use crate::puzzle::{Error, Loss, Record, Sudoku};

/// The same puzzles, each with the solution that follows it as its stored one. The first two grids
/// decide whether the file is such. A puzzle that `is_awaited` is given out at once, without it.
pub fn joined(records: Stream, is_awaited: bool) -> Stream {
    let (ready, unread) = (VecDeque::new(), VecDeque::new());
    Box::new(Pairs { records, is_awaited, alternates: None, last: None, held: None, ready, unread })
}

struct Pairs<'a> {
    records: Stream<'a>,
    is_awaited: bool,
    alternates: Option<bool>,
    /// The clues that the next grid may be the solution of.
    last: Option<Sudoku>,
    held: Option<Box<Record>>,
    ready: VecDeque<Parsed>,
    /// What has been taken from the stream, and not yet looked at.
    unread: VecDeque<Parsed>,
}

fn completes(grid: &Sudoku, clues: &Sudoku) -> bool {
    let mut pairs = clues.values().iter().zip(grid.values());
    grid.is_full()
        && grid.side() == clues.side()
        && pairs.all(|(&clue, &value)| clue == 0 || clue == value)
}

impl Pairs<'_> {
    fn release(&mut self) {
        self.ready.extend(self.held.take().map(Parsed::Record));
    }

    fn take(&mut self, record: Box<Record>) {
        let grid = record.puzzle.as_sudoku();
        if let Some(solution) =
            grid.filter(|it| self.last.take().is_some_and(|last| completes(it, &last)))
        {
            if let Some(held) = &mut self.held {
                held.stored = held.puzzle.as_sudoku().map(|it| it.with_values(solution.values()));
                let is_titled = !record.details.is_empty();
                held.unread.extend(is_titled.then(|| Loss::unread("heading")));
            }
            self.release();
            if self.alternates.replace(true).is_none() {
                let cause =
                    "a full grid that follows its puzzle is read as the solution, not as a puzzle";
                self.ready.push_back(Parsed::Warning(Error::malformed(cause).at(record.place)));
            }
            return;
        }
        self.release();
        let is_open =
            |grid: &&Sudoku| !grid.is_full() && grid.values().iter().any(|&clue| clue != 0);
        self.last = grid.filter(is_open).filter(|_| record.stored.is_none()).cloned();
        if self.last.is_some() && !self.is_awaited {
            self.held = Some(record);
        } else {
            self.ready.push_back(Parsed::Record(record));
        }
    }
}

impl Iterator for Pairs<'_> {
    type Item = Parsed;

    fn next(&mut self) -> Option<Parsed> {
        while self.ready.is_empty() {
            let next = self.unread.pop_front().or_else(|| self.records.next());
            match next {
                _ if self.alternates == Some(false) => return next,
                None => return self.held.take().map(Parsed::Record),
                Some(Parsed::Pause | Parsed::Warning(_)) => return next,
                Some(Parsed::Nines(nines)) if self.alternates.is_some() => {
                    self.unread.extend(nines.into_records().map(Parsed::from));
                }
                Some(Parsed::Nines(mut nines)) => {
                    let first = nines.record_at(0);
                    nines.grids.remove(0);
                    nines.lines.remove(0);
                    self.unread.push_back(first.into());
                    self.unread.extend((!nines.grids.is_empty()).then_some(Parsed::Nines(nines)));
                }
                Some(Parsed::Record(record)) => {
                    let was_first = self.last.is_none();
                    self.take(record);
                    if self.alternates.is_none() && !(was_first && self.last.is_some()) {
                        self.alternates = Some(false);
                        self.release();
                    }
                }
                Some(other) => {
                    self.release();
                    (self.last, self.alternates) = (None, self.alternates.or(Some(false)));
                    self.ready.push_back(other);
                }
            }
        }
        self.ready.pop_front()
    }
}
