//! Permutations and combinations.
//!
//! Without equal items to skip, the last few values of the rows follow one pattern whatever comes
//! before them. The search then stops short, and the sink gets each prefix with that pattern.

mod count;
mod repeating;
mod search;

pub use repeating::Repeating;
use search::Blockwise;
pub use search::{Arrangement, Choice};

use super::backtrack::Backtracker;
use super::control::Ticker;
use super::request::Request;
use crate::puzzle::{Block, Outcome, Selection, Stopped};

/// Rows in a block at most: enough to hide the cost of a prefix, few enough to stay in the cache.
const ARRANGED_ROWS: usize = 512;
const CHOSEN_ROWS: usize = 4096;

pub fn permutations(of: &Selection, request: &mut Request) -> Result<Outcome, Stopped> {
    let list = |request: &mut Request| {
        let rows = |spare: usize, width: usize| (spare + 1..=spare + width).product();
        match tail_width(of, rows, ARRANGED_ROWS) {
            0 => Backtracker::new(Arrangement::new(of)).list(request),
            width => list_in_blocks(Arrangement::new(of), of.k(), width, request),
        }
    };
    request.list_and_count(list, |max, control| {
        count::permutations(of, max, &mut Ticker::new(control))
    })
}

pub fn combinations(of: &Selection, request: &mut Request) -> Result<Outcome, Stopped> {
    let list = |request: &mut Request| {
        let rows = |spare: usize, width| (1..=width).fold(1, |ways, i| ways * (spare + i) / i);
        match tail_width(of, rows, CHOSEN_ROWS) {
            0 => Backtracker::new(Choice::new(of)).list(request),
            width => list_in_blocks(Choice::new(of), of.k(), width, request),
        }
    };
    request.list_and_count(list, |max, control| {
        count::combinations(of, max, &mut Ticker::new(control))
    })
}

/// How many values of each row to leave to a block. `rows` gives the size of the largest block from
/// the number of items that a row leaves out and the width.
fn tail_width(of: &Selection, rows: impl Fn(usize, usize) -> usize, most_rows: usize) -> usize {
    const WIDEST: usize = 5;
    let has_twins = of.earlier_twins().iter().any(Option::is_some);
    let Some(spare) = of.items().len().checked_sub(of.k()).filter(|_| !has_twins) else { return 0 };
    (1..=of.k().min(WIDEST))
        .take_while(|&width| width == 1 || rows(spare, width) <= most_rows)
        .count()
}

fn list_in_blocks<S: Blockwise>(
    mut search: S,
    k: usize,
    width: usize,
    request: &mut Request,
) -> Result<u64, Stopped> {
    search.stop_at(k - width);
    let mut prefixes = Backtracker::new(search);
    let mut ticker = Ticker::new(request.control);
    let mut tails_by_pool_size: Vec<Vec<u16>> = Vec::new();
    let (mut pool, mut listed) = (Vec::new(), 0);
    while listed < request.most && prefixes.next_solution(&mut ticker)?.is_some() {
        prefixes.search.pool(&prefixes.placed, &mut pool);
        if tails_by_pool_size.len() <= pool.len() {
            tails_by_pool_size.resize(pool.len() + 1, Vec::new());
        }
        // Tails of one value are the same for every size of pool, as far as they go.
        let tails = &mut tails_by_pool_size[if width == 1 { 0 } else { pool.len() }];
        if tails.len() < pool.len() {
            let rows = Backtracker::new(S::plain(pool.len(), width)).into_rows();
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
            let (mut wanted, puzzle) = if ordered {
                (textbook(Arrangement::new(&every), usize::MAX), Puzzle::Permutations(asked))
            } else {
                (textbook(Choice::new(&every), usize::MAX), Puzzle::Combinations(asked))
            };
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
    fn blocks_of_single_values_follow_the_textbook() {
        let pairs = Selection::new(Selection::numbered(120).unwrap(), Some(2), false).unwrap();
        let chosen = listed_and_counted(Puzzle::Combinations(pairs.clone()), None);
        assert_eq!(chosen, (textbook(Choice::new(&pairs), usize::MAX), 7140));
        let arranged = listed_and_counted(Puzzle::Permutations(pairs.clone()), None);
        assert_eq!(arranged, (textbook(Arrangement::new(&pairs), usize::MAX), 14280));
    }
}
