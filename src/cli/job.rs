//! A command whose options have been read, for the terminal to run or for another program.

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, FromArgMatches};

use super::report::{Judging, Reporting};
use super::terminal::Terminal;
use super::{Cli, Command, Result};
use puzzlekit::batch::{self, Batch, Input, Judged, Notice, Report, Summary};
use puzzlekit::generate::Plan;
use puzzlekit::{Error, PassedOver};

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
    /// The job that the words after `puzzlekit` state, on these inputs. It leaves the terminal alone.
    pub fn parse(words: Vec<OsString>, inputs: Vec<Input>) -> Result<Self> {
        let paths = inputs.iter().filter_map(|input| match input {
            Input::Path(path) => Some(path.into()),
            _ => None,
        });
        let words = ["puzzlekit".into()].into_iter().chain(words).chain(["--".into()]).chain(paths);
        let matches = Cli::command().try_get_matches_from(words).map_err(misuse)?;
        let cli = Cli::from_arg_matches(&matches).map_err(misuse)?;
        let own = matches.subcommand().map_or(&matches, |(_, own)| own);
        let terminal = &Terminal::absent(cli.color);
        let mut job = match cli.command {
            Command::Solve(command) => command.job(own, terminal),
            Command::Convert(command) => command.job(own, terminal),
            Command::Diff(command) => Ok(command.job(own)),
            Command::Verify(command) => Ok(command.job(own)),
            Command::Generate(command) => command.job(terminal),
            Command::Rate(command) => command.job(own, terminal),
            _ => Err(Error::new("this command needs a terminal")),
        }?;
        job.batch.inputs = inputs;
        Ok(job)
    }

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

/// What clap says, without the usage that it adds.
fn misuse(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let error = Error::new(cause.lines().map(str::trim).collect::<Vec<_>>().join(" "));
    match text.lines().find_map(|line| line.trim().strip_prefix("tip: ")) {
        Some(tip) => error.with_hint(tip),
        None => error,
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
