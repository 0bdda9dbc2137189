//! Placing and counting queens.

mod board;
mod border;
mod classes;
mod frontier;
mod standing;

pub use board::Board;
use fearless_simd::Level;
use standing::Standing;

use super::backtrack::Backtracker;
use super::control::{Control, Ticker, count_units};
use super::request::Request;
use super::simd;
use crate::puzzle::{
    Count, Error, Outcome, Queens, Result, Setting, Share, SolveOptions, Status, Stopped, limits,
};

/// Refuses options that the problem cannot meet.
pub fn check(queens: Queens, options: &SolveOptions) -> Result<()> {
    if options.part.is_some() && (!options.counts() || options.lists_several()) {
        return Err(Error::bad_option("a part of a queens search can be counted, but not listed")
            .advising("use {}, without a limit", &[Setting::Count]));
    }
    if options.part.is_some() && !queens.is_plain() {
        return Err(Error::new("a search with `placed` or `fundamental` has no parts"));
    }
    if options.counts() && queens.n() as u64 > limits::QUEENS {
        return Err(limits::exceeded(format!("n = {}", queens.n()), "32 queens for a count"));
    }
    Ok(())
}

pub fn solve(queens: Queens, request: &mut Request) -> Result<Outcome, Stopped> {
    let (options, control) = (request.options, request.control);
    let count = |max| count_narrowed(queens, options.part, max, simd::level(), control);
    if !queens.any() && options.part.is_none() {
        let listed = match queens.is_plain() {
            true => Backtracker::new(Board::<true>::quick(queens)).list(request)?,
            false => Backtracker::new(Board::<false>::quick(queens)).list(request)?,
        };
        return request.outcome(listed, count);
    }
    // The verdict is on the whole problem, so that an empty part is no failure.
    let placement = construct(queens.n());
    let mut outcome = Outcome::new(Status::solved_if(placement.is_some()));
    if let Some(columns) = placement.filter(|_| request.most > 0) {
        request.sink.row(&columns, 0)?;
    }
    if options.counts() {
        outcome.count = Some(Count::new(count(options.count_max)?, options.count_max));
    }
    Ok(outcome)
}

/// One placement without a search: the odd columns and then the even ones, a knight's move apart,
/// with a few moved where n leaves 2 or 3 when divided by 6.
pub fn construct(n: usize) -> Option<Vec<u32>> {
    if n == 2 || n == 3 {
        return None;
    }
    let mut columns: Vec<u32> = (1..n as u32).step_by(2).chain((0..n as u32).step_by(2)).collect();
    let (odd, even) = columns.split_at_mut(n / 2);
    match n % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}

/// The number of solutions in a part, or in all. It may stop anywhere from `max` on.
fn count(
    n: usize,
    part: Option<Share>,
    max: Option<u64>,
    level: Level,
    control: &dyn Control,
) -> Result<u128, Stopped> {
    let in_part = |unit: usize| part.is_none_or(|part| part.takes(unit as u64));
    if n < border::LEAST_SIDE {
        return if in_part(0) { Standing::on(n, []).count(max, level, control) } else { Ok(0) };
    }
    let all = border::arrangements(n).into_iter().enumerate();
    let units: Vec<_> = all.filter(|(unit, _)| in_part(*unit)).map(|(_, border)| border).collect();
    count_units(units.len(), max, control, |unit, enough| {
        let (border, weight) = (Standing::on(n, units[unit].queens(n)), units[unit].weight);
        Ok(weight * border.count_whole(enough.div_ceil(weight), level, control)?)
    })
}

/// The same under `placed` and `fundamental`.
fn count_narrowed(
    queens: Queens,
    part: Option<Share>,
    max: Option<u64>,
    level: Level,
    control: &dyn Control,
) -> Result<u128, Stopped> {
    let solutions = |standing: Standing, max| match standing.squares().next() {
        None => count(standing.n, part, max, level, control),
        Some(_) => standing.count(max, level, control),
    };
    match queens.fundamental {
        true => classes::count(Standing::of(queens), max, &mut Ticker::new(control), solutions),
        false => solutions(Standing::of(queens), max),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::solve::Unwatched;
    use crate::solve::testing::{seeded, textbook};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn placed_and_fundamental_count_what_the_textbook_lists(
            n in 0..10_usize,
            squares in prop::collection::vec(any::<[u8; 2]>(), 0..3),
            fundamental: bool,
            max in prop::option::weighted(0.2, 1..4_u64),
        ) {
            let mut queens = Queens::new(n as u64, false).unwrap();
            queens.fundamental = fundamental;
            for [row, col] in squares.into_iter().filter(|_| n > 0) {
                queens.placed[usize::from(row) % n] |= 1 << (usize::from(col) % n);
            }
            let listed = textbook(Board::new(queens), usize::MAX).len();
            for (name, level) in simd::available() {
                let counted = count_narrowed(queens, None, max, level, &Unwatched).unwrap();
                prop_assert_eq!(Count::new(counted, max), Count::new(listed, max), "{}", name);
            }
        }
    }

    #[test]
    fn the_counts_of_a_row_of_placed_queens_add_up() {
        let with = |col: usize| {
            let mut queens = Queens::new(13, false).unwrap();
            queens.placed[5] = 1 << col;
            count_narrowed(queens, None, None, simd::level(), &Unwatched)
        };
        assert_eq!(
            (0..13).map(with).sum::<Result<u128, _>>(),
            count(13, None, None, simd::level(), &Unwatched)
        );
    }

    #[test]
    fn every_vector_width_counts_what_the_textbook_lists() {
        for n in 0..=11 {
            let queens = Queens::new(n as u64, false).unwrap();
            let solutions = textbook(Board::new(queens), usize::MAX);
            assert_eq!(textbook(Board::<true>::quick(queens), usize::MAX), solutions);
            assert_eq!(textbook(Board::<false>::quick(queens), usize::MAX), solutions);
            for (name, level) in simd::available() {
                let count = count(n, None, None, level, &Unwatched);
                assert_eq!(count, Ok(solutions.len() as u128), "{n} queens, {name}");
            }
        }
    }

    #[test]
    fn the_vector_widths_agree_on_parts_of_larger_boards() {
        for (n, part) in [(14, "3/40"), (18, "2000/100000"), (19, "2100/100000")] {
            let count = |(_, level)| count(n, part.parse().ok(), None, level, &Unwatched).unwrap();
            let counts: HashSet<_> = simd::available().into_iter().map(count).collect();
            assert!(counts.len() == 1 && !counts.contains(&0), "{n} queens: {counts:?}");
        }
    }

    #[test]
    fn the_parts_add_up() {
        for (n, all) in [(1, 1), (9, 352)] {
            let part = |k| format!("{k}/7").parse().ok();
            let counts = (1..=7).map(|k| count(n, part(k), None, simd::level(), &Unwatched));
            assert_eq!(counts.sum::<Result<u128, _>>(), Ok(all));
        }
    }

    #[test]
    fn a_capped_count_of_a_large_board_stops() {
        assert!(count(24, None, Some(50), simd::level(), &Unwatched).unwrap() >= 50);
    }

    #[test]
    fn a_constructed_placement_is_safe() {
        for n in (0..200).filter(|&n| n != 2 && n != 3) {
            let columns = construct(n).unwrap();
            assert!(columns.iter().all(|&col| (col as usize) < n));
            for slope in [-1, 0, 1] {
                let lines = columns.iter().zip(0..).map(|(&col, row)| i64::from(col) + slope * row);
                assert_eq!(lines.collect::<HashSet<_>>().len(), n, "{n} queens");
            }
        }
    }
}
