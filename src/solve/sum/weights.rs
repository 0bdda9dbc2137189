//! A sum restated without negatives or a common factor, as the tables need it.
//!
//! Taking -x is the same as starting from -x and not taking x. So each number weighs its absolute
//! value, and the goal that stands for a total is that total less all the negatives.

use std::ops::RangeInclusive;

use crate::puzzle::{Sum, greatest_common_divisor};

/// Entries in a sparse table at most: enough to meet in the middle of 44 numbers.
pub const SPARSE_ENTRIES: usize = 1 << 22;

/// The totals that count as a match.
pub type Totals = RangeInclusive<i128>;

/// The totals that are no further than `tolerance` from a sum's target.
pub fn totals_within(sum: &Sum, tolerance: i128) -> Totals {
    i128::from(sum.target()) - tolerance..=i128::from(sum.target()) + tolerance
}

pub struct Weights {
    /// The common factor of the numbers.
    pub unit: i128,
    /// The numbers, ascending, in multiples of `unit`.
    pub numbers: Vec<i128>,
    pub reusable: bool,
}

impl Weights {
    pub fn of(sum: &Sum) -> Self {
        Self::new(sum.numbers().iter().map(|&number| i128::from(number)), sum.reusable())
    }

    pub fn new(numbers: impl Iterator<Item = i128> + Clone, reusable: bool) -> Self {
        let unit = numbers.clone().map(i128::abs).fold(0, greatest_common_divisor).max(1);
        Self { unit, numbers: numbers.map(|number| number / unit).collect(), reusable }
    }

    /// The weight of all the numbers together.
    pub fn whole(&self) -> i128 {
        self.numbers.iter().map(|number| number.abs()).sum()
    }

    /// The least total of all, in multiples of `unit`.
    pub fn lowest(&self) -> i128 {
        self.numbers.iter().take_while(|&&number| number < 0).sum()
    }

    /// Those of some totals that are multiples of `unit`, as multiples of it.
    pub fn in_units(&self, totals: &Totals) -> Totals {
        -(-totals.start()).div_euclid(self.unit)..=totals.end().div_euclid(self.unit)
    }

    /// The goals that stand for some totals, or `None` when it is plain that none can be made.
    pub fn goals(&self, totals: &Totals) -> Option<Totals> {
        let (totals, lowest) = (self.in_units(totals), self.lowest());
        let highest = if self.reusable { i128::MAX } else { self.whole() };
        let goals = (totals.start() - lowest).max(0)..=(totals.end() - lowest).min(highest);
        (!goals.is_empty()).then_some(goals)
    }

    /// Amounts that, each taken at most once, make every use of a weight in exactly one way: the
    /// weight itself, or for one that may be used again its doublings.
    pub fn amounts(&self, weight: i128, goal: i128) -> impl Iterator<Item = i128> + use<> {
        let reusable = self.reusable;
        std::iter::successors(Some(weight), move |&amount| reusable.then_some(2 * amount))
            .take_while(move |&amount| amount <= goal)
    }

    /// About how many totals half of the numbers make, if none coincide.
    pub fn sparse_entries(&self) -> i128 {
        1 << if self.reusable { 64 } else { self.numbers.len().div_ceil(2).min(64) }
    }
}

/// Totals, each with what is known about it.
type Weighing<'a, T> = &'a [(i128, T)];

/// Merges two tables that are sorted by total, the second with `amount` added to each total and cut
/// off at `goal`. `moved` gives the value of an entry of the second; `join` folds it into an equal
/// total of the first.
pub fn merge_shifted<T: Clone>(
    (first, second): (Weighing<T>, Weighing<T>),
    (amount, goal): (i128, i128),
    moved: impl Fn(&T) -> T,
    join: impl Fn(&mut T, &T),
) -> Vec<(i128, T)> {
    let second = &second[..second.partition_point(|(total, _)| total + amount <= goal)];
    let mut merged = Vec::with_capacity(first.len() + second.len());
    let mut first = first.iter().peekable();
    for (total, value) in second {
        let total = total + amount;
        merged.extend(std::iter::from_fn(|| first.next_if(|entry| entry.0 < total)).cloned());
        merged.push(match first.next_if(|entry| entry.0 == total).cloned() {
            Some((_, mut equal)) => {
                join(&mut equal, value);
                (total, equal)
            }
            None => (total, moved(value)),
        });
    }
    merged.extend(first.cloned());
    merged
}
