//! Micromouse `maz` files: a byte of wall bits for each of 16×16 cells, column by column from the
//! bottom left.

use crate::parse::bytes::Bytes;
use crate::parse::{ReadOptions, Stream, one_maze};
use crate::puzzle::{Entry, Error, Lattice, Maze, Position, Result};

pub fn recognise(head: &[u8]) -> bool {
    head.len() == 256
        && head.iter().all(|&byte| byte < 16)
        && !head.trim_ascii().is_empty()
        && head != [0; 256]
}

pub fn read<'a>(input: Bytes<'a>, _: &ReadOptions) -> Stream<'a> {
    one_maze(input.into_bytes().and_then(|bytes| Ok(Entry::from(maze(&bytes)?).record)))
}

fn maze(bytes: &[u8]) -> Result<Maze> {
    if bytes.len() != 256 || bytes.iter().any(|&byte| byte > 15) {
        return Err(Error::malformed("a maz file is 256 bytes, each below 16"));
    }
    let index = |cell: Position| 16 * cell.col + 15 - cell.row;
    let blame =
        |error: Error, cell| Error::malformed(format!("byte {}: {}", index(cell), error.message()));
    let lattice = Lattice::from_walls((16, 16), |cell| bytes[index(cell)], blame)?;
    let endpoints = lattice.micromouse_endpoints();
    Ok(lattice.into_maze(endpoints))
}
