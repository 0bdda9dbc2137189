//! Drawings for a terminal. Each reads without colour, and colour never sets the background, so
//! that light and dark themes both work.

use std::io;

use super::term_line::{Line, Style};
use crate::puzzle::{Cell, Maze, Position, Result, Sudoku, limits};
use crate::render::Out;

/// Draws a maze with two characters for each cell, which makes a cell about square.
pub fn maze(maze: &Maze, colour: bool, out: Out) -> io::Result<()> {
    let ends = maze.known_endpoints();
    for (row, cells) in maze.each_row().enumerate() {
        let mut line = Line::new(colour);
        for (col, cell) in cells.iter().enumerate() {
            let at = Position::new(row, col);
            let (style, text) = match (&ends, cell) {
                (Some(ends), _) if ends.start == at => (Style::Endpoint, "S "),
                (Some(ends), _) if ends.goals.binary_search(&at).is_ok() => (Style::Endpoint, "G "),
                (_, Cell::Open) => (Style::Plain, "  "),
                (_, Cell::Wall) => (Style::Plain, "██"),
                (_, Cell::Route) => (Style::Found, "● "),
                (_, Cell::DeadEnd) => (Style::DeadEnd, "× "),
            };
            line.push(style, text);
        }
        line.end(out)?;
    }
    Ok(())
}

pub fn sudoku(clues: &Sudoku, grid: &Sudoku, colour: bool, out: Out) -> io::Result<()> {
    if !clues.has_classic_rules() {
        return super::term_rules::sudoku(clues, grid, colour, out);
    } else if !clues.is_classic() && !grid.is_full() {
        return out.write_all(crate::render::sudoku::candidates::text(clues, true).as_bytes());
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
                line.push(Style::Plain, "│");
            }
            line.value(*value, *clue, width, clues != grid);
        }
        line.push(Style::Plain, "│");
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
        line.push(Style::Plain, "│");
        for col in 0..side {
            match col == queen as usize {
                true => line.push(Style::Found, " Q "),
                false => line.push(Style::Faint, if (row + col) % 2 == 1 { "░░░" } else { "   " }),
            }
        }
        line.push(Style::Plain, "│");
        line.end(out)?;
    }
    Ok(writeln!(out, "└{}┘", "───".repeat(side))?)
}
