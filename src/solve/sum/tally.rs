//! The number of ways to make a sum, without listing them.

use std::ops::{AddAssign, SubAssign};

use num_bigint::BigUint;

use super::weights::{SPARSE_ENTRIES, Totals, Weights, merge_shifted};
use crate::puzzle::{Stopped, Sum};
use crate::solve::control::Ticker;

const DENSE_ENTRIES: i128 = 1 << 24;

/// The ways to make any of the totals, or `None` if the tables would be too large. It may stop
/// anywhere from `max` on.
pub fn count(
    sum: &Sum,
    totals: &Totals,
    most_items: Option<usize>,
    max: Option<u64>,
    ticker: &mut Ticker,
) -> Result<Option<BigUint>, Stopped> {
    // Machine words are many times faster, and most counts fit them.
    match ways::<u64>(sum, totals, most_items, ticker)? {
        Some(u64::MAX) if max.is_none() => ways(sum, totals, most_items, ticker),
        ways => Ok(ways.map(BigUint::from)),
    }
}

fn ways<W: Ways>(
    sum: &Sum,
    totals: &Totals,
    most_items: Option<usize>,
    ticker: &mut Ticker,
) -> Result<Option<W>, Stopped> {
    let weights = Weights::of(sum);
    let Some(goals) = weights.goals(totals) else { return Ok(Some(W::from(0))) };
    let (weights, mut goals) = match most_items {
        None => (weights, vec![goals]),
        Some(most) => match sized(&weights, &goals, most, sum.distinct(), ticker)? {
            Some(ways) => return Ok(Some(ways)),
            None => by_size(&weights, &goals, most),
        },
    };
    let whole = weights.whole();
    if let [only] = &mut goals[..]
        && !weights.reusable
        && whole - only.start() < *only.end()
    {
        // The numbers that are left out make the rest, which needs a shorter table.
        *only = whole - only.end()..=whole - only.start();
    }
    let top = goals.iter().map(|goals| *goals.end()).max().unwrap_or(0);
    let mut groups = Vec::new();
    for equal in weights.numbers.chunk_by(|a, b| a == b && sum.distinct()) {
        let amounts = weights.amounts(equal[0].abs(), top);
        groups.extend(amounts.map(|amount| Group { amount, most: equal.len() }));
    }
    match top < DENSE_ENTRIES.min(2 * weights.sparse_entries()) {
        true => dense(&groups, &goals, top as usize, ticker).map(Some),
        false => sparse(&groups, &goals, top, ticker),
    }
}

/// Makes a table of the ways to make every total up to the goals, with a row for each number of items.
/// `None` means that it would be too large, or slower than a table of the totals that occur.
fn sized<W: Ways>(
    weights: &Weights,
    goals: &Totals,
    most: usize,
    distinct: bool,
    ticker: &mut Ticker,
) -> Result<Option<W>, Stopped> {
    let width = 1 + *goals.end().max(&-weights.lowest());
    if width * (most as i128 + 1) >= DENSE_ENTRIES.min(64 * weights.sparse_entries()) {
        return Ok(None);
    }
    let mut rows = vec![vec![W::from(0); width as usize]; most + 1];
    rows[0][-weights.lowest() as usize] = W::from(1);
    // The negative numbers come first, so a total that has passed the goals never returns.
    for equal in weights.numbers.chunk_by(|a, b| a == b && distinct) {
        for size in (1..=most).rev() {
            let (fewer, row) = rows.split_at_mut(size);
            for (taken, fewer) in (1..=equal.len() as i128).zip(fewer.iter().rev()) {
                ticker.spend(width as usize * W::COST)?;
                let shift = |by: i128| by.clamp(0, width) as usize;
                let (to, from) = (shift(taken * equal[0]), shift(-taken * equal[0]));
                row[0][to..].iter_mut().zip(&fewer[from..]).for_each(|(ways, more)| ways.add(more));
            }
        }
    }
    let (mut all, goals) = (W::from(0), *goals.start() as usize..=*goals.end() as usize);
    rows.iter().flat_map(|row| &row[goals.clone()]).for_each(|ways| all.add(ways));
    Ok(Some(all))
}

/// Adds more to each number than all of them weigh, so that a total also tells how many numbers made
/// it. The goals are then repeated for each size up to `most`, and do not overlap.
fn by_size(weights: &Weights, goals: &Totals, most: usize) -> (Weights, Vec<Totals>) {
    let (item, lowest) = (weights.whole() + 1, weights.lowest());
    let sized = Weights::new(weights.numbers.iter().map(|number| number + item), false);
    let of_size = |size: i128| {
        let base = size * item + lowest;
        sized.goals(&(base + goals.start()..=base + goals.end()))
    };
    let goals = (0..=most as i128).filter_map(of_size).collect();
    (sized, goals)
}

/// An amount that may be taken from 0 to `most` times, each in one way.
struct Group {
    amount: i128,
    most: usize,
}

/// A number of ways. The `u64` sticks at its highest value.
trait Ways: Clone + From<u8> {
    /// Roughly the steps that an addition takes.
    const COST: usize;
    /// A type that holds the exact sum of a whole table.
    type Wide: Default + From<Self> + AddAssign + SubAssign;
    fn narrowed(wide: &Self::Wide) -> Self;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
}

impl Ways for u64 {
    const COST: usize = 1;
    type Wide = u128;

    fn narrowed(wide: &u128) -> Self {
        Self::try_from(*wide).unwrap_or(Self::MAX)
    }

    fn add(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }

    fn times(&self, other: &Self) -> Self {
        self.saturating_mul(*other)
    }
}

impl Ways for BigUint {
    const COST: usize = 8;
    type Wide = Self;

    fn narrowed(wide: &Self) -> Self {
        wide.clone()
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }
}

/// Makes one table of the ways to make every total up to `top`, the highest of the goals.
fn dense<W: Ways>(
    groups: &[Group],
    goals: &[Totals],
    top: usize,
    ticker: &mut Ticker,
) -> Result<W, Stopped> {
    let mut ways = vec![W::from(0); top + 1];
    ways[0] = W::from(1);
    let mut highest = 0;
    for &Group { amount, most } in groups {
        let amount = amount as usize;
        highest = top.min(highest + amount * most);
        for total in (amount..=highest).rev() {
            ticker.spend(most * W::COST)?;
            let (lower, here) = ways.split_at_mut(total);
            if amount == 0 {
                let without = here[0].clone();
                (0..most).for_each(|_| here[0].add(&without));
            } else {
                let rests = (1..=most).map_while(|taken| total.checked_sub(taken * amount));
                rests.for_each(|rest| here[0].add(&lower[rest]));
            }
        }
    }
    let mut all = W::from(0);
    goals.iter().cloned().flatten().for_each(|goal| all.add(&ways[goal as usize]));
    Ok(all)
}

/// Makes two tables of the totals that occur, one for each half of the groups, and joins them.
fn sparse<W: Ways>(
    groups: &[Group],
    goals: &[Totals],
    top: i128,
    ticker: &mut Ticker,
) -> Result<Option<W>, Stopped> {
    let mut halves = [vec![(0, W::from(1))], vec![(0, W::from(1))]];
    for group in groups {
        let smaller = usize::from(halves[1].len() < halves[0].len());
        let without = std::mem::take(&mut halves[smaller]);
        for taken in 1..=group.most {
            let so_far = if taken == 1 { &without } else { &halves[smaller] };
            if so_far.len() + without.len() > SPARSE_ENTRIES {
                return Ok(None);
            }
            ticker.spend(so_far.len() * W::COST)?;
            let shift = (group.amount * taken as i128, top);
            halves[smaller] = merge_shifted((so_far, &without), shift, W::clone, W::add);
        }
    }
    let [first, second] = &halves;
    let mut ways = W::from(0);
    for goals in goals {
        ticker.spend(first.len() * W::COST)?;
        // As the first total falls, the window of second totals that complete it slides up.
        let (mut entering, mut leaving) = (second.iter().peekable(), second.iter().peekable());
        let mut window = W::Wide::default();
        for (total, first_ways) in first.iter().rev() {
            while let Some(entry) = entering.next_if(|entry| total + entry.0 <= *goals.end()) {
                window += entry.1.clone().into();
            }
            while let Some(entry) = leaving.next_if(|entry| total + entry.0 < *goals.start()) {
                window -= entry.1.clone().into();
            }
            ways.add(&first_ways.times(&W::narrowed(&window)));
        }
    }
    Ok(Some(ways))
}
