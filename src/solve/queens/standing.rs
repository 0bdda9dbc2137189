//! Counting the ways to complete a board on which some queens stand already.

use fearless_simd::Level;

use super::frontier::{self, OpenRow};
use crate::puzzle::{Queens, Stopped};
use crate::solve::bits::bits;
use crate::solve::control::{Control, count_units};

/// The turns and mirror images of a square, each named by a number below this.
pub const SYMMETRIES: u8 = 8;

/// Where a symmetry takes a square. Bit 0 flips the rows, bit 1 the columns, and bit 2 swaps the two.
pub fn image((row, col): (usize, usize), symmetry: u8, n: usize) -> (usize, usize) {
    let flipped = |at: usize, bit: u8| if symmetry & bit == 0 { at } else { n - 1 - at };
    let (row, col) = (flipped(row, 1), flipped(col, 2));
    if symmetry & 4 == 0 { (row, col) } else { (col, row) }
}

/// Leaves each row only the columns that it may have in a solution with a queen on this square.
pub fn narrow(allowed: &mut [u32], (queen_row, col): (usize, usize)) {
    let queen = 1 << col;
    for (row, allowed) in allowed.iter_mut().enumerate() {
        *allowed &= match row.abs_diff(queen_row) {
            0 => queen,
            distance => !(queen | queen << distance | queen >> distance),
        };
    }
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

    pub fn on(n: usize, squares: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut rows = [0; 32];
        squares.into_iter().for_each(|(row, col)| rows[row] |= 1 << col);
        Self { n, rows }
    }

    pub fn squares(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.n).flat_map(|row| bits(self.rows[row]).map(move |col| (row, col as usize)))
    }

    /// For each row, the columns that its queen may have in a solution that keeps these queens.
    pub fn allowed(&self) -> [u32; 32] {
        let mut allowed = [((1_u64 << self.n) - 1) as u32; 32];
        self.squares().for_each(|square| narrow(&mut allowed[..self.n], square));
        allowed
    }

    fn open_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.n).filter(|&row| self.rows[row] == 0)
    }

    /// The boards with one more queen in the first open row, or this one if it is nearly full.
    fn split(self) -> Vec<Self> {
        let Some(row) = self.open_rows().next().filter(|_| self.open_rows().count() > 11) else {
            return vec![self];
        };
        let with = |col: u32| Self::on(self.n, self.squares().chain([(row, col as usize)]));
        bits(self.allowed()[row]).map(with).collect()
    }

    /// The number of solutions that keep these queens. It may stop anywhere from `max` on.
    pub fn count(
        self,
        max: Option<u64>,
        level: Level,
        control: &dyn Control,
    ) -> Result<u128, Stopped> {
        let units: Vec<_> = self.split().into_iter().flat_map(Self::split).collect();
        count_units(units.len(), max, control, |unit, enough| {
            units[unit].count_whole(enough, level, control)
        })
    }

    /// The same on one thread.
    pub fn count_whole(
        &self,
        enough: u64,
        level: Level,
        control: &dyn Control,
    ) -> Result<u64, Stopped> {
        let (allowed, mut before) = (self.allowed(), 0);
        // Leaving out the first column, where it is taken, lets wider boards fit narrow lanes.
        let shift = u32::from(self.rows.contains(&1));
        let open_row = |row: usize| {
            let gap = (row - std::mem::replace(&mut before, row)) as u32;
            OpenRow { allowed: allowed[row] >> shift, gap }
        };
        match &Vec::from_iter(self.open_rows().map(open_row))[..] {
            _ if allowed[..self.n].contains(&0) => Ok(0),
            // One column is left for a last row, and that row has a square.
            [] | [_] => Ok(1),
            rows => frontier::count(rows, enough, level, control),
        }
    }
}
