//! Between a grid of bytes and a board of bits, a band at a time.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::bits::{Board, CELLS, WORDS, places, solved};
use crate::puzzle::Nine;

/// Where 32 bytes that hold a band start. The last must end with the grid.
const WINDOWS: [usize; 3] = [0, 27, 49];

#[inline(always)]
pub fn board_of<S: Simd>(simd: S, puzzle: &Nine) -> Board {
    let mut board = [0; WORDS];
    for (band, window) in WINDOWS.into_iter().enumerate() {
        let cell_of_bit =
            u8x32::from_fn(simd, |bit| (bit - bit / 10 + 27 * band - window).min(31) as u8);
        let cells = u8x32::from_slice(simd, &puzzle[window..][..32]).swizzle_dyn(cell_of_bit);
        let blanks = cells.simd_eq(0).to_bitmask() as u32;
        for digit in 0..9 {
            let clues = cells.simd_eq(digit as u8 + 1).to_bitmask() as u32;
            board[places(digit, band)] = (clues | blanks) & CELLS;
        }
        board[solved(band)] = !blanks & CELLS;
    }
    board
}

#[inline(always)]
pub fn write_solution<S: Simd>(simd: S, board: &Board, solution: &mut Nine) {
    let bit_of_cell = u8x32::from_fn(simd, |cell| (cell + cell / 9).min(31) as u8);
    for band in 0..3 {
        let mut values = u8x32::splat(simd, 0);
        // Each binary digit of the values in turn.
        for weight in [1, 2, 4, 8] {
            let mut cells = 0;
            for digit in 0..9 {
                cells |= if (digit + 1) & weight != 0 { board[places(digit, band)] } else { 0 };
            }
            values =
                mask8x32::from_bitmask(simd, cells.into()).select(values | weight as u8, values);
        }
        solution[27 * band..][..27]
            .copy_from_slice(&values.swizzle_dyn(bit_of_cell).as_slice()[..27]);
    }
}
