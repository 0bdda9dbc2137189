//! A command whose options have been read, for the terminal to run or for another program.

use std::io::Write;

use super::report::{Judging, Reporting};
use super::terminal::Terminal;
use super::values::Result;
use puzzlekit::PassedOver;
use puzzlekit::batch::{self, Batch, Judged, Notice, Report, Summary};
use puzzlekit::generate::Plan;

type Writes = fn(&Batch, &mut dyn Write, &mut dyn FnMut(Notice)) -> Summary;

/// A batch, and what is to be done with it.
pub struct Job {
    /// Its inputs and options.
    pub batch: Batch,
    pub(super) work: Work,
}

pub(super) enum Work {
    Write(Writes),
    Augment { forms: usize, seed: u64 },
    Generate { plan: Box<dyn Plan + Send>, seed: u64, number: u64 },
    Verify(Reporting),
    Diff { reporting: Reporting, unordered: bool },
}

impl Job {
    /// For `generate`: the plan, the seed and the number of puzzles.
    pub fn series(&self) -> Option<(&dyn Plan, u64, u64)> {
        let Work::Generate { plan, seed, number } = &self.work else { return None };
        Some((&**plan, *seed, *number))
    }

    /// Gives `out` what the command prints, `notify` its diagnostics, and `see` each verdict. The result
    /// is the command's exit status.
    pub fn run(
        &self,
        out: &mut dyn Write,
        notify: &mut dyn FnMut(Notice),
        see: &mut dyn FnMut(Judged),
    ) -> Result<u8> {
        match self.reporting() {
            Some((reporting, subject)) => {
                let judge = |report: &mut dyn Report| self.judge(&mut Seen { report, see });
                reporting.write(subject, &self.batch, self.batch.colour, out, notify, judge)
            }
            None => Ok(self.write(out, notify).exit_status()),
        }
    }

    /// Gives the exit status.
    pub(super) fn run_on(&self, terminal: &Terminal) -> Result<u8> {
        match self.reporting() {
            Some((it, subject)) => it.run(subject, &self.batch, terminal, |to| self.judge(to)),
            None => Ok(terminal.run(&self.batch, |out, notify| self.write(out, notify))),
        }
    }

    fn reporting(&self) -> Option<(&Reporting, Judging)> {
        match &self.work {
            Work::Verify(reporting) => Some((reporting, Judging::Verify)),
            Work::Diff { reporting, .. } => Some((reporting, Judging::Diff)),
            Work::Write(_) | Work::Augment { .. } | Work::Generate { .. } => None,
        }
    }

    fn judge(&self, report: &mut dyn Report) -> Result<()> {
        match self.work {
            Work::Diff { unordered, .. } => batch::diff(&self.batch, unordered, report),
            _ => batch::verify(&self.batch, report),
        }
    }

    fn write(&self, out: &mut dyn Write, notify: &mut dyn FnMut(Notice)) -> Summary {
        match &self.work {
            Work::Write(write) => write(&self.batch, out, notify),
            Work::Augment { forms, seed } => {
                batch::augment(&self.batch, *forms, *seed, out, notify)
            }
            Work::Generate { plan, seed, number } => {
                batch::generate(&self.batch, &**plan, *seed, *number, out, notify)
            }
            Work::Verify(_) | Work::Diff { .. } => Summary::default(),
        }
    }
}

/// A report whose verdicts someone else sees too.
struct Seen<'a> {
    report: &'a mut dyn Report,
    see: &'a mut dyn FnMut(Judged),
}

impl Report for Seen<'_> {
    fn add(&mut self, judged: Judged) -> Result<()> {
        (self.see)(judged);
        self.report.add(judged)
    }

    fn notice(&mut self, notice: Notice) {
        self.report.notice(notice);
    }

    fn end_file(&mut self, source: &str, passed_over: &PassedOver) -> Result<()> {
        self.report.end_file(source, passed_over)
    }
}
