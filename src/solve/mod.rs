//! Puzzles to answers.
//!
//! Each searching kind has a textbook search, run by the one driver in `backtrack`, which defines
//! the order of its solutions. The fast kernels beside them return exactly what it would.

pub mod backtrack;
mod bits;
mod control;
pub mod hanoi;
pub mod maze;
pub mod queens;
mod request;
pub mod selection;
pub mod simd;
pub mod sudoku;
pub mod sum;
pub mod trace;

pub use control::{Control, CountPart, Ticker, Unwatched};
pub use request::Request;

#[cfg(test)]
mod testing {
    use proptest::test_runner::{Config, RngSeed};

    use super::backtrack::{Backtracker, Search};
    use super::*;
    use crate::puzzle::{Count, Puzzle, SolveOptions};

    pub fn seeded(cases: u32) -> Config {
        Config {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        }
    }

    /// The first solutions of a search, as the candidates that were placed.
    pub fn textbook(search: impl Search, most: usize) -> Vec<Vec<u32>> {
        Backtracker::new(search).into_rows().take(most).collect()
    }

    /// The rows that `run` lists and, from a second run that lists nothing, the count.
    pub fn listed_and_counted(puzzle: Puzzle, limit: Option<u64>) -> (Vec<Vec<u32>>, usize) {
        let solve = |options| puzzle.solve(&options, &Unwatched).unwrap();
        let listed = solve(SolveOptions { limit, ..SolveOptions::default() });
        let counted = solve(SolveOptions { count: true, ..SolveOptions::default() });
        let count = counted.count().and_then(Count::to_u128).unwrap();
        (listed.rows.iter().collect(), count as usize)
    }
}
