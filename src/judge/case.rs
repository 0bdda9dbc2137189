//! A puzzle with one answer, and the questions that the rules may put to our own solver.

use super::finding::Ruling;
use crate::puzzle::{Answer, Claim, Error, Puzzle, SolveOptions, Status, Stopped, Strategy};
use crate::solve::Control;

pub(super) struct Case<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle before anything about it was settled.
    pub stated: &'a Puzzle,
    pub options: &'a SolveOptions,
    pub claim: &'a Claim,
    pub control: &'a dyn Control,
}

impl Case<'_> {
    pub fn solve(&self, options: &SolveOptions) -> Ruling<Answer> {
        solved(self.puzzle, options, self.control)
    }

    /// Our own route through its maze.
    pub fn search(&self, order: Option<Strategy>, shortest: bool) -> Ruling<Answer> {
        self.solve(&SolveOptions { shortest, order, ..self.options.clone() })
    }
}

/// A puzzle's answer, or else the trouble that leaves it without one.
pub(super) fn solved(
    puzzle: &Puzzle,
    options: &SolveOptions,
    control: &dyn Control,
) -> Ruling<Answer> {
    let answer = puzzle.solve(options, control)?;
    match answer.status() {
        Status::Timeout => Err(Error::from(Stopped).into()),
        _ => Ok(answer),
    }
}
