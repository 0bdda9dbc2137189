//! The two notations that hold a 9×9 killer sudoku in one word.

use crate::puzzle::rules::{Cage, POINTERS, SUMS};
use crate::puzzle::{Entry, Error, Position, Result, Rule, Sudoku};
use crate::render::Out;

pub fn unheld_by_jsudoku(grid: &Sudoku) -> Vec<String> {
    let lacks_sum = grid.rules().cages().any(|cage| cage.sum.is_none());
    unheld(grid, &[Rule::Diagonal], (lacks_sum, "cages without a sum"))
}

pub fn unheld_by_arrows(grid: &Sudoku) -> Vec<String> {
    let is_in_pieces = grid.rules().cages().any(|cage| pointers(cage).len() + 1 < cage.cells.len());
    unheld(grid, &[], (is_in_pieces, "cages that are in pieces"))
}

fn unheld(grid: &Sudoku, named: &[Rule], own_fault: (bool, &str)) -> Vec<String> {
    let faults = [
        (grid.side() != 9, "a side other than 9"),
        (grid.values().iter().any(|&clue| clue != 0), "the clues"),
        (grid.rules().cages_overlap(), "cages that overlap"),
        own_fault,
    ];
    super::unheld(grid, named, false, &faults)
}

/// The sudoku of an entry, if a notation of nothing but cages says all that is wanted of it.
fn killer(entry: &Entry) -> Result<&Sudoku> {
    let grid = entry.puzzle().sudoku()?;
    if entry.answer.is_some() {
        Err(Error::new("a killer string cannot hold a solution")
            .with_hint("`line` and `fpuzzles` can"))
    } else if grid.rules().cages().next().is_none() {
        Err(Error::new("a killer string holds only cages, and this sudoku has none"))
    } else {
        Ok(grid)
    }
}

/// Each cell is its cage's sum × 256 + the index of the cage's first cell.
pub fn write_jsudoku(entry: &Entry, out: Out) -> Result<()> {
    let grid = killer(entry)?;
    let mut codes: Vec<_> = (0..81).collect();
    for cage in grid.rules().cages() {
        let code = cage.sum.unwrap_or(0) as usize * 256 + grid.index_of(cage.cells[0]);
        cage.indices(9).for_each(|cell| codes[cell] = code);
    }
    let numbers: Vec<_> = codes.iter().map(usize::to_string).collect();
    let diagonal = if grid.rules().has(Rule::Diagonal) { "d" } else { "" };
    Ok(writeln!(out, "3x3:{diagonal}:k:{}:", numbers.join(":"))?)
}

/// The first cell of each cage holds its sum, and the others point the way there.
pub fn write_arrows(entry: &Entry, out: Out) -> Result<()> {
    let grid = killer(entry)?;
    let mut symbols = ['0'; 81];
    for cage in grid.rules().cages() {
        let sum = SUMS.as_bytes()[cage.sum.unwrap_or(0) as usize];
        for (at, symbol) in pointers(cage).into_iter().chain([(cage.cells[0], sum.into())]) {
            symbols[grid.index_of(at)] = symbol;
        }
    }
    Ok(writeln!(out, "{}", String::from_iter(symbols))?)
}

/// A pointer for each cell of a cage that can be reached from its first. Diagonal ones come last.
fn pointers(cage: &Cage) -> Vec<(Position, char)> {
    let mut found: Vec<(Position, char)> = Vec::new();
    loop {
        let is_reached = |at: Position| at == cage.cells[0] || found.iter().any(|it| it.0 == at);
        let next = POINTERS.into_iter().find_map(|(symbol, direction)| {
            let joins = |&&at: &&Position| !is_reached(at) && is_reached(at.step(direction));
            Some((*cage.cells.iter().find(joins)?, symbol))
        });
        let Some(next) = next else { return found };
        found.push(next);
    }
}
