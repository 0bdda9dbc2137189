//! What every form of report is given: verdicts, the ends of files, and the end of the run.

use std::io::{self, Write};
use std::time::Duration;

use super::told::Told;
use puzzlekit::text::printable;
use puzzlekit::{Finding, PassedOver, Verdict};

pub const VERDICTS: [Verdict; 3] = [Verdict::Pass, Verdict::Fail, Verdict::Error];

/// How many had each verdict.
#[derive(Clone, Copy, Default)]
pub struct Totals(pub [u64; 3]);

impl Totals {
    pub fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    pub fn of(self, verdict: Verdict) -> u64 {
        self.0[verdict as usize]
    }

    pub fn right(self) -> u64 {
        self.of(Verdict::Pass)
    }

    pub fn all(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn worst(self) -> Verdict {
        VERDICTS.into_iter().rfind(|&verdict| self.of(verdict) > 0).unwrap_or_default()
    }

    pub fn fraction(self) -> String {
        format!("{}/{}", self.right(), self.all())
    }
}

/// A time for a report, which is empty if none was taken.
pub fn seconds(time: Option<Duration>) -> String {
    time.map_or(String::new(), |time| format!("{:.3}", time.as_secs_f64()))
}

/// What there is to say of one file, or of one solver.
#[derive(Default)]
pub struct Part {
    pub name: String,
    pub totals: Totals,
    pub passed_over: PassedOver,
    /// The first few things that its answers say and that could not be checked.
    pub unchecked: Vec<String>,
    /// What a pass had to say, such as that it was saved.
    pub remark: Option<String>,
}

impl Part {
    pub fn add(&mut self, finding: &Finding) {
        self.totals.add(finding.verdict);
        for name in &finding.unchecked {
            if self.unchecked.len() < 10 && !self.unchecked.contains(name) {
                self.unchecked.push(name.clone());
            }
        }
    }

    /// A line for each thing that had no part in the verdicts.
    pub fn notes(&self) -> Vec<String> {
        let (name, PassedOver { count, first, .. }) = (&self.name, &self.passed_over);
        let line = |(number, text): &(u64, String)| format!("{name}:{number}: passed over: {text}");
        let mut lines: Vec<_> = first.iter().map(line).collect();
        if first.len() >= 10 && *count > 10 {
            lines.push(format!("{name}: passed over {} more", count - 10));
        }
        if !self.unchecked.is_empty() {
            lines.push(format!("{name}: not checked: {}", self.unchecked.join(", ")));
        }
        lines.iter().map(|line| printable(line).into()).collect()
    }
}

/// What there is to say at the end of a run.
pub struct Ending {
    pub totals: Totals,
    /// The totals in words.
    pub sentence: String,
    /// The lines about the score.
    pub score: Vec<String>,
}

/// One form of report.
pub trait Form {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()>;

    fn end_file(&mut self, _file: &Part, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self, _ending: &Ending, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// The command whose verdicts are reported.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Subject {
    #[default]
    Check,
    Diff,
    Verify,
    Grade,
    /// `grade` with a folder of solvers.
    Class,
}

impl Subject {
    pub fn command(self) -> &'static str {
        match self {
            Self::Check => "puzzlekit check",
            Self::Diff => "puzzlekit diff",
            Self::Verify => "puzzlekit verify",
            Self::Grade | Self::Class => "puzzlekit grade",
        }
    }
}
