//! Recognising and opening a table of amounts.

use super::columns::{AMOUNT, has_numbers, is_amount};
use crate::input::{Bytes, Lines};
use crate::parse::ReadOptions;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result, Separator, Setting};
use crate::table::{self, Expected, Row, Table};

/// Calls `open` with what is known about the table from the options.
fn expecting<T>(options: &ReadOptions, open: impl FnOnce(&Expected) -> T) -> T {
    let conditions = options.only.iter().chain(&options.negative).map(|it| it.column.as_str());
    let amounts = options.column.as_deref().unwrap_or(AMOUNT);
    let names: Vec<_> = conditions.chain(options.label.as_deref()).chain([amounts]).collect();
    let sheet = options.sheet.as_deref();
    open(&Expected { names: &names, is_data: is_amount, sheet, ..Expected::default() })
}

/// Whether the first lines of a text name the column of amounts, or have one of numbers and are no grid of digits.
pub fn is_of_amounts(lines: &mut Lines, options: &ReadOptions) -> bool {
    let table = expecting(options, |expected| Table::of_first_lines(lines, expected));
    let is_cell = |text: &str| text.len() == 1 || text.bytes().all(|it| matches!(it, b'0' | b'1'));
    let is_grid = table.header().is_none()
        && table.head().all(|row| row.written().len() > 4 && row.filled().all(is_cell));
    let is_amounts = |column: usize| {
        let amounts = table.head().filter(|row| is_amount(row.cell(column))).count();
        amounts > 0 && (table.width() > 1 || 2 * amounts >= table.head().count())
    };
    let is_named = table.column(options.column.as_deref().unwrap_or(AMOUNT), &[]).is_ok();
    is_named || !is_grid && (0..table.width()).any(is_amounts)
}

/// Whether a text is a table with a column of numbers that a word names.
pub fn has_named_amounts(lines: &mut Lines) -> bool {
    let expected = Expected { names: &[AMOUNT], last_line: Some(32), ..Expected::default() };
    table::syntax(lines, &expected).is_some() && {
        let table = Table::of_first_lines(lines, &expected);
        table.width() == table.names().len() && has_named_numbers(&table)
    }
}

/// Whether a word, and no label of a grid such as `col 2`, names a column of numbers other than
/// the first.
pub fn has_named_numbers(table: &Table) -> bool {
    let is_word = |name: &str| {
        name.len() > 2 && name.contains(char::is_alphabetic) && !name.contains(char::is_numeric)
    };
    let mut columns = usize::from(table.width() > 1)..table.width();
    columns.any(|column| is_word(table.name(column)) && has_numbers(table, column))
}

pub fn of_lines<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Result<Table<'a>> {
    expecting(options, |expected| {
        if !table::json::recognise(&mut lines)
            && is_one_column(&Table::of_first_lines(&mut lines, expected), options)?
        {
            return Ok(Table::delimited(lines, None, expected));
        }
        Table::of_lines(lines, expected)
    })
}

/// Whether the commas that split these rows belong to the amounts of a single column.
fn is_one_column(table: &Table, options: &ReadOptions) -> Result<bool> {
    let is_number = |name: &String| name.parse().is_ok_and(|number: usize| number > 1);
    let is_whole = |row: &Row| is_amount(row.written().trim().trim_matches('"'));
    let split = || table.head().filter(|row| row.width() > 1);
    if table.delimiter() != Some(b',')
        || table.names().len() > 1
        || options.column.iter().any(is_number)
        || options.label.is_some()
        || !split().all(is_whole)
    {
        return Ok(false);
    }
    // `1001,120` is an invoice and its amount as well as a number with three decimals.
    let is_pair = |row: &Row| row.width() == 2 && row.cell(0).bytes().all(|it| it.is_ascii_digit());
    let rows = || table.head().filter(|row| is_whole(row));
    let has_title = table.head().next().is_some_and(|row| !is_whole(row));
    let is_settled = table.header().is_some()
        || options.decimal.is_some()
        || options.column.is_some()
        || !rows().all(is_pair)
        || has_title && rows().all(|row| row.cell(1).len() == 2)
        || rows().any(|row| row.cell(1).starts_with('0') && row.cell(1).len() > 1);
    let Some(row) = rows().next().filter(|_| !is_settled) else { return Ok(true) };
    let cause = format!("{} could be one amount, or a label and an amount", quoted(row.written()));
    let sign = if row.cell(1).contains('.') { Separator::Point } else { Separator::Comma };
    let hint = format!("for one amount give {{}} {sign} and for two columns {{}} 2");
    let error = Error::ambiguous(cause).at(row.place(0));
    Err(error.advising(hint, &[Setting::Decimal, Setting::Column]))
}

/// The tables of a file that is not text.
pub fn sheets<'a>(input: Bytes<'a>, options: &ReadOptions) -> Result<Vec<Table<'a>>> {
    expecting(options, |expected| Table::sheets(input, expected))
}

/// The only sheet that has the column which is given, or else any numbers.
pub fn of_bytes<'a>(input: Bytes<'a>, options: &ReadOptions) -> Result<Table<'a>> {
    Table::one_of(sheets(input, options)?, |table| match &options.column {
        Some(name) => table.column(name, &[Setting::Column]).is_ok(),
        None => (0..table.width()).any(|column| has_numbers(table, column)),
    })
}
