//! The statements of which clauses and groups are made.

use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    pub fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Which of two literals this one is not. It takes no branch.
    pub fn other_of(self, a: Self, b: Self) -> Self {
        Self(a.0 ^ b.0 ^ self.0)
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
