//! A line of `x y N E S W` for each cell, column by column from the bottom left.

use super::lattice_of;
use crate::puzzle::{Entry, Lattice, Position, Result};
use crate::render::Out;

pub fn write(entry: &Entry, out: Out) -> Result<()> {
    let lattice = lattice_of(entry)?;
    for x in 0..lattice.cols() {
        for y in 0..lattice.rows() {
            let cell = Position::new(lattice.rows() - 1 - y, x);
            let [n, e, s, w] = Lattice::SIDES.map(|side| u8::from(lattice.has_wall(cell, side)));
            writeln!(out, "{x} {y} {n} {e} {s} {w}")?;
        }
    }
    Ok(())
}
