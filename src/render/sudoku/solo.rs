//! A game ID of Solo, from Simon Tatham's collection.

use std::io;

use crate::puzzle::Sudoku;
use crate::render::Out;

/// Runs of blanks are the letters `a` to `z`, and `_` parts two clues that touch.
pub fn write(grid: &Sudoku, out: Out) -> io::Result<()> {
    let mut id = format!("{}:", grid.shape());
    for run in grid.values().chunk_by(|&a, &b| (a == 0) == (b == 0)) {
        if run[0] == 0 {
            id.extend(run.chunks(26).map(|blanks| char::from(b'a' - 1 + blanks.len() as u8)));
        } else {
            id += &run.iter().map(u8::to_string).collect::<Vec<_>>().join("_");
        }
    }
    writeln!(out, "{id}")
}
