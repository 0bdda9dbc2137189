//! The sizes past which input is refused, before anything is allocated for it.

use std::fmt::Display;

use super::{Error, Result};

/// Cells of a maze, or pixels of an image.
pub const CELLS: usize = 1 << 28;
/// Cells of a maze that has costs or diagonal moves.
pub const WEIGHTED_CELLS: usize = 1 << 26;
/// Lines of a text file of mazes.
pub const MAZE_LINES: usize = 1 << 24;
/// Those of them that have to be kept one by one.
pub const LOOSE_LINES: usize = 1 << 22;
/// Values in the answer to one puzzle, in a format that is written as a whole. A TOML table may have
/// twice as many.
pub const HELD_VALUES: usize = 1 << 21;
/// Bytes of a text file of mazes, without the spaces between digits.
pub const MAZE_BYTES: usize = 1 << 30;
/// Bytes of a document that is read whole: TOML, JSON, XML or an image.
pub const DOCUMENT_BYTES: usize = 256 << 20;
pub const LINE_BYTES: usize = 128 << 20;
/// Depth of pasted lists.
pub const NESTING: usize = 64;
pub const SUDOKU_SIDE: usize = 25;
/// Above this, a cage has too many sets of values to list.
pub const KILLER_SIDE: usize = 16;
pub const QUEENS: u64 = 32;
pub const QUEENS_WITH_ANY: u64 = 10_000_000;
/// Length of `items` and `numbers`.
pub const ITEMS: u64 = 10_000;
/// Values in one solution.
pub const SOLUTION_VALUES: u64 = 10_000_000;
pub const DISKS: u64 = 64;

pub fn exceeded(what: impl Display, limit: impl Display) -> Error {
    Error::limit(format!("{what} is past the limit of {limit}"))
}

/// The number of cells in a grid, if it is allowed.
pub fn area(rows: u64, cols: u64) -> Result<usize> {
    match rows.checked_mul(cols) {
        Some(0) => Err(Error::new(format!("a grid of {rows}×{cols} has no cells"))),
        Some(cells) if cells <= CELLS as u64 => Ok(cells as usize),
        _ => Err(exceeded(format!("a grid of {rows}×{cols}"), "2^28 cells")),
    }
}

/// Checks the length of the list under a spec's `key`.
pub fn list_length(key: &str, length: u64) -> Result<()> {
    if length > ITEMS {
        return Err(exceeded(format!("a list of {length} `{key}`"), ITEMS));
    }
    Ok(())
}
