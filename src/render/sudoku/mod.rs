//! The formats of sudokus.

pub mod candidates;
pub mod csv;
pub mod fpuzzles;
pub mod ipuz;
pub mod killer;
pub mod opensudoku;
pub mod sdk;
pub mod solo;
pub mod ss;
pub mod text;

use crate::puzzle::sudoku::symbol;

/// Values in the symbols of `line`.
fn packed(values: &[u8]) -> String {
    values.iter().map(|&value| char::from(symbol(value))).collect()
}
