//! The n queens problem.

use super::{Result, limits};

/// Place `n` queens on an `n`×`n` board so that none attacks another. Made from a [`Spec`](super::Spec).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    n: usize,
    any: bool,
}

impl Queens {
    pub(crate) fn new(n: u64, any: bool) -> Result<Self> {
        if any && n > limits::QUEENS_WITH_ANY {
            Err(limits::exceeded(format!("n = {n}"), "10^7 queens"))
        } else if !any && n > limits::QUEENS {
            Err(limits::exceeded(format!("n = {n}"), "32 queens for a search")
                .with_hint("`any = true` builds one placement directly, for n up to 10^7"))
        } else {
            Ok(Self { n: n as usize, any })
        }
    }

    pub(crate) fn n(self) -> usize {
        self.n
    }

    /// Whether one placement, built without a search, is all that is wanted.
    pub(crate) fn any(self) -> bool {
        self.any
    }
}
