//! Counting the ways to complete a board on which some queens stand already.

use fearless_simd::Level;

use super::frontier::{self, OpenRow};
use crate::puzzle::{Queens, Stopped};
use crate::solve::control::{Control, count_units};

/// The turns and mirror images of a square, each named by a number below this.
pub const SYMMETRIES: u8 = 8;

/// Where a symmetry takes a square. Bit 0 flips the rows, bit 1 the columns, and bit 2 swaps the two.
pub fn image((row, col): (usize, usize), symmetry: u8, n: usize) -> (usize, usize) {
    let flipped = |at: usize, bit: u8| if symmetry & bit == 0 { at } else { n - 1 - at };
    let (row, col) = (flipped(row, 1), flipped(col, 2));
    if symmetry & 4 == 0 { (row, col) } else { (col, row) }
}

/// Some queens on a board. They may attack each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    pub n: usize,
    /// For each row, the columns of its queens, as bits.
    rows: [u32; 32],
}

impl Standing {
    pub fn of(queens: Queens) -> Self {
        Self { n: queens.n(), rows: queens.placed }
    }

    pub fn squares(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.n).flat_map(move |row| columns(self.rows[row]).map(move |col| (row, col)))
    }

    fn with(mut self, (row, col): (usize, usize)) -> Self {
        self.rows[row] |= 1 << col;
        self
    }

    pub fn together(self, other: Self) -> Self {
        other.squares().fold(self, Self::with)
    }

    pub fn image(self, symmetry: u8) -> Self {
        let images = self.squares().map(|square| image(square, symmetry, self.n));
        images.fold(Self { rows: [0; 32], ..self }, Self::with)
    }

    /// For each row, the columns that its queen may have in a solution that keeps these queens.
    pub fn allowed(self) -> Vec<u64> {
        let mut allowed = vec![(1 << self.n) - 1; self.n];
        for (queen_row, col) in self.squares() {
            let queen = 1_u64 << col;
            for (row, allowed) in allowed.iter_mut().enumerate() {
                *allowed &= match row.abs_diff(queen_row) {
                    0 => queen,
                    distance => !(queen | queen << distance | queen >> distance),
                };
            }
        }
        allowed
    }

    /// The rows without a queen, or `None` if some row has no square left.
    fn open_rows(self) -> Option<Vec<OpenRow>> {
        let allowed = Some(self.allowed()).filter(|allowed| !allowed.contains(&0))?;
        let mut before = 0;
        let open_row = |row: usize| {
            let gap = (row - std::mem::replace(&mut before, row)) as u32;
            OpenRow { allowed: allowed[row] as u32, gap }
        };
        Some((0..self.n).filter(|&row| self.rows[row] == 0).map(open_row).collect())
    }

    /// The boards with one more queen in the first open row, or this one if it is nearly full.
    fn split(self) -> Vec<Self> {
        let open: Vec<_> = (0..self.n).filter(|&row| self.rows[row] == 0).collect();
        match open[..] {
            [row, ..] if open.len() > 11 => {
                columns(self.allowed()[row] as u32).map(|col| self.with((row, col))).collect()
            }
            _ => vec![self],
        }
    }

    /// The number of solutions that keep these queens. It may stop anywhere from `max` on.
    pub fn count(
        self,
        max: Option<u64>,
        level: Level,
        control: &dyn Control,
    ) -> Result<u128, Stopped> {
        let boards = self.split().into_iter().flat_map(Self::split);
        let units: Vec<_> = boards.filter_map(Self::open_rows).collect();
        count_units(units.len(), max, control, |unit, enough| match &units[unit][..] {
            // One column is left for a last row, and that row has a square.
            [] | [_] => Ok(1),
            rows => frontier::count(rows, enough, level, control),
        })
    }
}

fn columns(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
