//! A clause-learning search (CDCL) in which "exactly one of these" is a bitmask, not many clauses.
//!
//! A literal that a true rival has made false is never named in a learnt clause: the rival is. That
//! keeps the clauses short, and most of them asleep.

mod assignment;
mod clauses;
mod guess;
mod learn;
mod literal;
mod storage;

use assignment::Assignment;
use clauses::Clauses;
use guess::Guesser;
use learn::Learner;
pub use literal::Literal;
use storage::Lists;

use crate::puzzle::Stopped;
use crate::solve::control::Ticker;

/// Conflicts between two restarts. Few in tests, so that their small problems reach one.
const RESTART: u32 = if cfg!(test) { 3 } else { 50 };

/// What a solver starts from.
#[derive(Default)]
pub struct Formula {
    variables: usize,
    /// Exactly one of each is true. A group has up to 30 members, none of them negated.
    pub groups: Lists<Literal>,
    /// At least one of each is true. No variable is in a clause twice.
    pub clauses: Vec<Vec<Literal>>,
}

impl Formula {
    pub fn new_literal(&mut self) -> Literal {
        self.variables += 1;
        Literal::of(self.variables - 1)
    }
}

pub struct Solver {
    assignment: Assignment,
    clauses: Clauses,
    guesser: Guesser,
    learner: Learner,
    is_refuted: bool,
}

impl Solver {
    pub fn new(formula: Formula) -> Self {
        let mut solver = Self {
            guesser: Guesser::new(formula.variables, &formula.groups),
            clauses: Clauses::new(formula.variables),
            learner: Learner::new(formula.variables),
            assignment: Assignment::new(formula.variables, formula.groups),
            is_refuted: false,
        };
        formula.clauses.into_iter().for_each(|clause| solver.require(clause));
        solver
    }

    /// Adds a clause for good.
    pub fn require(&mut self, mut clause: Vec<Literal>) {
        self.assignment.go_back(0);
        if clause.iter().any(|&literal| self.assignment.holds(literal)) {
            return;
        }
        clause.retain(|&literal| !self.assignment.holds(!literal));
        match clause[..] {
            [] => self.is_refuted = true,
            [only] => self.assignment.assign(only, None, &self.clauses),
            _ => _ = self.clauses.add(&clause, 0),
        }
    }

    /// Whether a literal is true in the solution that was just found.
    pub fn holds(&self, literal: Literal) -> bool {
        self.assignment.holds(literal)
    }

    /// Whether there is a solution in which all of these are true. `None` means that so many steps
    /// of work did not settle it, and another call goes on with what this one has learnt.
    pub fn solve(
        &mut self,
        assumed: &[Literal],
        mut work: u64,
        ticker: &mut Ticker,
    ) -> Result<Option<bool>, Stopped> {
        let Self { assignment, clauses, guesser, learner, is_refuted } = self;
        assignment.go_back(0);
        let (mut conflicts, mut is_fresh) = (0, true);
        while !*is_refuted {
            ticker.spend(guesser.steps())?;
            work = work.saturating_sub(guesser.steps() as u64);
            if let Err(conflict) = assignment.propagate(clauses) {
                *is_refuted = assignment.level() == 0;
                if !*is_refuted {
                    learner.learn(conflict, assignment, clauses, guesser);
                    conflicts += 1;
                }
            } else if conflicts >= RESTART {
                (conflicts, is_fresh) = (0, true);
                assignment.go_back(0);
                clauses.forget_if_many(|literal| assignment.holds(literal));
                if work == 0 {
                    return Ok(None);
                }
            } else if let Some(&next) = assumed.iter().find(|&&it| !assignment.holds(it)) {
                if assignment.holds(!next) {
                    break;
                }
                assignment.guess(next, clauses);
            } else {
                if std::mem::take(&mut is_fresh) {
                    guesser.weigh(assignment);
                }
                let Some(guess) = guesser.guess(assignment) else { return Ok(Some(true)) };
                assignment.guess(guess, clauses);
            }
        }
        Ok(Some(false))
    }
}

#[cfg(test)]
mod tests;
