//! The number of solutions of a stalled board with few open cells, without a search.
//!
//! No row or column of a stalled board has one open cell alone, and an open cell in a line with just
//! one other has both of the line's missing digits. Up to seven open cells therefore take one of these
//! shapes, give or take the order of the lines and a transposition:
//!
//! ```text
//! ab ab      ab bc ca      ab ab .       ab ab  .
//! ab ab      ab bc ca      .  ab ab      ab abc ac
//!                          ab .  ab      .  ac  ac
//! ```
//!
//! The lines can be completed in two ways, or in three where the middle cell of the last shape still has
//! all three digits. The boxes agree with each way, since full lines are wrong in no box or in at least
//! four, and a box with one open cell cannot be wrong.

use fearless_simd::prelude::*;

use super::bits::{Boards, each_word, thrice};

pub const MOST_OPEN: u32 = 7;

#[inline(always)]
pub fn solutions<S: Simd>(boards: &Boards<S>, lane: usize, open_cells: u32) -> u64 {
    if open_cells < MOST_OPEN {
        return 2;
    }
    let mut candidates = 0;
    each_word!(word => { candidates += boards[word][lane].count_ones(); });
    2 + u64::from(candidates > 81 + open_cells)
}
