//! The ways to move the cells of a 9×9 grid and to relabel its values.

use crate::puzzle::Nine;

/// The orders of three things.
pub const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A way to move the cells of a grid: where each row and each column comes from, as offsets to add.
#[derive(Clone, Copy, Default)]
pub struct Arrangement {
    pub rows: [u8; 9],
    pub cols: [u8; 9],
}

/// Labels for values, in the order in which they are met.
#[derive(Default)]
pub struct Labels {
    given: [u8; 16],
    last: u8,
}

impl Labels {
    #[inline(always)]
    pub fn of(&mut self, value: u8) -> u8 {
        let label = &mut self.given[usize::from(value & 15)];
        self.last += u8::from(*label == 0);
        *label = if *label == 0 { self.last } else { *label };
        *label
    }
}

impl Arrangement {
    pub fn new(is_transposed: bool, rows: [u8; 9], cols: [u8; 9]) -> Self {
        let (down, across) = if is_transposed { (1, 9) } else { (9, 1) };
        Self { rows: rows.map(|row| row * down), cols: cols.map(|col| col * across) }
    }

    #[inline(always)]
    pub fn source(&self, [row, col]: [u8; 2]) -> usize {
        usize::from(self.rows[usize::from(row)] + self.cols[usize::from(col)])
    }

    /// A grid that goes with a puzzle, such as its solution, moved and relabelled as the puzzle is.
    pub fn carry(&self, puzzle: &Nine, other: &Nine) -> Nine {
        let sources: [_; 81] = std::array::from_fn(|at| self.source([at as u8 / 9, at as u8 % 9]));
        let mut labels = Labels::default();
        let mut moved =
            |grid: &Nine| sources.map(|at| if grid[at] == 0 { 0 } else { labels.of(grid[at]) });
        moved(puzzle);
        moved(other)
    }
}
