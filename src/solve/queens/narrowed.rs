//! Completing a board, and keeping one solution of each symmetry class.

use super::board::Board;
use super::standing::{self, SYMMETRIES, Standing};
use crate::puzzle::{Queens, Subject};
use crate::solve::backtrack::Search;
use crate::solve::trace::Explain;

/// The textbook search, kept off the squares that no solution can use.
pub struct Narrowed {
    queens: Queens,
    board: Board,
    /// For each row, the columns that the queens that stand already leave, as bits.
    allowed: Vec<u64>,
    columns: Vec<u32>,
}

impl Narrowed {
    pub fn new(queens: Queens, board: Board) -> Self {
        Self { queens, board, allowed: Standing::of(queens).allowed(), columns: Vec::new() }
    }

    /// A queen on an edge that is nearer to a corner than the first gives a smaller image.
    fn is_too_near_a_corner(&self, column: u32) -> bool {
        let (row, last) = (self.columns.len() as u32, self.queens.n() as u32 - 1);
        let first = self.columns.first().copied().unwrap_or(column);
        let is_near = |along: u32| along.min(last - along) < first;
        (row == 0 || row == last) && is_near(column)
            || (column == 0 || column == last) && is_near(row)
    }

    /// Whether no image of the placement that also keeps the standing queens is smaller.
    fn is_least(&self) -> bool {
        let (n, mut image) = (self.columns.len(), [0; 32]);
        (1..SYMMETRIES).all(|symmetry| {
            for (row, &col) in self.columns.iter().enumerate() {
                let (row, col) = standing::image((row, col as usize), symmetry, n);
                image[row] = col as u32;
            }
            let is_solution =
                || image.iter().zip(&self.allowed).all(|(col, allowed)| allowed >> col & 1 == 1);
            image[..n] >= self.columns[..] || !is_solution()
        })
    }
}

impl Search for Narrowed {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        self.board.next_candidate(previous).filter(|_| !self.allowed.contains(&0))
    }

    fn place(&mut self, column: u32) -> bool {
        let is_free = self.queens.placed == [0; 32];
        let fits = self.allowed[self.columns.len()] >> column & 1 == 1
            && !(self.queens.fundamental && is_free && self.is_too_near_a_corner(column))
            && self.board.place(column);
        self.columns.extend(fits.then_some(column));
        fits
    }

    fn take_back(&mut self, column: u32) {
        self.board.take_back(column);
        self.columns.pop();
    }

    fn is_complete(&self) -> bool {
        self.board.is_complete() && (!self.queens.fundamental || self.is_least())
    }
}

impl Explain for Narrowed {
    fn subject(&self, row: usize, column: u32) -> Subject {
        self.board.subject(row, column)
    }

    fn objection(&self, column: u32) -> &'static str {
        match self.allowed[self.columns.len()] >> column & 1 {
            0 => "ruled out by a queen that was placed",
            _ if self.queens.fundamental && self.is_too_near_a_corner(column) => {
                "an image of an earlier board"
            }
            _ => self.board.objection(column),
        }
    }
}
