//! The formats of sudokus.

pub mod cages;
pub mod candidates;
pub mod dataset;
pub mod foreign;
pub mod fpuzzles;
mod grid;
mod heading;
mod html;
pub mod ipuz;
mod ipuz_rules;
pub mod line;
pub mod links;
pub mod opensudoku;
pub mod pairs;
pub mod rules;
pub mod runs;
pub mod solo;
pub mod symbols;
pub mod text;
mod values;

use crate::parse::Parsed;
use crate::puzzle::{Error, Kind, Loss, Place, Puzzle, Record, Sudoku};

fn record_of(grid: Sudoku, place: Place) -> Record {
    Record::new(Puzzle::Sudoku(grid), place)
}

/// What stands in the place of a sudoku that could not be read.
fn fault(error: Error, per_line: bool) -> Parsed {
    Parsed::fault(error, Some(Kind::Sudoku), per_line)
}

/// Names a loss, unless it has been named.
fn lose(unread: &mut Vec<Loss>, loss: Loss) {
    if !unread.contains(&loss) {
        unread.push(loss);
    }
}

/// Notes that a game has been played, in a way that no format is written with.
fn note_played(record: &mut Record) {
    lose(&mut record.unread, Loss::unread("player's entries"));
}

/// Keeps the player's values, if there are any beside the clues.
fn keep_entries(record: &mut Record, mut entries: Vec<u8>) {
    let Some(grid) = record.puzzle.as_sudoku() else { return };
    for (entry, &clue) in entries.iter_mut().zip(grid.values()) {
        *entry *= u8::from(clue == 0 && usize::from(*entry) <= grid.side());
    }
    if entries.len() == grid.values().len() && entries.iter().any(|&entry| entry != 0) {
        record.entries = entries;
        note_played(record);
    }
}
