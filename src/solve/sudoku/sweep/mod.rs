//! A search that knows every primitive, with one branch in each lane of a vector.
//!
//! Every lane holds a whole grid, as a 16-bit mask of values for each cell. A sweep applies every
//! primitive to all lanes at once. After it, a lane that has stopped changing splits into two
//! branches, and a lane that has failed is free for another.
//!
//! The branches stand in the order in which a depth-first search would reach them, and the lanes
//! always hold the first of them. Solutions therefore come in that order too.

mod narrow;
mod plan;
mod weights;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use narrow::Board;
use plan::Plan;
use weights::Weights;

use super::geometry::Geometry;
use crate::puzzle::Stopped;
use crate::solve::bits::bits;
use crate::solve::control::Ticker;

/// The values of a larger grid do not fit a lane.
pub const LARGEST_SIDE: usize = 16;
/// Narrower processors use several registers for these, so that the search is the same on all.
const LANES: usize = 32;

/// Is given each solution, and returns whether more are wanted.
pub type Receiver<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guessing {
    /// Wherever a guess is likely to settle most.
    Fastest,
    /// In the first open cell, so that the smallest solution comes first.
    InOrder,
}

/// Why a run came back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    NoBranchLeft,
    NoMoreWanted,
    OutOfWork,
}

pub struct Sweeper {
    plan: Plan,
    level: Level,
    guessing: Guessing,
    /// The branches that no lane holds, the next one last. Each is its cells, and then the cell last
    /// guessed.
    waiting: Vec<u16>,
    weights: Weights,
}

impl Sweeper {
    pub fn new(geometry: &Geometry, level: Level) -> Self {
        let plan = Plan::new(geometry);
        let weights = Weights::new(&plan);
        Self { plan, level, guessing: Guessing::Fastest, waiting: Vec::new(), weights }
    }

    /// Drops any search that is under way, and begins one from these candidates.
    pub fn start(&mut self, candidates: &[u32], guessing: Guessing) {
        self.guessing = guessing;
        self.waiting.clear();
        self.waiting.extend(candidates.iter().map(|&values| values as u16).chain([0]));
    }

    /// Searches on until about so many steps have passed without a solution, or no more are wanted.
    pub fn run(
        &mut self,
        work: u64,
        found: Receiver,
        ticker: &mut Ticker,
    ) -> Result<Pause, Stopped> {
        dispatch!(self.level, simd => Lanes::new(simd, self).run(work, found, ticker))
    }
}

/// A run of the search. Its sets of lanes have a bit for each.
struct Lanes<'a, S: Simd> {
    search: &'a mut Sweeper,
    board: Board<S>,
    busy: u32,
    /// The busy lanes, in the order of their branches.
    order: Vec<u8>,
    /// For each lane, the cell in which it guessed last.
    guessed: [u16; LANES],
    /// For each lane, how many candidates it had before the sweep.
    candidates: u16x32<S>,
    costs: [u16; 256],
}

/// What a sweep has left in each lane.
struct Survey<S: Simd> {
    candidates: u16x32<S>,
    has_empty_cell: u32,
    /// The open cell that is best for a guess.
    best: u16x32<S>,
}

fn each(lanes: u32) -> impl Iterator<Item = usize> {
    bits(lanes).map(|lane| lane as usize)
}

impl<'a, S: Simd> Lanes<'a, S> {
    #[inline(always)]
    fn new(simd: S, search: &'a mut Sweeper) -> Self {
        let board = Board::new(simd, &search.plan);
        let (order, candidates) = (Vec::with_capacity(LANES), board.splat(0));
        Self { search, board, busy: 0, order, guessed: [0; LANES], candidates, costs: [0; 256] }
    }

    #[inline(always)]
    fn run(&mut self, work: u64, found: Receiver, ticker: &mut Ticker) -> Result<Pause, Stopped> {
        let (area, cost) = (self.search.plan.area, self.search.plan.cost);
        let (mut solution, mut spent) = (vec![0; area], 0);
        let pause = 'search: loop {
            self.fill_idle_lanes();
            if self.busy == 0 {
                break Pause::NoBranchLeft;
            } else if spent >= work {
                break Pause::OutOfWork;
            }
            spent += cost as u64;
            ticker.spend(cost)?;
            let failed = self.sweep();
            let survey = self.survey();
            self.drop_failed(self.busy & (failed | survey.has_empty_cell));
            // A full grid is a solution only once a whole sweep has found nothing to change in it.
            let unchanged =
                self.busy & survey.candidates.simd_eq(self.candidates).to_bitmask() as u32;
            let full = survey.candidates.simd_eq(area as u16).to_bitmask() as u32;
            self.candidates = survey.candidates;
            while let Some(lane) = self.take_solved(unchanged & full) {
                for (value, cell) in solution.iter_mut().zip(&self.board.cells) {
                    *value = cell[lane].trailing_zeros() as u8 + 1;
                }
                if !found(&solution) {
                    break 'search Pause::NoMoreWanted;
                }
                spent = 0;
            }
            self.guess(unchanged & !full, survey.best);
        };
        while let Some(lane) = self.order.pop() {
            self.leave_waiting(lane.into());
        }
        Ok(pause)
    }

    #[inline(always)]
    fn drop_failed(&mut self, failed: u32) {
        for lane in each(failed) {
            self.search.weights.blame_guess(self.guessed[lane].into());
        }
        self.busy &= !failed;
        let mut kept = 0;
        for place in 0..self.order.len() {
            let lane = self.order[place];
            self.order[kept] = lane;
            kept += (self.busy >> lane & 1) as usize;
        }
        self.order.truncate(kept);
    }

    /// Frees one of the solved lanes. In a search in order, it must also have the first branch.
    #[inline(always)]
    fn take_solved(&mut self, solved: u32) -> Option<usize> {
        if solved & self.busy == 0 {
            return None;
        }
        let place = self.order.iter().position(|lane| solved >> lane & 1 == 1)?;
        if place > 0 && self.search.guessing == Guessing::InOrder {
            return None;
        }
        let lane = self.order.remove(place);
        self.busy &= !(1 << lane);
        Some(lane.into())
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self) {
        let (area, waiting) = (self.search.plan.area, &mut self.search.waiting);
        for lane in each(!self.busy) {
            let Some(start) = waiting.len().checked_sub(area + 1) else { break };
            for (cell, &values) in self.board.cells.iter_mut().zip(&waiting[start..start + area]) {
                cell[lane] = values;
            }
            (self.guessed[lane], self.candidates[lane]) = (waiting[start + area], u16::MAX);
            waiting.truncate(start);
            self.busy |= 1 << lane;
            self.order.push(lane as u8);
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

    /// Splits each of some lanes at its best cell, into that cell's lowest value and its others. The
    /// second branch takes a free lane, or else the lane of the last branch, which then has to wait.
    #[inline(always)]
    fn guess(&mut self, lanes: u32, best: u16x32<S>) {
        let mut place = 0;
        while let Some(&lane) = self.order.get(place) {
            place += 1;
            if lanes >> lane & 1 == 0 {
                continue;
            }
            let (lane, cell) = (usize::from(lane), usize::from(best[usize::from(lane)]));
            let values = self.board.cells[cell][lane];
            let others = values & (values - 1);
            self.guessed[lane] = cell as u16;
            if place == LANES {
                self.leave_waiting(lane)[cell] = others;
            } else {
                let mut twin = self.busy.trailing_ones() as usize;
                if twin == LANES {
                    twin = usize::from(self.order[LANES - 1]);
                    self.order.pop();
                    self.leave_waiting(twin);
                }
                for values in &mut self.board.cells[..self.search.plan.area] {
                    values[twin] = values[lane];
                }
                self.board.cells[cell][twin] = others;
                (self.guessed[twin], self.candidates[twin]) =
                    (cell as u16, self.candidates[lane] - 1);
                self.busy |= 1 << twin;
                self.order.insert(place, twin as u8);
                place += 1;
            }
            self.board.cells[cell][lane] = values ^ others;
            self.candidates[lane] -= others.count_ones() as u16;
        }
    }

    /// Carries out every step. Returns the lanes that failed, each of which blames its first failure.
    #[inline(always)]
    fn sweep(&mut self) -> u32 {
        // Which steps fail cannot be predicted, so they are listed without a branch.
        let (mut culprits, mut listed, mut alive) = ([(0, 0); LANES + 1], 0, self.busy);
        for (number, step) in self.search.plan.steps.iter().enumerate() {
            let failed = self.board.narrow(step) as u32 & alive;
            culprits[listed] = (number, failed);
            listed += usize::from(failed != 0);
            alive &= !failed;
        }
        for &(step, lanes) in &culprits[..listed] {
            self.search.weights.blame_step(&self.search.plan.steps[step], lanes.count_ones());
        }
        self.busy & !alive
    }

    #[inline(always)]
    fn survey(&mut self) -> Survey<S> {
        // With no cost anywhere, the first open cell is the best.
        if self.search.guessing == Guessing::Fastest {
            self.search.weights.write_costs(&mut self.costs);
        }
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
