//! Pages to print. Digits are drawn as in the other pictures, and words are set in an embedded font.

#[cfg(feature = "pdf")]
mod book;
#[cfg(feature = "pdf")]
mod figure;
pub mod layout;
#[cfg(feature = "pdf")]
mod stream;
#[cfg(feature = "pdf")]
mod text;

pub use layout::Pages;

use super::{Collection, WriteOptions};
use crate::puzzle::{Detail, Error, Puzzle, Result, limits};

pub const KEEPS_DETAILS: &[Detail] = &[Detail::Name, Detail::Rating];

/// A block of a larger maze would be under a fifth of a millimetre.
const MOST_BLOCKS: usize = 1001;

#[cfg(feature = "pdf")]
pub fn open(options: &WriteOptions) -> Box<dyn Collection> {
    Box::new(book::Book::new(options.pages.clone()))
}

#[cfg(not(feature = "pdf"))]
pub fn open(_: &WriteOptions) -> Box<dyn Collection> {
    struct Absent;

    impl Collection for Absent {
        fn add(&mut self, _: &crate::puzzle::Entry, out: super::Out) -> Result<()> {
            self.close(out)
        }

        fn close(&mut self, _: super::Out) -> Result<()> {
            let error = Error::new("this build cannot write `pdf`");
            Err(error.with_hint("build puzzlekit with its feature `pdf`"))
        }
    }

    Box::new(Absent)
}

/// Refuses a puzzle that no page can show.
pub fn check(puzzle: &Puzzle) -> Result<()> {
    let Some(maze) = puzzle.as_maze() else { return Ok(()) };
    let (rows, cols) = (maze.rows(), maze.cols());
    if rows.max(cols) > MOST_BLOCKS {
        Err(limits::exceeded(format!("a maze of {rows}×{cols}"), "1001 a side for a page"))
    } else if maze.tolls.is_some() {
        Err(Error::new("`pdf` cannot show the costs of cells"))
    } else {
        Ok(())
    }
}
