//! What an explanation is made of: deductions, their statements, and a player's mistakes.

use std::fmt;

use super::board::Board;
use super::grid::{Candidate, Cells, Marks};
use super::scale::{Rating, Technique};
use crate::puzzle::Position;

/// One deduction. It displays as a line: its rating, its technique, why it works and what it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) places: Option<Candidate>,
    pub(super) removes: Marks,
    /// The cells that make it work.
    pub(super) cells: Cells,
    /// What would undo it if it were a candidate, for a chain that uses it to know what it rests on.
    pub(super) premise: Marks,
    /// The statements of its chains.
    pub(super) length: usize,
    /// Each implication of its chains, if it is worded.
    pub(super) links: Vec<[Statement; 2]>,
    pub(super) reason: String,
}

/// Where a player has gone wrong. It displays in words that do not give the right digit away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// This was entered, and is not in the solution.
    Entered(Candidate),
    /// This is in the solution, and is not among the stated candidates.
    Erased(Candidate),
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Entered(it) => write!(f, "wrong entry: {} is not {}", it.cell, it.value()),
            Self::Erased(it) => write!(f, "wrong candidates: {} has lost its true one", it.cell),
        }
    }
}

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    pub candidate: Candidate,
    pub holds: bool,
}

impl Statement {
    pub fn on(candidate: Candidate) -> Self {
        Self { candidate, holds: true }
    }

    pub fn off(candidate: Candidate) -> Self {
        Self { candidate, holds: false }
    }

    pub fn denied(self) -> Self {
        Self { holds: !self.holds, ..self }
    }

    pub fn index(self) -> usize {
        2 * self.candidate.index() + usize::from(self.holds)
    }
}

/// Is offered the finds of a technique. If it gives one back, the search ends with that one.
pub type Take<'a> = &'a mut dyn FnMut(Step) -> Option<Step>;

impl Step {
    pub(super) fn new(technique: Technique, cells: Cells) -> Self {
        Self {
            technique,
            rating: technique.least(),
            places: None,
            removes: Marks::default(),
            cells,
            premise: Marks::default(),
            length: 0,
            links: Vec::new(),
            reason: String::new(),
        }
    }

    pub(super) fn placing(self, candidate: Candidate) -> Self {
        Self { places: Some(candidate), ..self }
    }

    /// The step that removes those of these that are candidates, if any is.
    #[inline]
    pub(super) fn removing(
        technique: Technique,
        cells: Cells,
        marks: Marks,
        board: &Board,
    ) -> Option<Self> {
        let removes = marks.and(&board.marks);
        (!removes.is_empty()).then(|| Self { removes, ..Self::new(technique, cells) })
    }

    pub(super) fn concluding(mut self, Statement { candidate, holds }: Statement) -> Self {
        match holds {
            true => self.places = Some(candidate),
            false => self.removes.add(candidate),
        }
        self
    }

    pub(super) fn harder_by(self, tenths: usize) -> Self {
        Self { rating: Rating(self.rating.0.saturating_add(tenths as u8)), ..self }
    }

    pub(super) fn of_length(self, length: usize) -> Self {
        Self { length, rating: self.rating.lengthened(length), ..self }
    }

    pub(super) fn resting_on(self, premise: Marks) -> Self {
        Self { premise, ..self }
    }

    #[inline]
    pub(super) fn because(mut self, board: &Board, words: impl FnOnce() -> String) -> Self {
        if board.is_worded {
            self.reason = words();
        }
        self
    }

    pub(super) fn apply(&self, board: &mut Board) {
        match self.places {
            Some(candidate) => board.place(candidate),
            None => self.removes.iter().for_each(|candidate| board.remove(candidate)),
        }
    }

    /// The technique that it uses.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The digit that it places, if it places one.
    pub fn places(&self) -> Option<Candidate> {
        self.places
    }

    /// The candidates that it removes, if it places no digit.
    pub fn removes(&self) -> impl Iterator<Item = Candidate> + '_ {
        self.removes.iter()
    }

    /// The cells that make it work.
    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        self.cells.map(|cell| cell.position())
    }

    /// Why it works, in words.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// What it does, in words.
    pub(super) fn effect(&self) -> String {
        if let Some(candidate) = self.places {
            return format!("place {} in {}", candidate.value(), candidate.cell);
        }
        let digits = (1..).zip(self.removes.0).filter(|(_, cells)| !cells.is_empty());
        let parts: Vec<_> = digits.map(|(value, cells)| format!("{value} from {cells}")).collect();
        format!("remove {}", parts.join("; "))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}: {}, so {}", self.rating, self.technique, self.reason, self.effect())
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.holds { '=' } else { '≠' };
        write!(f, "{}{sign}{}", self.candidate.cell, self.candidate.value())
    }
}
