//! One step of the textbook backtracker, as `trace` shows it.

use super::{Direction, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: Action,
    /// How many candidates stand placed before this one.
    pub depth: usize,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Placed,
    /// With the reason.
    Rejected(&'static str),
    TakenBack,
    Solved,
}

/// What a step is about. Indices are into the puzzle's vocabulary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A cell of a maze, and the move that leads to it unless it is the start.
    Floor(Position, Option<Direction>),
    /// A value for a cell of a sudoku.
    Value(Position, u8),
    Queen(Position),
    Item(u32),
    /// A disk and two pegs.
    Move([u32; 3]),
    /// Every candidate of a solution.
    Row(Vec<u32>),
}
