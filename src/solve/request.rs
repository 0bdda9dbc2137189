//! What is wanted of one puzzle.

use num_bigint::BigUint;

use super::control::Control;
use crate::puzzle::{Count, Kind, Outcome, Sink, SolveOptions, Status, Stopped};

/// What is wanted of one puzzle, and where its solutions go.
pub struct Request<'a> {
    pub kind: Kind,
    pub options: &'a SolveOptions,
    /// How many solutions to list at most.
    pub most: u64,
    pub sink: &'a mut dyn Sink,
    pub control: &'a dyn Control,
}

impl Request<'_> {
    /// Lists, then counts, as far as each was asked for. `list` gives the number that it listed.
    /// `count` may stop at the number that it is given.
    pub fn list_and_count(
        &mut self,
        list: impl FnOnce(&mut Self) -> Result<u64, Stopped>,
        count: impl FnOnce(Option<u64>, &dyn Control) -> Result<BigUint, Stopped>,
    ) -> Result<Outcome, Stopped> {
        let listed = if self.most > 0 { list(self)? } else { 0 };
        if !self.options.counts() {
            return Ok(Outcome::new(Status::solved_if(listed > 0)));
        }
        let max = self.options.count_max;
        let number = if listed < self.most { listed.into() } else { count(max, self.control)? };
        let status = Status::solved_if(number != BigUint::ZERO);
        Ok(Outcome { count: Some(Count::new(number, max)), ..Outcome::new(status) })
    }
}
