//! Sudokus: the smallest solution, all of them in order, and their number.
//!
//! A classic 9×9 goes to the lane kernel in `nine`. Any other grid, and what that sets aside, has its
//! rules lowered to primitives by `lower`. `geometry` arranges those and adds what they imply, and
//! `prover` searches them. `filling` is the textbook search, to which all the others are held.

mod automaton;
mod candidates;
mod filling;
mod geometry;
mod implied;
mod in_order;
mod lanes;
mod learning;
mod lower;
mod matching;
mod model;
pub mod nine;
mod prover;
mod sat;
mod sweep;

pub use filling::Filling;
pub use in_order::InOrder;
pub use lanes::Found;
pub use nine::count_nines;
use prover::Prover;

use super::control::Control;
use super::request::Request;
use super::simd;
use crate::puzzle::{Count, Kind, Nine, Outcome, SolveOptions, Status, Stopped, Sudoku};

pub fn solve(grid: &Sudoku, request: &mut Request) -> Result<Outcome, Stopped> {
    if let Some(clash) = grid.clash() {
        return Ok(clashing(&clash, request.options));
    }
    let Request { options, most, control, .. } = *request;
    let (needed, mut take) = (count_needed(options), |found: &Sudoku| request.sink.sudoku(found));
    // A list of several may be the whole count, so that waits until the list is done.
    let (mut solutions, only) = count(grid, if most > 1 { 2 } else { needed }, control)?;
    let listed = match (only, grid.as_nine()) {
        _ if most == 0 || solutions == 0 => 0,
        (Some(only), _) => take(&only).map(|()| 1)?,
        (None, Some(clues)) if most > 1 => {
            nine::list(clues, most, simd::level(), control, &mut take)?
        }
        (None, _) => InOrder::new(grid, control).list(most, &mut take)?,
    };
    if most > 1 {
        let is_enough = listed < most || needed <= listed;
        solutions = if is_enough { listed } else { count(grid, needed, control)?.0 };
    }
    Ok(outcome(solutions, options))
}

/// How far to count: to two at least, for the verdict on uniqueness.
fn count_needed(options: &SolveOptions) -> u64 {
    options.count_max.unwrap_or(if options.count { u64::MAX } else { 0 }).max(2)
}

/// The number of solutions up to `most`, and the solution if there is exactly one.
pub fn count(
    grid: &Sudoku,
    most: u64,
    control: &dyn Control,
) -> Result<(u64, Option<Sudoku>), Stopped> {
    if let Some(clues) = grid.as_nine()
        && let Some((solutions, only)) = nine::count(clues, most, control)?
    {
        return Ok((solutions, only.map(|only| grid.with_values(&only))));
    }
    let (solutions, last) = match Prover::new(grid, control).count(most)? {
        Some(counted) => counted,
        None => (InOrder::new(grid, control).count(most)?, None),
    };
    Ok((solutions, last.filter(|_| solutions == 1).map(|values| grid.with_values(&values))))
}

/// Whether a solution is still the only one after its values in some cells have ceased to be clues.
/// Any other must differ there, which is quicker to rule out than to count.
pub fn stays_unique(
    grid: &Sudoku,
    solution: &[u8],
    opened: &[usize],
    control: &dyn Control,
) -> Result<bool, Stopped> {
    for &cell in opened {
        let mut prover = Prover::new(grid, control);
        let others = !(1 << (solution[cell] - 1));
        prover.start =
            prover.start.take().and_then(|it| it.narrowed((cell, others), &prover.geometry));
        if let Some(start) = prover.start.clone()
            && prover.solution(&start, &start)?.is_some()
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The solution that takes each of these values in turn if it still can. With every value of every
/// cell among them, it depends on their order alone, and not on how the search goes. If the search is
/// stopped when it has a solution already, it gives the one that it has come to.
pub fn preferred(
    grid: &Sudoku,
    wishes: impl Iterator<Item = (usize, u8)>,
    control: &dyn Control,
) -> Result<Option<Sudoku>, Stopped> {
    let mut prover = Prover::new(grid, control);
    let Some(mut state) = prover.start.clone() else { return Ok(None) };
    let Some(mut witness) = prover.solution(&state, &state)? else { return Ok(None) };
    for (cell, value) in wishes {
        let Some(trial) = state.clone().narrowed((cell, 1 << (value - 1)), &prover.geometry) else {
            continue;
        };
        if witness[cell] == value {
            state = trial;
            continue;
        }
        match prover.solution(&trial, &state) {
            Ok(Some(solution)) => (state, witness) = (trial, solution),
            Ok(None) => {}
            Err(Stopped) => break,
        }
    }
    Ok(Some(grid.with_values(&witness)))
}

fn outcome(solutions: u64, options: &SolveOptions) -> Outcome {
    let count = options.counts().then(|| Count::new(solutions, options.count_max));
    let status = if solutions > 1 { Status::Multiple } else { Status::solved_if(solutions == 1) };
    Outcome { count, ..Outcome::new(status) }
}

fn clashing(clash: &impl ToString, options: &SolveOptions) -> Outcome {
    Outcome { status: Status::Clash, message: Some(clash.to_string()), ..outcome(0, options) }
}

/// Solves many 9×9 grids side by side. Those that are slow, or of which more is wanted than one
/// solution and a small count, are set aside for [`solve`].
pub fn solve_nines(puzzles: &[Nine], options: &SolveOptions) -> Vec<Found> {
    nine::solve_many(puzzles, count_needed(options), options.most_listed(Kind::Sudoku))
}

impl Found {
    /// The outcome of a puzzle that was not set aside.
    pub fn outcome(&self, puzzle: &Nine, options: &SolveOptions) -> Outcome {
        // Looking for a clash costs as much as solving, so only a failure pays for it.
        match (self.solutions == 0).then(|| Sudoku::from_nine(puzzle).clash()).flatten() {
            Some(clash) => clashing(&clash, options),
            None => outcome(self.solutions, options),
        }
    }
}

#[cfg(test)]
mod tests;
