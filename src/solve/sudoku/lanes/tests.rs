//! The adaptive search, held to the two plain ones, which are held to the textbook.

use super::*;
use crate::solve::control::Unwatched;
use crate::solve::simd;

/// Grids from nearly empty to nearly full, with a wrong clue in every fifth.
fn thinning_grids() -> Vec<Nine> {
    let grid = |number: usize| {
        let mut grid: Nine = std::array::from_fn(|at| {
            let is_clue = (at * at * 31 + at * number * 7 + number) % 83 < 2 + number % 60;
            u8::from(is_clue) * ((at + at / 9 * 3 + at / 27 + number) % 9 + 1) as u8
        });
        if number.is_multiple_of(5) {
            grid[number % 81] = (number % 9 + 1) as u8;
        }
        grid
    };
    (0..240).map(grid).collect()
}

#[test]
fn the_adaptive_search_counts_the_same_and_knows_when_it_has_the_smallest() {
    let grids = thinning_grids();
    for (name, level) in simd::available() {
        let run = |most, guessing| {
            search(&grids, most, guessing, Shown::First, level, &Unwatched).unwrap()
        };
        let (counted, first) = (run(5, Guessing::Fastest), run(1, Guessing::InOrder));
        let (mut kept_to_order, mut left_order) = (0, 0);
        for (at, found) in run(5, Guessing::Adaptive).into_iter().enumerate() {
            if found.set_aside || counted[at].set_aside || first[at].set_aside {
                continue;
            }
            assert_eq!(found.solutions, counted[at].solutions, "{name}: grid {at}");
            if found.smallest || found.solutions == 1 {
                assert_eq!(found.solution, first[at].solution, "{name}: grid {at}");
            }
            kept_to_order += usize::from(found.solutions > 1 && found.smallest);
            left_order += usize::from(found.solutions > 1 && first[at].guesses > PATIENCE_IN_ORDER);
        }
        assert!(kept_to_order > 10 && left_order > 10, "{name}: {kept_to_order}, {left_order}");
    }
}
