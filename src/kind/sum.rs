//! Combination sums and subset sums.

use std::borrow::Cow;
use std::collections::HashMap;

use super::problem::{Breach, Judge, Problem, RowRules, RowStream};
use super::selection::Supply;
use crate::puzzle::wording::counted;
use crate::puzzle::{Decimal, Item, Kind, Outcome, Puzzle, Result, SolveOptions, Sum, limits};
use crate::solve::backtrack::Backtracker;
use crate::solve::sum::{self, Adding, Matches};
use crate::solve::trace::{Steps, explained, no_search};
use crate::solve::{Control, Request, Ticker, Unwatched};

impl Problem for Sum {
    fn solve(&self, request: &mut Request) -> Result<Outcome> {
        sum::solve(self, request)
    }

    fn rows(&self, _: Kind) -> RowStream<'_> {
        if !self.is_plain() {
            let mut matches = Matches::new(self, &Unwatched).ok();
            return Box::new(std::iter::from_fn(move || matches.as_mut()?.next_row().ok()?));
        }
        let search = Adding::pruned(self, &mut Ticker::new(&Unwatched));
        Box::new(search.into_iter().flat_map(|search| Backtracker::new(search).into_rows()))
    }

    fn steps(&self, _: Kind, _: &SolveOptions, most: u64) -> Result<Steps<'_>> {
        match self.is_plain() {
            true => Ok(explained(Adding::new(self), most)),
            false => Err(no_search("the textbook sum has bare numbers and an exact target")),
        }
    }

    fn judge(&self, _: Kind) -> Judge<'_> {
        let labels = self.ledger.iter().flat_map(|ledger| ledger.labels.iter().map(Item::text));
        let supply = Supply::of(self.numbers().iter().copied());
        Judge::Rows(Box::new(Added { sum: self, supply, rows: labels.zip(0..).collect() }))
    }

    fn settled(&self, control: &dyn Control) -> Result<Option<Puzzle>> {
        let mut sum = self.clone();
        if std::mem::take(&mut sum.closest) {
            let distance = Matches::new(self, control)?.tolerance().try_into();
            let too_far =
                |_| limits::exceeded("the distance of the closest total", "2^63 for judging");
            sum.tolerance = distance.map_err(too_far)?;
        }
        Ok(self.closest.then_some(Puzzle::SubsetSum(sum)))
    }
}

/// A value is the number of a ledger's row, or without one an amount.
struct Added<'a> {
    sum: &'a Sum,
    supply: Supply,
    rows: HashMap<Cow<'a, str>, i64>,
}

impl Added<'_> {
    fn amount(&self, value: i64) -> i64 {
        if self.sum.ledger.is_some() { self.sum.amount(value as usize) } else { value }
    }
}

impl RowRules for Added<'_> {
    fn value(&self, word: &Item) -> Result<i64, String> {
        if self.sum.ledger.is_some() {
            return self.rows.get(&word.text()).copied().ok_or_else(|| "the label of a row".into());
        }
        let places = self.sum.decimal(0).places();
        let number = word.text().parse().ok().map(Decimal::reduced);
        let number = number.filter(|number| number.places() <= places);
        self.supply.offered(number.and_then(|number| number.scaled(places).ok()))
    }

    fn is_ordered(&self) -> bool {
        false
    }

    fn check(&self, values: &[i64]) -> Result<u128, Breach> {
        let (sum, breach) = (self.sum, |fault: String| Err(Breach::new(fault)));
        let total: i128 = values.iter().map(|&value| i128::from(self.amount(value))).sum();
        if (total - i128::from(sum.target())).abs() > sum.tolerance.into() {
            let within =
                (sum.tolerance > 0).then(|| format!("within {} of ", sum.decimal(sum.tolerance)));
            let (total, target) = (sum.written(total), sum.decimal(sum.target()));
            breach(format!("adds up to {total}, not {}{target}", within.unwrap_or_default()))
        } else if let Some(most) = sum.max_items.filter(|&most| values.len() as u64 > most) {
            breach(format!("has more than {}", counted(most, "item")))
        } else if sum.ledger.is_none() {
            let ways = if sum.reusable() { 1 } else { self.supply.ways(values, false, false)? };
            Ok(if sum.distinct() { 1 } else { ways })
        } else if values.is_empty() || values.windows(2).any(|pair| pair[0] == pair[1]) {
            breach("has no row, or one row twice".into())
        } else {
            Ok(1)
        }
    }

    fn unify(&self, values: &mut Vec<i64>) {
        if self.sum.distinct() {
            values.iter_mut().for_each(|value| *value = self.amount(*value));
            values.sort_unstable();
        }
    }

    fn ranks_by_length(&self) -> bool {
        self.sum.fewest
    }
}
