//! The jobs on classic 9×9 grids that the lane kernel does.

mod clues;
mod pieces;

pub use clues::{are_minimal, can_spare};
use fearless_simd::Level;

use super::in_order::InOrder;
use super::lanes::Guessing::{self, Adaptive, Fastest};
use super::lanes::{self, Found, Shown};
use crate::puzzle::{Nine, Stopped, Sudoku};
use crate::solve::control::{Control, Unwatched, count_units};
use crate::solve::simd;

/// How far grids are counted side by side. One with more solutions is counted alone, under its own
/// time limit.
const COUNTED_TOGETHER: u64 = 4096;
/// How far a grid is counted in one piece, and the least number of pieces after that.
const COUNTED_WHOLE: u64 = 8192;
const COUNTED_PIECES: usize = 128;
/// The most solutions that are sorted at once, and the least number of pieces of a grid with more.
const BLOCK: u64 = 2048;
const LISTED_PIECES: usize = 32;

/// The number of solutions up to `most`, and the solution if there is exactly one. `None` means that
/// the grid needs another solver.
pub fn count(
    clues: &Nine,
    most: u64,
    control: &dyn Control,
) -> Result<Option<(u64, Option<Nine>)>, Stopped> {
    let (level, at_first) = (simd::level(), most.min(COUNTED_WHOLE));
    let found = lanes::search(&[*clues], at_first, Fastest, Shown::First, level, control)?[0];
    if found.set_aside {
        return Ok(None);
    } else if found.solutions < COUNTED_WHOLE || found.solutions == most {
        return Ok(Some((found.solutions, (found.solutions == 1).then_some(found.solution))));
    }
    let pieces = pieces::in_any_order(clues, COUNTED_PIECES);
    let solutions = count_units(pieces.len(), Some(most), control, |piece, enough| {
        match lanes::search(&[pieces[piece]], enough, Fastest, Shown::None, level, control)?[0] {
            Found { set_aside: false, solutions, .. } => Ok(solutions),
            _ => InOrder::new(&Sudoku::from_nine(&pieces[piece]), control).count(enough),
        }
    })?;
    Ok(Some((solutions.min(most.into()) as u64, None)))
}

/// Hands on the first `most` solutions, the smallest first, and gives their number.
pub fn list(
    clues: &Nine,
    most: u64,
    level: Level,
    control: &dyn Control,
    take: &mut dyn FnMut(&Sudoku) -> Result<(), Stopped>,
) -> Result<u64, Stopped> {
    // The next piece is the last.
    let (mut pieces, mut block, mut left) = (vec![*clues], Vec::new(), most);
    while left > 0
        && let Some(piece) = pieces.pop()
    {
        control.tick()?;
        block.clear();
        let too_many = left.min(BLOCK) + 1;
        let shown = Shown::All(&mut block);
        let found = lanes::search(&[piece], too_many, Fastest, shown, level, control)?[0];
        if found.set_aside {
            left -= InOrder::new(&Sudoku::from_nine(&piece), control).list(left, take)?;
        } else if found.solutions == too_many {
            pieces.extend(pieces::in_order(&piece, LISTED_PIECES).iter().rev());
        } else {
            let mut sorted: Vec<_> = block.iter().collect();
            sorted.sort_unstable();
            sorted.into_iter().try_for_each(|solution| take(&Sudoku::from_nine(solution)))?;
            left -= found.solutions;
        }
    }
    Ok(most - left)
}

/// Counts the solutions of many grids side by side, to `most` each.
pub fn count_nines(puzzles: &[Nine], most: u64) -> Vec<Found> {
    side_by_side(puzzles, most, Fastest)
}

fn side_by_side(puzzles: &[Nine], most: u64, guessing: Guessing) -> Vec<Found> {
    lanes::search(puzzles, most, guessing, Shown::First, simd::level(), &Unwatched)
        .unwrap_or_default()
}

/// Solves many grids side by side, where solutions are to be counted up to `needed` and up to
/// `listed` of them shown. A grid is set aside if it is slow, or if more is wanted of it than one
/// solution and a small count.
pub fn solve_many(puzzles: &[Nine], needed: u64, listed: u64) -> Vec<Found> {
    let mut found = side_by_side(puzzles, needed.min(COUNTED_TOGETHER), Adaptive);
    let mut several = Vec::new();
    for (at, found) in found.iter_mut().enumerate().filter(|(_, found)| found.solutions > 1) {
        found.set_aside |=
            listed > 1 || (found.solutions == COUNTED_TOGETHER && needed > COUNTED_TOGETHER);
        several.extend((listed == 1 && !found.set_aside && !found.smallest).then_some(at));
    }
    let again: Vec<_> = several.iter().map(|&at| puzzles[at]).collect();
    for (at, smallest) in several.into_iter().zip(side_by_side(&again, 1, Guessing::InOrder)) {
        found[at] = Found { solutions: found[at].solutions, ..smallest };
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solve::testing::seeded;

    const FULL: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    /// One full grid, with about so many of its values as clues.
    fn grids(clues: std::ops::Range<u32>) -> impl Strategy<Value = Nine> {
        (clues, prop::collection::vec(0..81_u32, 81)).prop_map(|(clues, draws)| {
            std::array::from_fn(|at| u8::from(draws[at] < clues) * (FULL.as_bytes()[at] - b'0'))
        })
    }

    /// The general solver is held to the textbook, and is quick enough for thousands of solutions.
    fn in_order(grid: &Nine, most: usize) -> Vec<Sudoku> {
        Sudoku::from_nine(grid).solutions().take(most).collect()
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn every_width_lists_and_counts_as_the_general_solver(grid in grids(24..36), most in 2..600_usize) {
            let wanted = in_order(&grid, most);
            for (name, level) in simd::available() {
                let mut listed = Vec::new();
                let mut take = |solution: &Sudoku| { listed.push(solution.clone()); Ok(()) };
                let number = list(&grid, most as u64, level, &Unwatched, &mut take).unwrap();
                prop_assert_eq!((number as usize, &listed), (wanted.len(), &wanted), "{}", name);
                for shown in [Shown::First, Shown::None] {
                    let found = lanes::search(&[grid], most as u64, Fastest, shown, level, &Unwatched);
                    prop_assert_eq!(found.unwrap()[0].solutions, number, "{}", name);
                }
            }
        }

        #[test]
        fn a_clue_is_spare_if_the_count_stays_one(mut grid in grids(45..55), cells in prop::collection::vec(0..81_usize, 60)) {
            let is_unique = |grid: &Nine| in_order(grid, 2).len() == 1;
            prop_assume!(is_unique(&grid));
            let solution = *in_order(&grid, 1)[0].as_nine().unwrap();
            let was_minimal = are_minimal(&[(grid, solution)]);
            let mut spared = false;
            for cell in cells.into_iter().chain(0..81) {
                let mut without = grid;
                if std::mem::take(&mut without[cell]) != 0 {
                    let is_spare = is_unique(&without);
                    prop_assert_eq!(can_spare(&[(&grid, &[cell])]), [Some(is_spare)]);
                    spared |= is_spare;
                    grid = if is_spare { without } else { grid };
                }
            }
            prop_assert_eq!((was_minimal, are_minimal(&[(grid, solution)])), (vec![Some(!spared)], vec![Some(true)]));
        }
    }

    #[test]
    fn a_count_in_pieces_is_that_of_the_whole() {
        let grid: Nine =
            std::array::from_fn(|at| u8::from(at >= 42) * (FULL.as_bytes()[at] - b'0'));
        let all = Shown::All(&mut Vec::new());
        let whole =
            lanes::search(&[grid], u64::MAX, Fastest, all, simd::level(), &Unwatched).unwrap()[0];
        assert!(whole.solutions > COUNTED_WHOLE, "{}", whole.solutions);
        for most in [whole.solutions - 1, u64::MAX] {
            assert_eq!(count(&grid, most, &Unwatched), Ok(Some((whole.solutions.min(most), None))));
        }
    }
}
