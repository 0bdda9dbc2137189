//! The Towers of Hanoi.

use super::problem::{Judge, Problem, RowStream};
use crate::puzzle::{Action, Hanoi, Kind, Outcome, Result, SolveOptions, Step, Subject};
use crate::solve::trace::Steps;
use crate::solve::{Request, hanoi};

impl Problem for Hanoi {
    fn solve(&self, request: &mut Request) -> Result<Outcome> {
        Ok(hanoi::solve(self, request)?)
    }

    fn rows(&self, _: Kind) -> RowStream<'_> {
        Box::new(hanoi::moves(self).map(Vec::from))
    }

    fn steps(&self, _: Kind, _: &SolveOptions, most: u64) -> Result<Steps<'_>> {
        let step = |action, subject| Step { action, depth: 0, subject };
        let moves = hanoi::moves(self).map(move |row| step(Action::Placed, Subject::Move(row)));
        let solved = step(Action::Solved, Subject::Row(Vec::new()));
        let most = usize::try_from(most).ok().filter(|_| most < self.moves()).unwrap_or(usize::MAX);
        Ok(Box::new(moves.chain([solved]).take(most)))
    }

    fn judge(&self, _: Kind) -> Judge<'_> {
        Judge::Moves(self)
    }
}
