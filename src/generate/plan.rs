//! What every way of making puzzles offers.

use std::ops::Range;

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
