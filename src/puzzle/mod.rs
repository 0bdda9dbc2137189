//! The model: puzzles, their rules and their answers. No input or output happens here, and a
//! value is well formed once it has been constructed.

pub mod answer;
pub mod claim;
pub mod convention;
pub mod cost;
pub mod date;
pub mod decimal;
mod edit;
pub mod endpoints;
pub mod error;
pub mod geometry;
pub mod groups;
pub mod hanoi;
pub mod hint;
pub mod item;
pub mod kind;
pub mod lattice;
pub mod ledger;
pub mod limits;
pub mod loss;
pub mod maze;
pub mod options;
pub mod picture;
pub mod queens;
pub mod record;
mod rows;
pub mod rules;
pub mod selection;
pub mod spec;
pub mod step;
pub mod sudoku;
pub mod sum;
pub mod wording;

use std::ops::Rem;

pub use answer::{Answer, Block, Count, Outcome, Sink, Status, Stopped};
pub use claim::{Claim, Extent, Measure, OfMatch, Shown, Statement};
pub use convention::{Axes, Convention, Conventions, Origin, Unit, Way};
pub use cost::{Cost, Length, Tolls};
pub use decimal::Decimal;
pub use endpoints::Endpoints;
pub use error::{Cause, Error, Place, Result};
pub use geometry::{Direction, Order, Pad, Position, Route, Shape};
pub use hanoi::Hanoi;
pub use hint::{Hint, Setting};
pub use item::{Item, Vocabulary};
pub use kind::{Facts, Figure, Form, Kind, Model, Puzzle};
pub use lattice::Lattice;
pub use ledger::{Ledger, Separator, Terms};
pub use loss::Loss;
pub use maze::{Cell, Maze};
pub use options::{Moves, Share, SolveOptions, Strategy};
pub use queens::Queens;
pub use record::{DataRow, Detail, Details, Entry, Record, UNTITLED};
pub use rows::{LineNumbers, Rows, RowsBuilder};
pub use rules::{Cage, Constraint, Ray, Rule, Rules};
pub use selection::Selection;
pub use spec::{Expect, Spec};
pub use step::{Action, Step, Subject};
pub use sudoku::{BoxShape, Nine, Sudoku};
pub use sum::Sum;

/// The greatest common divisor of two numbers that are not negative.
pub fn greatest_common_divisor<N: Copy + Default + PartialEq + Rem<Output = N>>(a: N, b: N) -> N {
    if b == N::default() { a } else { greatest_common_divisor(b, a % b) }
}
