//! One sweep: every step of the plan takes away the values that it rules out, in all lanes at once.
//!
//! Nothing here branches on a single lane. A step that finds a contradiction says in which lanes, or
//! leaves one of their cells without a value. Whatever else happens in such a lane does not matter.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

use super::plan::{Cage, Cell, Link, Plan, Step, Total};
use crate::solve::sudoku::automaton::Automaton;

pub struct Board<S: Simd> {
    simd: S,
    /// For each cell, its values in every lane.
    pub cells: [u16x32<S>; 256],
    /// For each state of a line, whether it leads to the end, and whether the start leads to it.
    states: Vec<[u16x32<S>; 2]>,
    all_values: u16,
    /// For each group of a sum, its lowest and its highest choice of values.
    choices: Vec<[u16x32<S>; 2]>,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S, plan: &Plan) -> Self {
        let none = u16x32::splat(simd, 0);
        let (states, choices) =
            (vec![[none; 2]; plan.most_states], vec![[none; 2]; plan.most_groups]);
        Self { simd, cells: [none; 256], states, all_values: plan.all_values, choices }
    }

    #[inline(always)]
    pub fn splat(&self, value: u16) -> u16x32<S> {
        u16x32::splat(self.simd, value)
    }

    #[inline(always)]
    fn get(&self, cell: Cell) -> u16x32<S> {
        self.cells[usize::from(cell)]
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, values: u16x32<S>) {
        self.cells[usize::from(cell)] = values;
    }

    /// Leaves some cells only these values.
    #[inline(always)]
    fn keep(&mut self, cells: &[Cell], values: u16x32<S>) {
        for &cell in cells {
            self.cells[usize::from(cell)] &= values;
        }
    }

    /// The values that any of some cells has.
    #[inline(always)]
    fn union(&self, cells: &[Cell]) -> u16x32<S> {
        let mut union = self.splat(0);
        for &cell in cells {
            union |= self.get(cell);
        }
        union
    }

    /// A cell's value where it has only one, and nothing elsewhere.
    #[inline(always)]
    fn solved(&self, values: u16x32<S>) -> u16x32<S> {
        (values & (values - 1)).simd_eq(0).select(values, self.splat(0))
    }

    #[inline(always)]
    fn lowest(&self, values: u16x32<S>) -> u16x32<S> {
        values & (self.splat(0) - values)
    }

    /// Carries out a step, and returns the lanes in which it found a contradiction.
    #[inline(always)]
    pub fn narrow(&mut self, step: &Step) -> u64 {
        match step {
            Step::Unit(cells) => return self.unit(cells).to_bitmask(),
            Step::Cage(cage) => return self.cage(cage).to_bitmask(),
            Step::Total(total) => return self.total(total).to_bitmask(),
            Step::Leftovers([a, b]) => {
                let common = self.union(a) & self.union(b);
                self.keep(a, common);
                self.keep(b, common);
            }
            Step::Apart(cell, peers) => self.keep(peers, !self.solved(self.get(*cell))),
            Step::Link(link) => return self.link(link).to_bitmask(),
            Step::Line(line) => return self.line(line).to_bitmask(),
        }
        0
    }

    #[inline(always)]
    fn tally(&self, cells: &[Cell]) -> Tally<S> {
        let none = self.splat(0);
        let mut tally = Tally { once: none, twice: none, solved: none, solved_total: none };
        for &cell in cells {
            let values = self.get(cell);
            tally.twice |= tally.once & values;
            tally.once |= values;
            tally.solved |= self.solved(values);
            tally.solved_total += self.solved(values);
        }
        tally
    }

    /// A cell's values after the singles: a solved cell's value leaves the others, and a value that
    /// is `hidden` takes the one cell that can hold it.
    #[inline(always)]
    fn after_singles(&self, values: u16x32<S>, solved: u16x32<S>, hidden: u16x32<S>) -> u16x32<S> {
        let forced = values & hidden;
        forced.simd_eq(0).select(values & !solved | self.solved(values), self.solved(forced))
    }

    #[inline(always)]
    fn unit(&mut self, cells: &[Cell]) -> mask16x32<S> {
        let tally = self.tally(cells);
        let hidden = tally.once & !tally.twice;
        for &cell in cells {
            self.set(cell, self.after_singles(self.get(cell), tally.solved, hidden));
        }
        tally.once.simd_ne(self.all_values) | tally.has_repeat()
    }

    #[inline(always)]
    fn link(&mut self, link: &Link) -> mask16x32<S> {
        let (source, mut lost) = (self.get(link.source), self.splat(0));
        for &(support, values) in &link.needs {
            lost |= (source & support).simd_eq(0).select(self.splat(values), self.splat(0));
        }
        let mut least = self.splat(1);
        for &cell in link.targets.iter() {
            self.set(cell, self.get(cell) & !lost);
            least = least.min(self.get(cell));
        }
        least.simd_eq(0)
    }

    #[inline(always)]
    fn cage(&mut self, cage: &Cage) -> mask16x32<S> {
        let (cells, none) = (&cage.cells[..], self.splat(0));
        let tally = self.tally(cells);
        let (mut allowed, mut needed) = (none, !none);
        for &set in &cage.sets {
            let set = self.splat(set);
            let mut fits = (set & !tally.once).simd_eq(0);
            for &cell in cells {
                fits &= (self.get(cell) & set).simd_ne(0);
            }
            allowed = fits.select(allowed | set, allowed);
            needed = fits.select(needed & set, needed);
        }
        let hidden = needed & !tally.twice;
        for &cell in cells {
            self.set(cell, self.after_singles(self.get(cell) & allowed, tally.solved, hidden));
        }
        // A value that must be in the cage is lost to whatever sees all its places there.
        for (unseen, onlookers) in &cage.onlookers {
            self.keep(onlookers, !needed | self.union(unseen));
        }
        allowed.simd_eq(0) | tally.has_repeat()
    }

    /// Bounds each cell by what the least and the greatest total of the others leave it.
    #[inline(always)]
    fn total(&mut self, sum: &Total) -> mask16x32<S> {
        // How far the terms may rise above their least total, and fall below their greatest.
        let (mut rise, mut fall) = (self.splat(sum.total as u16), self.splat(-sum.total as u16));
        for (number, (factor, cells)) in sum.groups.iter().enumerate() {
            let (low, below) = self.lowest_choice::<false>(cells);
            let (high, above) = self.lowest_choice::<true>(cells);
            self.choices[number] = [low, high];
            let count = cells.len() as u16;
            let (least, most) = (below + count, self.splat(16 * count) - above);
            let (least, most) = if *factor > 0 { (least, most) } else { (most, least) };
            rise -= least * *factor as u16;
            fall += most * *factor as u16;
        }
        let (rise_power, fall_power) = (self.power(rise, 1), self.power(fall, 1));
        for (number, (factor, cells)) in sum.groups.iter().enumerate() {
            let (up, down) = match factor.unsigned_abs() {
                1 => (rise_power, fall_power),
                size => (self.power(rise, size), self.power(fall, size)),
            };
            let (up, down) = if *factor > 0 { (up, down) } else { (down, up) };
            let [low, high] = self.choices[number];
            for &cell in cells.iter() {
                let values = self.get(cell);
                let under = self.reach(values, low, up);
                let over = self.reach(values.reverse_bits(), high, down).reverse_bits();
                self.set(cell, values & under & over);
            }
        }
        // The highest bit is the sign.
        (rise | fall).simd_ge(1 << 15)
    }

    /// The lowest values that some cells can take if they differ, and how many values are below them
    /// in total. With `FLIPPED`, the order of the sixteen bits is reversed first.
    #[inline(always)]
    fn lowest_choice<const FLIPPED: bool>(&self, cells: &[Cell]) -> (u16x32<S>, u16x32<S>) {
        let (mut taken, mut below) = (self.splat(0), self.splat(0));
        for &cell in cells {
            let values = if FLIPPED { self.get(cell).reverse_bits() } else { self.get(cell) };
            // The carry of the addition runs up to the first value that is not yet taken.
            let choice = (taken + self.lowest(values)) & !taken;
            taken |= choice;
            below += (choice - 1).count_ones();
        }
        (taken, below)
    }

    /// The values up to the highest that a cell can take if its group's total may rise by the exponent
    /// of `power`. Leaving its place frees at most the top of its run among the `taken` values.
    #[inline(always)]
    fn reach(&self, values: u16x32<S>, taken: u16x32<S>, power: u16x32<S>) -> u16x32<S> {
        ((taken + self.lowest(values)) & !taken) * power - 1
    }

    /// Two to the power of `slack / divisor`, or 0 where that does not fit.
    #[inline(always)]
    fn power(&self, slack: u16x32<S>, divisor: u16) -> u16x32<S> {
        if divisor == 1 {
            return slack.simd_lt(16).select(self.splat(1) << slack, self.splat(0));
        }
        let mut power = self.splat(1);
        for times in 1..=16 {
            power = slack.simd_ge(divisor.saturating_mul(times)).select(power + power, power);
        }
        power
    }

    /// Keeps the values that lie on some way from the start to the end.
    #[inline(always)]
    fn line(&mut self, line: &Automaton) -> mask16x32<S> {
        let none = self.splat(0);
        self.states[Automaton::END][0] = !none;
        for (cell, states) in line.layers.iter().rev() {
            let values = self.get(*cell as Cell);
            for state in states.clone() {
                let mut onward = none;
                for edge in &line.states[state] {
                    onward |= self.states[edge.to][0] & edge.values as u16;
                }
                self.states[state] = [(onward & values).simd_eq(0).select(none, !none), none];
            }
        }
        self.states[line.start()][1] = !none;
        for (cell, states) in &line.layers {
            let (values, mut kept) = (self.get(*cell as Cell), none);
            for state in states.clone() {
                let values = self.states[state][1].simd_eq(0).select(none, values);
                for edge in &line.states[state] {
                    let [leads_on, is_reached] = &mut self.states[edge.to];
                    let used = values & *leads_on & edge.values as u16;
                    *is_reached |= used;
                    kept |= used;
                }
            }
            self.set(*cell as Cell, kept);
        }
        self.states[line.start()][0].simd_eq(0)
    }
}

/// The values that some cells have at least once, at least twice, and as their only one.
struct Tally<S: Simd> {
    once: u16x32<S>,
    twice: u16x32<S>,
    solved: u16x32<S>,
    /// The solved cells' bits added up, which differs from `solved` if two are the same.
    solved_total: u16x32<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn has_repeat(&self) -> mask16x32<S> {
        self.solved.simd_ne(self.solved_total)
    }
}
