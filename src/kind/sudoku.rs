//! Sudokus.

use super::problem::{Judge, Problem, RowStream};
use crate::puzzle::{Kind, Outcome, Puzzle, Result, SolveOptions, Sudoku};
use crate::solve::trace::{Steps, explained, no_search};
use crate::solve::{Control, Request, Unwatched, sudoku};

impl Problem for Sudoku {
    fn solve(&self, request: &mut Request) -> Result<Outcome> {
        self.settled(request.control)?;
        Ok(sudoku::solve(self, request)?)
    }

    /// A sudoku whose file may state more rules than its data is believed only if it has one solution.
    fn settled(&self, control: &dyn Control) -> Result<Option<Puzzle>> {
        if self.rules().doubt.is_none() {
            return Ok(None);
        }
        let solutions = if self.clash().is_some() { 0 } else { sudoku::count(self, 2, control)?.0 };
        Ok(Some(Puzzle::Sudoku(self.believed(solutions)?)))
    }

    fn rows(&self, _: Kind) -> RowStream<'_> {
        Box::new(self.solutions().map(|full| full.values().iter().map(|&v| v.into()).collect()))
    }

    fn steps(&self, _: Kind, _: &SolveOptions, most: u64) -> Result<Steps<'_>> {
        match self.clash() {
            Some(clash) => Err(no_search(clash)),
            None => Ok(explained(sudoku::Filling::new(self), most)),
        }
    }

    fn judge(&self, _: Kind) -> Judge<'_> {
        Judge::Grids(self)
    }
}

impl Sudoku {
    /// Every solution, the smallest first, each found when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Self> + '_ {
        let mut in_order = sudoku::InOrder::new(self, &Unwatched);
        std::iter::from_fn(move || in_order.next_solution().ok().flatten())
    }
}
