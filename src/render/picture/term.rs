//! Drawings for a terminal. Each reads without colour, and colour never sets the background, so
//! that light and dark themes both work.

use std::io;

use super::term_line::{DEAD_END, ENDPOINT, FAINT, FOUND, Line, PLAIN};
use super::term_rules;
use crate::puzzle::{Cell, Maze, Position, Result, Sudoku, limits};
use crate::render::Out;
use crate::render::sudoku::candidates;

/// Draws a maze with two characters for each cell, which makes a cell about square.
pub fn maze(maze: &Maze, colour: bool, out: Out) -> io::Result<()> {
    let ends = maze.known_endpoints();
    for (row, cells) in maze.each_row().enumerate() {
        let mut line = Line::new(colour);
        for (col, cell) in cells.iter().enumerate() {
            let at = Position::new(row, col);
            let (style, text) = match (&ends, cell) {
                (Some(ends), _) if ends.start == at => (ENDPOINT, "S "),
                (Some(ends), _) if ends.goals.binary_search(&at).is_ok() => (ENDPOINT, "G "),
                (_, Cell::Open) => (PLAIN, "  "),
                (_, Cell::Wall) => (PLAIN, "██"),
                (_, Cell::Route) => (FOUND, "● "),
                (_, Cell::DeadEnd) => (DEAD_END, "× "),
            };
            line.push(style, text);
        }
        line.end(out)?;
    }
    Ok(())
}

pub fn sudoku(clues: &Sudoku, grid: &Sudoku, colour: bool, out: Out) -> io::Result<()> {
    if !clues.has_classic_rules() {
        return term_rules::sudoku(clues, grid, colour, out);
    } else if !clues.is_classic() && !grid.is_full() {
        return out.write_all(candidates::text(clues, true).as_bytes());
    }
    let (shape, width) = (grid.shape(), if grid.side() > 9 { 2 } else { 1 });
    let rule = |[left, middle, right]: [&str; 3], out: Out| {
        let boxes = vec!["─".repeat(shape.cols() * (width + 2)); shape.rows()];
        writeln!(out, "{left}{}{right}", boxes.join(middle))
    };

    for (number, (row, given)) in grid.each_row().zip(clues.each_row()).enumerate() {
        if number % shape.rows() == 0 {
            rule(if number == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] }, out)?;
        }
        let mut line = Line::new(colour);
        for (col, (value, clue)) in row.iter().zip(given).enumerate() {
            if col % shape.cols() == 0 {
                line.push(PLAIN, "│");
            }
            line.value(*value, *clue, width, clues != grid);
        }
        line.push(PLAIN, "│");
        line.end(out)?;
    }
    rule(["└", "┴", "┘"], out)
}

pub fn queens(columns: &[u32], colour: bool, out: Out) -> Result<()> {
    let side = columns.len();
    limits::area(side.max(1) as u64, side.max(1) as u64)?;
    writeln!(out, "┌{}┐", "───".repeat(side))?;
    for (row, &queen) in columns.iter().enumerate() {
        let mut line = Line::new(colour);
        line.push(PLAIN, "│");
        for col in 0..side {
            match col == queen as usize {
                true => line.push(FOUND, " Q "),
                false => line.push(FAINT, if (row + col) % 2 == 1 { "░░░" } else { "   " }),
            }
        }
        line.push(PLAIN, "│");
        line.end(out)?;
    }
    Ok(writeln!(out, "└{}┘", "───".repeat(side))?)
}
