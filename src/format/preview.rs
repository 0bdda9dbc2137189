//! A look at a table of amounts, for a front end that lets its user choose the columns.

use super::{Format, Sign, detect};
use crate::input::Bytes;
use crate::parse::{ReadOptions, dataset, ledger, tables};
use crate::puzzle::{Cause, Error, Result};
use crate::table::{self, Table};

/// The beginning of a table of amounts, and the columns that would be used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preview {
    /// The names of the sheets, if it is a workbook.
    pub sheets: Vec<String>,
    /// Each column as [`ReadOptions::column`] takes it: its name, or else its number.
    pub columns: Vec<String>,
    /// The cells of the first rows.
    pub rows: Vec<Vec<String>>,
    /// How many rows there are in all.
    pub row_count: usize,
    /// The index of the column of amounts, unless it has yet to be chosen.
    pub amounts: Option<usize>,
    /// The index of the column of labels, if there is one and the amounts are chosen.
    pub labels: Option<usize>,
}

/// Shows a table of amounts, even if it has no target or its columns have yet to be chosen. Where
/// several sheets could be meant, it shows the first. `name` is the file's.
///
/// # Errors
/// When the bytes are no such table, or cannot be read.
pub fn preview(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    most_rows: usize,
) -> Result<Preview> {
    let options = options.for_file(name);
    let (mut table, sheets) = open(bytes, &options)?;
    table.hold_all(|row| Ok(!row.is_blank() && !row.is_hidden))?;
    let chosen = ledger::Columns::choose(&table, &options).ok();
    let name_of = |column: usize| match table.name(column) {
        name if !name.is_empty() && table.column(name, &[]) == Ok(column) => name.to_owned(),
        _ => (column + 1).to_string(),
    };
    let rows = table.head().take(most_rows);
    Ok(Preview {
        sheets,
        columns: (0..table.width()).map(name_of).collect(),
        rows: rows.map(|row| row.cells().map(str::to_owned).collect()).collect(),
        row_count: table.head().count(),
        amounts: chosen.map(|columns| columns.amounts),
        labels: chosen.and_then(|columns| columns.labels),
    })
}

/// The table, and the names of all the sheets.
fn open<'a>(bytes: &'a [u8], options: &ReadOptions) -> Result<(Table<'a>, Vec<String>)> {
    let no_table = || Error::of(Cause::NoPuzzle, "this is no table of amounts");
    let input = || Ok::<_, Error>(Bytes::new(bytes)?.in_encoding(options.encoding));
    if table::is_binary(input()?.head()) {
        let all = ledger::sheets(input()?, &ReadOptions { sheet: None, ..options.clone() })?;
        let names = all.iter().flat_map(|table| table.sheet.clone()).collect();
        let table = match ledger::of_bytes(input()?, options) {
            Err(_) if options.sheet.is_none() => all.into_iter().next().ok_or_else(no_table)?,
            table => table?,
        };
        return Ok((table, names));
    }
    let mut lines = input()?.into_lines();
    let is_table = match detect::text(&mut lines, options, Sign::OF_FILES) {
        Ok(format) => format == Format::Json,
        Err(_) => ledger::is_of_amounts(&mut lines, options),
    };
    let table = is_table.then(|| ledger::of_lines(lines, options)).ok_or_else(no_table)??;
    // A puzzle in JSON that cannot be read has an error of its own, which a preview would hide.
    let names_puzzles = table.columns().any(|column| column.is_named(&dataset::PUZZLE_NAMES));
    let has_puzzles = tables::has_specs(&table) || names_puzzles && options.kind.is_none();
    if has_puzzles { Err(no_table()) } else { Ok((table, Vec::new())) }
}
