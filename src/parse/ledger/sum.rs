//! From the rows of a table to the record of a subset sum. No row is left out without a word, unless
//! the user has asked for that.

use std::collections::HashMap;

use super::columns::Columns;
use super::conditions::{Booking, Test, admit, check_alike, negate};
use super::{totals, values, words};
use crate::parse::{Parsed, ReadOptions, Stream};
use crate::puzzle::ledger::WholeRows;
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{
    Detail, Error, Item, Kind, Ledger, Loss, Place, Puzzle, Record, Result, Setting, Sum, limits,
};
use crate::table::{Row, Table};

pub fn no_target() -> Error {
    Error::bad_option("a table of amounts needs a total to reach")
        .advising("give it with {}", &[Setting::Target])
}

pub fn read<'a>(table: Result<Table>, options: &ReadOptions) -> Stream<'a> {
    let mut warnings = Vec::new();
    let record = match table.and_then(|table| record(table, options, &mut warnings)) {
        Ok(record) => record.into(),
        Err(error) => Parsed::fault(error, Some(Kind::SubsetSum), false),
    };
    warnings.sort_by_key(Error::line);
    Box::new(warnings.into_iter().map(Parsed::Warning).chain([record]))
}

fn record(mut table: Table, options: &ReadOptions, warnings: &mut Vec<Error>) -> Result<Record> {
    let target = options.terms.target.ok_or_else(no_target)?;
    let only = Test::all(&table, &options.only, &[Setting::Where])?;
    let negative = Test::all(&table, &options.negative, &[Setting::Negative])?;
    hold_rows(&mut table, &only, &negative, warnings)?;
    let columns = Columns::choose(&table, options)?;
    check_text(&table, columns, options.keep_rows)?;

    let (totals, mut rows): (Vec<&Row>, Vec<&Row>) =
        table.head().partition(|row| totals::is_plainly_total(row, columns));
    warnings.extend(totals.iter().map(|row| totals::left_out(row)));
    values::drop_other_side(&mut rows, columns.amounts, columns.labels, table.width());
    let amounts = values::amounts(&rows, columns.amounts, options.decimal)?;
    if options.decimal.is_none() && amounts.iter().all(|it| it.places() < target.places()) {
        values::check_target(&rows, columns.amounts, target)?;
    }
    let mut bookings: Vec<_> =
        rows.into_iter().zip(amounts).map(|(row, amount)| Booking { row, amount }).collect();
    let may_end_in_total = totals::drop_totals(&mut bookings, columns, &totals, warnings);
    check_alike(&table, &bookings, columns, &only, &negative)?;
    negate(&mut bookings, &negative, columns.amounts)?;

    let first = bookings.first().ok_or_else(no_rows)?;
    let place = Place::new(table.header().unwrap_or(first.row).line, "", 0);
    let sum = Sum::of_ledger(ledger(&table, &bookings, columns), target)?;
    let puzzle = Puzzle::SubsetSum(sum.keeping_distinct(options.distinct));
    let mut record = Record::new(puzzle.on_terms(options.terms)?, place);
    if let Some(sum) = record.puzzle.as_subset_sum().filter(|_| may_end_in_total) {
        warnings.push(totals::keep_last(&bookings, columns, sum)?);
    }
    record.unread.extend((table.width() > 2).then(|| Loss::unread("other columns")));
    for title in &table.titles {
        Detail::Name.add(&mut record.details, &Vec::from_iter(title.filled()).join(" "));
    }
    Ok(record)
}

fn no_rows() -> Error {
    Error::new("the table has no rows of amounts")
}

/// Reads the rows that the sheet shows and the conditions admit.
fn hold_rows(
    table: &mut Table,
    only: &[Test],
    negative: &[Test],
    warnings: &mut Vec<Error>,
) -> Result<()> {
    // Totals and the other side of a pair of columns may yet be left out.
    const MOST_ROWS: u64 = 4 * limits::ITEMS;
    let (mut kept, mut hidden, mut first_hidden) = (0, 0_u64, None);
    let mut unmet = Vec::from_iter(only.iter().chain(negative));
    let undecoded = table.undecoded.clone();
    table.hold_all(|row| {
        only.iter().chain(negative).try_for_each(|test| undecoded.check(row.cell(test.column)))?;
        unmet.retain(|test| !test.holds(row));
        if row.is_blank() || !admit(only, row) {
            return Ok(false);
        } else if row.is_hidden {
            hidden += 1;
            first_hidden.get_or_insert_with(|| row.place(0));
            return Ok(false);
        }
        kept += 1;
        match kept > MOST_ROWS {
            true => Err(limits::exceeded("the table", format!("{} rows", limits::ITEMS))),
            false => Ok(true),
        }
    })?;
    // A value that no row has is likely to be misspelt.
    if let Some(Test { condition, .. }) = unmet.first() {
        let (value, column) = (quoted(&condition.value), quoted(&condition.column));
        return Err(Error::bad_option(format!("no row has {value} in the column {column}")));
    }
    warnings.extend(first_hidden.map(|place| {
        let rows = counted(hidden, "row");
        Error::new(format!("the sheet hides {rows}, and what it hides is left out"))
            .at(place)
            .with_hint("to use every row, clear the sheet's filter or unhide the rows")
    }));
    if kept == 0 { Err(no_rows()) } else { Ok(()) }
}

/// Refuses bytes that were not decoded in every cell that is used or written, or may be a mark.
fn check_text(table: &Table, columns: Columns, is_written: bool) -> Result<()> {
    if is_written {
        table.names().iter().try_for_each(|name| table.undecoded.check(name))?;
    }
    for row in table.head() {
        for (at, cell) in row.cells().enumerate().filter(|(_, it)| table.undecoded.is_in(it)) {
            let is_used = at == columns.amounts || Some(at) == columns.labels;
            if is_written || is_used || words::could_be_mark(cell) {
                table.check_text(row, at)?;
            }
        }
    }
    Ok(())
}

fn ledger(table: &Table, bookings: &[Booking], columns: Columns) -> Ledger {
    let rows = WholeRows {
        delimiter: table.delimiter().unwrap_or(b','),
        header: Some(table.names().to_vec()).filter(|names| !names.is_empty()),
        rows: bookings.iter().map(|it| it.row.cells().map(str::to_owned).collect()).collect(),
        amount_column: columns.amounts,
    };
    let amounts = bookings.iter().map(|booking| booking.amount).collect();
    Ledger { labels: labels(bookings, columns.labels), amounts, table: Some(rows) }
}

/// A label that is missing, or that several rows share, gets its line after `@`.
fn labels(bookings: &[Booking], column: Option<usize>) -> Vec<Item> {
    let texts = bookings.iter().map(|it| column.map_or("", |column| it.row.cell(column).trim()));
    let mut uses = HashMap::<&str, usize>::new();
    texts.clone().for_each(|text| *uses.entry(text).or_default() += 1);
    let label = |(text, booking): (&str, &Booking)| match text.is_empty() || uses[text] > 1 {
        true => Item::Text(format!("{text}@{}", booking.row.line)),
        false => Item::Text(text.to_owned()),
    };
    texts.zip(bookings).map(label).collect()
}
