//! The stream of verdicts that `check`, `diff`, `verify` and `grade` give.

use super::summary::Notice;
use crate::input::PassedOver;
use crate::judge::Finding;
use crate::puzzle::Result;

/// The verdict on one puzzle or answer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Judged<'a> {
    /// Its file.
    pub source: &'a str,
    /// Its line, from 1.
    pub line: u64,
    /// Its title.
    pub name: Option<&'a str>,
    /// The number of its puzzle in the run, from 1, in `verify`.
    pub number: Option<u64>,
    /// The id by which the answer was joined to its puzzle.
    pub id: Option<&'a str>,
    /// The puzzle's value in the column that [`JudgeOptions::by`](crate::JudgeOptions::by) names.
    pub group: Option<&'a str>,
    /// Whether the puzzle fails because it has no answer at all.
    pub is_missing: bool,
    /// The verdict, and the reason.
    pub finding: &'a Finding,
    /// The numbers and texts of the first lines near it that were no part of any answer.
    pub passed_over: &'a [(u64, String)],
    /// In [`grade`](super::grade::grade), what came of the solver's run.
    #[cfg(not(target_family = "wasm"))]
    pub graded: Option<&'a super::graded::Graded>,
}

impl<'a> Judged<'a> {
    pub(super) fn new(
        source: &'a str,
        line: u64,
        name: Option<&'a str>,
        finding: &'a Finding,
    ) -> Self {
        Self {
            source,
            line,
            name,
            number: None,
            id: None,
            group: None,
            is_missing: false,
            finding,
            passed_over: &[],
            #[cfg(not(target_family = "wasm"))]
            graded: None,
        }
    }
}

/// Takes verdicts in order. An error ends the run. A closure that takes a [`Judged`] is one.
pub trait Report {
    /// Takes the next verdict.
    fn add(&mut self, judged: Judged) -> Result<()>;

    /// Takes a note or a warning.
    fn notice(&mut self, _notice: Notice) {}

    /// Ends the verdicts on a file.
    fn end_file(&mut self, _source: &str, _passed_over: &PassedOver) -> Result<()> {
        Ok(())
    }

    /// Takes a verdict on a file as a whole.
    fn about_file(&mut self, source: &str, finding: &Finding) -> Result<()> {
        self.add(Judged::new(source, finding.line.unwrap_or(1), None, finding))
    }
}

impl<F: FnMut(Judged)> Report for F {
    fn add(&mut self, judged: Judged) -> Result<()> {
        self(judged);
        Ok(())
    }
}
