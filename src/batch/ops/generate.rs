//! Making puzzles, and writing them as a conversion would.

use std::io::Write;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::rewrite::Rewrite;
use crate::batch::driver::chunks::Chunk;
use crate::batch::driver::deliver;
use crate::batch::driver::files::FileSet;
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::Piece;
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::{Batch, Output};
use crate::batch::summary::{Notice, Summary};
use crate::generate::Plan;
use crate::parse::Fault;
use crate::puzzle::{Entry, Error, Result, Setting};

struct Series<'a> {
    plan: &'a dyn Plan,
    seed: u64,
    length: u64,
}

impl Operation for Series<'_> {
    type Job = Range<u64>;
    type Output = Vec<Piece>;

    fn read(&self, _: &Run, submit: Submit<Self::Job>) -> Result<()> {
        let (at_once, bytes) = self.plan.chunk();
        let mut starts = (0..self.length).step_by(at_once.max(1) as usize);
        let job = |start: u64| start..self.length.min(start.saturating_add(at_once.max(1)));
        starts.try_for_each(|start| submit(job(start), bytes + 1024)).or(Ok(()))
    }

    fn work(&self, run: &Run, numbers: Self::Job, emit: Emit<Self::Output>) {
        let first = numbers.start;
        let items = match self.plan.make(self.seed, numbers, &run.watch()) {
            Ok(entries) => entries.into_iter().map(|it| (0, Item::from(it.record))).collect(),
            Err(error) => vec![(0, Item::Fault(Fault::of(error).into()))],
        };
        Rewrite.work(run, Chunk::of(first, items), emit);
    }
}

/// A series whose puzzles are not written.
struct Unwritten<'a>(Series<'a>);

impl Operation for Unwritten<'_> {
    type Job = Range<u64>;
    type Output = Result<Vec<Entry>>;

    fn read(&self, run: &Run, submit: Submit<Self::Job>) -> Result<()> {
        self.0.read(run, submit)
    }

    fn work(&self, run: &Run, numbers: Self::Job, emit: Emit<Self::Output>) {
        emit(self.0.plan.make(self.0.seed, numbers, &run.watch())).ok();
    }
}

/// Gives the first puzzles of a seed's series to `take`, in order. The batch gives the threads.
///
/// # Errors
/// When a puzzle cannot be made, or with the first error of `take`.
pub fn generated(
    batch: &Batch,
    plan: &dyn Plan,
    seed: u64,
    length: u64,
    take: &mut dyn FnMut(Entry) -> Result<()>,
) -> Result<()> {
    let series = Unwritten(Series { plan, seed, length });
    let no_warnings: &mut dyn FnMut(Notice) = &mut drop;
    Run::new(batch, &[], no_warnings)?
        .drive(&series, no_warnings, |_, made| made?.into_iter().try_for_each(&mut *take))
}

/// Writes the first puzzles of a seed's series. The batch gives the format, the output and the threads.
pub fn generate(
    batch: &Batch,
    plan: &dyn Plan,
    seed: u64,
    length: u64,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    let mut batch = batch.converting();
    batch.writing.pages.seed = Some(seed);
    let batch = &batch;
    batch.progress.puzzles.whole.store(length, Relaxed);
    let begin = |notify: &mut dyn FnMut(Notice)| {
        batch.to.check_kind(plan.kind())?;
        if length > 1 && batch.to.holds_one_puzzle() && !matches!(batch.output, Output::Folder(_)) {
            let error = Error::new(format!("`{}` holds one puzzle", batch.to));
            return Err(error.advising("write several with {}", &[Setting::OutDir]));
        }
        let mut run = Run::new(batch, &[], notify)?;
        run.found = FileSet::made(plan.kind().name());
        Ok(run)
    };
    deliver::write(begin, &Series { plan, seed, length }, out, notify)
}
