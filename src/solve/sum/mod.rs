//! Combination sums and subset sums.

mod adding;
mod matches;
mod reach;
mod tally;
mod weights;
mod window;

pub use adding::Adding;
pub use matches::Matches;

use super::backtrack::Backtracker;
use super::control::Ticker;
use super::request::Request;
use crate::puzzle::{Outcome, Result, Sum};

pub fn solve(sum: &Sum, request: &mut Request) -> Result<Outcome> {
    // The first few subsets are often found before a table of totals could be made.
    let wants_few =
        !sum.reusable() && (1..=1000).contains(&request.most) && !request.options.counts();
    if !sum.is_plain() || wants_few {
        return solve_on_terms(sum, request);
    }
    let ticker = &mut Ticker::new(request.control);
    let search = |ticker: &mut Ticker| Adding::pruned(sum, ticker).map(Backtracker::new);
    let listed = if request.most > 0 { search(ticker)?.list(request)? } else { 0 };
    let totals = weights::totals_within(sum, 0);
    request.outcome(listed, |max| match tally::count(sum, &totals, None, max, ticker)? {
        Some(count) => Ok(count),
        None => Ok(search(ticker)?.count(max, ticker)?.into()),
    })
}

fn solve_on_terms(sum: &Sum, request: &mut Request) -> Result<Outcome> {
    let (mut matches, mut listed) = (Matches::new(sum, request.control)?, 0);
    while listed < request.most
        && let Some(row) = matches.next_row()?
    {
        request.sink.row(&row, 0)?;
        listed += 1;
    }
    request.outcome(listed, |max| matches.count(listed, max))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::{Decimal, Item, Ledger, Puzzle, Terms};
    use crate::solve::Unwatched;
    use crate::solve::testing::{listed_and_counted, seeded, textbook};

    /// Large scales, with a remainder so that no common factor undoes them, take the sparse tables.
    fn scaled(numbers: &[(i64, i64)], scale: i64) -> Vec<Decimal> {
        numbers.iter().map(|&(high, low)| Decimal::new(high * scale + low, 0)).collect()
    }

    fn scales() -> impl Strategy<Value = i64> {
        prop::sample::select(vec![1, 2, 100, 1 << 40])
    }

    /// Every subset that has the sum, by trying all of them.
    fn by_brute_force(sum: &Sum) -> Vec<Vec<u32>> {
        let numbers = sum.numbers();
        let members = |set: u32| (0..numbers.len() as u32).filter(move |at| set >> at & 1 == 1);
        let values = |row: &[u32]| row.iter().map(|&at| numbers[at as usize]).collect::<Vec<_>>();
        let mut rows: Vec<Vec<u32>> =
            (0..1 << numbers.len()).map(|s| members(s).collect()).collect();
        rows.retain(|row| values(row).iter().sum::<i64>() == sum.target());
        rows.sort();
        let mut seen = std::collections::HashSet::new();
        rows.retain(|row| seen.insert(values(row)) || !sum.distinct());
        rows
    }

    /// Round amounts and one that is not leave wide gaps between their totals.
    #[test]
    fn the_closest_total_is_found_across_a_gap() {
        let cents = (0..100).map(|row| (row * 37 % 50 + 1) * 1000).chain([1999]);
        let numbers: Vec<_> = cents.map(|cents| Decimal::new(cents, 2)).collect();
        let mut sum = Sum::subset(&numbers, Decimal::new(5005, 0), false).unwrap();
        sum.tolerance = 200;
        assert_eq!(Matches::new(&sum, &Unwatched).unwrap().next_row().unwrap(), None);
        sum.closest = true;
        assert_eq!(Matches::new(&sum, &Unwatched).unwrap().tolerance(), 499);
    }

    #[test]
    fn the_closest_total_may_be_further_than_64_bits_reach() {
        let mut sum = Sum::subset(&[], Decimal::new(i64::MIN, 0), false).unwrap();
        sum.closest = true;
        assert_eq!(Matches::new(&sum, &Unwatched).unwrap().tolerance(), 1 << 63);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn subset_sums_miss_nothing(
            numbers in prop::collection::vec((-4..7_i64, 0..2_i64), 0..11),
            target in (-5..14_i64, 0..4_i64),
            scale in scales(),
            distinct in any::<bool>(),
        ) {
            let sum = Sum::subset(&scaled(&numbers, scale), scaled(&[target], scale)[0], distinct);
            let sum = sum.unwrap();
            let wanted = by_brute_force(&sum);
            prop_assert_eq!(&textbook(Adding::new(&sum), usize::MAX), &wanted);
            let count = wanted.len();
            prop_assert_eq!(listed_and_counted(Puzzle::SubsetSum(sum), None), (wanted, count));
        }

        #[test]
        fn the_table_knows_every_window_that_a_suffix_reaches(
            numbers in prop::collection::vec((-40..300_i64, 0..2_i64), 0..11),
            windows in prop::collection::vec((-60..900_i64, 0..120_i64), 20),
            scale in scales(),
        ) {
            let sum = Sum::subset(&scaled(&numbers, scale), Decimal::new(0, 0), false).unwrap();
            let weights = weights::Weights::of(&sum);
            let all = i128::from(i64::MIN)..=i128::from(i64::MAX);
            let reach = reach::Reach::new(&weights, &all, &mut Ticker::new(&Unwatched)).unwrap();
            let mut totals = vec![0];
            for (from, number) in weights.numbers.iter().enumerate().rev() {
                totals.extend(totals.clone().into_iter().map(|total| total + number));
                for &(low, width) in &windows {
                    let [low, high] = [low, low + width].map(|end| i128::from(end * scale) / weights.unit);
                    let is_made = totals.iter().any(|total| (low..=high).contains(total));
                    let may = reach.may_make(from, low, high);
                    // A sparse table leaves the first half of the numbers to the search.
                    prop_assert!(may == is_made || may && (scale > 1 || numbers.len() < 10) && from < 6);
                }
            }
        }

        #[test]
        fn the_count_on_any_terms_is_the_length_of_the_list(
            numbers in prop::collection::vec((-4..7_i64, 0..2_i64), 0..12),
            [target, tolerance] in [(-5..14_i64, 0..4_i64), (0..3_i64, 0..2_i64)],
            scale in scales(),
            max_items in prop::option::of(5..10_u64),
            [distinct, closest, fewest, labelled] in any::<[bool; 4]>(),
        ) {
            let numbers = scaled(&numbers, scale);
            let labels = (0..numbers.len()).map(|row| Item::from(Decimal::new(row as i64, 0)));
            let target = scaled(&[target], scale)[0];
            let sum = match labelled {
                true => Sum::of_ledger(Ledger { labels: labels.collect(), amounts: numbers, table: None }, target),
                false => Sum::subset(&numbers, target, false),
            };
            let tolerance = Some(scaled(&[tolerance], scale)[0]);
            let terms = Terms { max_items, tolerance, closest, fewest, ..Terms::default() };
            let puzzle = Puzzle::SubsetSum(sum.unwrap().keeping_distinct(distinct)).on_terms(terms);
            let (rows, count) = listed_and_counted(puzzle.unwrap(), None);
            prop_assert_eq!(rows.len(), count);
        }

        #[test]
        fn combination_sums_follow_the_textbook(
            numbers in prop::collection::vec((1..9_i64, 0..2_i64), 0..6),
            target in (-1..20_i64, 0..4_i64),
            scale in scales(),
        ) {
            let sum = Sum::combination(&scaled(&numbers, scale), scaled(&[target], scale)[0]).unwrap();
            let wanted = textbook(Adding::new(&sum), usize::MAX);
            let count = wanted.len();
            prop_assert_eq!(listed_and_counted(Puzzle::CombinationSum(sum), None), (wanted, count));
        }
    }
}
