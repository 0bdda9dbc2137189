//! The values of a column of amounts.

use super::columns::{any_value, value};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Decimal, Error, Result, Separator, Setting};
use crate::table::{Content, Row};

/// Leaves out the rows whose amount stands in the other column of a pair, such as debit and credit.
/// Two columns are a pair if no row has an amount in both.
pub fn drop_other_side(rows: &mut Vec<&Row>, column: usize, labels: Option<usize>, width: usize) {
    let has_amount = |row: &Row, at| any_value(row, at).is_some_and(|amount| amount.sign() != 0);
    let is_empty = |row: &Row| {
        matches!(row.cell(column).trim(), "" | "-" | "–")
            || any_value(row, column).is_some_and(|amount| amount.sign() == 0)
    };
    let (empty, filled): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| is_empty(row));
    let is_partner = |other: usize| {
        Some(other) != labels
            && empty.iter().any(|row| has_amount(row, other))
            && !filled.iter().any(|row| has_amount(row, other))
    };
    if (0..width).any(is_partner) {
        *rows = filled;
    }
}

/// The values of a column, under the one decimal separator that serves them all.
pub fn amounts(rows: &[&Row], column: usize, given: Option<Separator>) -> Result<Vec<Decimal>> {
    let [point, comma] = [Separator::Point, Separator::Comma]
        .map(|own| Vec::from_iter(rows.iter().map(|row| value(row, column, given.unwrap_or(own)))));
    let faults = |values: &[Option<Decimal>]| values.iter().filter(|it| it.is_none()).count();
    let values = if faults(&comma) < faults(&point) { &comma } else { &point };
    if let Some(at) = values.iter().position(Option::is_none) {
        return Err(unreadable(rows[at], column));
    }
    if let Some(at) = point.iter().zip(&comma).position(|(point, comma)| point != comma)
        && faults(&point) == faults(&comma)
        && let (Some(point), Some(comma)) = (point[at], comma[at])
    {
        let text = quoted(rows[at].cell(column).trim());
        return Err(ask_separator(rows[at], column, format!("{text} could be {point} or {comma}")));
    }
    Ok(values.iter().flatten().copied().collect())
}

/// Refuses a target such as `1.250` beside amounts that have a decimal comma, where it may be 1250.
pub fn check_target(rows: &[&Row], column: usize, target: Decimal) -> Result<()> {
    let text = target.to_string();
    let has_comma = |row: &&&Row| value(row, column, Separator::Point).is_none();
    match (Decimal::from_amount(&text, Some(Separator::Comma)), rows.iter().find(has_comma)) {
        (Ok(other), Some(row)) if other != target => {
            let cause = "the amounts have a decimal comma, so the target could be";
            Err(ask_separator(row, column, format!("{cause} {target} or {other}")))
        }
        _ => Ok(()),
    }
}

fn ask_separator(row: &Row, column: usize, cause: String) -> Error {
    let error = Error::ambiguous(cause).at(row.place(column));
    error.advising("say which sign is the decimal one with {} . or {} ,", &[Setting::Decimal; 2])
}

fn unreadable(row: &Row, column: usize) -> Error {
    let text = row.cell(column).trim();
    let said = |fault: &str| format!("{} {fault}", quoted(text));
    if *row.content(column) == Content::Uncalculated {
        row.error(column, said("is a formula that was never calculated"))
            .with_hint("open the workbook in a spreadsheet program, and save it again")
    } else if text.is_empty() {
        row.error(column, "this row has no amount")
    } else if any_value(row, column).is_some() {
        ask_separator(row, column, said("has another decimal separator than the rest"))
    } else {
        row.error(column, said("is not an amount"))
    }
}
