//! What is wanted of one puzzle.

use num_bigint::BigUint;

use super::control::Control;
use crate::puzzle::{Count, Kind, Outcome, Sink, SolveOptions, Status};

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
    /// The outcome once so many solutions have been listed. `count` is called only if their number is
    /// wanted and the list does not give it. It may stop at the number that it is given.
    pub fn outcome<N: Into<BigUint>, E>(
        &self,
        listed: u64,
        count: impl FnOnce(Option<u64>) -> Result<N, E>,
    ) -> Result<Outcome, E> {
        if !self.options.counts() {
            return Ok(Outcome::new(Status::solved_if(listed > 0)));
        }
        let max = self.options.count_max;
        let number = if listed < self.most { listed.into() } else { count(max)?.into() };
        let status = Status::solved_if(number != BigUint::ZERO);
        Ok(Outcome { count: Some(Count::new(number, max)), ..Outcome::new(status) })
    }
}
