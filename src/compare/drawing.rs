//! Two grids side by side, cropped to the first change.

use std::ops::Range;

use crate::puzzle::sudoku::symbol;
use crate::puzzle::{Maze, Position, Sudoku};

const MOST_ROWS: usize = 16;
const MOST_COLS: usize = 16;

pub fn mazes(titles: [&str; 2], mazes: [&Maze; 2], marked: &[Position]) -> Vec<String> {
    let size = [mazes[0].rows(), mazes[0].cols()];
    side_by_side(titles, size, 0, marked, |side, at| mazes[side].cell(at).digit())
}

pub fn sudokus(titles: [&str; 2], grids: [&Sudoku; 2], marked: &[Position]) -> Vec<String> {
    let side = grids[0].side();
    let cell = |which: usize, at: Position| symbol(grids[which].values()[at.row * side + at.col]);
    side_by_side(titles, [side, side], 1, marked, cell)
}

/// At most `most` of `length`, from a little before `first`.
fn window(first: usize, length: usize, most: usize) -> Range<usize> {
    let start = first.saturating_sub(most / 4).min(length.saturating_sub(most));
    start..length.min(start + most)
}

/// Rows and columns are numbered from `origin`.
fn side_by_side(
    titles: [&str; 2],
    [height, width]: [usize; 2],
    origin: usize,
    marked: &[Position],
    cell: impl Fn(usize, Position) -> u8,
) -> Vec<String> {
    let Some(first) = marked.first() else { return Vec::new() };
    let (rows, cols) = (window(first.row, height, MOST_ROWS), window(first.col, width, MOST_COLS));
    let is_shown = |at: &&Position| rows.contains(&at.row) && cols.contains(&at.col);
    let marked: Vec<_> = marked.iter().filter(is_shown).collect();
    let (gutter, across) = ((rows.end + origin).to_string().len(), 3 * cols.len());
    let mut lines = vec![format!("{:gutter$}   {:across$}   {}", "", titles[0], titles[1])];
    for row in rows.clone() {
        let half = |side| -> String {
            let drawn = |at: Position| match char::from(cell(side, at)) {
                symbol if marked.contains(&&at) => format!("[{symbol}]"),
                symbol => format!(" {symbol} "),
            };
            cols.clone().map(|col| drawn(Position::new(row, col))).collect()
        };
        lines.push(format!("{:>gutter$}: {} | {}", row + origin, half(0), half(1).trim_end()));
    }
    if rows.len() < height || cols.len() < width {
        let (from, to) = (cols.start + origin, cols.end - 1 + origin);
        lines.push(format!("(columns {from} to {to} of a grid of {height}×{width})"));
    }
    lines
}
