//! What a filter is asked to keep.

use std::ops::RangeInclusive;

use crate::batch::options::Input;
use crate::puzzle::{Cause, Error};
use crate::rate::{Level, Rating};

/// Which puzzles to keep: those that pass every test. The default keeps all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// Those with one of these ratings.
    pub ratings: Option<RangeInclusive<Rating>>,
    /// Those of one of these levels, if any is given.
    pub levels: Vec<Level>,
    /// Those with so many clues.
    pub clues: Option<RangeInclusive<usize>>,
    /// Those with exactly one solution.
    pub unique: bool,
    /// Those with exactly one solution, and no clue to spare.
    pub minimal: bool,
    /// The first of each set of equivalent puzzles. Mazes are equivalent up to turning and mirroring.
    pub distinct: bool,
    /// Those with no equivalent in these.
    pub not_in: Vec<Input>,
    /// Those with an equivalent in these, if any is given.
    pub within: Vec<Input>,
    /// Of those that pass the other tests, so many at random.
    pub sample: Option<usize>,
    /// The same seed gives the same sample.
    pub seed: u64,
    /// Count the records that cannot be read or tested, in the place of an error for each.
    pub skip_bad: bool,
}

impl Filter {
    /// A file that cannot be opened is no bad record, and nor is a puzzle that ran out of time.
    pub(super) fn skips(&self, error: &Error) -> bool {
        self.skip_bad && !error.is_io() && *error.cause() != Cause::Stopped
    }
}
