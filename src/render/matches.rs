//! The matches of a sum, with what a bare list of labels leaves out.

use std::borrow::Cow;
use std::io;

use super::Out;
use crate::puzzle::wording::{OFF_BY, json_string};
use crate::puzzle::{Answer, DataRow, Item, Result, Sum, Vocabulary};
use crate::table::{RowWriter, Target};

/// Writes the solutions of a subset sum that has a ledger or terms.
pub struct MatchWriter {
    pub sum: Sum,
    pub vocabulary: Vocabulary,
}

/// The total of a match and its difference from the target, in units.
fn total_and_difference(sum: &Sum, row: &[u32]) -> (i128, i128) {
    let total = row.iter().map(|&index| i128::from(sum.amount(index as usize))).sum();
    (total, total - i128::from(sum.target()))
}

impl MatchWriter {
    fn joined(&self, row: &[u32], between: &str, word: fn(&Item) -> String) -> String {
        Vec::from_iter(row.iter().map(|&index| word(&self.vocabulary.item(index)))).join(between)
    }

    pub fn text(&self, row: &[u32], out: Out) -> io::Result<()> {
        let words =
            if row.is_empty() { "{}".into() } else { self.joined(row, " ", Item::to_string) };
        match total_and_difference(&self.sum, row).1 {
            0 => writeln!(out, "{words}"),
            off @ 1.. => writeln!(out, "{words} {OFF_BY}+{})", self.sum.written(off)),
            off => writeln!(out, "{words} {OFF_BY}{})", self.sum.written(off)),
        }
    }

    pub fn json(&self, row: &[u32], out: Out) -> io::Result<()> {
        let written = |units: i128| json_string(&self.sum.written(units));
        let labels = || format!("\"labels\":[{}],", self.joined(row, ",", Item::json));
        let labels = self.sum.ledger.is_some().then(labels).unwrap_or_default();
        let amounts = row.iter().map(|&index| written(self.sum.amount(index as usize).into()));
        let (total, difference) = total_and_difference(&self.sum, row);
        write!(out, "{{{labels}\"amounts\":[{}],", Vec::from_iter(amounts).join(","))?;
        write!(out, "\"total\":{},\"difference\":{}}}", written(total), written(difference))
    }
}

/// The matching rows whole, each after the number of its solution.
pub fn table(sum: &Sum, answer: &Answer, target: Target, out: Out) -> Result<()> {
    let Some(table) = sum.ledger.as_ref().and_then(|ledger| ledger.table.as_ref()) else {
        return Ok(());
    };
    let is_near = sum.tolerance > 0 || sum.closest;
    let width = table.rows.iter().chain(&table.header).map(Vec::len).max().unwrap_or(0);
    let whole = |writer: &RowWriter, first: String, cells: &[String], last: String| {
        let cell = |at: usize| match cells.get(at).map_or("", String::as_str) {
            amount if at == table.amount_column && !amount.starts_with(['=', '@']) => amount.into(),
            text => writer.as_text(text).into_owned(),
        };
        let cells = [first].into_iter().chain((0..width).map(cell));
        Vec::from_iter(cells.chain(is_near.then_some(last)))
    };
    let numbered = || (1..=width).map(|number| number.to_string()).collect();
    let header = table.header.clone().unwrap_or_else(numbered);
    let plain = RowWriter::Delimited(table.delimiter);
    let names = whole(&plain, "solution".into(), &header, "difference".into());
    let like = DataRow { delimiter: table.delimiter, ..DataRow::of(Vec::new()) };
    let mut writer = RowWriter::new(target, &names, Some(&like))?;
    writer.header(&names, out)?;
    for (number, row) in (1_u64..).zip(answer.rows.iter()) {
        let difference = sum.written(total_and_difference(sum, &row).1);
        for &index in row.iter() {
            let cells = &table.rows[index as usize];
            let cells = whole(&writer, number.to_string(), cells, difference.clone());
            writer.row(&Vec::from_iter(cells.into_iter().map(Cow::from)), None, out)?;
        }
    }
    writer.close(out)
}
