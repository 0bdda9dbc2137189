//! The cells of one sheet.

use super::archive::{Archive, Budget, Node, Tag, damaged};
use super::book::{Book, unescaped};
use super::number_format::NumberFormat;
use crate::puzzle::date::Date;
use crate::puzzle::{Decimal, Result};
use crate::table::row::{Cell, Content, MOST_COLUMNS, Row, too_wide};

/// A cell as the XML states it.
#[derive(Default)]
struct Stated {
    column: usize,
    sort: String,
    style: usize,
    formula: Option<String>,
    value: String,
}

/// The rows that are not empty.
pub fn read(archive: &mut Archive, path: &str, book: &Book) -> Result<Vec<Row>> {
    let (mut rows, mut row) = (Vec::new(), Row::default());
    let (mut cell, mut next_column) = (Stated::default(), 0);
    archive.walk(path, |node, budget| {
        match node {
            Node::Open("row", tag) => {
                row.reset(tag.number("r").map_or(row.line + 1, u64::from));
                (row.is_hidden, next_column) = (tag.is_set("hidden"), 0);
            }
            Node::Open("c", tag) => cell = Stated::new(&tag, next_column)?,
            Node::Open("f", _) => cell.formula = Some(String::new()),
            Node::Text("f", piece) => cell.formula.get_or_insert_default().push_str(piece),
            Node::Text("v" | "t", piece) => cell.value.push_str(piece),
            Node::Close("c") => {
                next_column = cell.column + 1;
                cell.add_to(&mut row, book, budget)?;
            }
            Node::Close("row") if row.width() > 0 => {
                budget.spend(2 * size_of::<Row>())?;
                rows.push(row.clone());
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(rows)
}

/// The column of a reference such as `AB12` or `$C$4`, from 0.
fn column_of(reference: &str) -> Option<usize> {
    let letters = reference.trim_start_matches('$').bytes().take_while(u8::is_ascii_uppercase);
    let number = letters.take(4).fold(0, |number, it| 26 * number + usize::from(it - b'A') + 1);
    number.checked_sub(1)
}

impl Stated {
    fn new(tag: &Tag, next_column: usize) -> Result<Self> {
        let column = tag.get("r").and_then(|reference| column_of(&reference));
        let column = column.unwrap_or(next_column);
        if column >= MOST_COLUMNS {
            return Err(too_wide());
        } else if column < next_column {
            return Err(damaged("the cells of a row are out of order"));
        }
        let (sort, style) = (tag.get("t").unwrap_or_default(), tag.number("s").unwrap_or(0));
        Ok(Self { column, sort, style: style as usize, ..Self::default() })
    }

    fn add_to(&self, row: &mut Row, book: &Book, budget: &mut Budget) -> Result<()> {
        let (text, content) = self.shown(book)?;
        if text.trim().is_empty() {
            return Ok(());
        }
        let cells = (self.column + 1).saturating_sub(row.width());
        let unit = if let Content::Money(unit) = &content { 32 + unit.len() } else { 0 };
        budget.spend(cells * (size_of::<Cell>() + 1) + text.len() + unit)?;
        (1..cells).for_each(|_| row.push("", Content::Text));
        row.push(&text, content);
        row.is_sum |= self.adds_own_column();
        Ok(())
    }

    /// Whether its formula is nothing but the sum of a range of its own column.
    fn adds_own_column(&self) -> bool {
        let formula = self.formula.as_deref().unwrap_or("");
        let call = ["SUM(", "SUBTOTAL(9,", "SUBTOTAL(109,"].map(|name| formula.strip_prefix(name));
        let range = call.into_iter().flatten().find_map(|it| it.strip_suffix(')')?.split_once(':'));
        let is_own = |end: &str| {
            column_of(end) == Some(self.column)
                && end.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'$')
        };
        range.is_some_and(|(first, last)| is_own(first) && is_own(last))
    }

    fn shown(&self, book: &Book) -> Result<(String, Content)> {
        let value = self.value.trim();
        // XlsxWriter stores 0 for every formula, and asks Excel to calculate them.
        let has_no_result =
            value.is_empty() && self.sort != "str" || value == "0" && book.awaits_calculation;
        if let Some(formula) = self.formula.as_ref().filter(|_| has_no_result) {
            return Ok((format!("={formula}"), Content::Uncalculated));
        }
        let text = match self.sort.as_str() {
            _ if value.is_empty() => String::new(),
            "" | "n" => return self.number(book),
            "s" => {
                let shared = value.parse().ok().and_then(|at: usize| book.strings.get(at));
                shared.ok_or_else(|| damaged("a cell names a text that is not there"))?.to_string()
            }
            "b" => (value != "0").to_string(),
            _ => unescaped(&self.value),
        };
        Ok((text, Content::Text))
    }

    fn number(&self, book: &Book) -> Result<(String, Content)> {
        let float: f64 = self.value.trim().parse().map_err(damaged)?;
        let general = NumberFormat::default();
        let format = book.formats.get(self.style).unwrap_or(&general);
        if let Some(date) = format.is_date.then(|| date(float, book.is_from_1904)).flatten() {
            return Ok((date, Content::Text));
        }
        let text = match Decimal::of_float(float) {
            Some(number) if self.formula.is_some() => format.shown(number).to_string(),
            Some(number) => number.to_string(),
            None if float.abs() >= 1.0 => format!("{float:E}").replace('E', "E+"),
            None => format!("{float:E}"),
        };
        let unit = format.unit.as_str();
        Ok((text, if unit.is_empty() { Content::Number } else { Content::Money(unit.into()) }))
    }
}

/// The date and time that a number of days stands for, up to the end of the year 9999.
fn date(days: f64, is_from_1904: bool) -> Option<String> {
    // Excel takes 1900 for a leap year, so its first 59 days are one day off from the rest.
    let days_to_1970 = if is_from_1904 { 24_107 } else { 25_569 - i64::from(days < 60.0) };
    let seconds = (days * 86_400.0).round() as i64;
    (0.0..2_958_466.0).contains(&days).then(|| Date::moment(seconds - days_to_1970 * 86_400))
}
