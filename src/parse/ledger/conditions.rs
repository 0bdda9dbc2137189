//! Choosing and signing rows by their cells, and refusing amounts that cannot be added as they stand.

use std::collections::BTreeMap;

use super::columns::{Columns, unit};
use super::words::{self, Side};
use crate::parse::options::Condition;
use crate::puzzle::wording::{all_of, quoted};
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
        Err(Error::new(format!("no row has {value} in the column {column}")))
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

fn values<'t>(bookings: &[Booking<'t>], of: impl Fn(&Row) -> Option<String>) -> Vec<Value<'t>> {
    let mut values = BTreeMap::new();
    for &Booking { row, amount } in bookings {
        let Some(text) = of(row) else { continue };
        let new = Value { text, first: row, has_positive: false, has_negative: false };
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

fn are_marks(column: &Column, values: &[Value], are_labels: bool) -> bool {
    let sides: Vec<_> = values.iter().map(|value| words::side(&value.text)).collect();
    let are_both_sides = !sides.contains(&None)
        && sides.contains(&Some(Side::Debit))
        && sides.contains(&Some(Side::Credit));
    column.is_named(&words::SIDE_COLUMNS)
        || are_both_sides && !(are_labels && values.iter().all(|value| value.text.len() == 1))
        || values.iter().any(|value| words::is_plain_mark(&value.text))
}

fn are_currencies(column: &Column, values: &[Value]) -> bool {
    let known =
        values.iter().filter(|value| words::is_currency(&value.text.to_uppercase())).count();
    column.is_named(&words::CURRENCY_COLUMNS) || known > 1 && 2 * known > values.len()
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
        let holds_amounts = at == columns.amounts;
        let mut values = values(bookings, |row| match holds_amounts {
            true => Some(unit(row, at).unwrap_or_default()),
            false => Some(row.cell(at).trim().to_owned()),
        });
        // Some books mark only one side, so an empty cell is a value beside a mark.
        let has_marks = holds_amounts
            && values.len() > 1
            && values.iter().any(|value| words::side(&value.text).is_some());
        let are_signed = are_signed(&values);
        let has_gaps = values.iter().any(|value| value.text.is_empty());
        values.retain(|value| !value.text.is_empty());
        let is_lone_mark = matches!(&values[..], [only] if has_gaps
            && (words::is_plain_mark(&only.text) || only.text.eq_ignore_ascii_case("cr")));
        let has_marks = has_marks
            || is_lone_mark
            || values.len() > 1 && are_marks(&column, &values, columns.labels == Some(at));
        let name = table.name(at);
        let name = if name.is_empty() { table.described(at) } else { name.to_owned() };
        let error = |cause: &str, values: &[Value]| {
            let texts: Vec<_> = values.iter().take(5).map(|value| quoted(&value.text)).collect();
            let row = values[values.len().min(2) - 1].first;
            row.error(at, format!("the column {} {cause}: {}", table.described(at), all_of(&texts)))
        };
        let example =
            |value: &Value| quoted(&format!("{name}={}", value.text)).replace("{}", "{ }");
        if has_marks && negative.is_empty() && !are_signed {
            let debit = values.iter().find(|value| words::side(&value.text) == Some(Side::Debit));
            let example = example(debit.unwrap_or(&values[0]));
            let hint = format!("subtract one side with {{}} {example}, or keep one with {{}}");
            let error = error("may mark debits and credits", &values);
            return Err(error.advising(hint, &[Setting::Negative, Setting::Where]));
        }
        values.retain(|value| words::side(&value.text).is_none());
        if values.len() > 1 && (holds_amounts || are_currencies(&column, &values)) {
            let hint = format!("keep the rows of one, as in {{}} {}", example(&values[0]));
            let error = error("has more than one currency", &values);
            return Err(error.advising(hint, &[Setting::Where]));
        }
    }
    Ok(())
}
