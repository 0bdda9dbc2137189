//! A character for each cell: `#` wall, `.` open, `S` start, `E` goal.

use crate::puzzle::maze::may_be_joined;
use crate::puzzle::{Cell, Endpoints, Entry, Maze, Result};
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
        Some(ends) if letters_hide_nothing(maze, &ends) => {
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

/// Whether a reader would find the marks that lie under the letters.
fn letters_hide_nothing(maze: &Maze, ends: &Endpoints) -> bool {
    let mut read_back = maze.clone();
    ends.all().for_each(|at| read_back.set(at, Cell::Open));
    read_back.mark_covered(&ends.all().collect::<Vec<_>>());
    !ends.goals.contains(&ends.start) && read_back == *maze
}
