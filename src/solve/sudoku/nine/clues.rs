//! Which clues a 9×9 puzzle with one solution can do without.
//!
//! Without one clue, any other solution must differ in that cell. To search for one with the clue's
//! value forbidden is much quicker than to count to two.

use crate::puzzle::Nine;
use crate::solve::control::Unwatched;
use crate::solve::simd;
use crate::solve::sudoku::lanes::{self, ANY_BUT, Found, Guessing::Fastest, Shown};

/// How many values, beside that of the clue, a nearby solution may move.
const OPEN_VALUES: usize = 4;

/// Whether each grid has so many solutions. `None` means that the grid needs another solver.
fn have(grids: &[Nine], solutions: u64) -> impl Iterator<Item = Option<bool>> + use<> {
    let found = lanes::search(grids, solutions, Fastest, Shown::None, simd::level(), &Unwatched);
    let verdict = move |found: Found| (!found.set_aside).then_some(found.solutions == solutions);
    found.unwrap_or_default().into_iter().map(verdict)
}

fn forbidding(mut grid: Nine, cell: usize) -> Nine {
    grid[cell] += ANY_BUT;
    grid
}

/// Whether each puzzle keeps its one solution without the clues in some cells. `None` means that the
/// puzzle needs another solver.
pub fn can_spare(trials: &[(&Nine, &[usize])]) -> Vec<Option<bool>> {
    let are_single = trials.iter().all(|(_, cells)| cells.len() == 1);
    let opened = |&(&(mut grid), cells): &(&Nine, &[usize])| {
        if are_single {
            return forbidding(grid, cells[0]);
        }
        cells.iter().for_each(|&cell| grid[cell] = 0);
        grid
    };
    let grids: Vec<_> = trials.iter().map(opened).collect();
    have(&grids, if are_single { 1 } else { 2 }).map(|has_other| Some(!has_other?)).collect()
}

/// A puzzle whose clues are being tried in reading order.
struct Trial<'a> {
    number: usize,
    clues: &'a Nine,
    solution: &'a Nine,
    /// The clues, and the solution but for the values that have the fewest clues.
    nearly_solved: Nine,
    cell: usize,
}

impl<'a> Trial<'a> {
    fn new(number: usize, (clues, solution): &'a (Nine, Nine)) -> Option<Self> {
        let mut counts = [0; 10];
        clues.iter().for_each(|&value| counts[usize::from(value)] += 1);
        let mut values: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        values.sort_unstable_by_key(|&value| counts[usize::from(value)]);
        let open = values[..OPEN_VALUES].iter().fold(0_u16, |open, value| open | 1 << value);
        let kept = |at: usize| solution[at] * u8::from(open >> solution[at] & 1 == 0);
        let nearly_solved = std::array::from_fn(|at| clues[at] | kept(at));
        let cell = clues.iter().position(|&value| value != 0)?;
        Some(Self { number, clues, solution, nearly_solved, cell })
    }

    /// Moves to the next clue, if there is one.
    fn next_clue(&mut self) -> bool {
        self.cell = (self.cell + 1..81).find(|&cell| self.clues[cell] != 0).unwrap_or(81);
        self.cell < 81
    }

    /// Most clues are needed to tell the solution from one that differs in a few values only. This
    /// grid has just those other solutions, and is so full that they are found at once.
    fn nearby(&self) -> Nine {
        let (mut grid, value) = (self.nearly_solved, self.clues[self.cell]);
        for ((cell, &solved), &clue) in grid.iter_mut().zip(self.solution).zip(self.clues) {
            *cell &= if solved == value { clue } else { u8::MAX };
        }
        forbidding(grid, self.cell)
    }
}

/// Whether each puzzle, given with its one solution, needs every clue. `None` means that the puzzle
/// needs another solver.
pub fn are_minimal(puzzles: &[(Nine, Nine)]) -> Vec<Option<bool>> {
    let mut verdicts = vec![Some(true); puzzles.len()];
    let mut trials = Vec::from_iter(puzzles.iter().enumerate().map(|(at, it)| Trial::new(at, it)));
    // Each round tries one clue of every puzzle that has needed all its clues so far.
    let mut round: Vec<_> = trials.iter_mut().flatten().collect();
    let (mut grids, mut unsettled) = (Vec::new(), Vec::new());
    while !round.is_empty() {
        grids.clear();
        grids.extend(round.iter().map(|trial| trial.nearby()));
        let have_nearby = have(&grids, 1);
        grids.clear();
        for (trial, _) in round.iter().zip(have_nearby).filter(|(_, has)| *has != Some(true)) {
            unsettled.push(trial.number);
            grids.push(forbidding(*trial.clues, trial.cell));
        }
        for (number, is_needed) in unsettled.drain(..).zip(have(&grids, 1)) {
            verdicts[number] = is_needed;
        }
        round.retain_mut(|trial| verdicts[trial.number] == Some(true) && trial.next_clue());
    }
    verdicts
}
