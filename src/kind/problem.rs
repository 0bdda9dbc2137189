//! What each kind of puzzle must be able to do.

use crate::puzzle::wording::counted;
use crate::puzzle::{
    Hanoi, Item, Kind, Maze, Outcome, Position, Puzzle, Result, SolveOptions, Sudoku,
};
use crate::solve::trace::Steps;
use crate::solve::{Control, Request};

pub type RowStream<'a> = Box<dyn Iterator<Item = Vec<u32>> + 'a>;

/// One row of the table. Where two kinds share a model, `kind` tells them apart.
pub trait Problem {
    fn solve(&self, request: &mut Request) -> Result<Outcome>;

    /// Every solution, each found when it is asked for.
    fn rows(&self, kind: Kind) -> RowStream<'_>;

    /// The steps of the textbook search, up to `most` solutions.
    fn steps(&self, kind: Kind, options: &SolveOptions, most: u64) -> Result<Steps<'_>>;

    fn judge(&self, kind: Kind) -> Judge<'_>;

    /// The same puzzle, with whatever its rules need to know that only a search can find out.
    fn settled(&self, _control: &dyn Control) -> Result<Option<Puzzle>> {
        Ok(None)
    }
}

/// What an answer is judged by. No rule shares code with a solver.
pub enum Judge<'a> {
    Route(&'a Maze),
    Grids(&'a Sudoku),
    Rows(Box<dyn RowRules + 'a>),
    Moves(&'a Hanoi),
}

/// The rules of a kind whose solutions are rows of values.
pub trait RowRules {
    /// The value that a word stands for, or else what it should have been.
    fn value(&self, word: &Item) -> Result<i64, String>;

    /// Whether the order within a row means anything.
    fn is_ordered(&self) -> bool;

    /// How often a row may come, if it is a solution. Unordered values come sorted.
    fn check(&self, values: &[i64]) -> Result<u128, Breach>;

    /// Makes the solutions that count as one the same.
    fn unify(&self, _values: &mut Vec<i64>) {}

    /// Whether shorter solutions have to come before longer ones.
    fn ranks_by_length(&self) -> bool {
        false
    }

    /// How many solutions make an answer whole, whatever is asked for.
    fn enough(&self) -> u64 {
        u64::MAX
    }
}

/// Why a row is no solution, as the end of a sentence, and the cells at fault.
pub struct Breach(pub String, pub Vec<Position>);

impl Breach {
    /// A breach that lies in no cell.
    pub fn new(fault: impl Into<String>) -> Self {
        Self(fault.into(), Vec::new())
    }
}

pub fn require_length(values: &[i64], wanted: usize) -> Result<(), Breach> {
    match values.len() {
        found if found == wanted => Ok(()),
        found => Err(Breach::new(format!("has {}, not {wanted}", counted(found, "value")))),
    }
}
