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

/// A condition, with the column that it names.
pub struct Test<'o> {
    pub column: usize,
    pub condition: &'o Condition,
}

impl<'o> Test<'o> {
    pub fn all(table: &Table, all: &'o [Condition], of: &'static [Setting]) -> Result<Vec<Self>> {
        let test =
            |it: &'o Condition| Ok(Self { column: table.column(&it.column, of)?, condition: it });
        all.iter().map(test).collect()
    }

    pub fn holds(&self, row: &Row) -> bool {
        let is_it = |text: &str| is_same_name(text, &self.condition.value);
        is_it(row.cell(self.column)) || unit(row, self.column).is_some_and(|unit| is_it(&unit))
    }
}

/// Whether a row has, in each column that is tested, one of the values given for it.
pub fn admit(tests: &[Test], row: &Row) -> bool {
    tests.iter().all(|test| tests.iter().any(|it| it.column == test.column && it.holds(row)))
}

/// Makes the amounts of the rows that the tests admit negative.
pub fn negate(bookings: &mut [Booking], tests: &[Test], column: usize) -> Result<()> {
    let mut chosen: Vec<_> =
        bookings.iter_mut().filter(|it| !tests.is_empty() && admit(tests, it.row)).collect();
    let has_positive = chosen.iter().any(|booking| booking.amount.sign() > 0);
    match chosen.iter().find(|booking| booking.amount.sign() < 0) {
        Some(signed) if has_positive => {
            let cause = "this amount is negative already, and others with its mark are not";
            let hint = "it may be a reversal or a slip: give every amount its true sign";
            return Err(Error::ambiguous(cause).at(signed.row.place(column)).with_hint(hint));
        }
        Some(_) => {}
        None => chosen.iter_mut().for_each(|booking| booking.amount = booking.amount.negated()),
    }
    Ok(())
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
    words::names_currencies(column.name) || known > 1 && 2 * known > values.len()
}

/// Whether a column has the shape of marks in any language: just two words, which its heading
/// repeats, as `Borç/Alacak` does, or which recur and are as short as `Wn` and `Ma`.
fn are_like_marks(column: &Column, texts: &[&str]) -> bool {
    let is_in_heading = |text: &&str| column.name.split('/').any(|it| is_same_name(it, text));
    let is_short = |text: &&str| {
        text.len() < 4 && text.chars().count() < 3 && text.chars().all(char::is_alphabetic)
    };
    let is_known = |text: &&str| matches!(*text, "Y" | "N" | "y" | "n") || words::is_currency(text);
    let recur = || column.cells().filter(|cell| texts.contains(&cell.trim())).count() > 2;
    texts.len() == 2
        && !texts.iter().all(is_known)
        && (texts.iter().all(is_in_heading) || texts.iter().all(is_short) && recur())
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
            words::names_sides(column.name)
                || (are_both_sides || are_like_marks(column, &texts)) && !are_letters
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
    only: &[Test],
    negative: &[Test],
) -> Result<()> {
    for column in table.columns().filter(|column| only.iter().all(|it| it.column != column.index)) {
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
            let cause = format!("the column {} {cause}: {}", table.described(at), all_of(&texts));
            Error::ambiguous(cause).at(row.place(at))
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
