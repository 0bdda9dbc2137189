//! A table of amounts as a subset sum. Where a guess could change the matches, the user is asked.

mod amount;
mod columns;
mod conditions;
pub mod csv;
mod open;
mod sum;
mod totals;
mod values;
mod words;

pub use columns::Columns;
pub use open::{has_named_amounts, has_named_numbers, is_of_amounts, of_bytes, of_lines, sheets};
pub use sum::{no_target, read};
