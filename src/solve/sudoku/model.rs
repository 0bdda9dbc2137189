//! The few primitives to which every constraint is lowered, and which are all that the solvers know.
//!
//! Cells are numbered in reading order. A set of values is a mask, whose lowest bit stands for 1.

use std::sync::Arc;

use super::automaton::{Automaton, Memory};
use crate::solve::bits::bits;

/// Up to this side, the sets of values that some cells may hold are few enough to list.
pub const LARGEST_SIDE_WITH_SETS: usize = 16;

#[derive(Clone, Debug)]
pub enum Primitive {
    /// A cell holds one of these values.
    Only(usize, u32),
    /// These cells, which are no more than the side, all differ.
    Different(Vec<usize>),
    /// Two cells keep a relation.
    Pair([usize; 2], Relation),
    Sum(Sum),
    Sets(Sets),
    Line(Automaton),
}

/// For each value of one cell, the values that another may then hold.
pub type Relation = Arc<[u32]>;

/// The values of some cells, each times a factor, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    /// The cells in order, each once, with factors that are not 0.
    pub terms: Vec<(usize, i32)>,
    pub total: i32,
}

/// Cells that are known to differ hold one of these sets of values between them.
#[derive(Clone, Debug)]
pub struct Sets {
    pub cells: Vec<usize>,
    pub sets: Vec<u32>,
}

/// The values up to `side` that pass a test.
pub fn passing(side: usize, test: impl Fn(i32) -> bool) -> u32 {
    (0..side).fold(0, |set, bit| set | u32::from(test(bit as i32 + 1)) << bit)
}

pub fn relation(side: usize, holds: &dyn Fn(i32, i32) -> bool) -> Relation {
    (1..=side as i32).map(|a| passing(side, |b| holds(a, b))).collect()
}

/// The same relation as the second cell sees it.
pub fn reversed(forwards: &Relation) -> Relation {
    relation(forwards.len(), &|b, a| forwards[a as usize - 1] >> (b - 1) & 1 == 1)
}

impl Sum {
    /// The least and the most that the terms can add up to, from each place on.
    fn ranges(&self, side: usize) -> Vec<(i32, i32)> {
        let mut ranges = vec![(0, 0); self.terms.len() + 1];
        for (place, &(_, factor)) in self.terms.iter().enumerate().rev() {
            let ((least, most), far) = (ranges[place + 1], factor * side as i32);
            ranges[place] = (least + factor.min(far), most + factor.max(far));
        }
        ranges
    }

    /// The sum as a machine that keeps a running total, over the values that each cell has left.
    pub fn as_line(&self, side: usize, values: &[u32]) -> Option<Automaton> {
        let cells: Vec<_> = self.terms.iter().map(|&(cell, _)| (cell, values[cell])).collect();
        let ranges = self.ranges(side);
        let step = |[lacking, ..]: Memory, place: usize, value| {
            let (lacking, (least, most)) =
                (lacking - self.terms[place].1 * value, ranges[place + 1]);
            (least..=most).contains(&lacking).then_some([lacking, 0, 0, 0])
        };
        Automaton::new(&cells, [self.total, 0, 0, 0], &step, &|_| true)
    }
}

impl Primitive {
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Only(cell, _) => vec![*cell],
            Self::Different(cells) | Self::Sets(Sets { cells, .. }) => cells.clone(),
            Self::Pair(cells, _) => cells.to_vec(),
            Self::Sum(sum) => sum.terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Line(line) => line.layers.iter().map(|(cell, _)| *cell).collect(),
        }
    }
}

/// Collects primitives. Its methods take any cells, even one cell twice, and keep each primitive
/// well formed.
pub struct Model {
    pub side: usize,
    pub primitives: Vec<Primitive>,
}

impl Model {
    pub fn new(side: usize) -> Self {
        Self { side, primitives: Vec::new() }
    }

    /// Records that a rule about this cell can never hold.
    fn impossible(&mut self, cell: usize) {
        self.primitives.push(Primitive::Only(cell, 0));
    }

    pub fn only(&mut self, cells: &[usize], test: &dyn Fn(i32) -> bool) {
        let values = passing(self.side, test);
        self.primitives.extend(cells.iter().map(|&cell| Primitive::Only(cell, values)));
    }

    /// The cells differ. One that is listed twice counts once.
    pub fn different(&mut self, cells: &[usize]) {
        match without_repeats(cells) {
            cells if cells.len() > self.side => self.impossible(cells[0]),
            cells => self.primitives.push(Primitive::Different(cells)),
        }
    }

    pub fn pairs(&mut self, pairs: &[[usize; 2]], holds: &dyn Fn(i32, i32) -> bool) {
        let relation = relation(self.side, holds);
        for &[a, b] in pairs {
            match a == b {
                true => self.only(&[a], &|value| holds(value, value)),
                false => self.primitives.push(Primitive::Pair([a, b], relation.clone())),
            }
        }
    }

    /// The cells differ, and the difference between every two of them passes a test. A cell that
    /// is listed twice counts once.
    pub fn spaced(&mut self, cells: &[usize], test: &dyn Fn(i32) -> bool) {
        let cells = without_repeats(cells);
        let holds = |a: i32, b: i32| a != b && test((a - b).abs());
        self.different(&cells);
        if cells.len() > self.side {
            return;
        } else if self.side > LARGEST_SIDE_WITH_SETS || cells.len() < 3 {
            return self.pairs(&every_two(&cells), &holds);
        }
        // Each set grows by a higher value that keeps the relation with all that it has.
        let relation = relation(self.side, &holds);
        let mut sets = vec![(0, (1 << self.side) - 1)];
        for _ in &cells {
            let grown = sets.iter().flat_map(|&(set, open)| {
                let rest = |bit: u32| relation[bit as usize] & u32::MAX << bit;
                bits(open).map(move |bit| (set | 1 << bit, open & rest(bit)))
            });
            sets = grown.collect();
        }
        let sets = sets.into_iter().map(|(set, _)| set).collect();
        self.primitives.push(Primitive::Sets(Sets { cells, sets }));
    }

    /// The terms, of which there is at least one, add up to a total.
    pub fn sum(&mut self, mut terms: Vec<(usize, i32)>, total: i64) {
        let first = terms[0].0;
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        terms.retain(|&(_, factor)| factor != 0);
        let sum = Sum { terms, total: i32::try_from(total).unwrap_or(i32::MAX) };
        let (least, most) = sum.ranges(self.side)[0];
        if !(least..=most).contains(&sum.total) {
            self.impossible(first);
        } else if !sum.terms.is_empty() {
            self.primitives.push(Primitive::Sum(sum));
        }
    }

    /// Two lists of cells have the same total.
    pub fn equal_totals(&mut self, left: &[usize], right: &[usize]) {
        self.sum([terms(left, 1), terms(right, -1)].concat(), 0);
    }

    /// The values along a line keep a rule, given as for [`Automaton::new`].
    pub fn line(
        &mut self,
        cells: &[usize],
        start: Memory,
        step: &dyn Fn(Memory, usize, i32) -> Option<Memory>,
        accepts: &dyn Fn(Memory) -> bool,
    ) {
        let open: Vec<_> = cells.iter().map(|&cell| (cell, (1 << self.side) - 1)).collect();
        match Automaton::new(&open, start, step, accepts) {
            Some(line) => self.primitives.push(Primitive::Line(line)),
            None => self.impossible(cells[0]),
        }
    }
}

/// Cells as the terms of a sum, all with one factor.
pub fn terms(cells: &[usize], factor: i32) -> Vec<(usize, i32)> {
    cells.iter().map(|&cell| (cell, factor)).collect()
}

pub fn every_two<T: Copy>(items: &[T]) -> Vec<[T; 2]> {
    let with_earlier = |(place, &b): (usize, &T)| items[..place].iter().map(move |&a| [a, b]);
    items.iter().enumerate().flat_map(with_earlier).collect()
}

fn without_repeats(cells: &[usize]) -> Vec<usize> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    cells
}
