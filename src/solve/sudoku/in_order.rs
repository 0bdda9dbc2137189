//! A sudoku's solutions in the textbook's order, without the textbook's dead ends.
//!
//! Cells are fixed in reading order, the lowest value first, but only once the prover has shown a
//! solution with that value. The solution that it shows answers for later cells too, wherever their
//! lowest value is the one that it has.
//!
//! Where such a witness is costly to find, sweeps that guess in order are tried first, since they need
//! none. If they lose their way, the search by witnesses goes on from their last solution.

use std::collections::VecDeque;

use super::candidates::{Candidates, Narrowing, UNNARROWED};
use super::prover::Prover;
use super::sweep::{Pause, Sweeper};
use crate::puzzle::{Stopped, Sudoku};
use crate::solve::bits::lowest;
use crate::solve::control::Control;

/// The most solutions that the sweeps find ahead of need.
const LARGEST_BLOCK: usize = 256;

pub struct InOrder<'a> {
    prover: Prover<'a>,
    /// The branches still to come, the next one last, each with a solution if one is known.
    waiting: Vec<Branch>,
    /// Solutions that the sweeps have found, and that have not been asked for yet.
    ready: VecDeque<Vec<u8>>,
    has_begun: bool,
    sweeps: Option<Sweeps>,
}

struct Branch {
    state: Candidates,
    narrowing: Narrowing,
    witness: Option<Vec<u8>>,
}

struct Sweeps {
    sweeper: Sweeper,
    /// The work that they may do for each solution.
    patience: u64,
    /// How many solutions they look for in their next run.
    block: usize,
    last: Option<Vec<u8>>,
}

impl<'a> InOrder<'a> {
    pub fn new(grid: &'a Sudoku, control: &'a dyn Control) -> Self {
        Self::with(Prover::new(grid, control))
    }

    pub(super) fn with(prover: Prover<'a>) -> Self {
        Self { prover, waiting: Vec::new(), ready: VecDeque::new(), has_begun: false, sweeps: None }
    }

    pub fn next_solution(&mut self) -> Result<Option<Sudoku>, Stopped> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin()?;
        }
        while let Some(sweeps) = self.sweeps.take_if(|_| self.ready.is_empty()) {
            self.sweep(sweeps)?;
        }
        let values = match self.ready.pop_front() {
            None => self.next_by_witnesses()?,
            ready => ready,
        };
        Ok(values.map(|values| self.prover.grid.with_values(&values)))
    }

    /// Finds the first witness, which shows how costly they are.
    fn begin(&mut self) -> Result<(), Stopped> {
        let Some(state) = self.prover.start.clone() else { return Ok(()) };
        let Some(witness) = self.prover.solution(&state, &state)? else { return Ok(()) };
        if let Some((sweeper, patience)) = self.prover.sweeps_in_order(&state) {
            self.sweeps = Some(Sweeps { sweeper, patience, block: 1, last: None });
        }
        self.waiting.push(Branch { state, narrowing: UNNARROWED, witness: Some(witness) });
        Ok(())
    }

    fn sweep(&mut self, mut sweeps: Sweeps) -> Result<(), Stopped> {
        let mut keep = |solution: &[u8]| {
            self.ready.push_back(solution.to_vec());
            self.ready.len() < sweeps.block
        };
        let pause = sweeps.sweeper.run(sweeps.patience, &mut keep, &mut self.prover.ticker)?;
        sweeps.last = self.ready.back().cloned().or(sweeps.last);
        sweeps.block = LARGEST_BLOCK.min(2 * sweeps.block);
        match (pause, &sweeps.last) {
            (Pause::NoBranchLeft, _) => self.waiting.clear(),
            (Pause::NoMoreWanted, _) => self.sweeps = Some(sweeps),
            (Pause::OutOfWork, Some(last)) => self.pass(last),
            (Pause::OutOfWork, None) => {}
        }
        Ok(())
    }

    /// Replaces the one branch of the whole grid with those that come after a solution.
    fn pass(&mut self, solution: &[u8]) {
        let mut next = self.waiting.pop().map(|whole| whole.state);
        while let Some(state) = next
            && let Some(cell) = state.first_open()
        {
            next = state.clone().narrowed((cell, 1 << (solution[cell] - 1)), &self.prover.geometry);
            let narrowing = (cell, u32::MAX << solution[cell]);
            self.waiting.push(Branch { state, narrowing, witness: None });
        }
    }

    fn next_by_witnesses(&mut self) -> Result<Option<Vec<u8>>, Stopped> {
        while let Some(Branch { state: parent, narrowing, witness }) = self.waiting.pop() {
            self.prover.ticker.spend(parent.0.len())?;
            let Some(state) = parent.clone().narrowed(narrowing, &self.prover.geometry) else {
                continue;
            };
            let open = state.first_open();
            let witness = match witness {
                // The singles have checked every rule of such a grid.
                None if open.is_none() && self.prover.geometry.others.is_empty() => {
                    Some(state.values())
                }
                None => self.prover.solution(&state, &parent)?,
                known => known,
            };
            let Some(witness) = witness else { continue };
            let Some(cell) = open else { return Ok(Some(witness)) };
            let value = lowest(state.0[cell]);
            let is_lowest = 1 << (witness[cell] - 1) == value;
            let (with, without) =
                if is_lowest { (Some(witness), None) } else { (None, Some(witness)) };
            let branch =
                |state, values, witness| Branch { state, narrowing: (cell, values), witness };
            self.waiting.push(branch(state.clone(), !value, without));
            self.waiting.push(branch(state, value, with));
        }
        Ok(None)
    }

    /// Hands on the first `most` solutions, and gives their number.
    pub fn list(
        mut self,
        most: u64,
        take: &mut dyn FnMut(&Sudoku) -> Result<(), Stopped>,
    ) -> Result<u64, Stopped> {
        let mut listed = 0;
        while listed < most
            && let Some(solution) = self.next_solution()?
        {
            take(&solution)?;
            listed += 1;
        }
        Ok(listed)
    }

    pub fn count(self, most: u64) -> Result<u64, Stopped> {
        self.list(most, &mut |_| Ok(()))
    }
}
