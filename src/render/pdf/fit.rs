//! Which puzzles a page can show.

use crate::puzzle::{Error, Puzzle, Result, limits};

/// A block of a larger maze would be under a fifth of a millimetre.
const MOST_BLOCKS: usize = 1001;

/// Refuses a puzzle that no page can show.
pub fn check(puzzle: &Puzzle) -> Result<()> {
    let Some(maze) = puzzle.as_maze() else { return Ok(()) };
    let (rows, cols) = (maze.rows(), maze.cols());
    if rows.max(cols) > MOST_BLOCKS {
        Err(limits::exceeded(format!("a maze of {rows}×{cols}"), "1001 a side for a page"))
    } else if maze.tolls.is_some() {
        Err(Error::new("`pdf` cannot show the costs of cells"))
    } else {
        Ok(())
    }
}
