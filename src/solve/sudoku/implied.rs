//! What follows from the primitives before any value is placed. Nothing here changes the solutions,
//! and most of the speed on killers comes from it.

use std::ops::Range;

use super::model::{LARGEST_SIDE_WITH_SETS, Primitive, Sets, Sum, passing, relation};

/// An implied sum of more terms than this tells a search too little to pay for itself.
const MOST_TERMS: i32 = 8;
/// The same for one that has both positive and negative factors.
const MOST_MIXED_TERMS: i32 = 6;

/// Every run of two or more rows, or columns, as the numbers of their units. The shortest come first.
fn runs(side: usize) -> impl Iterator<Item = Range<usize>> {
    (2..=side).flat_map(move |length| {
        let starts = (0..=side - length).chain(side..=2 * side - length);
        starts.map(move |start| start..start + length)
    })
}

/// More units. Where extra units fill all of a run of lines but for one line's worth of cells, those
/// cells hold every value too. So it is with the gaps between a windoku's windows.
pub fn units(side: usize, units: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut extra = units.get(3 * side..).unwrap_or_default().to_vec();
    let stated = extra.len();
    for run in runs(side) {
        let is_inside =
            |cell: &usize| run.contains(&(cell / side)) || run.contains(&(side + cell % side));
        let inside = extra.iter().filter(|unit| unit.iter().all(is_inside));
        if extra.len() + 1 < run.len() || inside.clone().count() + 1 < run.len() {
            continue;
        }
        let mut left = units[run.clone()].concat();
        for unit in inside {
            if unit.iter().all(|cell| left.contains(cell)) {
                left.retain(|cell| !unit.contains(cell));
            }
        }
        left.sort_unstable();
        extra.extend((left.len() == side).then_some(left));
    }
    extra.split_off(stated)
}

/// More sums. Every unit has the same total, so the stated sums in and around some units leave a
/// total for the few cells by which they differ from those units.
pub fn sums(side: usize, units: &[Vec<usize>], stated: &[Sum]) -> Vec<Sum> {
    let plain: Vec<_> = stated.iter().filter(|sum| sum.terms.iter().all(|it| it.1 == 1)).collect();
    if plain.is_empty() {
        return Vec::new();
    }
    let (mut found, mut unused) = (Vec::new(), Vec::<&Sum>::new());
    for area in areas(side, units) {
        let mut rest = Remainder::of(&area, side);
        unused.clone_from(&plain);
        // First the sums that lie within the area are taken away, then those that lie mostly within
        // it, and then all that reach into it.
        let stages: [fn(usize, usize) -> bool; 3] =
            [|inside, all| inside == all, |inside, all| 2 * inside > all, |inside, _| inside > 0];
        for is_taken in stages {
            let mut has_changed = false;
            unused.retain(|sum| {
                let inside = sum.terms.iter().filter(|term| rest.factors[term.0] > 0).count();
                let is_taken = is_taken(inside, sum.terms.len());
                if is_taken {
                    rest.subtract(sum);
                    has_changed = true;
                }
                inside > 0 && !is_taken
            });
            if has_changed {
                found.extend(rest.short_sum(side));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found.retain(|sum| !stated.contains(sum));
    found
}

/// Sets of cells whose total is known: each unit, each run of lines, and each two boxes or regions
/// that touch.
fn areas(side: usize, units: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut areas = units.to_vec();
    areas.extend(runs(side).map(|run| units[run].concat()));
    let blocks = &units[2 * side..units.len().min(3 * side)];
    for (number, block) in blocks.iter().enumerate() {
        let is_beside = |a: &usize, b: &usize| a.abs_diff(*b) == 1 || a.abs_diff(*b) == side;
        let touches =
            |other: &&Vec<usize>| other.iter().any(|a| block.iter().any(|b| is_beside(a, b)));
        areas.extend(blocks[..number].iter().filter(touches).map(|it| [&it[..], block].concat()));
    }
    areas
}

/// A sum with a factor for every cell of the grid.
struct Remainder {
    factors: Vec<i32>,
    total: i32,
}

impl Remainder {
    /// The sum of the cells of some whole units.
    fn of(area: &[usize], side: usize) -> Self {
        let mut factors = vec![0; side * side];
        area.iter().for_each(|&cell| factors[cell] += 1);
        Self { factors, total: (area.len() * (side + 1) / 2) as i32 }
    }

    fn subtract(&mut self, sum: &Sum) {
        sum.terms.iter().for_each(|&(cell, factor)| self.factors[cell] -= factor);
        self.total -= sum.total;
    }

    /// The sum, if it has few enough cells to tell a search anything. Its first factor is positive,
    /// so that equal sums compare equal.
    fn short_sum(&self, side: usize) -> Option<Sum> {
        let length: i32 = self.factors.iter().map(|factor| factor.abs()).sum();
        let is_mixed = length != self.factors.iter().sum::<i32>().abs();
        if length > if is_mixed { MOST_MIXED_TERMS } else { MOST_TERMS.min(side as i32 - 1) } {
            return None;
        }
        let terms = self.factors.iter().copied().enumerate().filter(|term| term.1 != 0);
        let Some((_, first)) = terms.clone().next() else {
            // No cell is left, so a total that is left cannot be met, and neither can this sum.
            return (self.total != 0).then(|| Sum { terms: vec![(0, 1)], total: 0 });
        };
        let terms = terms.map(|(cell, factor)| (cell, factor * first.signum())).collect();
        Some(Sum { terms, total: self.total * first.signum() })
    }
}

/// A sum as the primitive that rules out the most.
pub fn sharpened(sum: Sum, side: usize, all_differ: impl Fn(&[usize]) -> bool) -> Primitive {
    let cells: Vec<_> = sum.terms.iter().map(|term| term.0).collect();
    let (differ, factor, total) = (all_differ(&cells), sum.terms[0].1, sum.total);
    let has_sets = differ && cells.len() <= side && side <= LARGEST_SIDE_WITH_SETS;
    match sum.terms[..] {
        [(cell, _)] => Primitive::Only(cell, passing(side, |value| factor * value == total)),
        [(a, _), (b, other)] => {
            let holds = |a, b| factor * a + other * b == total && !(differ && a == b);
            Primitive::Pair([a, b], relation(side, &holds))
        }
        _ if has_sets && sum.terms.iter().all(|it| it.1 == 1) => {
            let mut sets = Vec::new();
            add_sets(0, cells.len() as i32, total, side as i32, &mut sets);
            Primitive::Sets(Sets { cells, sets })
        }
        _ => Primitive::Sum(sum),
    }
}

/// Lists every way to add so many more values to a set, none above `highest`, that have this total.
fn add_sets(set: u32, more: i32, total: i32, highest: i32, sets: &mut Vec<u32>) {
    let least = more * (more + 1) / 2;
    if more > highest || !(least..=least + more * (highest - more)).contains(&total) {
        return;
    } else if more == 0 {
        return sets.push(set);
    }
    add_sets(set, more, total, highest - 1, sets);
    add_sets(set | 1 << (highest - 1), more - 1, total - highest, highest - 1, sets);
}
