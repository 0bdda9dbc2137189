//! The one driver: it finds the files, and runs an operation on all threads, in order.

use std::any::Any;
use std::sync::Mutex;

use super::applicable::Unapplied;
use super::files::{self, FileSet, Takes};
use super::ordered::{self, Emit, Submit};
use super::supervisor::{HAS_CLOCK_AND_THREADS, Supervisor, Watch, locked};
use crate::batch::options::{Batch, Input};
use crate::batch::report::Report;
use crate::batch::summary::{Notice, Severity};
use crate::parse::Needs;
use crate::puzzle::{Cause, Error, Result};
use crate::solve::simd::instruction_set;

/// How many jobs wait to learn whether every option applies to some puzzle.
const MOST_HELD: usize = 16;

/// Whatever takes the results of a run takes the warnings of its readers too.
pub trait Listener {
    fn warn(&mut self, warning: Notice);
}

impl Listener for dyn FnMut(Notice) + '_ {
    fn warn(&mut self, warning: Notice) {
        self(warning);
    }
}

impl Listener for dyn Report + '_ {
    fn warn(&mut self, warning: Notice) {
        self.notice(warning);
    }
}

pub struct Run<'a> {
    pub batch: &'a Batch,
    pub found: FileSet,
    pub supervisor: Supervisor<'a>,
    pub(super) unapplied: Mutex<Unapplied>,
    /// The warnings that have not been passed on yet.
    warnings: Mutex<Vec<Error>>,
}

/// A job or its output is boxed, so that the threads and channels are compiled once for all operations.
enum Event {
    Warnings(Vec<Error>),
    Output(Box<dyn Any + Send>),
}

fn unboxed<T: 'static>(boxed: Box<dyn Any + Send>) -> T {
    *boxed.downcast().expect("an operation gets back what it gave")
}

impl<'a> Run<'a> {
    pub fn new(batch: &'a Batch, inputs: &[Input], notify: &mut dyn FnMut(Notice)) -> Result<Self> {
        Self::taking(Takes::Puzzles, batch, inputs, notify)
    }

    pub fn taking(
        takes: Takes,
        batch: &'a Batch,
        inputs: &[Input],
        notify: &mut dyn FnMut(Notice),
    ) -> Result<Self> {
        instruction_set()?;
        if batch.timeout.is_some() && !HAS_CLOCK_AND_THREADS {
            return Err(Error::unsupported("this target has no clock for a time limit"));
        }
        let found = files::find(batch, inputs, takes)?;
        // Puzzles are numbered across files, so no shard knows its share while a file is missing.
        if batch.shard.is_some() {
            let mut missing =
                found.files.iter().filter(|it| it.path().is_some_and(|it| !it.exists()));
            missing.try_for_each(|file| file.open().map(drop))?;
        }
        found.note().into_iter().for_each(notify);
        let (supervisor, unapplied) = (Supervisor::new(batch), Unapplied::of(batch).into());
        Ok(Self { batch, found, supervisor, unapplied, warnings: Mutex::default() })
    }

    /// The same run, whose readers may leave out whatever else a sudoku's record has.
    pub fn needing(mut self, needs: Needs) -> Self {
        self.found.needs = needs;
        self
    }

    /// The control for a puzzle whose time starts now.
    pub fn watch(&self) -> Watch<'_> {
        self.supervisor.watch()
    }

    /// Keeps a warning, which goes out ahead of the next job's results.
    pub fn warn(&self, warning: Error) {
        locked(&self.warnings).push(warning);
    }

    /// One thread cuts the input into jobs with `read`, all `work` on them, and this one consumes what
    /// they emit, in their order.
    pub fn jobs<Job: Send + 'static, Output: Send + 'static, L: Listener + ?Sized>(
        &self,
        read: impl Fn(Submit<Job>) -> Result<()> + Sync,
        work: impl Fn(Job, Emit<Output>) + Sync,
        listener: &mut L,
        mut consume: impl FnMut(&mut L, Output) -> Result<()>,
    ) -> Result<()> {
        let read = |submit: Submit<Event>| self.read(&read, submit);
        let work = |job, emit: Emit<Event>| match job {
            Event::Warnings(warnings) => _ = emit(Event::Warnings(warnings)),
            Event::Output(job) => work(unboxed(job), &mut |it| emit(Event::Output(Box::new(it)))),
        };
        let mut consume = |event| match event {
            Event::Warnings(warnings) => {
                pass_on(warnings, listener);
                Ok(())
            }
            Event::Output(output) => consume(listener, unboxed(output)),
        };
        let done = ordered::run(&self.supervisor, &read, &work, &mut consume);
        self.pass_warnings(listener);
        done.and(self.unless_cancelled())
    }

    /// The first jobs wait, so that a run with an option that applies to nothing writes nothing.
    fn read<Job: Send + 'static>(
        &self,
        read: impl Fn(Submit<Job>) -> Result<()>,
        submit: Submit<Event>,
    ) -> Result<()> {
        let mut held = Some(Vec::new());
        let mut send = |(job, bytes)| {
            let warnings = std::mem::take(&mut *locked(&self.warnings));
            if !warnings.is_empty() {
                submit(Event::Warnings(warnings), 0)?;
            }
            submit(Event::Output(Box::new(job)), bytes)
        };
        let read = read(&mut |job, bytes| {
            let Some(jobs) = &mut held else { return send((job, bytes)) };
            jobs.push((job, bytes));
            if jobs.len() <= MOST_HELD && !locked(&self.unapplied).is_empty() {
                return Ok(());
            }
            held.take().into_iter().flatten().try_for_each(&mut send)
        });
        // Whoever stopped the run gives the reason.
        if self.supervisor.go_on().is_ok() {
            read.and_then(|()| self.check_options())?;
            held.into_iter().flatten().try_for_each(send).ok();
        }
        Ok(())
    }

    /// Gives the warnings so far to a listener, for an operation that reads on the caller's thread.
    pub fn pass_warnings<L: Listener + ?Sized>(&self, listener: &mut L) {
        let warnings = std::mem::take(&mut *locked(&self.warnings));
        pass_on(warnings, listener);
    }

    /// Refuses an option that has applied to none of the puzzles that were read.
    pub fn check_options(&self) -> Result<()> {
        locked(&self.unapplied).check()
    }

    pub fn unless_cancelled(&self) -> Result<()> {
        self.supervisor.go_on().map_err(|_| Error::of(Cause::Stopped, "the run was cancelled"))
    }
}

fn pass_on<L: Listener + ?Sized>(warnings: Vec<Error>, listener: &mut L) {
    warnings.into_iter().for_each(|it| listener.warn(Notice::new(Severity::Warning, it)));
}
