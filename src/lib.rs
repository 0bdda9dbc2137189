//! Reads, solves, converts and compares mazes, sudokus, queens and other backtracking puzzles. The
//! same input gives the same bytes on every machine.
//!
//! Read a file in any format, solve it, and write it in another:
//!
//! ```
//! use puzzlekit::{Format, SolveOptions};
//!
//! let file = "#####\n#S..#\n#.#E#\n#####\n".as_bytes();
//! let mut entries = puzzlekit::read(file).collect::<Result<Vec<_>, _>>()?;
//! for entry in &mut entries {
//!     entry.solve(&SolveOptions::default())?;
//! }
//! let mut output = Vec::new();
//! puzzlekit::write(&entries, Format::Grid, &mut output)?;
//! assert_eq!(output, b"1 1 1 1 1\n1 2 2 2 1\n1 3 1 2 1\n1 1 1 1 1\n");
//! # Ok::<(), puzzlekit::Error>(())
//! ```
//!
//! [`Maze`] and [`Sudoku`] parse from text and display as text, and solutions come from iterators:
//!
//! ```
//! let sudoku: puzzlekit::Sudoku = "1 0 0 0\n0 0 3 0\n0 4 0 0\n0 0 0 2".parse()?;
//! let first = sudoku.solutions().next().unwrap();
//! assert_eq!(first.to_string(), "1324423124133142");
//! # Ok::<(), puzzlekit::Error>(())
//! ```
//!
//! The other kinds are stated by a [`Spec`], which is a serde type:
//!
//! ```
//! let spec: puzzlekit::Spec = serde_json::from_str(r#"{"kind": "queens", "n": 6}"#)?;
//! let entry = puzzlekit::Entry::try_from(spec)?;
//! assert_eq!(entry.puzzle().solutions().count(), 4);
//! assert_eq!(puzzlekit::verify(&entry, "1 3 5 0 2 4".as_bytes(), &Default::default()).message,
//!     "a solution is missing from the 1 given, such as `2 5 1 4 0 3`");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`batch`] does all that the command does with files and folders, at its speed. The page
//! `docs/library.md` shows the rest.

#![forbid(unsafe_code)]

// The command names the library as any other program would.
#[cfg(feature = "cli")]
extern crate self as puzzlekit;

mod answers;
pub mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod format;
mod front;
pub mod generate;
mod input;
mod judge;
mod kind;
mod parse;
mod puzzle;
pub mod rate;
mod render;
#[cfg(feature = "snapshot")]
#[doc(hidden)]
pub mod snapshot;
mod solve;
mod table;
mod trace;

pub use answers::{Extract, JudgeOptions};
pub use format::{
    Format, Preview, preview, read, read_with, read_with_warnings, write, write_with,
    write_with_losses,
};
pub use front::{verify, verify_with};
pub use input::{PassedOver, Pattern};
pub use judge::{Finding, Verdict, diff};
pub use parse::{Condition, Encoding, Legend, ReadOptions, Symbols};
pub use puzzle::{
    Answer, Axes, BoxShape, Cage, Cause, Cell, Constraint, Cost, Count, Decimal, Detail, Endpoints,
    Entry, Error, Hanoi, Hint, Item, Kind, Loss, Maze, Moves, Order, Origin, Pad, Position, Puzzle,
    Queens, Ray, Route, Rule, Rules, Selection, Separator, Setting, Shape, Share, SolveOptions,
    Spec, Status, Stopped, Strategy, Sudoku, Sum, Terms, Unit,
};
pub use render::{PictureOptions, WriteOptions};
pub use solve::simd::instruction_set;
pub use solve::{Control, CountPart, Unwatched};
pub use trace::{Tally, Tracing, View, trace};

/// The layout of printed pages.
pub mod print {
    pub use crate::render::pdf::layout::*;
}

/// Ways to show a user's text so that it stays text.
pub mod text {
    pub use crate::puzzle::wording::{counted, json_line, printable, quoted};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
