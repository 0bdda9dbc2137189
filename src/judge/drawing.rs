//! Two grids side by side, cropped to the first change.

use std::ops::Range;

use crate::puzzle::sudoku::symbol;
use crate::puzzle::{Maze, Position, Puzzle, Sudoku};

const MOST_ROWS: usize = 16;
const MOST_COLS: usize = 16;
/// The cells of the largest grid that is kept whole.
const MOST_KEPT: usize = 1 << 18;

/// A drawing is kept as data, since a report draws only the first few of perhaps a million.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Drawing {
    Line(String),
    Grids(Window),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    titles: [&'static str; 2],
    size: [usize; 2],
    /// The number of the first row and column.
    origin: usize,
    rows: Range<usize>,
    cols: Range<usize>,
    /// Row by row, the symbol on each side, and whether the cell is at fault.
    cells: Vec<([u8; 2], bool)>,
    whole: Option<Box<[Puzzle; 2]>>,
}

pub fn mazes(titles: [&'static str; 2], mazes: [&Maze; 2], marked: &[Position]) -> Vec<Drawing> {
    let size = [mazes[0].rows(), mazes[0].cols()];
    let whole =
        (mazes[0].cells().len() <= MOST_KEPT).then(|| mazes.map(|it| Puzzle::Maze(it.clone())));
    side_by_side(titles, size, 0, marked, whole, |side, at| mazes[side].cell(at).digit())
}

pub fn sudokus(
    titles: [&'static str; 2],
    grids: [&Sudoku; 2],
    marked: &[Position],
) -> Vec<Drawing> {
    let side = grids[0].side();
    let cell = |which: usize, at: Position| symbol(grids[which].values()[at.row * side + at.col]);
    side_by_side(
        titles,
        [side, side],
        1,
        marked,
        Some(grids.map(|it| Puzzle::Sudoku(it.clone()))),
        cell,
    )
}

/// At most `most` of `length`, from a little before `first`.
fn window(first: usize, length: usize, most: usize) -> Range<usize> {
    let start = first.saturating_sub(most / 4).min(length.saturating_sub(most));
    start..length.min(start + most)
}

fn side_by_side(
    titles: [&'static str; 2],
    size: [usize; 2],
    origin: usize,
    marked: &[Position],
    whole: Option<[Puzzle; 2]>,
    cell: impl Fn(usize, Position) -> u8,
) -> Vec<Drawing> {
    let Some(first) = marked.first() else { return Vec::new() };
    let (rows, cols) =
        (window(first.row, size[0], MOST_ROWS), window(first.col, size[1], MOST_COLS));
    let places = rows.clone().flat_map(|row| cols.clone().map(move |col| Position::new(row, col)));
    let mut cells: Vec<_> = places.map(|at| ([cell(0, at), cell(1, at)], false)).collect();
    for at in marked.iter().filter(|at| rows.contains(&at.row) && cols.contains(&at.col)) {
        cells[(at.row - rows.start) * cols.len() + at.col - cols.start].1 = true;
    }
    vec![Drawing::Grids(Window {
        titles,
        size,
        origin,
        rows,
        cols,
        cells,
        whole: whole.map(Box::new),
    })]
}

impl Drawing {
    pub fn grids(&self) -> Option<[Puzzle; 2]> {
        if let Self::Grids(window) = self { window.whole.as_deref().cloned() } else { None }
    }

    pub fn lines(&self) -> Vec<String> {
        let Window { titles, size: [height, width], origin, rows, cols, cells, .. } = match self {
            Self::Line(line) => return vec![line.clone()],
            Self::Grids(window) => window,
        };
        let (gutter, across) = ((rows.end + origin).to_string().len(), 3 * cols.len());
        let mut lines = vec![format!("{:gutter$}   {:across$}   {}", "", titles[0], titles[1])];
        for (row, cells) in rows.clone().zip(cells.chunks(cols.len())) {
            let half = |side: usize| -> String {
                let drawn =
                    |&(symbols, is_marked): &([u8; 2], bool)| match char::from(symbols[side]) {
                        symbol if is_marked => format!("[{symbol}]"),
                        symbol => format!(" {symbol} "),
                    };
                cells.iter().map(drawn).collect()
            };
            lines.push(format!("{:>gutter$}: {} | {}", row + origin, half(0), half(1).trim_end()));
        }
        if rows.len() < *height || cols.len() < *width {
            let (from, to) = (cols.start + origin, cols.end - 1 + origin);
            lines.push(format!("(columns {from} to {to} of a grid of {height}×{width})"));
        }
        lines
    }
}
