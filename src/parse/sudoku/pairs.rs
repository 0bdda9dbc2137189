//! Files in which each sudoku is followed by its solution, without a label, as qqwing prints them.

use std::collections::VecDeque;

use crate::parse::{Parsed, Stream};
use crate::puzzle::{Error, Loss, Record, Sudoku};

/// The same puzzles, each with the solution that follows it as its stored one. The first two grids
/// decide whether the file is such. A puzzle that `is_awaited` is given out at once, without it.
pub fn joined(mut records: Stream, is_awaited: bool) -> Stream {
    let mut pairs = Pairs { is_awaited, ..Pairs::default() };
    Box::new(std::iter::from_fn(move || {
        while pairs.ready.is_empty() {
            match records.next() {
                next if pairs.alternates == Some(false) => return next,
                Some(next) => pairs.take(next),
                None => return pairs.held.take().map(Parsed::Record),
            }
        }
        pairs.ready.pop_front()
    }))
}

#[derive(Default)]
struct Pairs {
    is_awaited: bool,
    alternates: Option<bool>,
    /// The clues that the next grid may be the solution of.
    last: Option<Sudoku>,
    held: Option<Box<Record>>,
    ready: VecDeque<Parsed>,
}

fn completes(grid: &Sudoku, clues: &Sudoku) -> bool {
    let mut pairs = clues.values().iter().zip(grid.values());
    grid.is_full()
        && grid.side() == clues.side()
        && pairs.all(|(&clue, &value)| clue == 0 || clue == value)
}

impl Pairs {
    fn take(&mut self, next: Parsed) {
        match next {
            _ if self.alternates == Some(false) => self.ready.push_back(next),
            Parsed::Pause | Parsed::Warning(_) => self.ready.push_back(next),
            Parsed::Nines(mut nines) => {
                let mut taken = 0;
                while taken < nines.grids.len() && self.alternates != Some(false) {
                    self.take(nines.record_at(taken).into());
                    taken += 1;
                }
                nines.retain(|at| at >= taken);
                self.ready.extend((!nines.grids.is_empty()).then_some(Parsed::Nines(nines)));
            }
            Parsed::Record(record) => self.take_record(record),
            other => {
                self.ready.extend(self.held.take().map(Parsed::Record));
                (self.last, self.alternates) = (None, self.alternates.or(Some(false)));
                self.ready.push_back(other);
            }
        }
    }

    fn take_record(&mut self, record: Box<Record>) {
        let (grid, last, mut held) =
            (record.puzzle.as_sudoku(), self.last.take(), self.held.take());
        let solution = grid.zip(last.as_ref()).filter(|(grid, last)| completes(grid, last));
        if let (Some((solution, clues)), Some(held)) = (solution, &mut held) {
            held.stored = Some(clues.with_values(solution.values()));
            held.unread.extend((!record.details.is_empty()).then(|| Loss::unread("heading")));
        }
        self.ready.extend(held.map(Parsed::Record));
        if solution.is_some() {
            if self.alternates.replace(true).is_none() {
                let cause =
                    "a full grid that follows its puzzle is read as the solution, not as a puzzle";
                self.ready.push_back(Parsed::Warning(Error::ambiguous(cause).at(record.place)));
            }
            return;
        }
        let is_open =
            |grid: &&Sudoku| !grid.is_full() && grid.values().iter().any(|&clue| clue != 0);
        self.last = grid.filter(is_open).filter(|_| record.stored.is_none()).cloned();
        if self.alternates.is_none() && (last.is_some() || self.last.is_none()) {
            self.alternates = Some(false);
        }
        if self.last.is_some() && !self.is_awaited && self.alternates != Some(false) {
            self.held = Some(record);
        } else {
            self.ready.push_back(Parsed::Record(record));
        }
    }
}
