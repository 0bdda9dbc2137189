//! Rows that add up other rows, and so are no amounts of their own.

use super::columns::{Columns, is_amount};
use super::conditions::Booking;
use super::words;
use crate::puzzle::{Error, Result, Sum};
use crate::table::Row;

/// How much of a text is words such as `grand total`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Says {
    Nothing,
    Somewhere,
    Only,
}

/// What a row's label says, or without one, what its other cells do.
fn says(row: &Row, columns: Columns) -> Says {
    let of_text = |text: &str| {
        // Chinese and Japanese have a colon of their own.
        let parts = text.split([' ', ':', '\u{ff1a}']).filter(|word| !word.is_empty());
        match parts.clone().filter(|word| words::is_total(&word.to_lowercase())).count() {
            0 => Says::Nothing,
            count if count < parts.count() => Says::Somewhere,
            _ => Says::Only,
        }
    };
    match columns.labels.map_or("", |labels| row.cell(labels).trim()) {
        "" => row.filled().map(of_text).max().unwrap_or(Says::Nothing),
        label => of_text(label),
    }
}

/// Whether a row is a total whatever its amount is. A customer may be called Total, but then the row
/// has a date or a reference too.
pub fn is_plainly_total(row: &Row, columns: Columns) -> bool {
    let is_bare =
        || row.filled().filter(|cell| !is_amount(cell) && !cell.starts_with('=')).count() < 2;
    row.is_sum || says(row, columns) == Says::Only && is_bare()
}

pub fn left_out(row: &Row) -> Error {
    Error::new("this row is a total, and is left out").at(row.place(0))
}

/// Takes out the rows that speak of a total and add up those above them, or those since one of the
/// `plain` totals. Says whether the last row adds up the others without speaking of it.
pub fn drop_totals(
    bookings: &mut Vec<Booking>,
    columns: Columns,
    plain: &[&Row],
    warnings: &mut Vec<Error>,
) -> bool {
    let places = bookings.iter().map(|booking| booking.amount.places()).max().unwrap_or(0);
    let (mut whole, mut section, mut kept, mut plain_above) = (0, 0, 0, 0);
    let mut adds_up = false;
    bookings.retain(|&Booking { row, amount }| {
        let above = plain.partition_point(|total| total.line < row.line);
        if std::mem::replace(&mut plain_above, above) < above {
            section = 0;
        }
        let units = i128::from(amount.scaled(places).unwrap_or(0));
        if says(row, columns) > Says::Nothing && kept > 0 && (units == whole || units == section) {
            warnings.push(left_out(row));
            (section, adds_up) = (0, false);
            return false;
        }
        let is_unlabelled = columns.labels.is_some_and(|labels| row.cell(labels).trim().is_empty());
        adds_up = units == whole && (kept > 2 || kept > 1 && is_unlabelled);
        (whole, section, kept) = (whole + units, section + units, kept + 1);
        true
    });
    adds_up
}

/// The warning for a last row that adds up the others. If its label may mean a total, which a letter or
/// a number does not, it is refused wherever it could be part of a match.
pub fn keep_last(bookings: &[Booking], columns: Columns, sum: &Sum) -> Result<Error> {
    let last = bookings.len() - 1;
    let label = columns.labels.map(|labels| bookings[last].row.cell(labels).trim());
    let may_be_total = label.is_some_and(|it| it.len() != 1 && !it.contains(char::is_numeric));
    let excess = i128::from(sum.amount(last)) - i128::from(sum.target());
    let has_negative = bookings.iter().any(|booking| booking.amount.sign() < 0);
    let cause = "this row equals the sum of those above it";
    let hint = "if it is their total, write `Total` as its label; if not, move it up by one row";
    let placed = |error: Error| error.at(bookings[last].row.place(0)).with_hint(hint);
    match may_be_total && (has_negative || sum.closest || excess <= i128::from(sum.tolerance)) {
        true => Err(placed(Error::ambiguous(format!("{cause}, and may be their total")))),
        false => Ok(placed(Error::new(format!("{cause}, and is kept as an amount")))),
    }
}
