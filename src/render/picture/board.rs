//! Sudokus and queens as shapes, which SVG, PNG and PDF then draw alike. Lengths are in pixels.

use super::constraints;
use super::frame::Frame;
use super::shape::Shape;
use crate::puzzle::picture;
use crate::puzzle::{Entry, Position, Puzzle, Result, Sudoku, limits};
use crate::render::answer::needs_solving;

/// The blank space around each board.
pub const MARGIN: usize = 8;
const MOST_QUEENS: usize = 1000;
/// The cells of all constraints, counted on every board. The largest published puzzles have a few hundred.
const MOST_MARKED_CELLS: usize = 1_000_000;

/// Boards in rows, and the shapes that draw them.
pub struct Sheet {
    pub size: [usize; 2],
    pub frames: Vec<Frame>,
    pub shapes: Vec<Shape>,
}

impl Sheet {
    /// An empty sheet for at least one board. Each has a border of so many cells for outside clues.
    fn empty(boards: usize, side: usize, border: usize) -> Result<Self> {
        if side > MOST_QUEENS {
            return Err(limits::exceeded(format!("a board of side {side}"), "1000 for a picture"));
        }
        let boards = boards.max(1);
        let across = (boards - 1).isqrt() + 1;
        let cell = (1600 / (across * side.max(1))).clamp(if side > 25 { 4 } else { 24 }, 48);
        let margin = MARGIN + border * cell;
        let pitch = side * cell + 2 * margin;
        let size = [across * pitch, boards.div_ceil(across) * pitch];
        limits::area(size[1] as u64, size[0] as u64)?;
        let at = |number: usize| [number % across, number / across].map(|n| n * pitch + margin);
        let frames = (0..boards).map(|number| Frame { at: at(number), side, cell }).collect();
        Ok(Self { size, frames, shapes: Vec::new() })
    }

    /// Every solution of a sudoku or of queens; without one, the bare puzzle.
    pub fn of(entry: &Entry) -> Result<Self> {
        match (entry.puzzle(), &entry.answer) {
            (Puzzle::Sudoku(clues), answer) => {
                Self::of_sudoku(clues, answer.as_ref().map_or(&[], |answer| &answer.sudokus))
            }
            (Puzzle::Queens(queens), Some(answer)) => {
                Self::of_queens(queens.n(), &Vec::from_iter(answer.rows.iter()))
            }
            _ => Err(needs_solving(entry.kind())),
        }
    }

    /// A board for each solution, or one for the clues if there is none.
    pub fn of_sudoku(clues: &Sudoku, solutions: &[Sudoku]) -> Result<Self> {
        let cells: usize = clues.constraints().iter().map(|it| it.cells(clues.side()).len()).sum();
        if cells.saturating_mul(solutions.len().max(1)) > MOST_MARKED_CELLS {
            return Err(limits::exceeded("the picture", "10^6 cells of constraints"));
        }
        let border = constraints::sketch(clues, Frame::unplaced(clues.side())).border;
        let mut sheet = Self::empty(solutions.len(), clues.side(), border)?;
        for (&frame, grid) in sheet.frames.iter().zip(solutions.iter().chain([clues])) {
            sheet.shapes.extend(constraints::sketch(clues, frame).finish(grid));
        }
        Ok(sheet)
    }

    /// A board for each solution, or an empty one if there is none.
    pub fn of_queens(side: usize, solutions: &[Vec<u32>]) -> Result<Self> {
        let mut sheet = Self::empty(solutions.len(), side, 0)?;
        for (&frame, columns) in sheet.frames.iter().zip(solutions.iter().chain([&Vec::new()])) {
            sheet.shapes.push(Shape::Chequer { at: frame.at, side, cell: frame.cell });
            for (number, is_upright) in [(0, false), (0, true), (side, false), (side, true)] {
                sheet.shapes.push(frame.rule(number, is_upright, 2, picture::INK));
            }
            let queens =
                columns.iter().enumerate().map(|(row, &col)| Position::new(row, col as usize));
            sheet.shapes.extend(queens.map(|at| Shape::Mark(frame.queen(at))));
        }
        Ok(sheet)
    }
}
