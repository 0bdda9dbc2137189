//! The textbook search for subsets, with a range of totals and of sizes. A candidate is a position in
//! the sorted numbers.
//!
//! A branch is entered only if the smallest and the largest numbers that are left bracket what is
//! missing. For its last two numbers a sorted table of all pairs is asked, which is what makes five of
//! two hundred a matter of milliseconds.

use std::ops::RangeInclusive;

use super::reach::Reach;
use super::weights::{Totals, Weights};
use crate::puzzle::Sum;
use crate::solve::backtrack::Search;

/// More numbers than this have too many pairs for a table.
const MOST_PAIRED: usize = 2000;

pub struct Window {
    /// The numbers and all totals are in multiples of the common factor of the numbers.
    numbers: Vec<i128>,
    /// The totals of the first so many numbers.
    prefixes: Vec<i128>,
    negatives: usize,
    /// Each total of two numbers, and the latest position at which such a pair begins.
    pairs: Option<Vec<(i128, usize)>>,
    pub reach: Option<Reach>,
    distinct: bool,
    pub totals: Totals,
    pub sizes: RangeInclusive<usize>,
    pub total: i128,
    chosen: Vec<usize>,
}

fn pairs(numbers: &[i128]) -> Vec<(i128, usize)> {
    let with_later = |at: usize| numbers[at + 1..].iter().map(move |it| (numbers[at] + it, at));
    let mut pairs: Vec<_> = (0..numbers.len()).flat_map(with_later).collect();
    pairs.sort_unstable_by_key(|&(total, at)| (total, std::cmp::Reverse(at)));
    pairs.dedup_by_key(|&mut (total, _)| total);
    pairs
}

impl Window {
    pub fn new(sum: &Sum, weights: &Weights) -> Self {
        let numbers = weights.numbers.clone();
        let mut prefixes = vec![0];
        numbers.iter().for_each(|number| prefixes.push(prefixes[prefixes.len() - 1] + number));
        let is_bounded = sum.max_items.is_some() || sum.fewest;
        let pairs = (is_bounded && numbers.len() <= MOST_PAIRED).then(|| pairs(&numbers));
        let negatives = numbers.partition_point(|&number| number < 0);
        let (totals, sizes, distinct) = (0..=0, 0..=0, sum.distinct());
        Self {
            numbers,
            prefixes,
            negatives,
            pairs,
            reach: None,
            distinct,
            totals,
            sizes,
            total: 0,
            chosen: Vec::new(),
        }
    }

    /// Takes back every number, to search again among subsets of these sizes.
    pub fn restart(&mut self, sizes: RangeInclusive<usize>) {
        self.chosen.clear();
        (self.total, self.sizes) = (0, sizes);
    }

    /// The least and the greatest total of so many numbers from a position on.
    fn bounds(&self, from: usize, fewest: usize, most: usize) -> Option<(i128, i128)> {
        let end = self.numbers.len();
        let most = Some(most.min(end - from)).filter(|&most| fewest <= most)?;
        let low = self.negatives.saturating_sub(from).clamp(fewest, most);
        let high = (end - self.negatives.max(from)).clamp(fewest, most);
        let between = |start: usize, end: usize| self.prefixes[end] - self.prefixes[start];
        Some((between(from, from + low), between(end - high, end)))
    }

    /// How many numbers a solution needs, and may take, beside so many.
    fn wanted(&self, taken: usize) -> Option<(usize, usize)> {
        Some((self.sizes.start().saturating_sub(taken), self.sizes.end().checked_sub(taken)?))
    }

    /// False only if the numbers from `from` on cannot complete `taken` numbers that make `total`.
    fn may_complete(&self, from: usize, taken: usize, total: i128) -> bool {
        let (low, high) = (self.totals.start() - total, self.totals.end() - total);
        let Some((fewest, most)) = self.wanted(taken) else { return false };
        let misses = |(least, greatest)| least > high || greatest < low;
        if low > high || self.bounds(from, fewest, most).is_none_or(misses) {
            return false;
        }
        let by_one = || {
            let rest = &self.numbers[from..];
            rest.get(rest.partition_point(|&number| number < low))
                .is_some_and(|&number| number <= high)
        };
        let by_two = |pairs: &Vec<(i128, usize)>| {
            let near = pairs[pairs.partition_point(|pair| pair.0 < low)..].iter();
            near.take_while(|pair| pair.0 <= high).any(|pair| pair.1 >= from)
        };
        match most {
            _ if fewest == 0 && (low..=high).contains(&0) => true,
            1 => by_one(),
            2 => fewest < 2 && by_one() || self.pairs.as_ref().is_none_or(by_two),
            _ => {
                self.reach.as_ref().is_none_or(|reach| reach.may_make(from, low, high))
                    && (from < self.negatives || self.some_size_fits(from, low, high))
            }
        }
    }

    /// Without negative numbers, the fewest that reach `low` must be able to stay within `high`.
    fn some_size_fits(&self, from: usize, low: i128, high: i128) -> bool {
        let (prefixes, all) = (&self.prefixes[from..], self.prefixes[self.numbers.len()]);
        let size = prefixes.len() - prefixes.partition_point(|left_out| all - left_out >= low);
        prefixes.get(size).is_some_and(|least| least - prefixes[0] <= high)
    }

    fn first(&self) -> usize {
        self.chosen.last().map_or(0, |last| last + 1)
    }
}

impl Search for Window {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let (fewest, most) = self.wanted(self.chosen.len() + 1)?;
        let (low, high) = (self.totals.start() - self.total, self.totals.end() - self.total);
        let next = match previous {
            Some(tried) => tried as usize + 1,
            // The smaller numbers are too small even beside the largest.
            None => {
                let (first, greatest) = (self.first(), self.bounds(self.first(), fewest, most)?.1);
                first + self.numbers[first..].partition_point(|number| number + greatest < low)
            }
        };
        let least = self.numbers.get(next)? + self.bounds(next + 1, fewest, most)?.0;
        let is_hopeless = self.reach.is_some()
            && most > 1
            && !self.may_complete(next, self.chosen.len(), self.total);
        (least <= high && low <= high && !is_hopeless).then_some(next as u32)
    }

    fn place(&mut self, position: u32) -> bool {
        let at = position as usize;
        let is_twin =
            self.distinct && at > self.first() && self.numbers[at] == self.numbers[at - 1];
        let fits = !is_twin
            && self.may_complete(at + 1, self.chosen.len() + 1, self.total + self.numbers[at]);
        if fits {
            self.total += self.numbers[at];
            self.chosen.push(at);
        }
        fits
    }

    fn take_back(&mut self, position: u32) {
        self.total -= self.numbers[position as usize];
        self.chosen.pop();
    }

    fn is_complete(&self) -> bool {
        self.totals.contains(&self.total) && self.sizes.contains(&self.chosen.len())
    }
}
