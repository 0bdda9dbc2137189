//! Data sets: a puzzle in each row of a table, beside other columns.

mod beside;
mod columns;
mod field;
mod rows;

pub use columns::{PREDICTIONS, PUZZLE_NAMES, expecting, has_puzzles, status_column};
pub use field::{Holds, given_kind, holds, holds_full_grid};
pub use rows::{extra_columns, extra_row, read};
