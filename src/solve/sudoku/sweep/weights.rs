//! Where to guess: in a cell that has few values left, and whose rules have failed often of late.

use super::plan::{Plan, Step};

/// What the cells of a step share at the start, and whenever it fails.
const FIRST_WEIGHT: f32 = 8.0;
const FAILURE_WEIGHT: f32 = 5.0;
/// What a cell gains when a guess in it fails.
const GUESS_WEIGHT: f32 = 0.5;
/// How much more each failure counts than the one before.
const GROWTH: f32 = 1.0001;
/// The cost of the heaviest cell, and the most that any costs. Sixteen times that fits a lane.
const COSTS: (f32, f32) = (16.0, 4000.0);

pub struct Weights {
    weights: Vec<f32>,
    increment: f32,
}

impl Weights {
    /// At first a cell weighs more for each rule that it is in, apart from its units.
    pub fn new(plan: &Plan) -> Self {
        let mut weights = Self { weights: vec![1.0; plan.area], increment: 1.0 };
        let others = plan.steps.iter().filter(|step| !matches!(step, Step::Unit(_)));
        others.for_each(|step| weights.share(step, FIRST_WEIGHT));
        weights
    }

    fn share(&mut self, step: &Step, weight: f32) {
        let share = weight / step.size() as f32;
        step.for_each_cell(|cell| self.weights[usize::from(cell)] += share);
    }

    /// Notes that a step has failed in so many lanes.
    #[inline(always)]
    pub fn blame_step(&mut self, step: &Step, lanes: u32) {
        self.share(step, FAILURE_WEIGHT * self.increment * lanes as f32);
    }

    /// Notes that a lane has failed after a guess in this cell.
    #[inline(always)]
    pub fn blame_guess(&mut self, cell: usize) {
        self.weights[cell] += GUESS_WEIGHT * self.increment;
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
