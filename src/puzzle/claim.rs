//! Answers as someone wrote them down: unchecked, so that a wrong one can be reported.

use super::{Count, Entry, Error, Kind, Maze, Position, Puzzle, Rows, Status, Sudoku};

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
    /// The solution that stands beside a sudoku.
    pub stored: Option<Sudoku>,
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
    /// A spec that has not been solved.
    Problem(Puzzle),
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

    /// As an answer, a sudoku that has its solution beside it stands for that solution.
    pub fn with_stored_shown(mut self) -> Self {
        if let Some(solution) = self.stored.take() {
            self.shown = Shown::Sudokus(vec![solution]);
        }
        self
    }

    /// The reason why its file could not be opened, which says nothing about the answer.
    pub fn read_failure(&self) -> Option<&Error> {
        match &self.shown {
            Shown::Unreadable(error) if error.io_kind().is_some() && error.path().is_some() => {
                Some(error)
            }
            _ => None,
        }
    }
}

/// An entry's answer if it has been solved, and otherwise its puzzle.
impl From<Entry> for Claim {
    fn from(entry: Entry) -> Self {
        let (line, kind, name) =
            (entry.line(), Some(entry.puzzle.kind()), entry.name().map(String::from));
        let Some(answer) = entry.answer else {
            let shown = match entry.puzzle {
                Puzzle::Maze(maze) => Shown::Maze(maze, None),
                Puzzle::Sudoku(grid) => Shown::Sudokus(vec![grid]),
                problem => Shown::Problem(problem),
            };
            return Self { kind, name, stored: entry.stored, ..Self::new(line, shown) };
        };
        let (status, count) = (Some(answer.status()), answer.outcome.count);
        let shown = match entry.puzzle {
            Puzzle::Maze(maze) => Shown::Maze(maze, None),
            Puzzle::Sudoku(_) => Shown::Sudokus(answer.sudokus),
            _ => Shown::Rows(answer.rows, Vec::new()),
        };
        Self { line, kind, name, status, count, shown, stored: None, is_whole: true }
    }
}
