//! Rows that add up other rows, and so are no amounts of their own.

use super::columns::{Columns, is_amount};
use super::conditions::Booking;
use super::words;
use crate::puzzle::Error;
use crate::table::Row;

/// How much of a text is words such as `grand total`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Says {
    Nothing,
    Somewhere,

    Only,
}

fn says(text: &str) -> Says {
    let text = text.to_lowercase();
    let words = text.split([' ', ':', ':']).filter(|word| !word.is_empty());
    match &words.map(words::is_total).collect::<Vec<_>>()[..] {
        are_totals if !are_totals.contains(&true) => Says::Nothing,
        are_totals if !are_totals.contains(&false) => Says::Only,
        _ => Says::Somewhere,
    }
}

/// What a row's label says, or without one, what its other cells do.
fn row_says(row: &Row, columns: Columns) -> Says {
    match columns.labels.map_or("", |labels| row.cell(labels).trim()) {
        "" => row.filled().map(says).max().unwrap_or(Says::Nothing),
        label => says(label),
    }
}

/// Whether a row is a total whatever its amount is. A customer may be called Total, but then the row
/// has a date or a reference too.
pub fn is_plainly_total(row: &Row, columns: Columns) -> bool {
    let is_bare =
        || row.filled().filter(|cell| !is_amount(cell) && !cell.starts_with('=')).count() < 2;
    row.is_sum || row_says(row, columns) == Says::Only && is_bare()
}

pub fn left_out(row: &Row) -> Error {
    row.error(0, "this row is a total, and is left out")
}

/// Takes out the rows that speak of a total and add up those above them. `is_after_total` says
/// whether a plain total stood between two lines.
pub fn drop_totals(
    bookings: &mut Vec<Booking>,
    columns: Columns,
    is_after_total: impl Fn(u64, u64) -> bool,
    warnings: &mut Vec<Error>,
) {
    let places = bookings.iter().map(|booking| booking.amount.places()).max().unwrap_or(0);
    let last_line = bookings.last().map(|booking| booking.row.line);
    let (mut whole, mut section, mut kept, mut line) = (0, 0, 0, 0);
    bookings.retain(|&Booking { row, amount }| {
        if is_after_total(std::mem::replace(&mut line, row.line), row.line) {
            section = 0;
        }
        let (units, says) =
            (i128::from(amount.scaled(places).unwrap_or(0)), row_says(row, columns));
        if says > Says::Nothing && kept > 0 && (units == whole || units == section) {
            warnings.push(left_out(row));
            section = 0;
            return false;
        }
        let is_unlabelled = columns.labels.is_some_and(|labels| row.cell(labels).trim().is_empty());
        if Some(row.line) == last_line && units == whole && (kept > 2 || kept > 1 && is_unlabelled)
        {
            let cause = "this row equals the sum of those above it, and is kept as an amount";
            let hint = "if it is their total, write `Total` as its label, or delete it";
            warnings.push(row.error(0, cause).with_hint(hint));
        }
        (whole, section, kept) = (whole + units, section + units, kept + 1);
        true
    });
}
