//! A character for each cell: `#` wall, `.` open, `S` start, `E` goal.

use crate::puzzle::maze::may_be_joined;
use crate::puzzle::{Cell, Entry, Result};
use crate::render::Out;

pub fn write(entry: &Entry, out: Out) -> Result<()> {
    let maze = entry.puzzle().maze()?;
    let mut symbols: Vec<u8> = maze.cells().iter().map(|&cell| b".#*x"[cell as usize]).collect();
    if maze.has_marks() {
        writeln!(out, "# legend: route=*,dead-end=x")?;
    }
    if maze.rows() == 1 && may_be_joined(maze.cols(), maze.count(Cell::Wall)) {
        writeln!(out, "# shape: 1x{}", maze.cols())?;
    }
    match maze.known_endpoints() {
        Some(ends) if maze.letters_hide_nothing(&ends) => {
            for at in ends.all() {
                symbols[at.row * maze.cols() + at.col] = if at == ends.start { b'S' } else { b'E' };
            }
        }
        Some(ends) => super::grid::comments(&ends, out)?,
        None => {}
    }
    for row in symbols.chunks(maze.cols()) {
        out.write_all(row)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
