//! Puzzles from a seed. Each puzzle of a series has a stream of random numbers to itself, so it is
//! the same however the series is divided among threads.

mod full;
mod maze;
mod rated;
pub mod shrink;
mod sudoku;
pub mod traps;
mod variant;

use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub use maze::MazePlan;
pub use rated::RatedPlan;
pub use sudoku::{SudokuPlan, Symmetry};
pub use variant::Variant;

use crate::puzzle::{Entry, Kind, Result};
use crate::solve::Control;

/// A way of making puzzles.
pub trait Plan: Sync {
    /// The kind that it makes.
    fn kind(&self) -> Kind;

    /// The puzzles that have these numbers in a seed's series.
    fn make(&self, seed: u64, numbers: Range<u64>, control: &dyn Control) -> Result<Vec<Entry>>;

    /// How many are best made at once, and about how many bytes those take.
    fn chunk(&self) -> (u64, usize);
}

/// Ranges and shuffles are written here, since a library may change its own between versions.
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, puzzle: u64) -> Self {
        // Streams that start from one state run alike at first, so the state is mixed too.
        let mut mixer = Pcg32::new(seed ^ puzzle.wrapping_mul(0x9e37_79b9_7f4a_7c15), puzzle);
        Self(Pcg32::new(mixer.next_u64(), puzzle))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
