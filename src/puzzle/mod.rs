//! The model: puzzles, their rules and their answers. No input or output happens here, and a
//! value is well formed once it has been constructed.

pub mod answer;
pub mod claim;
pub mod decimal;
pub mod endpoints;
pub mod entry;
pub mod error;
pub mod geometry;
pub mod hanoi;
pub mod item;
pub mod lattice;
pub mod limits;
pub mod maze;
pub mod options;
pub mod picture;
pub mod queens;
pub mod selection;
pub mod spec;
pub mod step;
pub mod sudoku;
pub mod sum;
pub mod wording;

use std::fmt;
use std::ops::Rem;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use answer::{Answer, Block, Count, Outcome, Rows, Sink, Status, Stopped};
pub use claim::{Claim, Shown};
pub use decimal::Decimal;
pub use endpoints::Endpoints;
pub use entry::{DataRow, Detail, Details, Entry};
pub use error::{Error, Place, Result};
pub use geometry::{Direction, Order, Position, Route};
pub use hanoi::Hanoi;
pub use item::{Item, Vocabulary};
pub use lattice::Lattice;
pub use maze::{Cell, Maze};
pub use options::{Share, SolveOptions, Strategy};
pub use queens::Queens;
pub use selection::Selection;
pub use spec::{Expect, Spec};
pub use step::{Action, Step, Subject};
pub use sudoku::{BoxShape, Nine, Sudoku};
pub use sum::Sum;

/// A puzzle of any kind.
///
/// Mazes and sudokus come from a file or from their own constructors; the other kinds come from a
/// [`Spec`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Find a route through a grid.
    Maze(Maze),
    /// Fill a grid so that no row, column or box repeats a value.
    Sudoku(Sudoku),
    /// Place queens so that none attacks another.
    Queens(Queens),
    /// List the ordered selections of some items.
    Permutations(Selection),
    /// List the unordered selections of some items.
    Combinations(Selection),
    /// Reach a target with numbers that may be used again.
    CombinationSum(Sum),
    /// Reach a target with each number at most once.
    SubsetSum(Sum),
    /// Move a tower of disks.
    Hanoi(Hanoi),
}

impl Puzzle {
    /// Which kind of puzzle this is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Maze(_) => Kind::Maze,
            Self::Sudoku(_) => Kind::Sudoku,
            Self::Queens(_) => Kind::Queens,
            Self::Permutations(_) => Kind::Permutations,
            Self::Combinations(_) => Kind::Combinations,
            Self::CombinationSum(_) => Kind::CombinationSum,
            Self::SubsetSum(_) => Kind::SubsetSum,
            Self::Hanoi(_) => Kind::Hanoi,
        }
    }

    /// What the indices in this puzzle's solutions stand for.
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        match self {
            Self::Maze(_) | Self::Sudoku(_) | Self::Queens(_) => Vocabulary::Counting,
            Self::Permutations(of) | Self::Combinations(of) => {
                Vocabulary::Listed(of.items().to_vec())
            }
            Self::CombinationSum(sum) | Self::SubsetSum(sum) => Vocabulary::Listed(sum.items()),
            Self::Hanoi(hanoi) => Vocabulary::Listed(hanoi.items()),
        }
    }
}

/// The kinds of puzzle, named as in a spec's `kind` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// Find a route through a grid.
    Maze,
    /// Fill a grid so that no row, column or box repeats a value.
    Sudoku,
    /// Place queens so that none attacks another.
    Queens,
    /// List the ordered selections of some items.
    Permutations,
    /// List the unordered selections of some items.
    Combinations,
    /// Reach a target with numbers that may be used again.
    CombinationSum,
    /// Reach a target with each number at most once.
    SubsetSum,
    /// Move a tower of disks.
    Hanoi,
}

impl Kind {
    pub(crate) const ALL: [Self; 8] = [
        Self::Maze,
        Self::Sudoku,
        Self::Queens,
        Self::Permutations,
        Self::Combinations,
        Self::CombinationSum,
        Self::SubsetSum,
        Self::Hanoi,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Maze => "maze",
            Self::Sudoku => "sudoku",
            Self::Queens => "queens",
            Self::Permutations => "permutations",
            Self::Combinations => "combinations",
            Self::CombinationSum => "combination-sum",
            Self::SubsetSum => "subset-sum",
            Self::Hanoi => "hanoi",
        }
    }

    /// Whether the answer is a list of rows of values rather than a grid.
    pub(crate) fn is_list(self) -> bool {
        !matches!(self, Self::Maze | Self::Sudoku)
    }

    /// Whether the values in its answers may be words.
    pub(crate) fn has_named_items(self) -> bool {
        matches!(self, Self::Permutations | Self::Combinations | Self::Hanoi)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::unknown("kind", name, &Self::ALL.map(Self::name)))
    }
}

/// The greatest common divisor of two numbers that are not negative.
pub fn greatest_common_divisor<N: Copy + Default + PartialEq + Rem<Output = N>>(a: N, b: N) -> N {
    if b == N::default() { a } else { greatest_common_divisor(b, a % b) }
}
