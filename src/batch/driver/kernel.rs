//! The 9×9 puzzles of a job, solved side by side before anything else is done with them.

use std::borrow::Cow;

use super::chunks::Chunk;
use super::items::{Item, nine_of};
use super::run::Run;
use crate::batch::options::Batch;
use crate::puzzle::{Answer, Kind, Nine, Puzzle, Sudoku};
use crate::solve::{self, sudoku::Found};

/// What the lane kernel found for the 9×9 puzzles of a job, to be taken in their order.
#[derive(Default)]
pub struct Kernel {
    found: std::vec::IntoIter<Found>,
    set_aside: std::vec::IntoIter<Option<Answer>>,
}

impl Kernel {
    pub fn solve(chunk: &Chunk, Run { batch, supervisor, .. }: &Run) -> Self {
        let runs =
            chunk.items.iter().filter(|_| !batch.convert).filter_map(|(_, item)| match item {
                Item::Plain(nines) => Some(&nines.grids[..]),
                Item::Entry(entry) => nine_of(&entry.record).map(std::slice::from_ref),
                Item::Fault(_) => None,
            });
        let grids = match runs.collect::<Vec<_>>()[..] {
            [] => return Self::default(),
            [run] => Cow::Borrowed(run),
            ref runs => Cow::Owned(runs.concat()),
        };
        let found = solve::sudoku::solve_nines(&grids, &batch.solving);
        // A list of solutions may be endless, so it is left to be written as it is found.
        let is_slow = |&at: &usize| found[at].set_aside && !batch.solving.lists_several();
        let slow: Vec<_> = (0..found.len()).filter(is_slow).collect();
        let set_aside = supervisor.map(slow.len(), |number| {
            let puzzle = Puzzle::Sudoku(Sudoku::from_nine(&grids[slow[number]]));
            puzzle.solve(&batch.solving, &supervisor.watch()).ok()
        });
        Self { found: found.into_iter(), set_aside: set_aside.into_iter() }
    }

    /// What was found for the next puzzle, if it has a solution.
    #[inline]
    pub fn take_solved(&mut self) -> Option<Found> {
        self.found.as_slice().first().filter(|found| found.solutions > 0 && !found.set_aside)?;
        self.found.next()
    }

    /// Passes the next puzzles, if these are their only solutions.
    pub fn take_if_only(&mut self, solutions: &[Nine]) -> bool {
        let is_only = |(found, solution)| only_solution(found) == Some(solution);
        let next = self.found.as_slice().get(..solutions.len()).filter(|next| !next.is_empty());
        next.is_some_and(|next| next.iter().zip(solutions).all(is_only))
            && self.found.nth(solutions.len() - 1).is_some()
    }

    /// The next puzzle's answer, unless it has still to be solved.
    pub fn answer(&mut self, grid: &Nine, batch: &Batch) -> Option<Answer> {
        let found = self.found.next()?;
        if found.set_aside {
            return self.set_aside.next().flatten();
        }
        let is_listed = found.solutions > 0 && batch.solving.most_listed(Kind::Sudoku) > 0;
        Some(Answer {
            outcome: found.outcome(grid, &batch.solving),
            sudokus: Vec::from_iter(is_listed.then(|| Sudoku::from_nine(&found.solution))),
            rows: Default::default(),
        })
    }
}

/// The solution of each grid that is quickly shown to have only one, and nothing for the others.
pub fn only_solutions(grids: &[Nine]) -> impl Iterator<Item = Option<Nine>> + use<> {
    solve::sudoku::count_nines(grids, 2).into_iter().map(|found| only_solution(&found).copied())
}

fn only_solution(found: &Found) -> Option<&Nine> {
    (found.solutions == 1 && !found.set_aside).then_some(&found.solution)
}
