//! Permutations and combinations.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::problem::{Breach, Judge, Problem, RowRules, RowStream, require_length};
use crate::puzzle::{Item, Kind, Outcome, Result, Selection, SolveOptions};
use crate::solve::Request;
use crate::solve::backtrack::Backtracker;
use crate::solve::selection::{self, Selecting};
use crate::solve::trace::{Steps, explained};

impl Problem for Selection {
    fn solve(&self, request: &mut Request) -> Result<Outcome> {
        Ok(selection::solve(self, request.kind == Kind::Permutations, request)?)
    }

    fn rows(&self, kind: Kind) -> RowStream<'_> {
        Box::new(Backtracker::new(Selecting::quick(self, kind == Kind::Permutations)).into_rows())
    }

    fn steps(&self, kind: Kind, _: &SolveOptions, most: u64) -> Result<Steps<'_>> {
        Ok(explained(Selecting::new(self, kind == Kind::Permutations), most))
    }

    fn judge(&self, kind: Kind) -> Judge<'_> {
        let mut places = HashMap::new();
        let items = (0..).zip(self.items());
        let supply = Supply::of(items.map(|(at, item)| *places.entry(item.text()).or_insert(at)));
        let is_ordered = kind == Kind::Permutations;
        Judge::Rows(Box::new(Chosen { of: self, is_ordered, places, supply }))
    }
}

struct Chosen<'a> {
    of: &'a Selection,
    is_ordered: bool,
    /// An item's value is the first place that has its text.
    places: HashMap<Cow<'a, str>, i64>,
    supply: Supply,
}

impl RowRules for Chosen<'_> {
    fn value(&self, word: &Item) -> Result<i64, String> {
        self.supply.offered(self.places.get(&word.text()).copied())
    }

    fn is_ordered(&self) -> bool {
        self.is_ordered
    }

    fn check(&self, values: &[i64]) -> Result<u128, Breach> {
        require_length(values, self.of.k())?;
        let ways = self.supply.ways(values, self.is_ordered, self.of.repeat)?;
        Ok(if self.of.distinct() { 1 } else { ways })
    }
}

/// How many there are of each value.
pub struct Supply(BTreeMap<i64, usize>);

impl Supply {
    pub fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut supply = BTreeMap::new();
        values.for_each(|value| *supply.entry(value).or_default() += 1);
        Self(supply)
    }

    pub fn offered(&self, value: Option<i64>) -> Result<i64, String> {
        let offered = value.filter(|value| self.0.contains_key(value));
        offered.ok_or_else(|| "among the puzzle's values".into())
    }

    /// In how many ways equal items give these values. If an item `repeats`, it may be used again.
    pub fn ways(&self, values: &[i64], is_ordered: bool, repeats: bool) -> Result<u128, Breach> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        let mut ways = 1_u128;
        // In order and with repeats, no place depends on another.
        for run in sorted.chunk_by(|a, b| a == b && !(is_ordered && repeats)) {
            let needed = if repeats { 1 } else { run.len() };
            let Some(spare) = self.0.get(&run[0]).and_then(|all| all.checked_sub(needed)) else {
                return Err(Breach::new("uses a value more often than the puzzle has it"));
            };
            let choices = (1..=run.len() as u128).try_fold(1_u128, |choices, taken| {
                let all = choices.checked_mul(spare as u128 + taken)?;
                Some(if is_ordered || taken == 1 { all } else { all / taken })
            });
            ways = ways.saturating_mul(choices.unwrap_or(u128::MAX));
        }
        Ok(ways)
    }
}
