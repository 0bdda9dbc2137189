//! Keeping some of the puzzles of a batch. Workers judge each on its own; what depends on the puzzles
//! before it is then decided in order.

mod carry;
mod judge;
mod known;
mod maze_forms;
mod minimal;
mod options;
mod others;
mod sample;

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use crate::batch::driver::deliver::{Delivery, deliver};
use crate::batch::driver::items::Item;
use crate::batch::driver::pieces::Pieces;
use crate::batch::driver::run::{Listener, Run};
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Severity, Summary};
use crate::puzzle::wording::counted;
use crate::puzzle::{Error, Result, Status};
use judge::{Judged, Verdict, judge};
use known::{Key, Known};
pub use options::Filter;
use sample::Reservoir;

/// Writes the puzzles of a batch that a filter keeps, in their order. The summary counts those, and the
/// records that were errors.
pub fn filter(
    batch: &Batch,
    filter: &Filter,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    let is_part_of_run =
        batch.is_part_of_run || !filter.not_in.is_empty() || !filter.within.is_empty();
    let batch = &Batch { is_part_of_run, ..batch.converting() };
    let (unwanted, wanted) = (Known::default(), Known::default());
    let sample = filter.sample.map(|size| Reservoir::new(size, filter.seed));
    let mut sieve = Sieve { filter, unwanted, wanted, sample, skipped: 0 };
    let run = Run::new(batch, &batch.inputs, notify).and_then(|mut run| {
        // What is kept is one collection, without headings.
        run.found.is_plural = false;
        let mut among = |it| others::forms_in(it, &run, filter, &mut sieve.skipped, notify);
        (sieve.unwanted, sieve.wanted) = (among(&filter.not_in)?, among(&filter.within)?);
        Ok(run)
    });
    deliver(run, out, notify, |run, delivery| {
        judge(run, filter, delivery, |delivery, judged| {
            write(run, delivery, |out| judged.into_iter().for_each(|it| sieve.sift(out, it)))
        })?;
        let mut drawn = sieve.sample.into_iter().flat_map(Reservoir::into_order).peekable();
        while drawn.peek().is_some() {
            let some = drawn.by_ref().take(1024);
            write(run, delivery, |out| some.for_each(|(file, it)| carry::write(out, file, it)))?;
        }
        if sieve.skipped > 0 {
            let records = counted(sieve.skipped, "record");
            let note = Error::new(format!("left out {records} that could not be read or tested"));
            delivery.warn(Notice::new(Severity::Note, note));
        }
        Ok(())
    })
}

/// Delivers what is written on the caller's own thread.
fn write(run: &Run, delivery: &mut Delivery, write: impl FnOnce(&mut Pieces)) -> Result<()> {
    let mut all = Vec::new();
    let emit = &mut |pieces| {
        all.extend(pieces);
        Ok(())
    };
    Pieces::of_job(run, emit, write);
    delivery.take(all)
}

struct Sieve<'a> {
    filter: &'a Filter,
    /// The puzzles of `not_in`, and with `distinct` those that have been kept.
    unwanted: Known,
    /// The puzzles of `within`.
    wanted: Known,
    sample: Option<Reservoir>,
    skipped: u64,
}

impl Sieve<'_> {
    fn admits(&mut self, key: &Key) -> bool {
        let is_wanted = self.filter.within.is_empty() || self.wanted.has(key);
        is_wanted
            && if self.filter.distinct { self.unwanted.add(key) } else { !self.unwanted.has(key) }
    }

    fn sift(&mut self, out: &mut Pieces, Judged { file, mut item, verdicts }: Judged) {
        let mut errors = 0;
        let is_chosen = |verdict| {
            match verdict {
                Ok(Verdict::Passes(key)) => return key.is_none_or(|key| self.admits(&key)),
                Ok(Verdict::Fails) => {}
                Err(error) if self.filter.skips(&error) => self.skipped += 1,
                Err(error) => {
                    out.enter(file);
                    out.tell(Status::Error, error);
                    out.count(Status::Error, false);
                    errors += 1;
                }
            }
            false
        };
        let chosen = Vec::from_iter(verdicts.into_iter().map(is_chosen));
        if let Item::Plain(nines) = &mut item {
            nines.retain(|at| chosen[at]);
        }
        // What is written or is an error is counted by the output.
        let mut unwritten = chosen.len() - errors;
        match &mut self.sample {
            _ if !chosen.contains(&true) => {}
            Some(sample) => sample.offer(file, item),
            None => {
                unwritten -= item.puzzles();
                carry::write(out, file, item);
            }
        }
        out.run.batch.progress.puzzles.done.fetch_add(unwritten as u64, Relaxed);
    }
}
