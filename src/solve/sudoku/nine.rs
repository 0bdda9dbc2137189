//! The jobs on classic 9×9 grids that the lane kernel does.

use super::in_order::InOrder;
use super::lanes::{self, Found, Guessing};
use crate::puzzle::{Nine, Stopped, Sudoku};
use crate::solve::control::{Control, Unwatched};
use crate::solve::{Request, simd};

/// How far grids are counted side by side. One with more solutions is counted alone, under its own
/// time limit.
const COUNTED_TOGETHER: u64 = 4096;

/// The number of solutions up to `most`, and the solution if there is exactly one. `None` means that
/// the grid needs another solver.
pub fn count(
    clues: &Nine,
    most: u64,
    control: &dyn Control,
) -> Result<Option<(u64, Option<Nine>)>, Stopped> {
    let found = lanes::search(&[*clues], most, Guessing::Fastest, simd::level(), control)?[0];
    let only = (found.solutions == 1).then_some(found.solution);
    Ok((!found.set_aside).then_some((found.solutions, only)))
}

/// Sends as many solutions as are wanted to the sink, the smallest first, and gives their number.
pub fn list(clues: &Nine, request: &mut Request) -> Result<u64, Stopped> {
    let grid = Sudoku::from_nine(clues);
    let (mut in_order, mut listed) = (InOrder::new(&grid, request.control), 0);
    while listed < request.most
        && let Some(solution) = in_order.next_solution()?
    {
        request.sink.sudoku(&solution)?;
        listed += 1;
    }
    Ok(listed)
}

/// Counts the solutions of many grids side by side, to `most` each.
pub fn count_nines(puzzles: &[Nine], most: u64) -> Vec<Found> {
    lanes::search(puzzles, most, Guessing::Fastest, simd::level(), &Unwatched).unwrap_or_default()
}

/// Solves many grids side by side, where solutions are to be counted up to `needed` and up to
/// `listed` of them shown. A grid is set aside if it is slow, or if more is wanted of it than one
/// solution and a small count.
pub fn solve_many(puzzles: &[Nine], needed: u64, listed: u64) -> Vec<Found> {
    let most = needed.min(COUNTED_TOGETHER);
    let found = lanes::search(puzzles, most, Guessing::Adaptive, simd::level(), &Unwatched);
    let mut found = found.unwrap_or_default();
    let mut several = Vec::new();
    for (at, found) in found.iter_mut().enumerate().filter(|(_, found)| found.solutions > 1) {
        found.set_aside |=
            listed > 1 || (found.solutions == COUNTED_TOGETHER && needed > COUNTED_TOGETHER);
        several.extend((listed == 1 && !found.set_aside && !found.smallest).then_some(at));
    }
    let again: Vec<_> = several.iter().map(|&at| puzzles[at]).collect();
    let smallest = lanes::search(&again, 1, Guessing::InOrder, simd::level(), &Unwatched);
    for (at, smallest) in several.into_iter().zip(smallest.unwrap_or_default()) {
        found[at] = Found { solutions: found[at].solutions, ..smallest };
    }
    found
}
