//! What has been gathered so far from the keys of one f-puzzles puzzle.

use crate::puzzle::{Constraint, Details, Loss, Rules};

const MOST_LOSSES: usize = 16;

#[derive(Default)]
pub struct Reader {
    pub side: usize,
    pub rules: Rules,
    /// What `disjointgroups` would ask of this grid's regions.
    pub disjoint: Vec<Constraint>,
    pub details: Details,
    /// The values of the stored solution, with 0 for one that is no number.
    pub solution: Option<Vec<u8>>,
    pub unread: Vec<Loss>,
    /// The first thing that may state a rule which the data does not.
    pub doubt: Option<String>,
}

impl Reader {
    pub fn lose(&mut self, what: &str) {
        if self.unread.len() < MOST_LOSSES {
            crate::parse::sudoku::lose(&mut self.unread, Loss::unread(what));
        }
    }

    /// Passes over something that may be a rule.
    pub fn doubt(&mut self, what: &str) {
        self.lose(what);
        self.doubt.get_or_insert_with(|| what.to_owned());
    }
}
