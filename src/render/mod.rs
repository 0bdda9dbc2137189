//! Puzzles and answers to bytes, one file for each format.

mod answer;
mod matches;
pub mod maze;
mod options;
pub mod pdf;
pub mod picture;
mod queens;
pub mod rating;
pub mod result;
mod rows;
pub mod spec;
pub mod sudoku;
pub mod trace;
pub mod xml;

use std::io::Write;

pub use answer::{AnswerWriter, Notation, write_answer};
pub use options::{PictureOptions, WriteOptions};

use crate::puzzle::{DataRow, Entry, Loss, Result, Status, Sudoku};

pub type Out<'a> = &'a mut dyn Write;

/// A writer of many puzzles that has to open and close its file.
pub trait Collection {
    fn add(&mut self, entry: &Entry, out: Out) -> Result<()>;

    /// What the file has no room for any more, by what has been written so far.
    fn drops(&self, _entry: &Entry) -> Vec<Loss> {
        Vec::new()
    }

    /// Keeps the place of a puzzle that is missing, and says whether the format can.
    fn add_gap(&mut self, _status: Status, _row: Option<&DataRow>, _out: Out) -> Result<bool> {
        Ok(false)
    }

    fn close(&mut self, out: Out) -> Result<()>;
}

/// The solution that was found for a sudoku, or else the one that its file stored.
fn solution_of(entry: &Entry) -> Option<&Sudoku> {
    match &entry.answer {
        Some(answer) => answer.sudokus.first(),
        None => entry.record.stored.as_ref(),
    }
}

/// The one grid that stands for a sudoku: its solution once it has been solved.
fn grid_of(entry: &Entry) -> Result<&Sudoku> {
    let solved = entry.answer.as_ref().and_then(|answer| answer.sudokus.first());
    solved.map_or_else(|| entry.puzzle().sudoku(), Ok)
}
