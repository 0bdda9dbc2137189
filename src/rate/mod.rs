//! How hard a classic 9×9 sudoku is, how a person would solve it, and its canonical form.
//!
//! ```
//! use puzzlekit::rate::{self, Level, Technique};
//! use puzzlekit::{Sudoku, Unwatched};
//!
//! let line = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! let sudoku: Sudoku = line.parse()?;
//! let rated = rate::rate(&sudoku, &Unwatched)?;
//! assert_eq!((rated.rating.level(), rated.technique), (Level::Easy, Technique::HiddenSingle));
//!
//! let hint = rate::explain(&sudoku.clone().into(), &Unwatched)?.next().unwrap()?;
//! assert_eq!(hint.to_string(), "1.2 hidden single: r1c6 is the only place for 8 in box 2, so place 8 in r1c6");
//! assert!(rate::canonical(&sudoku)?.to_string().starts_with("........1"));
//! # Ok::<(), puzzlekit::Error>(())
//! ```

mod board;
mod canonical;
mod chains;
mod drawing;
mod explain;
mod grid;
mod ladder;
mod patterns;
mod scale;
mod step;

pub(crate) use canonical::Canoniser;
pub use explain::{Explanation, explain};
pub use grid::Candidate;
pub use scale::{Level, Rating, Technique};
pub use step::{Mistake, Step};

use crate::puzzle::{Cause, Error, Kind, Nine, Result, Status, Stopped, Sudoku};
use crate::solve::{self, Control};
use board::Board;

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
    fn new(status: Status, reason: impl ToString) -> Self {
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

/// Rates a sudoku on the scale of Sudoku Explainer 1.2.1, from its stated candidates if it has any.
///
/// # Errors
/// When it is not a classic 9×9 with exactly one solution, or `control` stops the work.
pub fn rate(sudoku: &Sudoku, control: &dyn Control) -> Result<Rated, Unrated> {
    let beyond = || Unrated::new(Status::Error, "it is beyond the scale");
    Start::of(sudoku, control)?.rate(Rating::MAX, control)?.ok_or_else(beyond)
}

/// The smallest sudoku that this one becomes by relabelling, transposing, and moving rows, columns,
/// bands and stacks: that with the smallest pattern of clues, blanks first, and then the smallest digits.
///
/// # Errors
/// When it is not a classic 9×9, or its clues clash.
pub fn canonical(sudoku: &Sudoku) -> Result<Sudoku> {
    let form = sudoku.as_nine().and_then(|grid| Canoniser::default().form(grid));
    form.map(|(form, _)| Sudoku::from_nine(&form)).ok_or_else(|| no_canonical_form(sudoku))
}

pub(crate) fn no_canonical_form(sudoku: &Sudoku) -> Error {
    match sudoku.as_nine().and(sudoku.clash()) {
        Some(clash) => Error::new(format!("no canonical form: {clash}")),
        None => Error::unsupported(format!("no canonical form: {}", not_classic(sudoku))),
    }
}

fn not_classic(sudoku: &Sudoku) -> String {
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
    board: Board,
    solution: Nine,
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
    fn erased(&self, sudoku: &Sudoku) -> Vec<Candidate> {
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
