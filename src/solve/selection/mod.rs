//! Permutations and combinations.
//!
//! Without equal items to skip, the last few values of the rows follow one pattern whatever comes
//! before them. The search then stops short, and the sink gets each prefix with that pattern.

mod count;
mod search;

pub use search::Selecting;

use super::backtrack::Backtracker;
use super::control::Ticker;
use super::request::Request;
use crate::puzzle::{Block, Outcome, Selection, Stopped};

/// Rows in a block at most: enough to hide the cost of a prefix, few enough to stay in the cache.
const ARRANGED_ROWS: usize = 512;
const CHOSEN_ROWS: usize = 4096;

pub fn solve(of: &Selection, is_ordered: bool, request: &mut Request) -> Result<Outcome, Stopped> {
    let search = Selecting::quick(of, is_ordered);
    let listed = match tail_width(of, is_ordered) {
        0 => Backtracker::new(search).list(request)?,
        width => list_in_blocks(search, width, request)?,
    };
    request
        .outcome(listed, |max| count::count(of, is_ordered, max, &mut Ticker::new(request.control)))
}

/// How many values of each row to leave to a block.
fn tail_width(of: &Selection, is_ordered: bool) -> usize {
    const WIDEST: usize = 5;
    let has_twins = of.earlier_twins().iter().any(Option::is_some);
    let needed = if of.repeat { 1 } else { of.k() };
    let Some(spare) = of.items().len().checked_sub(needed).filter(|_| !has_twins) else { return 0 };
    let fits = |width: usize| match is_ordered {
        true if of.repeat => of.items().len().pow(width as u32) <= ARRANGED_ROWS,
        true => (spare + 1..=spare + width).product::<usize>() <= ARRANGED_ROWS,
        false => (1..=width).fold(1, |ways, i| ways * (spare + i) / i) <= CHOSEN_ROWS,
    };
    (1..=of.k().min(WIDEST)).take_while(|&width| width == 1 || fits(width)).count()
}

fn list_in_blocks(
    mut search: Selecting,
    width: usize,
    request: &mut Request,
) -> Result<u64, Stopped> {
    let k = search.length;
    search.length -= width;
    let mut prefixes = Backtracker::new(search);
    let mut ticker = Ticker::new(request.control);
    let mut tails_by_pool_size: Vec<Vec<u16>> = Vec::new();
    let (mut pool, mut listed) = (Vec::new(), 0);
    while listed < request.most && prefixes.next_solution(&mut ticker)?.is_some() {
        pool.clear();
        pool.extend(prefixes.search.pool());
        if tails_by_pool_size.len() <= pool.len() {
            tails_by_pool_size.resize(pool.len() + 1, Vec::new());
        }
        // Tails of one value are the same for every size of pool, as far as they go.
        let tails = &mut tails_by_pool_size[if width == 1 { 0 } else { pool.len() }];
        if tails.len() < pool.len() {
            let rows = Backtracker::new(prefixes.search.among(pool.len(), width)).into_rows();
            *tails = rows.flatten().map(|place| place as u16).collect();
        }
        let all_rows = if width == 1 { pool.len() } else { tails.len() / width };
        let rows = (all_rows as u64).min(request.most - listed);
        let tails = &tails[..rows as usize * width];
        ticker.spend(rows as usize * k)?;
        request.sink.block(&Block { prefix: &prefixes.placed, pool: &pool, tails, width })?;
        listed += rows;
    }
    Ok(listed)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::puzzle::{Item, Puzzle};
    use crate::solve::testing::{listed_and_counted, seeded, textbook};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn blocks_counts_and_distinct_agree_with_the_textbook(
            values in prop::collection::vec(0..5_i64, 0..8),
            k in 0..9_u64,
            (ordered, distinct) in any::<(bool, bool)>(),
            limit in prop::option::of(1..200_u64),
        ) {
            let items: Vec<_> = values.iter().copied().map(Item::Integer).collect();
            let every = Selection::new(items.clone(), Some(k), false).unwrap();
            let asked = Selection::new(items, Some(k), distinct).unwrap();
            let mut wanted = textbook(Selecting::new(&every, ordered), usize::MAX);
            let puzzle = if ordered { Puzzle::Permutations(asked) } else { Puzzle::Combinations(asked) };
            let mut seen = HashSet::new();
            wanted.retain(|row| {
                let mut chosen: Vec<_> = row.iter().map(|&at| values[at as usize]).collect();
                if !ordered {
                    chosen.sort_unstable();
                }
                seen.insert(chosen) || !distinct
            });
            let count = wanted.len();
            wanted.truncate(limit.map_or(count, |limit| limit as usize));
            prop_assert_eq!(listed_and_counted(puzzle, limit), (wanted, count));
        }
    }

    #[test]
    fn blocks_with_repeats_follow_the_textbook() {
        for (n, k) in [(0, 0), (0, 2), (1, 7), (3, 0), (3, 7), (9, 4), (100, 2)] {
            let mut of = Selection::new(Selection::numbered(n).unwrap(), Some(k), false).unwrap();
            of.repeat = true;
            let puzzles = [Puzzle::Combinations(of.clone()), Puzzle::Permutations(of.clone())];
            for (puzzle, is_ordered) in puzzles.into_iter().zip([false, true]) {
                let wanted = textbook(Selecting::new(&of, is_ordered), usize::MAX);
                let count = wanted.len();
                assert_eq!(listed_and_counted(puzzle, None), (wanted, count));
            }
        }
    }

    #[test]
    fn blocks_of_single_values_follow_the_textbook() {
        let pairs = Selection::new(Selection::numbered(120).unwrap(), Some(2), false).unwrap();
        let chosen = listed_and_counted(Puzzle::Combinations(pairs.clone()), None);
        assert_eq!(chosen, (textbook(Selecting::new(&pairs, false), usize::MAX), 7140));
        let arranged = listed_and_counted(Puzzle::Permutations(pairs.clone()), None);
        assert_eq!(arranged, (textbook(Selecting::new(&pairs, true), usize::MAX), 14280));
    }
}
