//! The solver, and how to run it.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::format::Format;

/// The solver, and how to run it. The batch's timeout bounds each run, and is 10 s if not given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grading {
    /// The program and its arguments. An argument `{}` becomes the path of the puzzle.
    pub command: Vec<OsString>,
    /// The format to hand puzzles over in, instead of as they were written.
    pub give: Option<Format>,
    /// A template for the input, in the place of a format. `{key}` stands for that key of the puzzle's
    /// spec, and `\n` for a new line.
    pub stdin: Option<String>,
    /// Run once for each file, and not once for each puzzle.
    pub per_file: bool,
    /// The bytes that a run may print.
    pub max_output: u64,
    /// Grade every entry of this folder. `{solver}` in the command stands for its path.
    pub each: Option<PathBuf>,
    /// Report how long each run took.
    pub times: bool,
    /// Shrink the first failure of each solver.
    pub shrink: bool,
}

impl Grading {
    /// One run for each puzzle, which may print 64 MiB.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            command: command.into_iter().map(Into::into).collect(),
            give: None,
            stdin: None,
            per_file: false,
            max_output: 64 << 20,
            each: None,
            times: false,
            shrink: false,
        }
    }
}
