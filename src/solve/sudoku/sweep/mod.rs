//! A search that knows every primitive, with one branch in each lane of a vector.
//!
//! Every lane holds a whole grid, as a 16-bit mask of values for each cell. A sweep applies every
//! primitive to all lanes at once. After it, a lane that has failed takes the latest branch that
//! waits, and a lane that has stopped changing makes a guess and leaves the alternative waiting.

mod narrow;
mod plan;
mod weights;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use narrow::Board;
use plan::Plan;
use weights::Weights;

use super::geometry::Geometry;
use super::values::bits;
use crate::puzzle::Stopped;
use crate::solve::control::Ticker;

/// The values of a larger grid do not fit a lane.
pub const LARGEST_SIDE: usize = 16;
/// The widest vector has this many lanes.
const MOST_LANES: usize = 32;

/// Is given each solution, and returns whether more are wanted.
pub type Receiver<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

pub struct Sweeper {
    plan: Plan,
    level: Level,
    /// The branches that no lane is working on, each as its cells and then the cell last guessed.
    waiting: Vec<u16>,
    weights: Weights,
}

impl Sweeper {
    pub fn new(geometry: &Geometry, level: Level) -> Self {
        let plan = Plan::new(geometry);
        Self { weights: Weights::new(&plan), plan, level, waiting: Vec::new() }
    }

    /// Drops any search that is under way, and begins one from these candidates.
    pub fn start(&mut self, candidates: &[u32]) {
        self.waiting.clear();
        self.waiting.extend(candidates.iter().map(|&values| values as u16).chain([0]));
    }

    /// Searches on for about so many steps. Returns whether the search is over, because no branch is
    /// left or no more solutions are wanted.
    pub fn run(
        &mut self,
        work: usize,
        found: Receiver,
        ticker: &mut Ticker,
    ) -> Result<bool, Stopped> {
        dispatch!(self.level, simd => Lanes::new(simd, self).run(work, found, ticker))
    }
}

/// A run of the search. Its sets of lanes have a bit for each.
struct Lanes<'a, S: Simd> {
    search: &'a mut Sweeper,
    board: Board<S>,
    busy: u32,
    /// For each lane, the cell in which it guessed last.
    guessed: [u16; MOST_LANES],
    /// For each lane, how many candidates it had before the sweep.
    candidates: S::u16s,
    costs: [u16; 256],
}

/// What a sweep has left in each lane.
struct Survey<S: Simd> {
    candidates: S::u16s,
    has_empty_cell: u32,
    /// The open cell that is best for a guess.
    best: S::u16s,
}

fn each(lanes: u32) -> impl Iterator<Item = usize> {
    bits(lanes).map(|lane| lane as usize)
}

impl<'a, S: Simd> Lanes<'a, S> {
    const ALL: u32 = u32::MAX >> (MOST_LANES - S::u16s::LEN);

    #[inline(always)]
    fn new(simd: S, search: &'a mut Sweeper) -> Self {
        let board = Board::new(simd, &search.plan);
        let candidates = board.splat(0);
        Self { search, board, busy: 0, guessed: [0; MOST_LANES], candidates, costs: [0; 256] }
    }

    #[inline(always)]
    fn run(&mut self, work: usize, found: Receiver, ticker: &mut Ticker) -> Result<bool, Stopped> {
        let (area, cost) = (self.search.plan.area, self.search.plan.cost);
        let mut solution = vec![0; area];
        for _ in 0..work.div_ceil(cost) {
            self.fill_idle_lanes();
            if self.busy == 0 {
                return Ok(true);
            }
            ticker.spend(cost)?;
            let failed = self.sweep();
            let survey = self.survey();
            for lane in each(self.busy & (failed | survey.has_empty_cell)) {
                self.search.weights.blame_guess(self.guessed[lane].into());
                self.busy &= !(1 << lane);
            }
            // A full grid is a solution only once a whole sweep has found nothing to change in it.
            let unchanged =
                self.busy & survey.candidates.simd_eq(self.candidates).to_bitmask() as u32;
            let full = survey.candidates.simd_eq(area as u16).to_bitmask() as u32;
            self.candidates = survey.candidates;
            for lane in each(unchanged & full) {
                for (value, cell) in solution.iter_mut().zip(&self.board.cells) {
                    *value = cell[lane].trailing_zeros() as u8 + 1;
                }
                if !found(&solution) {
                    return Ok(true);
                }
                self.busy &= !(1 << lane);
            }
            for lane in each(unchanged & !full) {
                self.guess(lane, survey.best[lane].into());
            }
        }
        for lane in each(self.busy) {
            self.leave_waiting(lane);
        }
        Ok(false)
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self) {
        let (area, waiting) = (self.search.plan.area, &mut self.search.waiting);
        for lane in each(Self::ALL & !self.busy) {
            let Some(start) = waiting.len().checked_sub(area + 1) else { break };
            for (cell, &values) in self.board.cells.iter_mut().zip(&waiting[start..start + area]) {
                cell[lane] = values;
            }
            (self.guessed[lane], self.candidates[lane]) = (waiting[start + area], u16::MAX);
            waiting.truncate(start);
            self.busy |= 1 << lane;
        }
    }

    /// Copies a lane to the waiting branches, and returns the copy.
    #[inline(always)]
    fn leave_waiting(&mut self, lane: usize) -> &mut [u16] {
        let (area, waiting) = (self.search.plan.area, &mut self.search.waiting);
        let start = waiting.len();
        waiting.extend(self.board.cells[..area].iter().map(|cell| cell[lane]));
        waiting.push(self.guessed[lane]);
        &mut waiting[start..]
    }

    /// Gives a cell its lowest value, and leaves its other values waiting.
    #[inline(always)]
    fn guess(&mut self, lane: usize, cell: usize) {
        let values = self.board.cells[cell][lane];
        let others = values & (values - 1);
        self.guessed[lane] = cell as u16;
        self.leave_waiting(lane)[cell] = others;
        self.board.cells[cell][lane] = values ^ others;
        self.candidates[lane] -= others.count_ones() as u16;
    }

    /// Carries out every step. Returns the lanes that failed, each of which blames its first failure.
    #[inline(always)]
    fn sweep(&mut self) -> u32 {
        // Which steps fail cannot be predicted, so they are listed without a branch.
        let (mut culprits, mut listed, mut alive) = ([(0, 0); MOST_LANES + 1], 0, self.busy);
        for (number, step) in self.search.plan.steps.iter().enumerate() {
            let failed = self.board.narrow(step) as u32 & alive;
            culprits[listed] = (number, failed);
            listed += usize::from(failed != 0);
            alive &= !failed;
        }
        for &(step, lanes) in &culprits[..listed] {
            self.search.weights.blame_step(step, lanes.count_ones());
        }
        self.busy & !alive
    }

    #[inline(always)]
    fn survey(&mut self) -> Survey<S> {
        self.search.weights.write_costs(&mut self.costs);
        let (board, area) = (&self.board, self.search.plan.area);
        let (mut candidates, mut least) = (board.splat(0), board.splat(u16::MAX));
        let (mut best, mut best_cost) = (board.splat(0), board.splat(u16::MAX));
        for (cell, (&values, &cost)) in board.cells[..area].iter().zip(&self.costs).enumerate() {
            let count = values.count_ones();
            candidates += count;
            least = least.min(values);
            let cost = count.simd_gt(1).select(count * cost, board.splat(u16::MAX));
            best = cost.simd_lt(best_cost).select(board.splat(cell as u16), best);
            best_cost = best_cost.min(cost);
        }
        Survey { candidates, has_empty_cell: least.simd_eq(0).to_bitmask() as u32, best }
    }
}
