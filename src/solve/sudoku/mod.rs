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
mod values;

pub use filling::Filling;
pub use in_order::InOrder;
pub use lanes::Found;
pub use nine::count_nines;
use prover::Prover;

use super::Request;
use super::control::Control;
use crate::puzzle::{Count, Kind, Nine, Outcome, SolveOptions, Status, Stopped, Sudoku};

pub fn solve(grid: &Sudoku, request: &mut Request) -> Result<Outcome, Stopped> {
    if let Some(clash) = grid.clash() {
        return Ok(clashing(&clash, request.options));
    }
    let solutions = if request.most > 1 {
        list_and_count(grid, request)?
    } else {
        let (solutions, only) = count(grid, count_needed(request.options), request.control)?;
        if request.most == 1 && solutions > 0 {
            let first = match only {
                Some(only) => Some(only),
                None => InOrder::new(grid, request.control).next_solution()?,
            };
            first.iter().try_for_each(|first| request.sink.sudoku(first))?;
        }
        solutions
    };
    Ok(outcome(solutions, request.options))
}

fn list_and_count(grid: &Sudoku, request: &mut Request) -> Result<u64, Stopped> {
    let (solutions, only) = count(grid, 2, request.control)?;
    if solutions < 2 {
        only.iter().try_for_each(|only| request.sink.sudoku(only))?;
        return Ok(solutions);
    }
    let listed = match grid.as_nine() {
        Some(clues) => nine::list(clues, request)?,
        None => list(grid, request)?,
    };
    match count_needed(request.options) {
        needed if listed < request.most || needed <= listed => Ok(listed),
        needed => Ok(count(grid, needed, request.control)?.0),
    }
}

fn list(grid: &Sudoku, request: &mut Request) -> Result<u64, Stopped> {
    let (mut in_order, mut listed) = (InOrder::new(grid, request.control), 0);
    while listed < request.most
        && let Some(solution) = in_order.next_solution()?
    {
        request.sink.sudoku(&solution)?;
        listed += 1;
    }
    Ok(listed)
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
            prover.start.take().and_then(|it| it.narrowed(cell, others, &prover.geometry));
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
        let Some(trial) = state.clone().narrowed(cell, 1 << (value - 1), &prover.geometry) else {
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
/// solution and a small count, are set aside for [`run`](super::run).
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
