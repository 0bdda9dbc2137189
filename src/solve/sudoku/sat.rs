//! A sudoku as a formula: one variable for each value that an open cell may take.

use super::automaton::Automaton;
use super::candidates::Candidates;
use super::geometry::Geometry;
use super::learning::{Formula, Literal, Solver};
use super::model::{Primitive, Relation, Sets, reversed};
use crate::puzzle::Stopped;
use crate::solve::bits::bits;
use crate::solve::control::Ticker;

/// For each cell, its values as bits, with their literals; none for a cell solved at the start.
type Choices = [Vec<(u32, Literal)>];

pub struct Sat {
    solver: Solver,
    choices: Box<Choices>,
    /// Every solution that it can still find keeps to these.
    bounds: Candidates,
}

impl Sat {
    pub fn new(start: &Candidates, geometry: &Geometry) -> Self {
        let mut formula = Formula::default();
        let of_cell = |&values: &u32| {
            let open = bits(if values.is_power_of_two() { 0 } else { values });
            open.map(|bit| (1 << bit, formula.new_literal())).collect()
        };
        let choices: Box<Choices> = start.0.iter().map(of_cell).collect();
        // A cell or value that is solved already has no literals, and so makes no group.
        choices.iter().for_each(|cell| formula.groups.push(cell.iter().map(|it| it.1)));
        let mut places = vec![Vec::new(); geometry.side];
        for unit in &geometry.units {
            for &(value, literal) in unit.iter().flat_map(|&cell| &choices[cell]) {
                places[value.trailing_zeros() as usize].push(literal);
            }
            places.iter_mut().for_each(|places| formula.groups.push(places.drain(..)));
        }
        if !geometry.is_all_units || !geometry.others.is_empty() {
            Encoder::new(&mut formula, &choices, start).add_rules(geometry);
        }
        Self { solver: Solver::new(formula), choices, bounds: start.clone() }
    }

    /// Whether it has given up nothing that these candidates allow.
    pub fn covers(&self, state: &Candidates) -> bool {
        state.0.iter().zip(&self.bounds.0).all(|(values, bounds)| values & !bounds == 0)
    }

    /// Gives up for good all but these candidates, which keeps them out of what it learns.
    pub fn confine(&mut self, state: &Candidates) {
        self.steps_to(state).into_iter().for_each(|literal| self.solver.require(vec![literal]));
        self.bounds.clone_from(state);
    }

    /// Whether a solution keeps to some candidates that it covers. `None` means that so many steps
    /// of work did not settle it.
    pub fn solve(
        &mut self,
        state: &Candidates,
        work: u64,
        ticker: &mut Ticker,
    ) -> Result<Option<bool>, Stopped> {
        self.solver.solve(&self.steps_to(state), work, ticker)
    }

    /// The solution that was just found for these candidates.
    pub fn solution(&self, state: &Candidates) -> Vec<u8> {
        let value = |(values, choices): (&u32, &Vec<(u32, Literal)>)| {
            let chosen = choices.iter().find(|it| self.solver.holds(it.1));
            chosen.map_or(*values, |chosen| chosen.0).trailing_zeros() as u8 + 1
        };
        state.0.iter().zip(&self.choices).map(value).collect()
    }

    /// The literals that narrow its bounds to these candidates.
    fn steps_to(&self, state: &Candidates) -> Vec<Literal> {
        let mut steps = Vec::new();
        for ((&values, &bounds), choices) in state.0.iter().zip(&self.bounds.0).zip(&self.choices) {
            if values != bounds && values.is_power_of_two() {
                steps.extend(choices.iter().filter(|it| it.0 == values).map(|it| it.1));
            } else if values != bounds {
                steps.extend(choices.iter().filter(|it| it.0 & values == 0).map(|it| !it.1));
            }
        }
        steps
    }

    /// Rules one solution out for good.
    pub fn forbid(&mut self, solution: &[u8]) {
        let cells = self.choices.iter().zip(solution);
        let chosen = cells.flat_map(|(all, value)| all.iter().find(|it| it.0 == 1 << (value - 1)));
        self.solver.require(chosen.map(|it| !it.1).collect());
    }
}

/// Writes the rules beyond the units as clauses.
struct Encoder<'a> {
    formula: &'a mut Formula,
    choices: &'a Choices,
    start: &'a [u32],
    /// A literal that is always true, which stands for the value of any solved cell.
    truth: Literal,
}

impl<'a> Encoder<'a> {
    fn new(formula: &'a mut Formula, choices: &'a Choices, start: &'a Candidates) -> Self {
        let truth = formula.new_literal();
        formula.clauses.push(vec![truth]);
        Self { formula, choices, start: &start.0, truth }
    }

    fn add_rules(mut self, geometry: &Geometry) {
        for cell in 0..self.start.len() {
            for peer in geometry.distant_peers(cell).filter(|&peer| peer < cell) {
                for bit in bits(self.start[cell] & self.start[peer]) {
                    let both = [cell, peer].map(|it| self.holding(it, 1 << bit));
                    self.formula.clauses.push(both.iter().flatten().map(|&it| !it).collect());
                }
            }
        }
        for primitive in &geometry.others {
            match primitive {
                // The candidates, the units and the peers have said these.
                Primitive::Only(..) | Primitive::Different(_) => {}
                &Primitive::Pair([a, b], ref relation) => {
                    self.add_support(a, b, relation);
                    self.add_support(b, a, &reversed(relation));
                }
                Primitive::Sum(sum) => self.add_line(sum.as_line(geometry.side, self.start)),
                Primitive::Sets(sets) => self.add_sets(sets),
                Primitive::Line(line) => self.add_line(line.within(self.start)),
            }
        }
    }

    /// The literals of which one is true just when a cell holds one of some values.
    fn holding(&self, cell: usize, values: u32) -> Vec<Literal> {
        match &self.choices[cell][..] {
            [] => Vec::from_iter((self.start[cell] & values != 0).then_some(self.truth)),
            choices => choices.iter().filter(|it| it.0 & values != 0).map(|it| it.1).collect(),
        }
    }

    /// If a literal is true, so is one of some others.
    fn needs_any(&mut self, whole: Literal, mut parts: Vec<Literal>) {
        parts.push(!whole);
        self.formula.clauses.push(parts);
    }

    /// A literal is true just when one of some others is.
    fn means_any(&mut self, whole: Literal, parts: Vec<Literal>) {
        self.formula.clauses.extend(parts.iter().map(|&part| vec![!part, whole]));
        self.needs_any(whole, parts);
    }

    /// Each value of one cell needs a value of the other that goes with it.
    fn add_support(&mut self, cell: usize, other: usize, relation: &Relation) {
        for bit in bits(self.start[cell]) {
            let support = relation[bit as usize];
            if self.start[other] & !support != 0 {
                self.needs_any(self.holding(cell, 1 << bit)[0], self.holding(other, support));
            }
        }
    }

    /// The cells hold one of the sets that still fit, and a value just when that set has it.
    fn add_sets(&mut self, Sets { cells, sets }: &Sets) {
        let values = || cells.iter().map(|&cell| self.start[cell]);
        let placed = values().filter(|values| values.is_power_of_two()).fold(0, |all, it| all | it);
        let any = values().fold(0, |any, values| any | values);
        let sets = sets.iter().filter(|&&set| set & !any == 0 && placed & !set == 0);
        let sets: Vec<_> = sets.map(|&set| (set, self.formula.new_literal())).collect();
        self.formula.clauses.push(sets.iter().map(|set| set.1).collect());
        for bit in bits(any & !placed) {
            let is_held = self.formula.new_literal();
            let places = cells.iter().flat_map(|&cell| self.holding(cell, 1 << bit));
            let having = |has| sets.iter().filter(move |it| it.0 >> bit & 1 == has).map(|it| it.1);
            self.means_any(is_held, places.collect());
            self.means_any(is_held, having(1).collect());
            self.means_any(!is_held, having(0).collect());
        }
    }

    /// Each state and each edge has a literal, which is true if the values of the line pass there.
    /// `None` stands for a line that no values can keep.
    fn add_line(&mut self, line: Option<Automaton>) {
        let Some(line) = line else { return self.formula.clauses.push(Vec::new()) };
        let is_passed: Vec<_> = line.states.iter().map(|_| self.formula.new_literal()).collect();
        let mut entering = vec![Vec::new(); line.states.len()];
        entering[line.start()].push(self.truth);
        for &(cell, ref states) in &line.layers {
            let mut layer = Vec::new();
            for state in states.clone() {
                let first = layer.len();
                for edge in &line.states[state] {
                    let is_taken = self.formula.new_literal();
                    self.needs_any(is_taken, self.holding(cell, edge.values));
                    entering[edge.to].push(is_taken);
                    layer.push((edge.values, is_taken));
                }
                self.means_any(is_passed[state], layer[first..].iter().map(|it| it.1).collect());
            }
            for bit in bits(self.start[cell]) {
                let edges = layer.iter().filter(|it| it.0 >> bit & 1 == 1).map(|it| it.1);
                self.needs_any(self.holding(cell, 1 << bit)[0], edges.collect());
            }
        }
        for (state, edges) in is_passed.into_iter().zip(entering) {
            self.means_any(state, edges);
        }
    }
}
