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

use crate::puzzle::{Loss, Record};

/// Notes that a game has been played, in a way that no format is written with.
fn note_played(record: &mut Record) {
    let played = Loss::unread("player's entries");
    if !record.unread.contains(&played) {
        record.unread.push(played);
    }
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
