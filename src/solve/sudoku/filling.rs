//! The textbook search of a sudoku: empty cells in reading order, the lowest value first.

use crate::puzzle::{BoxShape, Position, Subject, Sudoku};
use crate::solve::backtrack::{Search, next_below};
use crate::solve::trace::Explain;

/// A candidate is a value less one. The clues must not clash.
pub struct Filling {
    shape: BoxShape,
    blanks: Vec<usize>,
    filled: usize,
    /// The values in each unit, a bit for each.
    in_unit: Vec<u32>,
}

impl Filling {
    pub fn new(grid: &Sudoku) -> Self {
        let in_unit = vec![0; 3 * grid.side()];
        let mut search = Self { shape: grid.shape(), blanks: Vec::new(), filled: 0, in_unit };
        for (cell, &value) in grid.values().iter().enumerate() {
            match value.checked_sub(1) {
                Some(candidate) => search.toggle(cell, candidate.into()),
                None => search.blanks.push(cell),
            }
        }
        search
    }

    fn toggle(&mut self, cell: usize, candidate: u32) {
        for unit in self.shape.units_of(cell) {
            self.in_unit[unit] ^= 1 << candidate;
        }
    }

    /// Which of the next cell's row, column and box is the first to hold the value.
    fn holder(&self, candidate: u32) -> Option<usize> {
        let units = self.shape.units_of(self.blanks[self.filled]);
        units.iter().position(|&unit| self.in_unit[unit] >> candidate & 1 == 1)
    }
}

impl Search for Filling {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        next_below(self.shape.side(), previous).filter(|_| !self.is_complete())
    }

    fn place(&mut self, candidate: u32) -> bool {
        let fits = self.holder(candidate).is_none();
        if fits {
            self.toggle(self.blanks[self.filled], candidate);
            self.filled += 1;
        }
        fits
    }

    fn take_back(&mut self, candidate: u32) {
        self.filled -= 1;
        self.toggle(self.blanks[self.filled], candidate);
    }

    fn is_complete(&self) -> bool {
        self.filled == self.blanks.len()
    }
}

impl Explain for Filling {
    fn subject(&self, depth: usize, candidate: u32) -> Subject {
        Subject::Value(
            Position::of_index(self.blanks[depth], self.shape.side()),
            candidate as u8 + 1,
        )
    }

    fn objection(&self, candidate: u32) -> &'static str {
        ["in the row", "in the column", "in the box"][self.holder(candidate).unwrap_or(0)]
    }
}
