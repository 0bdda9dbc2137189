//! A rule about a line of cells, as a machine that reads their values in turn.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::solve::bits::bits;

/// What a machine remembers of the values that it has read. Each rule gives the numbers a meaning.
pub type Memory = [i32; 4];

/// A step from one state to the next, which any of some values may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub to: usize,
    pub values: u32,
}

/// A machine without loops or dead ends. The rule holds if the values lead from the start to the end.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// The cells in the order in which they are read, each with the states that read it.
    pub layers: Vec<(usize, Range<usize>)>,
    /// For each state, the edges that leave it, which lead to lower numbers.
    pub states: Vec<Vec<Edge>>,
}

impl Automaton {
    /// The state that every good line ends in.
    pub const END: usize = 0;

    /// Builds the smallest machine for a rule, or `None` if no values keep the rule. `cells` has each
    /// cell with its possible values. `step` is given the memory, the place in the line and the value
    /// there, and returns `None` for a value that breaks the rule.
    pub fn new(
        cells: &[(usize, u32)],
        start: Memory,
        step: &dyn Fn(Memory, usize, i32) -> Option<Memory>,
        accepts: &dyn Fn(Memory) -> bool,
    ) -> Option<Self> {
        // Going forwards finds every memory that can arise at each place.
        let (mut memories, mut steps) = (vec![start], Vec::new());
        for (place, &(_, values)) in cells.iter().enumerate() {
            let (mut later, mut numbered) = (Vec::new(), BTreeMap::new());
            let mut edge = |memory, value: i32| {
                let next = step(memory, place, value)?;
                let to = *numbered.entry(next).or_insert_with(|| {
                    later.push(next);
                    later.len() - 1
                });
                Some(Edge { to, values: 1 << (value - 1) })
            };
            let edges = |&memory: &Memory| -> Vec<_> {
                bits(values).filter_map(|bit| edge(memory, bit as i32 + 1)).collect()
            };
            steps.push(Vec::from_iter(memories.iter().map(edges)));
            memories = later;
        }
        // Going backwards drops those that lead nowhere, and joins those with the same future.
        let mut machine = Self { layers: Vec::new(), states: vec![Vec::new()] };
        let mut state_of: Vec<_> =
            memories.into_iter().map(|memory| accepts(memory).then_some(Self::END)).collect();
        for (&(cell, _), layer) in cells.iter().zip(steps).rev() {
            let (first, mut numbered) = (machine.states.len(), BTreeMap::new());
            let state = |edges: Vec<Edge>| {
                let edges = renumbered(edges, &state_of);
                (!edges.is_empty()).then(|| {
                    *numbered.entry(edges).or_insert_with_key(|edges| {
                        machine.states.push(edges.clone());
                        machine.states.len() - 1
                    })
                })
            };
            state_of = layer.into_iter().map(state).collect();
            machine.layers.push((cell, first..machine.states.len()));
        }
        machine.layers.reverse();
        state_of[0].map(|_| machine)
    }

    /// The machine for the same rule, where each cell has only some values left.
    pub fn within(&self, values: &[u32]) -> Option<Self> {
        let cells: Vec<_> = self.layers.iter().map(|&(cell, _)| (cell, values[cell])).collect();
        let step = |[state, ..]: Memory, _, value: i32| {
            let edge =
                self.states[state as usize].iter().find(|it| it.values >> (value - 1) & 1 == 1);
            edge.map(|edge| [edge.to as i32, 0, 0, 0])
        };
        Self::new(&cells, [self.start() as i32, 0, 0, 0], &step, &|_| true)
    }

    pub fn start(&self) -> usize {
        self.states.len() - 1
    }

    /// Whether some choice among the values of each cell keeps the rule.
    pub fn accepts_any(&self, values_of: impl Fn(usize) -> u32) -> bool {
        let mut leads_to_end = vec![true; self.states.len()];
        for (cell, states) in self.layers.iter().rev() {
            for state in states.clone() {
                let is_open =
                    |edge: &Edge| leads_to_end[edge.to] && edge.values & values_of(*cell) != 0;
                leads_to_end[state] = self.states[state].iter().any(is_open);
            }
        }
        leads_to_end[self.start()]
    }
}

/// The edges to states that are kept, with one edge for each such state.
fn renumbered(mut edges: Vec<Edge>, state_of: &[Option<usize>]) -> Vec<Edge> {
    edges.retain_mut(|edge| state_of[edge.to].map(|state| edge.to = state).is_some());
    edges.sort_unstable();
    edges.dedup_by(|later, earlier| {
        let is_same = later.to == earlier.to;
        earlier.values |= if is_same { later.values } else { 0 };
        is_same
    });
    edges
}
