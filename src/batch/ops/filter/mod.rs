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

use super::rewrite::Draft;
use crate::batch::driver::deliver;
use crate::batch::driver::items::Item;
use crate::batch::driver::pieces::Piece;
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Severity, Summary};
use crate::puzzle::wording::counted;
use crate::puzzle::{Error, Status};
use judge::{Judge, Judged, Verdict};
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
    let begin = |notify: &mut dyn FnMut(Notice)| {
        let mut run = Run::new(batch, &batch.inputs, notify)?;
        // What is kept is one collection, without headings.
        run.found.is_plural = false;
        let mut skipped = 0;
        let mut among = |inputs| others::forms_in(inputs, &run, filter, &mut skipped, notify);
        let (unwanted, wanted) = (among(&filter.not_in)?, among(&filter.within)?);
        let sample = filter.sample.map(|size| Reservoir::new(size, filter.seed));
        Ok((run, Sieve { filter, unwanted, wanted, sample, skipped }))
    };
    deliver::with_state(begin, out, notify, |run, mut sieve, delivery| {
        run.drive(&Judge(filter), delivery, |delivery, judged| {
            delivery.take(sieve.sift(run, judged))
        })?;
        let mut drawn = sieve.sample.into_iter().flat_map(Reservoir::into_order).peekable();
        while drawn.peek().is_some() {
            let mut draft = Draft::new(run);
            carry::write(run, &mut draft, drawn.by_ref().take(1024).collect());
            delivery.take(draft.take())?;
        }
        let note = format!(
            "left out {} that could not be read or tested",
            counted(sieve.skipped, "record")
        );
        let note = Piece::Notice(Notice::new(Severity::Note, Error::new(note)));
        delivery.take(Vec::from_iter((sieve.skipped > 0).then_some(note)))
    })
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

    fn sift(&mut self, run: &Run, judged: Vec<Judged>) -> Vec<Piece> {
        let (mut draft, mut kept) = (Draft::new(run), Vec::new());
        for Judged { file, item, verdicts } in judged {
            let (mut chosen, puzzles) = (Vec::with_capacity(verdicts.len()), verdicts.len());
            for verdict in verdicts {
                chosen.push(match &verdict {
                    Verdict::Passes(key) => key.as_ref().is_none_or(|key| self.admits(key)),
                    Verdict::Fails | Verdict::Bad(_) => false,
                });
                match verdict {
                    Verdict::Bad(error) if self.filter.skips(&error) => self.skipped += 1,
                    Verdict::Bad(error) => {
                        let error = error.in_file(&run.found.files[file].name);
                        carry::write(run, &mut draft, std::mem::take(&mut kept));
                        draft.pieces.extend([
                            Piece::File(file),
                            Piece::Notice(Notice::new(Severity::Trouble, error)),
                        ]);
                        draft.count(Status::Error);
                    }
                    Verdict::Passes(_) | Verdict::Fails => {}
                }
            }
            let before = kept.len();
            match (only(item, &chosen), &mut self.sample) {
                (Some(item), Some(sample)) => sample.offer(file, item),
                (item, _) => kept.extend(item.map(|item| (file, item))),
            }
            let written: usize = kept[before..].iter().map(|(_, item)| item.puzzles()).sum();
            run.supervisor.progress.puzzles.done.fetch_add((puzzles - written) as u64, Relaxed);
        }
        carry::write(run, &mut draft, kept);
        draft.take()
    }
}

/// The chosen puzzles of what was read.
fn only(mut item: Item, chosen: &[bool]) -> Option<Item> {
    if let Item::Plain(nines) = &mut item {
        nines.retain(|at| chosen[at]);
    }
    chosen.contains(&true).then_some(item)
}
