//! What the rules of nested chains have found on the boards that they have seen.
//!
//! Many assumptions get stuck on the same board. So does one assumption at each level, and again after
//! any step that it had foreseen.

use std::collections::HashMap;
use std::sync::Arc;

use crate::rate::grid::Marks;
use crate::rate::step::Step;

/// The steps and boards that one generation holds, which is a few megabytes.
const GENERATION: usize = 1 << 14;

/// No level below `level` finds anything on a board, and that level finds `steps`, which may be none.
#[derive(Clone)]
pub struct Known {
    pub level: usize,
    pub steps: Arc<[Step]>,
}

/// A board is forgotten once it has not been asked for in a whole generation.
#[derive(Default)]
pub struct Memory {
    young: HashMap<Marks, Known>,
    old: HashMap<Marks, Known>,
    /// The steps and boards in `young`.
    held: usize,
}

impl Memory {
    pub fn recall(&mut self, marks: &Marks) -> Option<Known> {
        let young = self.young.get(marks).cloned();
        young.or_else(|| self.old.remove(marks).inspect(|known| self.keep(marks, known.clone())))
    }

    pub fn keep(&mut self, marks: &Marks, known: Known) {
        if self.held > GENERATION {
            (self.old, self.held) = (std::mem::take(&mut self.young), 0);
        }
        self.held += 1 + known.steps.len();
        self.young.insert(*marks, known);
    }
}
