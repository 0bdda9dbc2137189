//! The textbook search of a sudoku: empty cells in reading order, the lowest value first.

use super::lower::{Lowered, lower};
use super::model::{Primitive, Sets, Sum};
use crate::puzzle::{Position, Subject, Sudoku};
use crate::solve::backtrack::{Search, next_below};
use crate::solve::trace::Explain;

/// A candidate is a value less one.
pub struct Filling {
    side: usize,
    blanks: Vec<usize>,
    filled: usize,
    /// For each cell, its value as a bit, or 0.
    values: Vec<u32>,
    rules: Vec<Lowered>,
    /// For each cell, the numbers of its rules.
    rules_of: Vec<Vec<usize>>,
    /// For each rule, the values that its cells hold, if those cells must differ.
    held: Vec<u32>,
    /// What the clues break by themselves, in which case no value fits anywhere.
    broken: Option<&'static str>,
}

impl Filling {
    pub fn new(grid: &Sudoku) -> Self {
        let (side, mut rules) = (grid.side(), lower(grid));
        let stated = grid.rules().candidates.iter().enumerate();
        rules.extend(stated.map(|(cell, &left)| (Primitive::Only(cell, left), "not a candidate")));
        // A value may break several rules, and the trace names the plainest.
        rules.sort_by_key(|(rule, _)| match rule {
            Primitive::Different(_) => 0,
            Primitive::Only(..) => 1,
            _ => 2,
        });
        let mut rules_of = vec![Vec::new(); side * side];
        for (number, (rule, _)) in rules.iter().enumerate() {
            rule.cells().into_iter().for_each(|cell| rules_of[cell].push(number));
        }
        let (values, held) = (vec![0; side * side], vec![0; rules.len()]);
        let mut search = Self {
            side,
            blanks: Vec::new(),
            filled: 0,
            values,
            rules,
            rules_of,
            held,
            broken: None,
        };
        for (cell, &value) in grid.values().iter().enumerate() {
            match value.checked_sub(1) {
                Some(candidate) => {
                    search.broken = search.obstacle(cell, candidate.into());
                    search.toggle(cell, candidate.into());
                }
                None => search.blanks.push(cell),
            }
        }
        search
    }

    fn toggle(&mut self, cell: usize, candidate: u32) {
        self.values[cell] ^= 1 << candidate;
        self.rules_of[cell].iter().for_each(|&rule| self.held[rule] ^= 1 << candidate);
    }

    /// The first reason why an empty cell cannot take a value.
    fn obstacle(&self, cell: usize, candidate: u32) -> Option<&'static str> {
        let bit = 1 << candidate;
        let value = |other: usize| if other == cell { bit } else { self.values[other] };
        let possible = |other: usize| if value(other) == 0 { u32::MAX } else { value(other) };
        let allows = |rule: usize| match &self.rules[rule].0 {
            Primitive::Only(_, values) => values & bit != 0,
            Primitive::Different(_) => self.held[rule] & bit == 0,
            Primitive::Pair([a, b], relation) => {
                value(*a).min(value(*b)) == 0
                    || relation[value(*a).ilog2() as usize] & value(*b) != 0
            }
            Primitive::Sum(sum) => may_add_up(sum, value),
            Primitive::Sets(Sets { sets, .. }) => {
                sets.iter().any(|set| (self.held[rule] | bit) & !set == 0)
            }
            Primitive::Line(line) => line.accepts_any(possible),
        };
        let broken = || self.rules_of[cell].iter().find(|&&rule| !allows(rule));
        self.broken.or_else(|| broken().map(|&rule| self.rules[rule].1))
    }
}

/// Whether the total is met, or some empty cell can still move the sum towards it.
fn may_add_up(sum: &Sum, value: impl Fn(usize) -> u32) -> bool {
    let number = |cell| value(cell).checked_ilog2().map_or(0, |bit| bit as i32 + 1);
    let lacking = sum.total - sum.terms.iter().map(|&(cell, by)| by * number(cell)).sum::<i32>();
    let open = || sum.terms.iter().filter(|term| value(term.0) == 0).map(|term| term.1);
    match (open().any(i32::is_positive), open().any(i32::is_negative)) {
        (true, true) => true,
        (true, false) => lacking > 0,
        (false, true) => lacking < 0,
        (false, false) => lacking == 0,
    }
}

impl Search for Filling {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        next_below(self.side, previous).filter(|_| self.filled < self.blanks.len())
    }

    fn place(&mut self, candidate: u32) -> bool {
        let cell = self.blanks[self.filled];
        let fits = self.obstacle(cell, candidate).is_none();
        if fits {
            self.toggle(cell, candidate);
            self.filled += 1;
        }
        fits
    }

    fn take_back(&mut self, candidate: u32) {
        self.filled -= 1;
        self.toggle(self.blanks[self.filled], candidate);
    }

    fn is_complete(&self) -> bool {
        self.filled == self.blanks.len() && self.broken.is_none()
    }
}

impl Explain for Filling {
    fn subject(&self, depth: usize, candidate: u32) -> Subject {
        Subject::Value(Position::of_index(self.blanks[depth], self.side), candidate as u8 + 1)
    }

    fn objection(&self, candidate: u32) -> &'static str {
        self.obstacle(self.blanks[self.filled], candidate).unwrap_or_default()
    }
}
