//! A verdict in the words that all reports share.

use std::ops::Deref;
use std::time::Duration;

use super::shrunk::{Repeat, Smallest, message};
use puzzlekit::batch::Judged;

pub struct Told<'a> {
    pub judged: &'a Judged<'a>,
    pub repeat: &'a Repeat,
}

impl<'a> Deref for Told<'a> {
    type Target = Judged<'a>;

    fn deref(&self) -> &Judged<'a> {
        self.judged
    }
}

impl Told<'_> {
    pub fn place(&self) -> String {
        let name = self.id.or(self.name).map_or(String::new(), |name| format!(" ({name})"));
        format!("{}:{}{name}", self.source, self.line)
    }

    /// The outcome of a solver's run, or else the verdict.
    pub fn label(&self) -> &'static str {
        self.graded.map_or(self.finding.verdict.name(), |graded| graded.outcome.name())
    }

    /// What came of an answer, in `verify` and `grade`.
    pub fn outcome(&self) -> &'static str {
        match self.graded {
            Some(graded) => graded.outcome.name(),
            None if self.is_missing => "missing",
            None => ["right", "wrong", "error"][self.finding.verdict as usize],
        }
    }

    pub fn message(&self) -> String {
        message(self.finding)
    }

    pub fn solver(&self) -> Option<&str> {
        self.graded?.solver.as_deref()
    }

    pub fn time(&self) -> Option<Duration> {
        self.graded?.time
    }

    pub fn stderr(&self) -> &str {
        self.graded.map_or("", |graded| &graded.stderr)
    }

    pub fn is_shrunk(&self) -> bool {
        self.graded.is_some_and(|graded| graded.shrunk.is_some())
    }

    pub fn smallest(&self) -> Option<Smallest> {
        Some(self.repeat.tell(self.graded?.shrunk.as_deref()?))
    }

    /// The lines that show a fault. A small puzzle shows it better than a drawing of the large one.
    pub fn details(&self) -> Vec<String> {
        let stderr = self.stderr();
        // The message has as much as one short line.
        let stderr = stderr.lines().filter(|_| !self.finding.message.contains(stderr.trim()));
        let shown = self.smallest().map_or_else(|| self.finding.drawn(), |it| it.lines());
        stderr.map(|line| format!("stderr: {}", line.replace('\t', "    "))).chain(shown).collect()
    }
}
