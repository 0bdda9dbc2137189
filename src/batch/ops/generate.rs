//! Making puzzles, and writing them as a conversion would.

use std::io::Write;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::solve::write_item;
use crate::batch::driver::deliver::{Delivery, deliver};
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::Pieces;
use crate::batch::driver::run::Run;
use crate::batch::options::{Batch, Input, Output};
use crate::batch::summary::{Notice, Summary};
use crate::generate::Plan;
use crate::parse::Fault;
use crate::puzzle::{Entry, Error, Result, Setting};

/// Cuts the numbers of a series into jobs.
fn cut(plan: &dyn Plan, length: u64, submit: Submit<Range<u64>>) -> Result<()> {
    let (at_once, bytes) = plan.chunk();
    let mut starts = (0..length).step_by(at_once.max(1) as usize);
    let job = |start: u64| start..length.min(start.saturating_add(at_once.max(1)));
    Ok(starts.try_for_each(|start| submit(job(start), bytes + 1024))?)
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
    let no_warnings: &mut dyn FnMut(Notice) = &mut drop;
    let run = Run::new(batch, &[], no_warnings)?;
    run.jobs(
        |submit| cut(plan, length, submit),
        |numbers, emit| _ = emit(plan.make(seed, numbers, &run.watch())),
        no_warnings,
        |_, made| made?.into_iter().try_for_each(&mut *take),
    )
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
    batch.progress.puzzles.whole.store(length, Relaxed);
    let write = |out: &mut Pieces, numbers| match plan.make(seed, numbers, &out.run.watch()) {
        Ok(entries) => entries.into_iter().for_each(|entry| write_item(out, 0, entry.record)),
        Err(error) => write_item(out, 0, Item::Fault(Fault::of(error).into())),
    };
    deliver(begin(&batch, plan, length), out, notify, |run, delivery| {
        let work = |numbers, emit: Emit<_>| Pieces::of_job(run, emit, |out| write(out, numbers));
        run.jobs(|submit| cut(plan, length, submit), work, delivery, Delivery::take)
    })
}

/// A run with one input that is never read, and only gives the puzzles the name of their kind.
fn begin<'a>(batch: &'a Batch, plan: &dyn Plan, length: u64) -> Result<Run<'a>> {
    batch.to.check_kind(plan.kind())?;
    if length > 1 && batch.to.holds_one_puzzle() && !matches!(batch.output, Output::Folder(_)) {
        let error = Error::bad_option(format!("`{}` holds one puzzle", batch.to));
        return Err(error.advising("write several with {}", &[Setting::OutDir]));
    }
    let input = Input::Entries { name: plan.kind().name().into(), entries: [].into() };
    Run::new(batch, &[input], &mut drop)
}
