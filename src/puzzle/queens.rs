//! The n queens problem.

use super::spec::KeyError;
use super::{Error, Model, Position, Result, Spec, limits};

/// Place `n` queens on an `n`×`n` board so that none attacks another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Queens {
    n: usize,
    any: bool,
    /// For each row, the columns of the queens that stand there already, as bits.
    pub(crate) placed: [u32; limits::QUEENS as usize],
    /// Whether solutions that turning and mirroring make alike count once.
    pub(crate) fundamental: bool,
}

impl Queens {
    pub(super) fn of(spec: &Spec) -> Result<Self, KeyError> {
        let n = spec.needed("n", spec.n)?;
        let mut queens = Self::new(n, spec.any).map_err(|error| ("n", error))?;
        if spec.any && (spec.fundamental || !spec.placed.is_empty()) {
            let error = Error::bad_option("`any` goes with neither `placed` nor `fundamental`");
            return Err(("any", error));
        }
        for at in &spec.placed {
            if at.row.max(at.col) >= queens.n {
                let error = Error::new(format!("{at} is not on a board of side {n}"));
                return Err(("placed", error.with_hint("rows and columns count from 0")));
            }
            queens.placed[at.row] |= 1 << at.col;
        }
        Ok(Self { fundamental: spec.fundamental, ..queens })
    }

    /// Whether it is the textbook problem.
    pub(crate) fn is_plain(self) -> bool {
        !self.fundamental && self.standing().next().is_none()
    }

    pub(crate) fn standing(self) -> impl Iterator<Item = Position> {
        let squares = (0..self.n.min(self.placed.len()))
            .flat_map(|row| (0..32).map(move |col| Position::new(row, col)));
        squares.filter(move |at| self.placed[at.row] >> at.col & 1 == 1)
    }

    pub(crate) fn new(n: u64, any: bool) -> Result<Self> {
        if any && n > limits::QUEENS_WITH_ANY {
            Err(limits::exceeded(format!("n = {n}"), "10^7 queens"))
        } else if !any && n > limits::QUEENS {
            Err(limits::exceeded(format!("n = {n}"), "32 queens for a search")
                .with_hint("`any = true` builds one placement directly, for n up to 10^7"))
        } else {
            Ok(Self { n: n as usize, any, placed: Default::default(), fundamental: false })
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

impl Model for Queens {
    fn state(&self, spec: &mut Spec) {
        (spec.n, spec.any) = (Some(self.n as u64), self.any);
        (spec.placed, spec.fundamental) = (self.standing().collect(), self.fundamental);
    }
}
