//! Where to guess: in a cell that has few values left, and whose rules have failed often of late.

use super::plan::{Plan, Step};

/// How much more each failure counts than the one before.
const GROWTH: f32 = 1.0001;
/// The cost of the heaviest cell, and the most that any costs. Sixteen times that fits a lane.
const COSTS: (f32, f32) = (16.0, 4000.0);

pub struct Weights {
    /// For each step of the plan, the cells that share the blame when it fails.
    cells_of: Vec<Vec<u8>>,
    weights: Vec<f32>,
    increment: f32,
}

impl Weights {
    /// At first a cell weighs more for each rule that it is in, apart from its units.
    pub fn new(plan: &Plan) -> Self {
        let cells_of = plan.steps.iter().map(Step::cells).collect();
        let mut weights = Self { cells_of, weights: vec![1.0; plan.area], increment: 1.0 };
        for (number, step) in plan.steps.iter().enumerate() {
            if !matches!(step, Step::Unit(_)) {
                weights.add(number, 8.0);
            }
        }
        weights
    }

    fn add(&mut self, step: usize, weight: f32) {
        let cells = &self.cells_of[step];
        let share = weight / cells.len() as f32;
        cells.iter().for_each(|&cell| self.weights[usize::from(cell)] += share);
    }

    /// Notes that a step has failed in so many lanes.
    #[inline(always)]
    pub fn blame_step(&mut self, step: usize, lanes: u32) {
        self.add(step, 5.0 * self.increment * lanes as f32);
    }

    /// Notes that a lane has failed after a guess in this cell.
    #[inline(always)]
    pub fn blame_guess(&mut self, cell: usize) {
        self.weights[cell] += 0.5 * self.increment;
        self.increment *= GROWTH;
        if self.increment > 1e10 {
            self.weights.iter_mut().for_each(|weight| *weight = *weight * 1e-10 + 1e-10);
            self.increment *= 1e-10;
        }
    }

    /// Writes each cell's cost, which falls as its weight rises.
    #[inline(always)]
    pub fn write_costs(&self, costs: &mut [u16]) {
        // Positive floats compare as their bits do, and adding 2^23 leaves the whole part in the low
        // bits. Unlike `max` and `as`, both compile to vector code.
        let heaviest =
            f32::from_bits(self.weights.iter().fold(0, |most, it| most.max(it.to_bits())));
        for (cost, weight) in costs.iter_mut().zip(&self.weights) {
            *cost = ((COSTS.0 * heaviest / weight).min(COSTS.1) + 8_388_608.0).to_bits() as u16;
        }
    }
}
