//! Permutations and combinations.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::problem::{Breach, Judge, Problem, RowRules, RowStream, require_length};
use crate::puzzle::{Item, Kind, Outcome, Result, Selection, SolveOptions};
use crate::solve::Request;
use crate::solve::backtrack::Backtracker;
use crate::solve::selection::{self, Arrangement, Choice, Repeating};
use crate::solve::trace::{Steps, explained};

impl Problem for Selection {
    fn solve(&self, request: &mut Request) -> Result<Outcome> {
        Ok(match request.kind == Kind::Permutations {
            is_ordered if self.repeat => Repeating::new(self, is_ordered).solve(request)?,
            true => selection::permutations(self, request)?,
            false => selection::combinations(self, request)?,
        })
    }

    fn rows(&self, kind: Kind) -> RowStream<'_> {
        match kind == Kind::Permutations {
            is_ordered if self.repeat => {
                Box::new(Backtracker::new(Repeating::new(self, is_ordered)).into_rows())
            }
            true => Box::new(Backtracker::new(Arrangement::new(self)).into_rows()),
            false => Box::new(Backtracker::new(Choice::new(self)).into_rows()),
        }
    }

    fn steps(&self, kind: Kind, _: &SolveOptions, most: u64) -> Result<Steps<'_>> {
        Ok(match kind == Kind::Permutations {
            is_ordered if self.repeat => explained(Repeating::new(self, is_ordered), most),
            true => explained(Arrangement::new(self), most),
            false => explained(Choice::new(self), most),
        })
    }

    fn judge(&self, kind: Kind) -> Judge<'_> {
        let mut places = HashMap::new();
        let items = (0..).zip(self.items());
        let supply = Supply::of(items.map(|(at, item)| *places.entry(item.text()).or_insert(at)));
        Judge::Rows(Box::new(Chosen {
            of: self,
            is_ordered: kind == Kind::Permutations,
            places,
            supply,
        }))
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
        let ways = match self.of.repeat {
            true => self.supply.ways_with_repeats(values, self.is_ordered),
            false => self.supply.ways(values, self.is_ordered)?,
        };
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
        value
            .filter(|value| self.0.contains_key(value))
            .ok_or_else(|| "among the puzzle's values".into())
    }

    /// As `ways`, where an item may be used again. Unordered values come sorted.
    fn ways_with_repeats(&self, values: &[i64], is_ordered: bool) -> u128 {
        let runs = values.chunk_by(|a, b| a == b && !is_ordered);
        runs.fold(1, |ways: u128, run| {
            let equal = self.0[&run[0]] as u128;
            let more = |ways: u128, taken: u128| {
                ways.checked_mul(equal + taken).map_or(u128::MAX, |all| all / (taken + 1))
            };
            ways.saturating_mul((0..run.len() as u128).fold(1, more))
        })
    }

    /// In how many ways equal items give these values.
    pub fn ways(&self, values: &[i64], is_ordered: bool) -> Result<u128, Breach> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        sorted.chunk_by(i64::eq).try_fold(1_u128, |ways, run| {
            let Some(spare) = self.0.get(&run[0]).and_then(|all| all.checked_sub(run.len())) else {
                return Err(Breach(
                    "uses a value more often than the puzzle has it".into(),
                    Vec::new(),
                ));
            };
            let choices = (1..=run.len()).fold(1_u128, |choices, taken| {
                let all = choices.checked_mul((spare + taken) as u128);
                all.map_or(u128::MAX, |all| {
                    if is_ordered || taken == 1 { all } else { all / taken as u128 }
                })
            });
            Ok(ways.saturating_mul(choices))
        })
    }
}
