//! What the pictures of a maze have in common.

use std::ops::Range;

use crate::puzzle::{Lattice, Maze};

/// Whether a maze's walls lie between its cells, and so are drawn thin.
pub fn has_thin_walls(maze: &Maze) -> bool {
    maze.thin_walls && Lattice::of(maze).is_ok()
}

/// The runs of blocks that pass a test, in a line of so many blocks.
pub fn runs(length: usize, test: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..length).find(|&at| test(at))?;
        end = (start..length).find(|&at| !test(at)).unwrap_or(length);
        Some(start..end)
    })
}
