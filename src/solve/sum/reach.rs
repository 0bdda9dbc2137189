//! Which totals the numbers from some position on can make: it keeps a search out of dead branches.
//!
//! A longer suffix makes whatever a shorter one does, so one entry per total is enough: the last
//! position from which it can be made. With a small goal the table is dense and covers every
//! position. Otherwise it lists the totals of the later half of the numbers, so that the search
//! meets it in the middle, and earlier positions have only bounds and common factors.

use std::ops::Range;

use super::weights::{SPARSE_ENTRIES, Totals, Weights, merge_shifted};
use crate::puzzle::{Stopped, greatest_common_divisor};
use crate::solve::control::Ticker;

const DENSE_ENTRIES: i128 = 1 << 26;

pub struct Reach {
    suffixes: Vec<Suffix>,
    /// The first position that the table covers.
    tabled_from: usize,
    /// The weight that each entry stands for. Without this list, an entry stands for its index.
    sparse_weights: Option<Vec<i128>>,
    /// Each entry is one more than the last position that can make its weight.
    entries: Maxima,
}

/// What is known at a glance about the numbers from one position on.
#[derive(Clone, Copy)]
struct Suffix {
    negatives: i128,
    most_weight: i128,
    factor: i128,
}

impl Reach {
    /// A table that can be asked about totals as high as these.
    pub fn new(weights: &Weights, totals: &Totals, ticker: &mut Ticker) -> Result<Self, Stopped> {
        let mut suffixes = vec![Suffix { negatives: 0, most_weight: 0, factor: 0 }];
        for &number in weights.numbers.iter().rev() {
            let Suffix { negatives, most_weight, factor } = suffixes[suffixes.len() - 1];
            suffixes.push(Suffix {
                negatives: negatives + number.min(0),
                most_weight: if weights.reusable { i128::MAX } else { most_weight + number.abs() },
                factor: greatest_common_divisor(factor, number.abs()),
            });
        }
        suffixes.reverse();
        let (tabled_from, sparse_weights, entries) = match weights.goals(totals) {
            None => (0, None, Vec::new()),
            Some(goals) if is_dense(weights, *goals.end()) => {
                (0, None, dense(weights, *goals.end(), ticker)?)
            }
            Some(goals) => {
                let (tabled_from, table) = sparse(weights, *goals.end(), ticker)?;
                let (sparse_weights, entries) = table.into_iter().unzip();
                (tabled_from, Some(sparse_weights), entries)
            }
        };
        Ok(Self { suffixes, tabled_from, sparse_weights, entries: Maxima::new(entries) })
    }

    /// About how many steps of a search take as long as making the table does.
    pub fn cost(weights: &Weights, totals: &Totals) -> u64 {
        let goal = weights.goals(totals).map_or(0, |goals| *goals.end());
        if is_dense(weights, goal) {
            (goal * (64 + weights.numbers.len() as i128) / 1024) as u64
        } else {
            2 * weights.sparse_entries().min(SPARSE_ENTRIES as i128) as u64
        }
    }

    /// False only if the numbers from position `from` on make no total from `low` to `high`.
    pub fn may_make(&self, from: usize, low: i128, high: i128) -> bool {
        let Suffix { negatives, most_weight, factor } = self.suffixes[from];
        let (low, high) = ((low - negatives).max(0), (high - negatives).min(most_weight));
        if low > high {
            return false;
        } else if from < self.tabled_from {
            return factor <= 1 || high % factor <= high - low;
        }
        let entries = match &self.sparse_weights {
            Some(weights) => {
                let first = weights.partition_point(|&weight| weight < low);
                // Most windows hold one entry or none, which needs no second binary search.
                let is_wide = weights.get(first + 1).is_some_and(|&weight| weight <= high);
                let rest = &weights
                    [first..if is_wide { weights.len() } else { weights.len().min(first + 1) }];
                first..first + rest.partition_point(|&weight| weight <= high)
            }
            None => low.min(DENSE_ENTRIES) as usize..high.min(DENSE_ENTRIES) as usize + 1,
        };
        self.entries.any_above(entries, from as u16)
    }
}

/// Whether a table of every weight up to `goal` fits, and is no worse than one of those that occur.
fn is_dense(weights: &Weights, goal: i128) -> bool {
    goal < DENSE_ENTRIES.min(64 * weights.sparse_entries())
}

/// A list of numbers, then the greatest of each block of them, the greatest of each block of those,
/// and so on, so that a question about a long stretch reads few numbers.
struct Maxima(Vec<Vec<u16>>);

impl Maxima {
    const BLOCK: usize = 32;

    fn new(numbers: Vec<u16>) -> Self {
        let greatest = |block: &[u16]| block.iter().fold(0, |most, &number| number.max(most));
        let mut levels = vec![numbers];
        while let Some(level) = levels.last().filter(|level| level.len() > Self::BLOCK) {
            levels.push(level.chunks(Self::BLOCK).map(greatest).collect());
        }
        Self(levels)
    }

    fn any_above(&self, Range { mut start, mut end }: Range<usize>, bound: u16) -> bool {
        let any = |numbers: &[u16]| numbers.iter().any(|&number| number > bound);
        end = end.min(self.0[0].len());
        for level in &self.0 {
            if end <= start + 2 * Self::BLOCK {
                return level.get(start..end).is_some_and(any);
            }
            let (first, last) = (start.div_ceil(Self::BLOCK), end / Self::BLOCK);
            if any(&level[start..first * Self::BLOCK]) || any(&level[last * Self::BLOCK..end]) {
                return true;
            }
            (start, end) = (first, last);
        }
        false
    }
}

fn dense(weights: &Weights, goal: i128, ticker: &mut Ticker) -> Result<Vec<u16>, Stopped> {
    let mut made = vec![0_u64; goal as usize / 64 + 1];
    let mut table = vec![0; 64 * made.len()];
    (made[0], table[0]) = (1, weights.numbers.len() as u16 + 1);
    let mut highest = 0;
    for (position, number) in weights.numbers.iter().enumerate().rev() {
        for amount in weights.amounts(number.abs(), goal).map(|amount| amount as usize) {
            highest = (highest + amount).min(goal as usize);
            ticker.spend(highest / 64)?;
            let (words, bits) = (amount / 64, amount % 64);
            for word in (words..=highest / 64).rev() {
                let below = (word - words).checked_sub(1).map_or(0, |below| made[below]);
                let shifted = made[word - words] << bits | below >> 1 >> (63 - bits);
                let mut new = shifted & !made[word];
                made[word] |= new;
                while new != 0 {
                    table[64 * word + new.trailing_zeros() as usize] = position as u16 + 1;
                    new &= new - 1;
                }
            }
        }
    }
    Ok(table)
}

/// The first position that the table covers, and the table.
fn sparse(
    weights: &Weights,
    goal: i128,
    ticker: &mut Ticker,
) -> Result<(usize, Vec<(i128, u16)>), Stopped> {
    let mut table = vec![(0, weights.numbers.len() as u16 + 1)];
    for (position, number) in weights.numbers.iter().enumerate().rev() {
        // Past the middle, the table would cost more than the search that it saves.
        let is_past_middle = !weights.reusable && table.len().ilog2() as usize > position;
        for amount in weights.amounts(number.abs(), goal) {
            if is_past_middle || 2 * table.len() > SPARSE_ENTRIES {
                return Ok((position + 1, table));
            }
            ticker.spend(table.len())?;
            let last = |_: &u16| position as u16 + 1;
            table = merge_shifted((&table, &table), (amount, goal), last, |_, _| {});
        }
    }
    Ok((0, table))
}
