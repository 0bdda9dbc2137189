//! Thin-wall mazes that are listed a cell to a line.

use crate::parse::Line;
use crate::puzzle::{Error, Lattice, Position, Result, limits};

/// A cell, its wall bits, and the line that gives them.
pub type Listed<'a> = (Position, u8, &'a Line);

/// The rows and columns that the cells span.
pub fn size(cells: &[Listed]) -> (usize, usize) {
    let past = |&(at, ..): &Listed| (at.row.saturating_add(1), at.col.saturating_add(1));
    cells.iter().map(past).fold((0, 0), |size, past| (size.0.max(past.0), size.1.max(past.1)))
}

/// The lattice of cells that cover a rectangle once each.
pub fn lattice(mut cells: Vec<Listed>) -> Result<Lattice<'static>> {
    let (rows, cols) = size(&cells);
    let area = limits::area(rows as u64, cols as u64)?;
    cells.sort_by_key(|cell| cell.0);
    if let Some(pair) = cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(pair[1].2.error(0, format!("line {} gives this cell too", pair[0].2.number)));
    } else if cells.len() != area {
        let cause = format!("{} cells are listed, of the {area} in {rows}×{cols}", cells.len());
        return Err(Error::malformed(cause));
    }
    let listed = |cell: Position| cells[cell.row * cols + cell.col];
    let blame = |error: Error, cell| error.at(listed(cell).2.place(0));
    Lattice::from_walls((rows, cols), |cell| listed(cell).1, blame)
}

/// Wall bits from flags of 0 or 1, given north, east, south, west.
pub fn bits(flags: [u64; 4]) -> Option<u8> {
    flags.iter().zip(0..).map(|(&flag, bit)| (flag < 2).then_some((flag as u8) << bit)).sum()
}
