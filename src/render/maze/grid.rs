//! The digits 0 to 3, a space between them.

use std::io;

use crate::puzzle::wording::FROM_ONE;
use crate::puzzle::{Cell, Endpoints, Maze, Position};
use crate::render::Out;

pub fn write(maze: &Maze, out: Out) -> io::Result<()> {
    maze.endpoints_to_state().iter().try_for_each(|ends| comments(ends, out))?;
    rows(maze, out)
}

/// The same with its ends counted from 1. Their lines say so, or they would be read as other cells.
pub fn write_from_one(maze: &Maze, out: Out) -> io::Result<()> {
    if let Some(Endpoints { start, goals }) = maze.endpoints_to_state() {
        let counted = |at: &Position| format!("{},{}", at.row + 1, at.col + 1);
        let goals = Vec::from_iter(goals.iter().map(counted)).join(" ");
        writeln!(out, "# start: {} {FROM_ONE}\n# goal: {goals} {FROM_ONE}", counted(&start))?;
    }
    rows(maze, out)
}

pub(super) fn comments(ends: &Endpoints, out: Out) -> io::Result<()> {
    write!(out, "# start: {}\n# goal:", ends.start)?;
    ends.goals.iter().try_for_each(|goal| write!(out, " {goal}"))?;
    writeln!(out)
}

pub fn rows(maze: &Maze, out: Out) -> io::Result<()> {
    const PIECE: usize = 1 << 15;
    let mut text = vec![[b' '; 2]; maze.cols().min(PIECE)];
    let mut write = |cells: &[Cell], end: u8| {
        for (pair, cell) in text.iter_mut().zip(cells) {
            *pair = [cell.digit(), b' '];
        }
        text[cells.len() - 1][1] = end;
        out.write_all(text[..cells.len()].as_flattened())
    };
    for row in maze.each_row() {
        let last = (row.len() - 1) / PIECE;
        for (number, cells) in row.chunks(PIECE).enumerate() {
            write(cells, if number == last { b'\n' } else { b' ' })?;
        }
    }
    Ok(())
}
