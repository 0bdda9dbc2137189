//! The canonical forms that have been met.

use std::collections::{BTreeSet, HashSet};

use super::maze_forms::Form;
use crate::puzzle::Nine;

/// What equivalent puzzles have in common.
pub enum Key {
    Sudoku(Packed),
    /// A maze is equivalent to another if they share any form.
    Maze(Vec<Form>),
}

/// A sudoku's canonical form in 32 bytes. Nothing is hashed, so two forms are never confused.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed([u64; 4]);

impl Key {
    /// Two rows are a decimal number of 60 bits. The first row's digits count up, so it is told by which
    /// of its cells have clues, and those fill the spare bits. The last rows lead, since they differ soonest.
    pub fn of_sudoku(form: &Nine) -> Self {
        let first_row = form[..9].iter().fold(0, |all, &value| all << 1 | u64::from(value != 0));
        Self::Sudoku(Packed(std::array::from_fn(|at| {
            let rows = form[63 - 18 * at..][..18].iter().rev();
            rows.fold(0, |number, &value| 10 * number + u64::from(value)) << 4
                | first_row >> (4 * at) & 15
        })))
    }
}

#[derive(Default)]
pub struct Known {
    sorted: Vec<Packed>,
    /// A tree takes nearly twice the room of its keys, so it holds only the latest sudokus.
    latest: BTreeSet<Packed>,
    mazes: HashSet<Form>,
}

impl Known {
    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty() && self.latest.is_empty() && self.mazes.is_empty()
    }

    pub fn has(&self, key: &Key) -> bool {
        match key {
            Key::Sudoku(form) => {
                self.sorted.binary_search(form).is_ok() || self.latest.contains(form)
            }
            Key::Maze(forms) => forms.iter().any(|form| self.mazes.contains(form)),
        }
    }

    /// Makes a puzzle known, and says whether it was new.
    pub fn add(&mut self, key: &Key) -> bool {
        if self.latest.len() > 64 + self.sorted.len() / 8 {
            self.merge();
        }
        match key {
            Key::Sudoku(form) => {
                self.sorted.binary_search(form).is_err() && self.latest.insert(*form)
            }
            Key::Maze(forms) => {
                let is_new = !self.has(key);
                self.mazes.extend(forms.iter().cloned());
                is_new
            }
        }
    }

    /// Moves the latest forms into the sorted list, from the back, so that no second list is needed.
    fn merge(&mut self) {
        let mut unmoved = self.sorted.len();
        self.sorted.reserve_exact(self.latest.len());
        self.sorted.resize(unmoved + self.latest.len(), Packed([0; 4]));
        for (before, key) in std::mem::take(&mut self.latest).into_iter().enumerate().rev() {
            while unmoved > 0 && self.sorted[unmoved - 1] > key {
                self.sorted[unmoved + before] = self.sorted[unmoved - 1];
                unmoved -= 1;
            }
            self.sorted[unmoved + before] = key;
        }
    }
}
