//! The smallest of the grids that a sudoku can be turned into: the smallest pattern of clues, with
//! blanks first, and of the grids that have it the one with the smallest digits.

mod arrangement;
mod full;
mod pattern;

use super::grid::{Cell, Cells};
use crate::puzzle::Nine;
use arrangement::{Arrangement, Labels};
use pattern::Patterns;

/// Finds canonical forms, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Canoniser {
    patterns: Patterns,
    /// The row and column of each clue of the smallest pattern.
    clues: Vec<[u8; 2]>,
}

/// The clues of each row and then of each column, the first in the lowest bit. None if two clash.
fn lines_of(grid: &Nine) -> Option<[u16; 18]> {
    // The product gathers one bit from each of eight bytes.
    let gathered = |cells: &[u8; 8]| {
        let flags =
            (u64::from_le_bytes(*cells) + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101;
        flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    let eights = grid.as_chunks().0.iter().rev();
    let clues =
        eights.fold(u128::from(grid[80] != 0), |all, it| all << 8 | u128::from(gathered(it)));
    let (mut lines, mut seen, mut twice) = ([0; 18], [0_u16; 27], 0);
    for cell in Cells(clues) {
        let homes @ [_, (_, row), (_, col)] = cell.homes();
        lines[usize::from(row)] |= 1 << col;
        lines[9 + usize::from(col)] |= 1 << row;
        for (unit, _) in homes {
            twice |= seen[unit.index()] & 1 << grid[cell.index()];
            seen[unit.index()] |= 1 << grid[cell.index()];
        }
    }
    (twice == 0).then_some(lines)
}

impl Canoniser {
    /// The canonical form of a grid, and the way to it. Clues that clash have none.
    pub fn form(&mut self, grid: &Nine) -> Option<(Nine, Arrangement)> {
        let lines = lines_of(grid)?;
        if lines == [0x1ff; 18] {
            return Some(full::form(grid));
        }
        let pattern = self.patterns.smallest(&lines);
        self.clues.clear();
        self.clues.extend(Cells(pattern).map(|Cell(cell)| [cell / 9, cell % 9]));
        let (mut least, mut best) = ([u8::MAX; 81], Arrangement::default());
        self.patterns.each_arrangement(|arrangement| {
            let (mut labels, mut is_less) = (Labels::default(), false);
            for (least, &clue) in least.iter_mut().zip(&self.clues) {
                let label = labels.of(grid[arrangement.source(clue)]);
                if !is_less && label > *least {
                    return;
                }
                is_less |= label < *least;
                *least = label;
            }
            best = arrangement;
        });
        let mut form = [0; 81];
        for (&[row, col], label) in self.clues.iter().zip(least) {
            form[usize::from(9 * row + col)] = label;
        }
        Some((form, best))
    }
}
