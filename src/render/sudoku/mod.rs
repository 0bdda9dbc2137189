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
use crate::puzzle::{Constraint, Rule, Sudoku};

/// Values in the symbols of `line`.
fn packed(values: &[u8]) -> String {
    values.iter().map(|&value| char::from(symbol(value))).collect()
}

/// What a format cannot hold of a sudoku, in words. It holds cages, these named rules and perhaps
/// regions, unless one of the faults is true.
fn unheld(
    grid: &Sudoku,
    named: &[Rule],
    holds_regions: bool,
    faults: &[(bool, &str)],
) -> Vec<String> {
    let mut others = grid.rules().clone();
    others.regions.retain(|_| !holds_regions);
    others.constraints.retain(|constraint| match constraint {
        Constraint::Named(rule) => !named.contains(rule),
        other => !matches!(other, Constraint::Cage(_)),
    });
    let faults = faults.iter().filter(|fault| fault.0).map(|fault| fault.1.to_owned());
    others.parts().into_iter().chain(faults).collect()
}
