//! Puzzles from a seed. Each puzzle of a series has a stream of random numbers to itself, so it is
//! the same however the series is divided among threads.

mod dice;
mod full;
mod maze;
mod plan;
mod rated;
pub mod shrink;
mod sudoku;
pub mod traps;
mod variant;

pub(crate) use dice::Dice;
pub use maze::MazePlan;
pub use plan::Plan;
pub use rated::RatedPlan;
pub use sudoku::{SudokuPlan, Symmetry};
pub use variant::Variant;
