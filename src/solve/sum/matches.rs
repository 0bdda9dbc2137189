//! The solutions of a subset sum that has a ledger or terms, one after the other.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::reach::Reach;
use super::tally;
use super::weights::{Weights, totals_within};
use super::window::Window;
use crate::puzzle::{Error, Result, Setting, Sum};
use crate::solve::backtrack::{Backtracker, Event};
use crate::solve::control::{Control, Ticker};

/// The steps between two looks at whether a table of reachable totals has become worth its cost.
const REVIEW_EVERY: u64 = 1 << 14;
/// The steps without any match after which a search that could never end is given up.
const LAST_HOPE: u64 = 300_000_000;
/// Past so many subsets to try, a search could never end.
const ENDLESS: u128 = 1 << 50;
/// Subsets of up to so many numbers are found sooner than a table of their counts is made.
const FEW_ITEMS: usize = 6;
/// No total of 64-bit numbers is this far from a target.
const ANY_DISTANCE: i128 = 1 << 100;

pub struct Matches<'a> {
    sum: &'a Sum,
    weights: Weights,
    control: &'a dyn Control,
    ticker: Ticker<'a>,
    driver: Backtracker<Window>,
    /// The ledger's row at each position of the sorted numbers.
    rows: Vec<u32>,
    /// How far from the target a match may be.
    tolerance: i128,
    /// How many numbers a match may have.
    sizes: RangeInclusive<usize>,
    steps: u64,
    /// The step at which the search is given up, unless it has found a match by then.
    last_hope: Option<u64>,
}

impl<'a> Matches<'a> {
    pub fn new(sum: &'a Sum, control: &'a dyn Control) -> Result<Self> {
        let mut rows: Vec<_> = (0..sum.numbers().len() as u32).collect();
        rows.sort_by_key(|&row| sum.amount(row as usize));
        let most = sum.max_items.unwrap_or(u64::MAX).min(rows.len() as u64) as usize;
        // The empty set of rows is no match for a bookkeeper.
        let least = usize::from(sum.ledger.is_some());
        let weights = Weights::of(sum);
        let mut matches = Self {
            sum,
            control,
            ticker: Ticker::new(control),
            driver: Backtracker::new(Window::new(sum, &weights)),
            weights,
            rows,
            tolerance: 0,
            sizes: least..=most,
            steps: 0,
            last_hope: Some(LAST_HOPE),
        };
        let nearest = if sum.closest { matches.nearest()? } else { 0 };
        matches.set_tolerance(nearest.max(sum.tolerance.into()));
        matches.restart(least..=if sum.fewest { least.min(most) } else { most });
        Ok(matches)
    }

    /// How far from the target a match may be.
    pub fn tolerance(&self) -> i128 {
        self.tolerance
    }

    fn restart(&mut self, sizes: RangeInclusive<usize>) {
        self.driver.search.restart(sizes);
        self.driver.restart();
    }

    fn set_tolerance(&mut self, tolerance: i128) {
        let search = &mut self.driver.search;
        // The table reaches no higher than the totals that it was made for.
        search.reach.take_if(|_| tolerance > self.tolerance);
        search.totals = self.weights.in_units(&totals_within(self.sum, tolerance));
        self.tolerance = tolerance;
    }

    /// The least distance of any total from the target. Each one found narrows the search.
    fn nearest(&mut self) -> Result<i128> {
        self.set_tolerance(ANY_DISTANCE);
        self.restart(self.sizes.clone());
        let mut nearest = None;
        while nearest.is_none_or(|nearest| nearest > self.sum.tolerance.into()) && self.advance()? {
            let total = self.driver.search.total * self.weights.unit;
            let distance = (total - i128::from(self.sum.target())).abs();
            nearest = Some(distance);
            self.set_tolerance(distance - 1);
            self.last_hope = Some(self.steps + LAST_HOPE);
        }
        self.last_hope = None;
        Ok(nearest.unwrap_or(0))
    }

    /// Runs to the next match of the sizes that are being tried.
    fn advance(&mut self) -> Result<bool> {
        while let Some(event) = self.driver.step() {
            self.ticker.spend(4)?;
            self.steps += 1;
            if self.steps.is_multiple_of(REVIEW_EVERY) {
                self.review()?;
            }
            match event {
                Event::Solved => {
                    self.last_hope = None;
                    return Ok(true);
                }
                Event::Placed(first) if self.driver.placed.len() == 1 => {
                    self.control.progress(first as usize, self.rows.len());
                }
                _ => {}
            }
        }
        Ok(false)
    }

    /// Makes the table of reachable totals once the search has taken as long as that will, and gives
    /// up a search that has no hope.
    fn review(&mut self) -> Result<()> {
        let search = &mut self.driver.search;
        let (totals, size) = (totals_within(self.sum, self.tolerance), *search.sizes.end());
        // A search for a few numbers prunes little by the table, so it waits longer.
        let spent = if size > FEW_ITEMS { self.steps } else { self.steps / 8 };
        if search.reach.is_none() && spent >= Reach::cost(&self.weights, &totals) {
            search.reach = Some(Reach::new(&self.weights, &totals, &mut self.ticker)?);
        }
        let amounts = self.rows.len();
        let is_overdue = self.last_hope.is_some_and(|last| self.steps >= last);
        if is_overdue && !self.sum.is_plain() && is_endless(amounts, size) {
            let cause = format!(
                "no match after {LAST_HOPE} steps, and {amounts} amounts of this size have far too many subsets to try them all"
            );
            let (error, hint) =
                (Error::limit(cause), "narrow the search with {}, or loosen it with {}");
            return Err(error.advising(hint, &[Setting::MaxItems, Setting::Tolerance]));
        }
        Ok(())
    }

    /// Runs to the next match, and says whether there is one.
    fn find_next(&mut self) -> Result<bool> {
        while !self.advance()? {
            match *self.driver.search.sizes.end() {
                size if size < *self.sizes.end() => self.restart(size + 1..=size + 1),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The next match, as indices in ascending order.
    pub fn next_row(&mut self) -> Result<Option<Vec<u32>>> {
        Ok(self.find_next()?.then(|| {
            let placed = self.driver.placed.iter();
            let mut row: Vec<_> = placed.map(|&position| self.rows[position as usize]).collect();
            row.sort_unstable();
            row
        }))
    }

    /// The number of all matches, of which so many were `found` already. It may stop anywhere from
    /// `max` on.
    pub fn count(mut self, mut found: u64, max: Option<u64>) -> Result<BigUint> {
        let (totals, most) = (totals_within(self.sum, self.tolerance), *self.sizes.end());
        let most_items = Some(most).filter(|&most| most < self.rows.len());
        // The table counts the empty set too.
        let enough = max.and_then(|max| max.checked_add(1));
        if most_items.is_none_or(|most| most > FEW_ITEMS)
            && let Some(ways) =
                tally::count(self.sum, &totals, most_items, enough, &mut self.ticker)?
        {
            return Ok(ways - u8::from(*self.sizes.start() > 0 && totals.contains(&0)));
        }
        while max.is_none_or(|max| found < max) && self.find_next()? {
            found += 1;
        }
        Ok(found.into())
    }
}

/// The last two numbers of a subset are looked up, not tried.
fn is_endless(numbers: usize, size: usize) -> bool {
    let mut subsets = 1;
    numbers > 64
        && (0..size.saturating_sub(2)).any(|taken| {
            subsets = subsets * (numbers - taken) as u128 / (taken as u128 + 1);
            subsets > ENDLESS
        })
}
