//! Simple Sudoku: packed rows in a frame.

use super::packed;
use crate::puzzle::{Entry, Result};
use crate::render::{Out, grid_of};

pub fn write(entry: &Entry, out: Out) -> Result<()> {
    const FRAME: &str = "*-----------*";
    for (number, row) in grid_of(entry)?.each_row().enumerate() {
        if number % 3 == 0 {
            writeln!(out, "{}", if number == 0 { FRAME } else { "|---+---+---|" })?;
        }
        writeln!(out, "|{}|", row.chunks(3).map(packed).collect::<Vec<_>>().join("|"))?;
    }
    Ok(writeln!(out, "{FRAME}")?)
}
