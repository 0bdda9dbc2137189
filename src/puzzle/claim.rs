//! Answers as someone wrote them down: unchecked, so that a wrong one can be reported.

use super::{Count, Error, Kind, Maze, Position, Rows, Status, Sudoku};

/// What an answer says about one puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    pub line: u64,
    pub kind: Option<Kind>,
    pub name: Option<String>,
    /// The verdict, where the answer states one.
    pub status: Option<Status>,
    pub count: Option<Count>,
    pub shown: Shown,
    /// Whether it is all that is said about its puzzle, as a JSON result is and a line may not be.
    pub is_whole: bool,
}

/// The solutions that an answer shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Nothing,
    /// An annotated grid, and the route step by step where the format gives it.
    Maze(Maze, Option<Vec<Position>>),
    /// A route without its maze.
    Path(Vec<Position>),
    Sudokus(Vec<Sudoku>),
    /// Rows of values, and the line that each stands on.
    Rows(Rows, Vec<u64>),
    Unreadable(Error),
}

impl Claim {
    pub fn new(line: u64, shown: Shown) -> Self {
        Self { line, shown, ..Self::default() }
    }

    /// A line such as `no solution`.
    pub fn placeholder(line: u64, status: Status) -> Self {
        Self { line, status: Some(status), ..Self::default() }
    }
}
