//! A table is either amounts for a sum, or a data set of puzzles.

use super::bytes::Bytes;
use super::sudoku::line::plain_nine;
use super::{ReadOptions, Stream, dataset, ledger};
use crate::puzzle::{Error, Kind, Result};
use crate::table::{Column, Table};

/// Whether the options can only be obeyed by reading JSON as a table.
pub fn asks_for_columns(options: &ReadOptions) -> bool {
    options.column.is_some()
        || options.answer_column.is_some()
        || !options.extra_columns.is_empty()
        || options.asks_for_sum()
}

/// Whether JSON objects are specs or results, or have those inside them.
pub fn has_specs(table: &Table) -> bool {
    let states_kind = |column: Column| {
        let is_kind = |cell: &str| cell.parse::<Kind>().is_ok() || cell.contains("ipuz.org");
        let is_nested = |cell: &str| cell.starts_with(['[', '{']) && cell.contains("\"kind\"");
        column.cells().any(|cell| column.name == "kind" && is_kind(cell) || is_nested(cell))
    };
    table.header().is_none() && table.columns().any(states_kind)
}

/// Whether JSON objects are rows that have what is asked for in their cells.
pub fn is_flat(table: &Table, options: &ReadOptions) -> bool {
    let are_specs = has_specs(table);
    if options.asks_for_sum() {
        return !are_specs;
    }
    let cells = || table.head().flat_map(|row| row.cells());
    let is_nine = |cell: &str| cell.as_bytes().try_into().ok().and_then(plain_nine).is_some();
    let may_be_rule = |cell: &str| cell == "true" || cell.starts_with(['[', '{']);
    match options.column.as_ref().or(options.answer_column.as_ref()) {
        Some(name) => !are_specs || table.column(name, &[]).is_ok(),
        None => !are_specs && cells().any(is_nine) && !cells().any(may_be_rule),
    }
}

pub fn read<'a>(table: Result<Table<'a>>, options: &ReadOptions) -> Stream<'a> {
    if options.asks_for_sum() {
        ledger::read(table, options)
    } else {
        dataset::read(table, options)
    }
}

/// Reads a table that is not text.
pub fn read_bytes<'a>(input: Bytes<'a>, options: &ReadOptions) -> Stream<'a> {
    if options.asks_for_sum() {
        return ledger::read(ledger::of_bytes(input, options), options);
    }
    let sheets = dataset::expecting(options, None, |expected| Table::sheets(input, expected));
    dataset::read(sheets.and_then(|sheets| sheet_of_puzzles(sheets, options)), options)
}

fn sheet_of_puzzles<'a>(sheets: Vec<Table<'a>>, options: &ReadOptions) -> Result<Table<'a>> {
    let has_puzzles = |table: &Table| {
        let mut cells = table.head().flat_map(|row| row.cells());
        cells.any(|cell| dataset::holds(cell, options) != dataset::Holds::Other)
    };
    let are_amounts = options.kind.is_none()
        && !sheets.iter().any(has_puzzles)
        && sheets.iter().any(ledger::has_named_numbers);
    if are_amounts {
        return Err(no_puzzle_or_target());
    }
    Table::one_of(sheets, |table| match &options.column {
        Some(name) => table.column(name, &[]).is_ok(),
        None => has_puzzles(table),
    })
}

pub fn no_puzzle_or_target() -> Error {
    ledger::no_target().introduced("no column holds puzzles, and ")
}
