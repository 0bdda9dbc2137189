//! The rules of a sudoku's solution.

use std::collections::HashSet;

use super::drawing;
use super::finding::{Finding, Ruling, listed, wrong};
use crate::puzzle::rules::check::Filled;
use crate::puzzle::{Position, Sudoku};

/// The number of the grids, if each is a solution and none comes twice.
pub fn check(clues: &Sudoku, grids: &[Sudoku]) -> Ruling<u64> {
    let mut seen = HashSet::new();
    for (number, grid) in (1..).zip(grids) {
        check_one(clues, grid).map_err(|finding| match grids {
            [_] => *finding,
            _ => finding.introduced(&format!("in solution {number}, ")),
        })?;
        if grids.len() > 1 && !seen.insert(grid.values()) {
            return wrong(format!("solution {number} has been given before"));
        }
    }
    Ok(grids.len() as u64)
}

fn check_one(clues: &Sudoku, grid: &Sudoku) -> Ruling {
    let side = clues.side();
    if grid.side() != side {
        let found = grid.side();
        return wrong(format!("the grid is {found}×{found}, and the puzzle {side}×{side}"));
    }
    Filled { puzzle: clues, values: grid.values() }.check().map_err(|(what, cells)| {
        let drawing = drawing::sudokus(["puzzle", "answer"], [clues, grid], &cells);
        let message = format!("{what} at {}", listed(&cells, Position::sudoku_name));
        Finding { drawing, ..Finding::fail(message).at(cells) }.into()
    })
}

/// Whether a grid solves a classic 9×9, without a word on why not.
#[inline]
pub fn solves_nine(clues: &crate::puzzle::Nine, grid: &crate::puzzle::Nine) -> bool {
    const ALL: u32 = 0b11_1111_1110;
    let keeps = clues
        .iter()
        .zip(grid)
        .fold(true, |all, (&clue, &value)| all & ((clue == 0) | (clue == value)));
    let (mut columns, mut units) = ([0; 9], ALL);
    for band in grid.as_chunks::<27>().0 {
        let mut stacks = [0; 9];
        for row in band.as_chunks::<9>().0 {
            let bits = row.map(|value| 1_u32 << (value & 31));
            units &= bits.iter().fold(0, |all, bit| all | bit);
            stacks = std::array::from_fn(|col| stacks[col] | bits[col]);
        }
        units &= (0..3)
            .fold(ALL, |all, at| all & (stacks[3 * at] | stacks[3 * at + 1] | stacks[3 * at + 2]));
        columns = std::array::from_fn(|col| columns[col] | stacks[col]);
    }
    keeps && columns.iter().fold(units, |all, column| all & column) == ALL
}
