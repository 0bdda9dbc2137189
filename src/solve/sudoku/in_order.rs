//! A sudoku's solutions in the textbook's order, without the textbook's dead ends.
//!
//! Cells are fixed in reading order, the lowest value first, but only once the prover has shown a
//! solution with that value. The solution that it shows answers for later cells too, wherever their
//! lowest value is the one that it has.

use super::candidates::Candidates;
use super::prover::Prover;
use super::values::lowest;
use crate::puzzle::{Stopped, Sudoku};
use crate::solve::control::Control;

pub struct InOrder<'a> {
    prover: Prover<'a>,
    /// The branches still to come, the next one last, each with a solution if one is known.
    waiting: Vec<Branch>,
}

struct Branch {
    state: Candidates,
    /// The values that a cell is to keep.
    narrowing: Option<(usize, u32)>,
    witness: Option<Vec<u8>>,
}

impl<'a> InOrder<'a> {
    pub fn new(grid: &'a Sudoku, control: &'a dyn Control) -> Self {
        Self::with(Prover::new(grid, control))
    }

    pub(super) fn with(prover: Prover<'a>) -> Self {
        let whole =
            prover.start.clone().map(|state| Branch { state, narrowing: None, witness: None });
        Self { waiting: whole.into_iter().collect(), prover }
    }

    pub fn next_solution(&mut self) -> Result<Option<Sudoku>, Stopped> {
        while let Some(Branch { state: parent, narrowing, witness }) = self.waiting.pop() {
            let state = parent.clone();
            self.prover.ticker.spend(state.0.len())?;
            let state = match narrowing {
                Some((cell, values)) => state.narrowed(cell, values, &self.prover.geometry),
                None => Some(state),
            };
            let Some(state) = state else { continue };
            let open = state.first_open();
            let witness = match witness {
                None if open.is_none() && self.prover.geometry.others.is_empty() => {
                    Some(state.values())
                }
                None => self.prover.solution(&state, &parent)?,
                known => known,
            };
            let Some(witness) = witness else { continue };
            let Some(cell) = open else { return Ok(Some(self.prover.grid.with_values(&witness))) };
            let value = lowest(state.0[cell]);
            let is_lowest = 1 << (witness[cell] - 1) == value;
            let (with, without) =
                if is_lowest { (Some(witness), None) } else { (None, Some(witness)) };
            let branch =
                |state, values, witness| Branch { state, narrowing: Some((cell, values)), witness };
            self.waiting.push(branch(state.clone(), !value, without));
            self.waiting.push(branch(state, value, with));
        }
        Ok(None)
    }

    pub fn count(mut self, most: u64) -> Result<u64, Stopped> {
        let mut solutions = 0;
        while solutions < most && self.next_solution()?.is_some() {
            solutions += 1;
        }
        Ok(solutions)
    }
}
