//! Which columns of a table hold the amounts and the labels.

use super::amount::Amount;
use super::words;
use crate::parse::ReadOptions;
use crate::puzzle::{Decimal, Result, Separator, Setting};
use crate::table::{Column, Content, Row, Table};

/// The one name that says by itself that a column holds the amounts.
pub const AMOUNT: &str = "amount";

#[derive(Clone, Copy)]
pub struct Columns {
    pub amounts: usize,
    pub labels: Option<usize>,
}

/// The value of a cell under a decimal separator, which matters only where the file holds text.
pub fn value(row: &Row, column: usize, separator: Separator) -> Option<Decimal> {
    let text = row.cell(column).trim();
    match row.content(column) {
        Content::Text => Amount::of(text)?.value(separator),
        Content::Number | Content::Money(_) => {
            let exact = text.parse::<Decimal>().ok();
            // A program that prints a float shows the noise of binary fractions after 15 digits.
            let is_noisy = text.contains('.') && text.matches(char::is_numeric).count() > 16;
            if is_noisy { Decimal::of_float(text.parse().ok()?) } else { exact }
        }
        Content::Uncalculated => None,
    }
}

pub fn any_value(row: &Row, column: usize) -> Option<Decimal> {
    value(row, column, Separator::Point).or_else(|| value(row, column, Separator::Comma))
}

/// The currency or the mark, such as `CR`, that stands with the amount in a cell.
pub fn unit(row: &Row, column: usize) -> Option<String> {
    let unit = match row.content(column) {
        Content::Text => Amount::of(row.cell(column).trim())?.unit,
        Content::Money(unit) => unit.to_string(),
        Content::Number | Content::Uncalculated => return None,
    };
    Some(unit).filter(|unit| !unit.is_empty())
}

/// Whether a text is an amount, and not a reference such as `INV1001`.
pub fn is_amount(text: &str) -> bool {
    Amount::of(text.trim()).is_some_and(|amount| {
        let is_reference = amount.unit.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !amount.unit.is_empty()
            && !words::is_currency(&amount.unit)
            && words::side(&amount.unit).is_none();
        !is_reference && amount.value(Separator::Point).or(amount.value(Separator::Comma)).is_some()
    })
}

/// Whether any cell of a column is a number. One is enough, so that a column with faults in it is
/// never passed over for another.
pub fn has_numbers(table: &Table, column: usize) -> bool {
    let holds_number = |row: &Row| {
        let text = row.cell(column);
        // Bytes that were not decoded may be a sign or a space between thousands.
        let decoded = || text.replace(crate::input::Undecoded::MARK, "");
        *row.content(column) != Content::Text || is_amount(&decoded())
    };
    table.head().any(holds_number)
}

impl Columns {
    /// The amounts are in the column that is given, or else named `amount`, or else the only one of
    /// numbers beside the labels.
    pub fn choose(table: &Table, options: &ReadOptions) -> Result<Self> {
        let labels = options.label.as_deref().map(|name| table.column(name, &[Setting::Label]));
        let labels = labels.transpose()?;
        let is_named = |column: Column| column.is_named(&[AMOUNT]) && Some(column.index) != labels;
        let given = options.column.as_deref().or(table.columns().any(is_named).then_some(AMOUNT));
        // A first column of plain whole numbers labels the rows, as invoice numbers do.
        let is_plain = |cell: &str| cell.trim().bytes().all(|it| it.is_ascii_digit());
        let holds_labels = |column: &Column| match labels {
            Some(labels) => column.index == labels,
            None => column.index == 0 && column.cells().all(|it| is_plain(it) || !is_amount(it)),
        };
        let could_be = |column: &Column| {
            table.width() == 1 || !holds_labels(column) && has_numbers(table, column.index)
        };
        let amounts = table.choose(given, "the amounts", &[Setting::Column], could_be)?;
        let amounts = amounts.ok_or_else(|| table.none_holds("the amounts", &[Setting::Column]))?;
        Ok(Self { amounts, labels: labels.or((amounts > 0).then_some(0)) })
    }
}
