//! Puzzles to answers.
//!
//! Each searching kind has a textbook search, run by the one driver in `backtrack`, which defines
//! the order of its solutions. The fast kernels beside them return exactly what it would.

mod backtrack;
mod hanoi;
mod host;
mod maze;
mod queens;
mod selection;
pub mod simd;
mod solutions;
pub mod sudoku;
mod sum;
pub mod trace;

use num_bigint::BigUint;

pub use host::{CountUnit, Host, Unwatched};

use crate::puzzle::{
    Answer, Count, Entry, Outcome, Puzzle, Result, Sink, SolveOptions, Status, Stopped,
};

/// Solves a puzzle, sending its solutions to `sink` as they are found. A maze is marked in place.
///
/// When the host or the sink stops the search, the outcome is a timeout.
pub fn run(
    puzzle: &mut Puzzle,
    options: &SolveOptions,
    sink: &mut dyn Sink,
    host: &dyn Host,
) -> Result<Outcome> {
    let most = options.most_listed(puzzle.kind());
    let mut request = Request { options, most, sink, host };
    let outcome = match puzzle {
        Puzzle::Maze(maze) => {
            let endpoints = maze::prepare(maze, options)?;
            maze::solve(maze, &endpoints, options, host)
        }
        Puzzle::Sudoku(grid) => sudoku::solve(grid, &mut request),
        Puzzle::Queens(of) => {
            queens::check(*of, options)?;
            queens::solve(*of, &mut request)
        }
        Puzzle::Permutations(of) => selection::permutations(of, &mut request),
        Puzzle::Combinations(of) => selection::combinations(of, &mut request),
        Puzzle::CombinationSum(of) | Puzzle::SubsetSum(of) => sum::solve(of, &mut request),
        Puzzle::Hanoi(tower) => hanoi::solve(tower, &mut request),
    };
    let timeout = || Outcome::with_message(Status::Timeout, "the time limit ran out".to_owned());
    Ok(outcome.unwrap_or_else(|Stopped| timeout()))
}

/// Solves a puzzle and keeps its solutions.
pub fn answer(puzzle: &mut Puzzle, options: &SolveOptions, host: &dyn Host) -> Result<Answer> {
    let mut answer = Answer::new(Status::Solved, puzzle.vocabulary());
    answer.outcome = run(puzzle, options, &mut answer, host)?;
    Ok(answer)
}

impl Entry {
    /// Solves the puzzle and keeps the answer, so that [`write`](crate::write) writes it. The
    /// options override those of the entry's spec.
    ///
    /// Every solution that is asked for is held in memory: [`Puzzle::solutions`] and
    /// [`Sudoku::solutions`](crate::Sudoku::solutions) give them one at a time.
    ///
    /// # Errors
    /// When a maze has no start or goal, or the options cannot be met. A puzzle without a solution
    /// is no error: see [`Answer::status`].
    pub fn solve(&mut self, options: &SolveOptions) -> Result<&Answer> {
        self.options = options.over(&self.options);
        let answer = answer(&mut self.puzzle, &self.options, &Unwatched);
        Ok(self.answer.insert(answer.map_err(|error| error.or_at(|| self.place.clone()))?))
    }
}

/// What is wanted of one puzzle, and where its solutions go.
struct Request<'a> {
    options: &'a SolveOptions,
    /// How many solutions to list at most.
    most: u64,
    sink: &'a mut dyn Sink,
    host: &'a dyn Host,
}

impl Request<'_> {
    /// Lists, then counts, as far as each was asked for. `list` gives the number that it listed.
    /// `count` may stop at the number that it is given.
    fn list_and_count(
        &mut self,
        list: impl FnOnce(&mut Self) -> Result<u64, Stopped>,
        count: impl FnOnce(Option<u64>, &dyn Host) -> Result<BigUint, Stopped>,
    ) -> Result<Outcome, Stopped> {
        let listed = if self.most > 0 { list(self)? } else { 0 };
        if !self.options.counts() {
            return Ok(Outcome::new(Status::solved_if(listed > 0)));
        }
        let max = self.options.count_max;
        let number = if listed < self.most { listed.into() } else { count(max, self.host)? };
        let status = Status::solved_if(number != BigUint::ZERO);
        Ok(Outcome { count: Some(Count::new(number, max)), ..Outcome::new(status) })
    }
}

#[cfg(test)]
mod testing {
    use proptest::test_runner::{Config, RngSeed};

    use super::backtrack::{Backtracker, Search};
    use super::*;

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
    pub fn listed_and_counted(mut puzzle: Puzzle, limit: Option<u64>) -> (Vec<Vec<u32>>, usize) {
        let mut solve = |options| answer(&mut puzzle, &options, &Unwatched).unwrap();
        let listed = solve(SolveOptions { limit, ..SolveOptions::default() });
        let counted = solve(SolveOptions { count: true, ..SolveOptions::default() });
        let count = counted.count().and_then(Count::to_u128).unwrap();
        (listed.rows.iter().map(<[u32]>::to_vec).collect(), count as usize)
    }
}
