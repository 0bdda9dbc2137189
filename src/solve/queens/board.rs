//! The textbook search for queens: a row at a time, each column from the left. It keeps the queens
//! that stand already, and for `fundamental` only the least solution of each symmetry class.

use super::standing::{self, SYMMETRIES, Standing};
use crate::puzzle::{Position, Queens, Subject};
use crate::solve::backtrack::{Search, next_below};
use crate::solve::trace::Explain;

/// A candidate is a column for the next row. Plain queens are listed a tenth faster without the
/// tests that `placed` and `fundamental` need.
pub struct Board<const IS_PLAIN: bool = false> {
    n: usize,
    /// How many columns are tried, which is none if the standing queens leave some row no square.
    width: usize,
    /// For each row, the columns that the standing queens leave, as bits.
    allowed: [u32; 32],
    fundamental: bool,
    /// Whether every image of a solution is a solution too, and only the least is wanted.
    avoids_corners: bool,
    skips_closed: bool,
    row: usize,
    column_of: [u32; 32],
    columns: u64,
    /// The diagonals that are taken, as the bits `row + column` and `n - 1 - row + column`.
    rising: u64,
    falling: u64,
}

impl Board {
    /// Tests every square, as the textbook does.
    pub fn new(queens: Queens) -> Self {
        Self { skips_closed: false, ..Self::quick(queens) }
    }
}

impl<const IS_PLAIN: bool> Board<IS_PLAIN> {
    /// Goes straight to the next free square.
    pub fn quick(queens: Queens) -> Self {
        let (n, allowed) = (queens.n(), Standing::of(queens).allowed());
        Self {
            n,
            width: if allowed[..n].contains(&0) { 0 } else { n },
            allowed,
            fundamental: queens.fundamental,
            avoids_corners: queens.fundamental && queens.standing().next().is_none(),
            skips_closed: true,
            row: 0,
            column_of: [0; 32],
            columns: 0,
            rising: 0,
            falling: 0,
        }
    }

    /// The columns of the next row that any queen attacks.
    fn closed(&self) -> u64 {
        let diagonals = self.rising >> self.row | self.falling >> (self.n - 1 - self.row);
        self.columns | diagonals | if IS_PLAIN { 0 } else { u64::from(!self.allowed[self.row]) }
    }

    fn toggle(&mut self, column: u32) {
        let queen = 1 << column;
        self.columns ^= queen;
        self.rising ^= queen << self.row;
        self.falling ^= queen << (self.n - 1 - self.row);
    }

    /// A queen on an edge that is nearer to a corner than the first gives a smaller image.
    fn is_too_near_a_corner(&self, column: u32) -> bool {
        let (row, last) = (self.row as u32, self.n as u32 - 1);
        let first = if row == 0 { column } else { self.column_of[0] };
        let is_near = |along: u32| along.min(last - along) < first;
        (row == 0 || row == last) && is_near(column)
            || (column == 0 || column == last) && is_near(row)
    }

    /// Whether no image of the placement that also keeps the standing queens is smaller.
    fn is_least(&self) -> bool {
        let (columns, image) = (&self.column_of[..self.n], &mut [0; 32][..self.n]);
        (1..SYMMETRIES).all(|symmetry| {
            for (row, &col) in columns.iter().enumerate() {
                let (row, col) = standing::image((row, col as usize), symmetry, self.n);
                image[row] = col as u32;
            }
            *image >= *columns || image.iter().zip(self.allowed).any(|(col, it)| it >> col & 1 == 0)
        })
    }
}

impl<const IS_PLAIN: bool> Search for Board<IS_PLAIN> {
    #[inline]
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let mut column = next_below(self.width, previous).filter(|_| self.row < self.n)?;
        if self.skips_closed {
            column += (self.closed() >> column).trailing_ones();
        }
        ((column as usize) < self.n).then_some(column)
    }

    #[inline]
    fn place(&mut self, column: u32) -> bool {
        let fits = (self.skips_closed || self.closed() >> column & 1 == 0)
            && (IS_PLAIN || !(self.avoids_corners && self.is_too_near_a_corner(column)));
        if fits {
            if !IS_PLAIN {
                self.column_of[self.row] = column;
            }
            self.toggle(column);
            self.row += 1;
        }
        fits
    }

    fn take_back(&mut self, column: u32) {
        self.row -= 1;
        self.toggle(column);
    }

    fn is_complete(&self) -> bool {
        self.row == self.n && (IS_PLAIN || !self.fundamental || self.is_least())
    }
}

impl Explain for Board {
    fn subject(&self, row: usize, column: u32) -> Subject {
        Subject::Queen(Position::new(row, column as usize))
    }

    fn objection(&self, column: u32) -> &'static str {
        if self.allowed[self.row] >> column & 1 == 0 {
            "ruled out by a queen that was placed"
        } else if self.avoids_corners && self.is_too_near_a_corner(column) {
            "an image of an earlier board"
        } else if self.columns >> column & 1 == 1 {
            "column taken"
        } else {
            "diagonal taken"
        }
    }
}
