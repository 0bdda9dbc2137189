//! Decides whether a partly filled sudoku has a solution, in whatever order is fastest.
//!
//! Where cells only have to differ, a plain search by singles is tried first, since it costs nothing
//! to set up. Anything else goes to two engines that take turns: the sweeps, which try millions of
//! branches a second, and the SAT solver, which learns from each failure. Either can be far quicker
//! than the other, and a grid does not show beforehand which it will be.

use std::sync::Arc;

use fearless_simd::Level;

use super::candidates::{Candidates, UNNARROWED};
use super::geometry::Geometry;
use super::matching::can_all_differ;
use super::sat::Sat;
use super::sweep::{self, Guessing, Pause, Sweeper};
use crate::puzzle::{Stopped, Sudoku};
use crate::solve::control::{Control, Ticker};
use crate::solve::simd;

/// Dead ends that the search by singles may meet for each solution before the engines take over.
const PATIENCE: u64 = 30;
/// The same in a count.
const PATIENCE_IN_A_COUNT: u64 = 600;
/// The same in a large grid, or once the engines have been needed.
const PATIENCE_WHEN_HARD: u64 = 8;

/// The length of the first turn, in the steps of a [`Ticker`]. Each later turn is twice as long.
/// It is short in tests, so that the engines take turns on their small grids.
const FIRST_TURN: u64 = if cfg!(test) { 1 << 6 } else { 1 << 16 };
/// For so many turns the leader works alone, and the sweeps start afresh with what they have learnt.
const EARLY_TURNS: u32 = 5;
/// The leader works this many times as long as the other engine.
const LEAD: u64 = 4;
/// Sweeps that count or list give up after this many of the last turn's length without a solution.
const TURNS_WITHOUT_A_SOLUTION: u64 = 32;

/// How many solutions were found, and one of them.
type Counted = (u64, Option<Vec<u8>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Sweeps,
    Sat,
}

pub struct Prover<'a> {
    pub grid: &'a Sudoku,
    pub geometry: Arc<Geometry>,
    /// `None` if the clues contradict each other.
    pub start: Option<Candidates>,
    pub ticker: Ticker<'a>,
    patience: u64,
    /// The engines that suit the grid. The first is the leader, which gave the last answer.
    engines: Vec<Engine>,
    /// The length of the last turn.
    turn: u64,
    level: Level,
    sweeper: Option<Sweeper>,
    sat: Option<Sat>,
}

impl<'a> Prover<'a> {
    pub fn new(grid: &'a Sudoku, control: &'a dyn Control) -> Self {
        let geometry = Geometry::of(grid);
        let start = Candidates::new(grid, &geometry);
        let engines = match grid.side() {
            side if side > sweep::LARGEST_SIDE => vec![Engine::Sat],
            10.. if geometry.others.is_empty() => vec![Engine::Sat, Engine::Sweeps],
            _ => vec![Engine::Sweeps, Engine::Sat],
        };
        Self {
            grid,
            geometry,
            start,
            ticker: Ticker::new(control),
            patience: if grid.side() <= 9 { PATIENCE } else { PATIENCE_WHEN_HARD },
            engines,
            turn: 0,
            level: simd::level(),
            sweeper: None,
            sat: None,
        }
    }

    /// A prover that leaves every guess to one engine.
    #[cfg(test)]
    pub fn with_only(engine: Engine, level: Level, grid: &'a Sudoku) -> Self {
        let usual = Self::new(grid, &crate::solve::Unwatched);
        Self { patience: 0, engines: vec![engine], level, ..usual }
    }

    /// Counts to `most`, which is at least two. `None` means that there are several solutions, too
    /// hard to count this way.
    pub fn count(mut self, most: u64) -> Result<Option<Counted>, Stopped> {
        let Some(start) = self.start.take() else { return Ok(Some((0, None))) };
        if let Some(counted) = self.search_by_singles(&start, most)? {
            return Ok(Some(counted));
        }
        let mut found = self.take_turns(&start, &start, 2)?;
        if found.len() < 2 || most == 2 {
            return Ok(Some((found.len() as u64, found.pop())));
        } else if !self.engines.contains(&Engine::Sweeps) {
            return Ok(None);
        }
        // Only the sweeps can count quickly. They go on for as long as they keep finding solutions.
        let (work, mut solutions) = (self.turn.saturating_mul(TURNS_WITHOUT_A_SOLUTION), 0);
        let sweeper = self.sweeper.get_or_insert_with(|| Sweeper::new(&self.geometry, self.level));
        sweeper.start(&start.0, Guessing::Fastest);
        let mut tally = |_: &[u8]| {
            solutions += 1;
            solutions < most
        };
        let pause = sweeper.run(work, &mut tally, &mut self.ticker)?;
        Ok((pause != Pause::OutOfWork).then(|| (solutions, found.pop())))
    }

    /// Sweeps that find the solutions of `state` in order, and the work that they may do for each.
    /// There are none if the grid has not needed any so far.
    pub fn sweeps_in_order(&mut self, state: &Candidates) -> Option<(Sweeper, u64)> {
        let mut sweeper = self.sweeper.take()?;
        sweeper.start(&state.0, Guessing::InOrder);
        Some((sweeper, self.turn.saturating_mul(TURNS_WITHOUT_A_SOLUTION)))
    }

    /// Any solution that keeps to the candidates of `state`. It is quickest if they are a step on
    /// from `settled`, and later calls keep within that.
    pub fn solution(
        &mut self,
        state: &Candidates,
        settled: &Candidates,
    ) -> Result<Option<Vec<u8>>, Stopped> {
        if let Some((_, solution)) = self.search_by_singles(state, 1)? {
            return Ok(solution);
        }
        self.patience = self.patience.min(PATIENCE_WHEN_HARD);
        Ok(self.take_turns(state, settled, 1)?.pop())
    }

    /// Runs the engines until one has found all the solutions, or both have found `most` between
    /// them. If that is more than one, the SAT solver gives up for good those that are found.
    fn take_turns(
        &mut self,
        state: &Candidates,
        settled: &Candidates,
        most: usize,
    ) -> Result<Vec<Vec<u8>>, Stopped> {
        let mut found = Vec::new();
        if self.is_overcrowded(state) {
            return Ok(found);
        }
        for number in 0.. {
            self.turn = FIRST_TURN.saturating_mul(2_u64.saturating_pow(number));
            let is_early = number < EARLY_TURNS;
            for rank in 0..if is_early { 1 } else { self.engines.len() } {
                let work = if rank == 0 { self.turn } else { self.turn / LEAD };
                let is_finished = match self.engines[rank] {
                    Engine::Sweeps => {
                        let is_afresh = number <= EARLY_TURNS;
                        self.sweep(is_afresh.then_some(state), work, &mut found, most)?
                    }
                    Engine::Sat => self.learn(state, settled, work, &mut found, most)?,
                };
                if is_finished {
                    self.engines.swap(0, rank);
                    return Ok(found);
                }
            }
        }
        unreachable!("the turns grow until one is long enough")
    }

    /// A turn of the sweeps, from a new start or from where they were. Returns whether the search is
    /// over.
    fn sweep(
        &mut self,
        start: Option<&Candidates>,
        work: u64,
        found: &mut Vec<Vec<u8>>,
        most: usize,
    ) -> Result<bool, Stopped> {
        let sweeper = self.sweeper.get_or_insert_with(|| Sweeper::new(&self.geometry, self.level));
        if let Some(start) = start {
            sweeper.start(&start.0, Guessing::Fastest);
        }
        let mut keep = |solution: &[u8]| {
            if !found.iter().any(|known| known == solution) {
                found.push(solution.to_vec());
            }
            found.len() < most
        };
        Ok(sweeper.run(work, &mut keep, &mut self.ticker)? != Pause::OutOfWork)
    }

    /// A turn of the SAT solver. Returns whether the search is over.
    fn learn(
        &mut self,
        state: &Candidates,
        settled: &Candidates,
        work: u64,
        found: &mut Vec<Vec<u8>>,
        most: usize,
    ) -> Result<bool, Stopped> {
        self.sat.take_if(|sat| !sat.covers(settled));
        let sat = self.sat.get_or_insert_with(|| Sat::new(settled, &self.geometry));
        sat.confine(settled);
        // A solver that works alone has no reason to pause.
        let work = if self.engines.len() == 1 { u64::MAX } else { work };
        while found.len() < most {
            found.iter().for_each(|known| sat.forbid(known));
            match sat.solve(state, work, &mut self.ticker)? {
                Some(true) => found.push(sat.solution(state)),
                Some(false) => break,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Whether some cells of a unit have too few values between them.
    fn is_overcrowded(&self, state: &Candidates) -> bool {
        !self.geometry.units.iter().all(|unit| can_all_differ(unit.iter().map(|&it| state.0[it])))
    }

    /// `None` means that the search ran out of patience, or that the grid has rules beyond it.
    fn search_by_singles(
        &mut self,
        state: &Candidates,
        most: u64,
    ) -> Result<Option<Counted>, Stopped> {
        if !self.geometry.others.is_empty() {
            return Ok(None);
        }
        let (mut solutions, mut first, mut failures) = (0, None, 0);
        let patience =
            if most > 2 && self.patience > 0 { PATIENCE_IN_A_COUNT } else { self.patience };
        let mut waiting = vec![(state.clone(), UNNARROWED)];
        while let Some((state, narrowing)) = waiting.pop().filter(|_| solutions < most) {
            self.ticker.spend(state.0.len())?;
            let Some(state) = state.narrowed(narrowing, &self.geometry) else {
                failures += 1;
                continue;
            };
            let Some((cell, value)) = state.best_guess(&self.geometry) else {
                solutions += 1;
                first.get_or_insert_with(|| state.values());
                continue;
            };
            if failures >= patience.saturating_mul(solutions + 1) {
                return Ok(None);
            }
            waiting.push((state.clone(), (cell, !value)));
            waiting.push((state, (cell, value)));
        }
        Ok(Some((solutions, first)))
    }
}
