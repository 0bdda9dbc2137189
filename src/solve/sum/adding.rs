//! The textbook search for sums. A candidate is a position in the sorted numbers.

use super::reach::Reach;
use super::weights::{Weights, totals_within};
use crate::puzzle::{Stopped, Sum};
use crate::solve::backtrack::Search;
use crate::solve::control::Ticker;
use crate::solve::trace::Explain;

pub struct Adding {
    numbers: Vec<i128>,
    /// What is still missing from the target.
    missing: i128,
    /// For each place so far, its first candidate.
    firsts: Vec<u32>,
    reusable: bool,
    distinct: bool,
    reach: Option<Reach>,
}

impl Adding {
    /// Rejects only a number that takes the total past the target for good.
    pub fn new(sum: &Sum) -> Self {
        Self {
            numbers: sum.numbers().iter().map(|&number| number.into()).collect(),
            missing: sum.target().into(),
            firsts: vec![0],
            reusable: sum.reusable(),
            distinct: sum.distinct(),
            reach: None,
        }
    }

    /// Also stays out of branches that cannot reach the target.
    pub fn pruned(sum: &Sum, ticker: &mut Ticker) -> Result<Self, Stopped> {
        let (weights, mut search) = (Weights::of(sum), Self::new(sum));
        search.reach = Some(Reach::new(&weights, &totals_within(sum, 0), ticker)?);
        if search.missing % weights.unit == 0 {
            (search.numbers, search.missing) = (weights.numbers, search.missing / weights.unit);
        } else {
            search.numbers.clear();
        }
        Ok(search)
    }

    fn may_make(&self, from: u32, total: i128) -> bool {
        self.reach.as_ref().is_none_or(|reach| reach.may_make(from as usize, total, total))
    }

    fn is_too_large(&self, position: u32) -> bool {
        self.numbers[position as usize] > self.missing.max(-1)
    }

    fn repeats_a_candidate(&self, position: u32) -> bool {
        let at = position as usize;
        self.distinct
            && Some(&position) != self.firsts.last()
            && self.numbers[at] == self.numbers[at - 1]
    }
}

impl Search for Adding {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let next = match previous {
            // The numbers are sorted, so the rest are too large as well.
            Some(tried) if self.is_too_large(tried) => return None,
            Some(tried) => tried + 1,
            None if self.reusable && self.is_complete() => return None,
            None => *self.firsts.last()?,
        };
        ((next as usize) < self.numbers.len() && self.may_make(next, self.missing)).then_some(next)
    }

    fn place(&mut self, position: u32) -> bool {
        let missing = self.missing - self.numbers[position as usize];
        let first = position + u32::from(!self.reusable);
        let fits = !self.is_too_large(position)
            && !self.repeats_a_candidate(position)
            && self.may_make(first, missing);
        if fits {
            self.missing = missing;
            self.firsts.push(first);
        }
        fits
    }

    fn take_back(&mut self, position: u32) {
        self.missing += self.numbers[position as usize];
        self.firsts.pop();
    }

    fn is_complete(&self) -> bool {
        self.missing == 0
    }
}

impl Explain for Adding {
    fn objection(&self, position: u32) -> &'static str {
        if self.is_too_large(position) { "past the target" } else { "equal to an earlier number" }
    }
}
