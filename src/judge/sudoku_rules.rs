//! The rules of a sudoku's solution.

use std::collections::HashSet;

use super::drawing::Drawing;
use super::finding::{Finding, Ruling, listed, wrong};
use crate::puzzle::rules::check::Filled;
use crate::puzzle::{Nine, Position, Sudoku};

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
        let finding = Finding::fail(format!("{what} at {}", listed(&cells, Position::sudoku_name)));
        finding
            .at(cells)
            .drawing(|at| Drawing::of_sudokus(["puzzle", "answer"], [clues, grid], at))
            .into()
    })
}

/// Whether a grid solves a classic 9×9, without a word on why not.
#[inline]
pub fn solves_nine(clues: &Nine, grid: &Nine) -> bool {
    const ALL: u64 = 0b11_1111_1110;
    // A word has a field for each of a box's three columns, and above those one for all three.
    const COLUMNS: [u64; 3] = [1, 1 << 10, 1 << 20];
    const JOINT: u64 = 1 << 30;
    const BITS: [[u64; 256]; 3] = {
        let (mut bits, mut at) = ([[0; 256]; 3], 0);
        while at < 30 {
            bits[at / 10][at % 10] = (JOINT | COLUMNS[at / 10]) << (at % 10);
            at += 1;
        }
        bits
    };
    let keeps = clues
        .iter()
        .zip(grid)
        .fold(true, |all, (&clue, &value)| all & ((clue == 0) | (clue == value)));
    let (mut stacks, mut units) = ([0; 3], ALL * JOINT);
    for band in grid.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (cells, in_box) in row.as_chunks::<3>().0.iter().zip(&mut boxes) {
                let bit = |col: usize| BITS[col][usize::from(cells[col])];
                let third = bit(0) | bit(1) | bit(2);
                (in_row, *in_box) = (in_row | third, *in_box | third);
            }
            units &= in_row;
        }
        for (in_stack, in_box) in stacks.iter_mut().zip(boxes) {
            (units, *in_stack) = (units & in_box, *in_stack | in_box);
        }
    }
    let is_whole = ALL * (JOINT | COLUMNS[0] | COLUMNS[1] | COLUMNS[2]);
    keeps && units == ALL * JOINT && stacks[0] & stacks[1] & stacks[2] == is_whole
}
