//! The model: puzzles, their rules and their answers. No input or output happens here, and a
//! value is well formed once it has been constructed.

pub mod answer;
mod any;
mod box_shape;
pub mod choice;
pub mod claim;
pub mod convention;
pub mod cost;
pub mod date;
pub mod decimal;
mod detail;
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
mod model;
pub mod options;
pub mod picture;
pub mod queens;
pub mod record;
mod rows;
pub mod rules;
pub mod selection;
pub mod spec;
mod status;
pub mod step;
pub mod sudoku;
pub mod sum;
pub mod wording;

use std::ops::Rem;

pub use answer::{Answer, Block, Outcome, Sink};
pub use any::Puzzle;
pub use box_shape::BoxShape;
pub use claim::{Claim, Extent, Measure, OfMatch, Shown, Statement};
pub use convention::{Axes, Convention, Conventions, Origin, Unit, Way};
pub use cost::{Cost, Length, Tolls};
pub use decimal::Decimal;
pub use detail::{Detail, Details, UNTITLED};
pub use endpoints::Endpoints;
pub use error::{Cause, Error, Place, Result, Stopped};
pub use geometry::{Direction, Order, Pad, Position, Route, Shape};
pub use hanoi::Hanoi;
pub use hint::{Hint, Setting};
pub use item::{Item, Vocabulary};
pub use kind::{Form, Kind};
pub use lattice::Lattice;
pub use ledger::{Ledger, Separator, Terms};
pub use loss::Loss;
pub use maze::{Cell, Maze};
pub use model::Model;
pub use options::{Moves, Share, SolveOptions, Strategy};
pub use queens::Queens;
pub use record::{DataRow, Entry, Record};
pub use rows::{LineNumbers, Rows, RowsBuilder};
pub use rules::{Cage, Constraint, Ray, Rule, Rules};
pub use selection::Selection;
pub use spec::{Expect, Spec};
pub use status::{Count, Status};
pub use step::{Action, Step, Subject};
pub use sudoku::{Nine, Sudoku};
pub use sum::Sum;

/// The greatest common divisor of two numbers that are not negative.
pub fn greatest_common_divisor<N: Copy + Default + PartialEq + Rem<Output = N>>(a: N, b: N) -> N {
    if b == N::default() { a } else { greatest_common_divisor(b, a % b) }
}
