//! Two grids side by side, cropped to the first change.

use std::collections::HashSet;
use std::ops::Range;

use crate::puzzle::sudoku::symbol;
use crate::puzzle::{Maze, Position, Puzzle, Sudoku};

/// How many rows and columns are drawn.
const MOST_SHOWN: usize = 16;
/// The cells of the largest maze that is kept whole.
const MOST_KEPT: usize = 1 << 18;

type Titles = [&'static str; 2];

/// Grids are kept as data, since a report draws only the first few of perhaps a million.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Drawing {
    Lines(Vec<String>),
    /// Two grids of one size, and the cells at fault.
    Mazes(Titles, Box<[Maze; 2]>, Vec<Position>),
    Sudokus(Titles, Box<[Sudoku; 2]>, Vec<Position>),
}

impl Drawing {
    pub fn of_mazes(titles: Titles, mazes: [&Maze; 2], marked: &[Position]) -> Option<Self> {
        (!marked.is_empty()).then(|| match mazes[0].cells().len() {
            ..=MOST_KEPT => Self::Mazes(titles, mazes.map(Maze::clone).into(), marked.to_vec()),
            _ => Self::Lines(maze_lines(titles, mazes, marked)),
        })
    }

    pub fn of_sudokus(titles: Titles, grids: [&Sudoku; 2], marked: &[Position]) -> Option<Self> {
        let kept = || Self::Sudokus(titles, grids.map(Sudoku::clone).into(), marked.to_vec());
        (!marked.is_empty()).then(kept)
    }

    pub fn grids(&self) -> Option<[Puzzle; 2]> {
        match self.clone() {
            Self::Lines(_) => None,
            Self::Mazes(_, mazes, _) => Some(mazes.map(Puzzle::Maze)),
            Self::Sudokus(_, grids, _) => Some(grids.map(Puzzle::Sudoku)),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Lines(lines) => lines.clone(),
            Self::Mazes(titles, mazes, marked) => maze_lines(*titles, mazes.each_ref(), marked),
            Self::Sudokus(titles, grids, marked) => {
                let side = grids[0].side();
                side_by_side(*titles, (side, side), 1, marked, |which, at| {
                    symbol(grids[which].values()[at.row * side + at.col])
                })
            }
        }
    }
}

fn maze_lines(titles: Titles, mazes: [&Maze; 2], marked: &[Position]) -> Vec<String> {
    let size = (mazes[0].rows(), mazes[0].cols());
    side_by_side(titles, size, 0, marked, |which, at| mazes[which].cell(at).digit())
}

/// The rows or columns that are drawn, from a little before `first`.
fn window(first: usize, length: usize) -> Range<usize> {
    let start = first.saturating_sub(MOST_SHOWN / 4).min(length.saturating_sub(MOST_SHOWN));
    start..length.min(start + MOST_SHOWN)
}

/// `origin` is the number of the first row and column.
fn side_by_side(
    [left, right]: Titles,
    (height, width): (usize, usize),
    origin: usize,
    marked: &[Position],
    symbol: impl Fn(usize, Position) -> u8,
) -> Vec<String> {
    let (rows, cols) = (window(marked[0].row, height), window(marked[0].col, width));
    let marked: HashSet<_> =
        marked.iter().filter(|at| rows.contains(&at.row) && cols.contains(&at.col)).collect();
    let (gutter, across) = ((rows.end + origin).to_string().len(), 3 * cols.len());
    let mut lines = vec![format!("{:gutter$}   {left:across$}   {right}", "")];
    for row in rows.clone() {
        let [left, right] = [0, 1].map(|which| {
            let drawn = |at| match char::from(symbol(which, at)) {
                symbol if marked.contains(&at) => format!("[{symbol}]"),
                symbol => format!(" {symbol} "),
            };
            String::from_iter(cols.clone().map(|col| drawn(Position::new(row, col))))
        });
        lines.push(format!("{:>gutter$}: {left} | {}", row + origin, right.trim_end()));
    }
    if rows.len() < height || cols.len() < width {
        let (from, to) = (cols.start + origin, cols.end - 1 + origin);
        lines.push(format!("(columns {from} to {to} of a grid of {height}×{width})"));
    }
    lines
}
