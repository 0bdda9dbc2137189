//! The table that pyamaze saves: cells from `(1, 1)`, column by column, and 1 for an opening.

use super::lattice_of;
use crate::puzzle::{Direction, Entry, Position, Result};
use crate::render::Out;

pub fn write(entry: &Entry, out: Out) -> Result<()> {
    const SIDES: [Direction; 4] =
        [Direction::Right, Direction::Left, Direction::Up, Direction::Down];
    let lattice = lattice_of(entry)?;
    writeln!(out, "  cell  ,E,W,N,S")?;
    for col in 0..lattice.cols() {
        for row in 0..lattice.rows() {
            let cell = Position::new(row, col);
            let [e, w, n, s] = SIDES.map(|side| u8::from(!lattice.has_wall(cell, side)));
            writeln!(out, "\"({}, {})\",{e},{w},{n},{s}", row + 1, col + 1)?;
        }
    }
    Ok(())
}
