//! The textbook search for queens: a row at a time, each column from the left.

use crate::puzzle::{Position, Subject};
use crate::solve::backtrack::{Search, next_below};
use crate::solve::trace::Explain;

/// A candidate is a column for the next row.
pub struct Board {
    n: usize,
    row: usize,
    columns: u64,
    /// Bit `row + column`.
    rising: u64,
    /// Bit `n - 1 - row + column`.
    falling: u64,
    skips_attacked: bool,
}

impl Board {
    /// Tests every square, as the textbook does.
    pub fn new(n: usize) -> Self {
        Self { n, row: 0, columns: 0, rising: 0, falling: 0, skips_attacked: false }
    }

    /// Goes straight to the next free square.
    pub fn quick(n: usize) -> Self {
        Self { skips_attacked: true, ..Self::new(n) }
    }

    fn attacked(&self) -> u64 {
        self.columns | self.rising >> self.row | self.falling >> (self.n - 1 - self.row)
    }

    fn toggle(&mut self, column: u32) {
        let queen = 1 << column;
        self.columns ^= queen;
        self.rising ^= queen << self.row;
        self.falling ^= queen << (self.n - 1 - self.row);
    }
}

impl Search for Board {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let mut column = next_below(self.n, previous).filter(|_| !self.is_complete())?;
        if self.skips_attacked {
            column += (self.attacked() >> column).trailing_ones();
        }
        ((column as usize) < self.n).then_some(column)
    }

    fn place(&mut self, column: u32) -> bool {
        let is_free = self.attacked() >> column & 1 == 0;
        if is_free {
            self.toggle(column);
            self.row += 1;
        }
        is_free
    }

    fn take_back(&mut self, column: u32) {
        self.row -= 1;
        self.toggle(column);
    }

    fn is_complete(&self) -> bool {
        self.row == self.n
    }
}

impl Explain for Board {
    fn subject(&self, row: usize, column: u32) -> Subject {
        Subject::Queen(Position::new(row, column as usize))
    }

    fn objection(&self, column: u32) -> &'static str {
        if self.columns >> column & 1 == 1 { "column taken" } else { "diagonal taken" }
    }
}
