//! A command whose options have been read, for the terminal to run or for another program.

use std::io::Write;
use std::sync::Arc;

use super::report::Reporting;
use super::terminal::Terminal;
use super::values::Result;
use puzzlekit::batch::{Batch, Judged, Notice, Report, Summary};
use puzzlekit::generate::Plan;

type Notify<'a> = &'a mut dyn FnMut(Notice);
type Writes = dyn Fn(&Batch, &mut dyn Write, Notify) -> Summary + Send + Sync;
type Judges = dyn Fn(&Batch, &mut dyn Report) -> Result<()> + Send + Sync;

/// A batch, and what is to be done with it.
pub struct Job {
    /// Its inputs and options.
    pub batch: Batch,
    /// For `generate`: the plan, the seed and the number of puzzles.
    pub series: Option<(Arc<dyn Plan + Send>, u64, u64)>,
    work: Work,
}

enum Work {
    Write(Box<Writes>),
    Judge(Box<Reporting>, Box<Judges>),
}

impl Job {
    pub(super) fn writing(
        batch: Batch,
        write: impl Fn(&Batch, &mut dyn Write, Notify) -> Summary + Send + Sync + 'static,
    ) -> Self {
        Self { batch, series: None, work: Work::Write(Box::new(write)) }
    }

    pub(super) fn judging(
        mut batch: Batch,
        reporting: Reporting,
        terminal: &Terminal,
        judge: impl Fn(&Batch, &mut dyn Report) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        reporting.apply(&mut batch);
        batch.colour = terminal.colours(true);
        Self { batch, series: None, work: Work::Judge(Box::new(reporting), Box::new(judge)) }
    }

    /// Gives `out` what the command prints, `notify` its diagnostics, and `see` each verdict. The result
    /// is the command's exit status.
    pub fn run(
        &self,
        out: &mut dyn Write,
        notify: Notify,
        see: Option<&mut dyn FnMut(Judged)>,
    ) -> Result<u8> {
        match &self.work {
            Work::Write(write) => Ok(write(&self.batch, out, notify).exit_status()),
            Work::Judge(reporting, judge) => reporting.write(&self.batch, out, notify, see, judge),
        }
    }

    /// Runs the job under the progress bar, and gives the exit status.
    pub(super) fn run_on(&self, terminal: &Terminal) -> Result<u8> {
        let (out, notify) = (&mut terminal.output(), &mut |notice| terminal.notice(&notice));
        match &self.work {
            Work::Write(write) => Ok(terminal.run(&self.batch, || write(&self.batch, out, notify))),
            Work::Judge(..) => terminal.with_progress(&self.batch, || self.run(out, notify, None)),
        }
    }
}
