//! A micromouse maze: a byte of walls for each of 16 × 16 cells, column by column from the bottom.

use super::lattice_of;
use crate::puzzle::{Entry, Error, Position, Result};
use crate::render::Out;

pub fn write(entry: &Entry, out: Out) -> Result<()> {
    let lattice = lattice_of(entry)?;
    let (rows, cols) = (lattice.rows(), lattice.cols());
    if (rows, cols) != (16, 16) {
        return Err(Error::new(format!("`maz` holds 16×16 cells, not {rows}×{cols}"))
            .with_hint("`num` and `walls` hold any size"));
    }
    let walls = (0..256).map(|index| lattice.walls(Position::new(15 - index % 16, index / 16)));
    Ok(out.write_all(&walls.collect::<Vec<_>>())?)
}
