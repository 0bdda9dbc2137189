//! Choosing and signing rows by their cells, and refusing amounts that cannot be added as they stand.

use std::collections::BTreeMap;

use super::columns::{Columns, unit};
use super::words::{self, Side};
use crate::parse::options::Condition;
use crate::puzzle::wording::{all_of, printable, quoted};
use crate::puzzle::{Decimal, Error, Result, Setting};
use crate::table::{Column, Row, Table, is_same_name};

/// A row that takes part in the sum.
pub struct Booking<'t> {
    pub row: &'t Row,
    pub amount: Decimal,
}

/// Conditions, each with the column that it names.
pub struct Conditions<'o>(Vec<(usize, &'o Condition)>);

fn fulfils(row: &Row, column: usize, condition: &Condition) -> bool {
    let is_it = |text: &str| is_same_name(text, &condition.value);
    is_it(row.cell(column)) || unit(row, column).is_some_and(|unit| is_it(&unit))
}

impl<'o> Conditions<'o> {
    pub fn new(table: &Table, all: &'o [Condition], setting: &'static [Setting]) -> Result<Self> {
        let placed = |it: &'o Condition| Ok((table.column(&it.column, setting)?, it));
        all.iter().map(placed).collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(column, _)| column)
    }

    fn names(&self, column: usize) -> bool {
        self.columns().any(|own| own == column)
    }

    /// Whether a row has, in each column that is named, one of the values given for it.
    pub fn admit(&self, row: &Row) -> bool {
        let holds_in =
            |column| self.0.iter().any(|&(own, it)| own == column && fulfils(row, column, it));
        self.columns().all(holds_in)
    }

    /// Marks in `met` the conditions that a row fulfils.
    pub fn note(&self, row: &Row, met: &mut Vec<bool>) {
        met.resize(self.0.len(), false);
        for (is_met, &(column, condition)) in met.iter_mut().zip(&self.0) {
            *is_met = *is_met || fulfils(row, column, condition);
        }
    }

    /// Refuses a condition that no row fulfilled, since it is likely to be misspelt.
    pub fn check_met(&self, met: &[bool]) -> Result<()> {
        let Some((&(_, it), _)) = self.0.iter().zip(met).find(|(_, is_met)| !**is_met) else {
            return Ok(());
        };
        let (value, column) = (quoted(&it.value), quoted(&it.column));
        Err(Error::malformed(format!("no row has {value} in the column {column}")))
    }

    /// Makes the amounts of the rows that it admits negative.
    pub fn negate(&self, bookings: &mut [Booking], column: usize) -> Result<()> {
        let mut chosen: Vec<_> =
            bookings.iter_mut().filter(|it| !self.is_empty() && self.admit(it.row)).collect();
        let has_positive = chosen.iter().any(|booking| booking.amount.sign() > 0);
        match chosen.iter().find(|booking| booking.amount.sign() < 0) {
            Some(signed) if has_positive => Err(signed
                .row
                .error(column, "this amount is negative already, and others with its mark are not")
                .with_hint("it may be a reversal or a slip: give every amount its true sign")),
            Some(_) => Ok(()),
            None => {
                chosen.iter_mut().for_each(|booking| booking.amount = booking.amount.negated());
                Ok(())
            }
        }
    }
}

/// One of the different values of a column: its first row, and the signs of its amounts.
struct Value<'t> {
    text: String,
    first: &'t Row,
    has_positive: bool,
    has_negative: bool,
}

fn values<'t>(bookings: &[Booking<'t>], of: impl Fn(&Row) -> String) -> Vec<Value<'t>> {
    let mut values = BTreeMap::new();
    for &Booking { row, amount } in bookings {
        let new = Value { text: of(row), first: row, has_positive: false, has_negative: false };
        let value = values.entry(new.text.to_lowercase()).or_insert(new);
        value.has_positive |= amount.sign() > 0;
        value.has_negative |= amount.sign() < 0;
    }
    let mut values: Vec<_> = values.into_values().collect();
    values.sort_by_key(|value| value.first.line);
    values
}

/// Whether the amounts carry their own signs, so that the marks beside them add nothing.
fn are_signed(values: &[Value]) -> bool {
    let is_mixed =
        |it: &Value| it.has_positive && it.has_negative && words::side(&it.text).is_some();
    values.iter().any(|value| value.has_negative)
        && values.iter().any(|value| value.has_positive)
        && !values.iter().any(is_mixed)
}

fn are_currencies(column: &Column, values: &[Value]) -> bool {
    let known =
        values.iter().filter(|value| words::is_currency(&value.text.to_uppercase())).count();
    column.is_named(&words::CURRENCY_COLUMNS) || known > 1 && 2 * known > values.len()
}

/// Whether the values of a column say on which side each amount stands, and the amounts do not.
fn needs_signs(column: &Column, values: &[Value], columns: Columns) -> bool {
    let texts: Vec<_> =
        values.iter().map(|it| it.text.as_str()).filter(|it| !it.is_empty()).collect();
    let sides: Vec<_> = texts.iter().map(|word| words::side(word)).collect();
    let are_both_sides = !sides.contains(&None)
        && sides.contains(&Some(Side::Debit))
        && sides.contains(&Some(Side::Credit));
    let are_letters = columns.labels == Some(column.index) && texts.iter().all(|it| it.len() == 1);
    let are_marks = match column.index == columns.amounts {
        true => sides.iter().any(Option::is_some),
        false => {
            column.is_named(&words::SIDE_COLUMNS)
                || are_both_sides && !are_letters
                || texts.iter().any(|word| words::is_plain_mark(word))
                || matches!(texts[..], [only] if only.eq_ignore_ascii_case("cr"))
        }
    };
    // Some books mark only one side, so an empty cell counts as a second value.
    are_marks && values.len() > 1 && !are_signed(values)
}

/// A condition that a value fulfils, as it could be typed.
fn example(column: &Column, value: &Value) -> String {
    let name = if column.name.is_empty() { &(column.index + 1).to_string() } else { column.name };
    let text = format!("{name}={}", value.text);
    let is_plain = text.chars().all(|it| it.is_alphanumeric() || "=_/.+-".contains(it));
    match text.len() > 80 || text.contains(['\'', '{']) {
        true => "COLUMN=VALUE".to_owned(),
        false if is_plain => text,
        false => format!("'{}'", printable(&text)),
    }
}

/// Refuses amounts in several currencies, and unsigned amounts on both sides of an account, unless
/// a condition has settled the matter.
pub fn check_alike(
    table: &Table,
    bookings: &[Booking],
    columns: Columns,
    only: &Conditions,
    negative: &Conditions,
) -> Result<()> {
    for column in table.columns().filter(|column| !only.names(column.index)) {
        let at = column.index;
        let mut values = values(bookings, |row| match at == columns.amounts {
            true => unit(row, at).unwrap_or_default(),
            false => row.cell(at).trim().to_owned(),
        });
        let needs_signs = negative.is_empty() && needs_signs(&column, &values, columns);
        values.retain(|value| !value.text.is_empty());
        let error = |cause: &str, values: &[Value]| {
            let texts: Vec<_> = values.iter().take(5).map(|value| quoted(&value.text)).collect();
            let row = values[values.len().min(2) - 1].first;
            row.error(at, format!("the column {} {cause}: {}", table.described(at), all_of(&texts)))
        };
        if needs_signs {
            let debit = values.iter().find(|value| words::side(&value.text) == Some(Side::Debit));
            let example = example(&column, debit.unwrap_or(&values[0]));
            let hint = format!("subtract one side with {{}} {example}, or keep one with {{}}");
            let error = error("may mark debits and credits", &values);
            return Err(error.advising(hint, &[Setting::Negative, Setting::Where]));
        }
        values.retain(|value| words::side(&value.text).is_none());
        if values.len() > 1 && (at == columns.amounts || are_currencies(&column, &values)) {
            let hint = format!("keep the rows of one, as in {{}} {}", example(&column, &values[0]));
            let error = error("has more than one currency", &values);
            return Err(error.advising(hint, &[Setting::Where]));
        }
    }
    Ok(())
}
