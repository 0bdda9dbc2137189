//! A grid split into pieces: grids with more clues, which between them have each of its solutions once.
//!
//! Pieces give each thread a part of a count, and give a list its order a bounded block at a time.

use crate::puzzle::Nine;

/// Every solution of a piece is smaller than those of the next.
pub fn in_order(grid: &Nine, enough: usize) -> Vec<Nine> {
    split(grid, enough, |piece, _| blanks(piece).next())
}

/// The cells with the fewest values are filled first, so few pieces are without a solution.
pub fn in_any_order(grid: &Nine, enough: usize) -> Vec<Nine> {
    split(grid, enough, |piece, used| {
        blanks(piece).max_by_key(|&cell| used.around(cell).count_ones())
    })
}

fn blanks(grid: &Nine) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| grid[cell] == 0)
}

/// Fills one more blank of every piece, in each way that repeats no value, until there are enough.
fn split(grid: &Nine, enough: usize, choose: fn(&Nine, &Used) -> Option<usize>) -> Vec<Nine> {
    let mut pieces = vec![*grid];
    for _ in blanks(grid) {
        for mut piece in std::mem::take(&mut pieces) {
            let used = Used::of(&piece);
            let Some(cell) = choose(&piece, &used) else { continue };
            for value in (1..=9).filter(|value| used.around(cell) >> value & 1 == 0) {
                piece[cell] = value;
                pieces.push(piece);
            }
        }
        if pieces.len() >= enough {
            break;
        }
    }
    pieces
}

/// The values in each row, column and box, as bits.
struct Used([u16; 27]);

impl Used {
    fn units(cell: usize) -> [usize; 3] {
        [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
    }

    fn of(grid: &Nine) -> Self {
        let mut used = [0; 27];
        for (cell, value) in grid.iter().enumerate() {
            Self::units(cell).into_iter().for_each(|unit| used[unit] |= 1 << value);
        }
        Self(used)
    }

    fn around(&self, cell: usize) -> u16 {
        Self::units(cell).into_iter().fold(0, |used, unit| used | self.0[unit])
    }
}
