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
mod start;
mod step;

pub(crate) use canonical::Canoniser;
pub use explain::{Explanation, explain};
pub use grid::Candidate;
pub use scale::{Level, Rating, Technique};
pub use start::{Rated, Unrated};
pub(crate) use start::{Start, only_solution};
pub use step::{Mistake, Step};

use crate::puzzle::{Error, Result, Status, Sudoku};
use crate::solve::Control;
use start::not_classic;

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
