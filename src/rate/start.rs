//! A sudoku that is known to have one solution, or the reason why it has no rating.

use super::board::Board;
use super::grid::Candidate;
use super::scale::{Rating, Technique};
use super::{chains, ladder};
use crate::puzzle::{Cause, Error, Kind, Nine, Result, Status, Stopped, Sudoku};
use crate::solve::{self, Control};

/// How hard a sudoku is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rated {
    /// The rating of its hardest step.
    pub rating: Rating,
    /// The technique of that step.
    pub technique: Technique,
}

/// Why a sudoku has no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no rating: {reason}")]
#[non_exhaustive]
pub struct Unrated {
    /// [`Status::Error`] for a size or for rules that the scale does not cover.
    pub status: Status,
    /// The reason in words.
    pub reason: String,
}

impl Unrated {
    pub(super) fn new(status: Status, reason: impl ToString) -> Self {
        Self { status, reason: reason.to_string() }
    }

    pub(crate) fn of_kind(kind: Kind) -> Self {
        Self::new(Status::Error, format!("only a sudoku has one, and this is a {kind} puzzle"))
    }
}

impl From<Stopped> for Unrated {
    fn from(Stopped: Stopped) -> Self {
        Self::new(Status::Timeout, "the time limit was reached")
    }
}

impl From<Unrated> for Error {
    fn from(unrated: Unrated) -> Self {
        let cause = match unrated.status {
            Status::Timeout => Cause::Stopped,
            Status::Error => Cause::Unsupported,
            _ => Cause::Invalid,
        };
        Self::of(cause, unrated.to_string())
    }
}

pub(super) fn not_classic(sudoku: &Sudoku) -> String {
    let this = match sudoku.side() {
        9 if sudoku.has_classic_rules() => "states its candidates".to_owned(),
        9 => "has other rules".to_owned(),
        side => format!("is {side}×{side}"),
    };
    format!("only a classic 9×9 sudoku has one, and this {this}")
}

/// The one solution of a sudoku.
pub(crate) fn only_solution(sudoku: &Sudoku, control: &dyn Control) -> Result<Sudoku, Unrated> {
    if let Some(clash) = sudoku.clash() {
        return Err(Unrated::new(Status::Clash, clash));
    }
    match solve::sudoku::count(sudoku, 2, control)? {
        (_, Some(only)) => Ok(only),
        (0, _) => Err(Unrated::new(Status::Unsolvable, "it has no solution")),
        _ => Err(Unrated::new(Status::Multiple, "it has several solutions")),
    }
}

/// A puzzle that is known to have one solution, before its first step.
pub(crate) struct Start {
    pub(super) board: Board,
    pub(super) solution: Nine,
}

impl Start {
    pub fn new(clues: &Nine, solution: &Nine) -> Self {
        Self { board: Board::new(clues), solution: *solution }
    }

    pub fn of(sudoku: &Sudoku, control: &dyn Control) -> Result<Self, Unrated> {
        let unfit = || Unrated::new(Status::Error, not_classic(sudoku));
        let nine = |grid: &Sudoku| Nine::try_from(grid.values()).map_err(|_| unfit());
        let clues = if sudoku.has_classic_rules() { nine(sudoku)? } else { return Err(unfit()) };
        let mut start = Self::new(&clues, &nine(&only_solution(sudoku, control)?)?);
        if !sudoku.is_classic() {
            start.erased(sudoku).into_iter().for_each(|candidate| start.board.remove(candidate));
        }
        Ok(start)
    }

    /// The candidates that the clues allow and a sudoku does not state.
    pub(super) fn erased(&self, sudoku: &Sudoku) -> Vec<Candidate> {
        let stated = sudoku.candidates();
        let is_erased = |it: &Candidate| stated[it.cell.index()] >> it.digit() & 1 == 0;
        self.board.candidates().filter(is_erased).collect()
    }

    /// Its rating, unless that is above `most`.
    pub fn rate(mut self, most: Rating, control: &dyn Control) -> Result<Option<Rated>, Stopped> {
        let mut hardest = Rated { rating: Rating::MIN, technique: Technique::None };
        let mut memory = chains::Memory::default();
        while !self.board.open.is_empty() {
            let step = ladder::next_step(&self.board, &self.solution, most, &mut memory, control)?;
            let Some(step) = step.filter(|step| step.rating <= most) else { return Ok(None) };
            if step.rating > hardest.rating {
                hardest = Rated { rating: step.rating, technique: step.technique };
            }
            step.apply(&mut self.board);
        }
        Ok(Some(hardest))
    }
}
