//! What `grade` adds to a verdict.

use std::ffi::OsString;
use std::time::Duration;

use crate::format::Format;
use crate::judge::{Finding, Verdict};
use crate::puzzle::Entry;

/// What came of a run on one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Outcome {
    /// The answer is right.
    Right,
    /// The answer is wrong.
    Wrong,
    /// It did not end in time.
    Timeout,
    /// A signal ended it, or it ended with a status other than 0 and without a right answer.
    Crash,
    /// It printed too much.
    Flood,
    /// The puzzle could not be read, handed over or judged, which is no fault of the solver.
    #[default]
    Error,
}

impl Outcome {
    /// `right`, `wrong`, `timeout`, `crash`, `flood` or `error`.
    pub fn name(self) -> &'static str {
        ["right", "wrong", "timeout", "crash", "flood", "error"][self as usize]
    }

    pub(super) fn of(verdict: Verdict) -> Self {
        [Self::Right, Self::Wrong, Self::Error][verdict as usize]
    }
}

/// What [`grade`](super::grade::grade) adds to a verdict.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Graded {
    /// What came of the run.
    pub outcome: Outcome,
    /// The name of the solver in its folder.
    pub solver: Option<String>,
    /// How long the run took, if that was asked. The puzzles of one run share it evenly.
    pub time: Option<Duration>,
    /// After a crash, the last lines of standard error.
    pub stderr: String,
    /// With a solver's first failure, the smallest puzzle on which it fails so, if that was asked.
    pub shrunk: Option<Box<Shrunk>>,
}

/// The smallest puzzle found on which a solver fails as it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk {
    /// The puzzle, with the options that it was judged by.
    pub entry: Entry,
    /// A text from which [`grade`](super::grade::grade) reads it, and hands it over as it did here.
    pub text: String,
    /// The format to give it in, where that is not the text's own.
    pub give: Option<Format>,
    /// What the solver was given.
    pub input: Vec<u8>,
    /// What the solver printed, if it ended by itself.
    pub answer: Vec<u8>,
    /// Why that fails.
    pub finding: Finding,
    /// The command that was run.
    pub command: Vec<OsString>,
}
