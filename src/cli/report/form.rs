//! What every form of report is given: verdicts, the ends of files, and totals.

use std::io::{self, Write};
use std::time::Duration;

use super::told::Told;
use puzzlekit::text::printable;
use puzzlekit::{Finding, PassedOver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judging {
    Check,
    Diff,
    Verify,
    Grade,
    /// `grade` with a folder of solvers.
    Class,
}

impl Judging {
    pub fn command(self) -> &'static str {
        match self {
            Self::Check => "puzzlekit check",
            Self::Diff => "puzzlekit diff",
            Self::Verify => "puzzlekit verify",
            Self::Grade | Self::Class => "puzzlekit grade",
        }
    }
}

/// How many had each verdict.
#[derive(Clone, Copy, Default)]
pub struct Totals(pub [u64; 3]);

impl Totals {
    pub fn all(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn worst(self) -> u8 {
        self.0.iter().rposition(|&count| count > 0).unwrap_or(0) as u8
    }

    pub fn faults(self) -> u64 {
        self.all() - self.0[0]
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

/// Adds to the first few names of what could not be checked.
pub fn note_unchecked(names: &mut Vec<String>, finding: &Finding) {
    for name in &finding.unchecked {
        if names.len() < 10 && !names.contains(name) {
            names.push(name.clone());
        }
    }
}

/// What there is to say at the end of a file.
#[derive(Default)]
pub struct Ended {
    pub source: String,
    pub totals: Totals,
    pub passed_over: PassedOver,
    /// What its answers say that could not be checked.
    pub unchecked: Vec<String>,
}

impl Ended {
    /// A line for each thing that had no part in the verdicts.
    pub fn notes(&self) -> Vec<String> {
        let (source, PassedOver { count, first, .. }) =
            (printable(&self.source), &self.passed_over);
        let line = |(number, text): &(u64, String)| {
            format!("{source}:{number}: passed over: {}", printable(text))
        };
        let mut lines: Vec<_> = first.iter().map(line).collect();
        if first.len() >= 10 && *count > 10 {
            lines.push(format!("{source}: passed over {} more", count - 10));
        }
        if !self.unchecked.is_empty() {
            lines.push(format!("{source}: not checked: {}", printable(&self.unchecked.join(", "))));
        }
        lines
    }
}

/// One form of report.
pub trait Form {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()>;

    fn end_file(&mut self, _file: &Ended, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Takes the lines about the score, and says whether this form has a place for them.
    fn add_score(&mut self, _lines: &[String]) -> bool {
        false
    }

    fn finish(&mut self, _totals: Totals, _sentence: &str, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
