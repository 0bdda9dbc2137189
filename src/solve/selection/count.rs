//! The number of permutations and combinations, without listing them.
//!
//! Items that have no twin are counted by formula. A table takes the groups of equal items in turn:
//! entry j is the number of ways to fill j places from the groups so far.

use num_bigint::BigUint;

use crate::puzzle::{Selection, Stopped};
use crate::solve::control::Ticker;

/// The number, or any that is at least `max` if it is.
pub fn count(
    of: &Selection,
    is_ordered: bool,
    max: Option<u64>,
    ticker: &mut Ticker,
) -> Result<BigUint, Stopped> {
    let ((singles, groups), one) = (group_sizes(of), BigUint::from(1_u8));
    let (items, values, k) = (of.items().len(), singles + groups.len(), of.k());
    if of.repeat && is_ordered {
        return Ok(BigUint::from(values).pow(k as u32));
    } else if of.repeat {
        return Ok((0..k).fold(one, |ways, taken| ways * (values + taken) / (taken + 1)));
    } else if k > items {
        return Ok(BigUint::ZERO);
    } else if k == items && is_ordered {
        let factorial = |n: usize| (1..=n).product::<BigUint>();
        return Ok(groups.iter().fold(factorial(k), |ways, &size| ways / factorial(size)));
    }
    let k = if is_ordered { k } else { k.min(items - k) };
    let table = by_groups(&groups, k, is_ordered, max, ticker)?;
    // The singles fill the places that the groups leave.
    let (mut total, mut with_singles) = (BigUint::ZERO, one);
    for used in 0..=k.min(singles) {
        ticker.spend(cost(&with_singles))?;
        total += table.get(k - used).map_or(BigUint::ZERO, |ways| ways * &with_singles);
        let places = if is_ordered { k - used } else { 1 };
        with_singles = with_singles * (singles - used) * places / (used + 1);
    }
    Ok(total)
}

/// The number of items without a twin, and the size of each group of equal items.
fn group_sizes(of: &Selection) -> (usize, Vec<usize>) {
    let mut sizes = vec![1; of.items().len()];
    for (item, twin) in of.earlier_twins().into_iter().enumerate() {
        if let Some(twin) = twin {
            sizes[item] += std::mem::take(&mut sizes[twin]);
        }
    }
    let singles = sizes.iter().filter(|&&size| size == 1).count();
    sizes.retain(|&size| size > 1);
    (singles, sizes)
}

fn by_groups(
    groups: &[usize],
    k: usize,
    ordered: bool,
    max: Option<u64>,
    ticker: &mut Ticker,
) -> Result<Vec<BigUint>, Stopped> {
    let (mut table, max) = (vec![BigUint::from(1_u8)], max.map(BigUint::from));
    for &size in groups {
        let filled_before = table.len() - 1;
        table.resize((table.len() + size).min(k + 1), BigUint::ZERO);
        for places in (1..table.len()).rev() {
            let (fewer, ways) = table.split_at_mut(places);
            let is_enough = |ways: &BigUint| max.as_ref().is_some_and(|max| ways >= max);
            if is_enough(&ways[0]) {
                continue;
            }
            // The ways to choose which of the places the group's items take.
            let mut choices = BigUint::from(1_u8);
            for taken in 1..=size.min(places) {
                ticker.spend(cost(&ways[0]))?;
                if ordered {
                    choices = choices * (places - taken + 1) / taken;
                }
                match &fewer[places - taken] {
                    _ if places - taken > filled_before => {}
                    rest if ordered => ways[0] += rest * &choices,
                    rest => ways[0] += rest,
                }
                if is_enough(&ways[0]) {
                    break;
                }
            }
        }
    }
    Ok(table)
}

/// Roughly the steps that one operation on a number takes.
fn cost(number: &BigUint) -> usize {
    8 + number.bits() as usize / 64
}
