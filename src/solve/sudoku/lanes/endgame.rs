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

use super::guess::Choice;

pub const MOST_OPEN: u32 = 7;

#[inline(always)]
pub fn solutions(board: Choice) -> u64 {
    2 + u64::from((board.open_cells == MOST_OPEN) & !board.has_only_pairs)
}
