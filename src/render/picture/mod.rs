//! Pictures of mazes, sudokus and queens.
//!
//! `constraints` draws a sudoku's rules on a `sketch`, and `board` lays boards out as a list of `shape`s.
//! `svg`, `png` (through `raster`) and the PDF writer draw those shapes, and know no constraint.

pub mod animation;
pub mod board;
mod caption;
pub mod constraints;
pub mod font;
mod frame;
pub mod glyph;
pub mod maze;
pub mod png;
mod raster;
pub mod shape;
mod sketch;
pub mod svg;
mod symbols;
pub mod term;
mod term_line;
mod term_rules;

/// The most solutions that one picture shows side by side.
pub const MOST_BOARDS: u64 = 400;
