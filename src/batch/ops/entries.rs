//! Giving a batch's puzzles and answers to the caller as values, in the place of writing them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::batch::driver::chunks::{self, Chunk, Use};
use crate::batch::driver::items::nine_of;
use crate::batch::driver::kernel::Kernel;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::run::{Operation, Run};
use crate::batch::driver::supervisor::{Supervisor, Watch};
use crate::batch::options::Batch;
use crate::batch::summary::Notice;
use crate::kind;
use crate::puzzle::{
    Entry, Item, Record, Result, Sink, SolveOptions, Status, Stopped, Sudoku, Vocabulary,
};
use crate::solve::Control;

struct Entries;

/// Gives each puzzle of a batch to `take`, in order and with the name of its file. Unless the batch
/// converts, each has been solved. A list may be endless, so an answer holds only its first solution,
/// and [`solutions`] gives them all.
///
/// # Errors
/// When there are no files, an option applies to no puzzle, or with the first error of `take`.
pub fn entries(
    batch: &Batch,
    take: &mut dyn FnMut(&str, Result<Entry>) -> Result<()>,
    notify: &mut dyn FnMut(Notice),
) -> Result<()> {
    let run = Run::new(batch, &batch.inputs, notify)?;
    run.found.require_some()?;
    run.drive(&Entries, notify, |_, entries| {
        entries.into_iter().try_for_each(|(file, entry)| {
            let source = &*run.found.files[file].name;
            take(source, entry.map_err(|error| error.in_file(source)))
        })
    })
}

impl Operation for Entries {
    type Job = Chunk;
    type Output = Vec<(usize, Result<Entry>)>;

    fn read(&self, run: &Run, submit: Submit<Chunk>) -> Result<()> {
        chunks::chunks(run, Use::Keep, submit)
    }

    fn work(&self, run: &Run, chunk: Chunk, emit: Emit<Self::Output>) {
        let mut kernel = Kernel::solve(&chunk, run);
        let entries = chunk.entries().map(|(file, read)| {
            let entry = read.map_err(|fault| fault.error);
            (file, entry.and_then(|entry| finished(run, entry, &mut kernel)))
        });
        emit(entries.collect()).ok();
    }
}

fn finished(run: &Run, mut entry: Entry, kernel: &mut Kernel) -> Result<Entry> {
    if run.batch.convert {
        entry.record.puzzle.take_endpoints(&run.batch.solving);
        return Ok(entry);
    }
    let mut record = entry.record;
    let mut answer = nine_of(&record).and_then(|grid| kernel.answer(grid, run.batch));
    record.apply(&run.batch.solving);
    if answer.is_none() {
        let mut options = record.options.clone();
        if options.most_listed(record.puzzle.kind()) > 1 {
            options.limit = Some(1);
        }
        let found = record.puzzle.solve(&options, &run.watch());
        answer = Some(found.map_err(|error| error.or_at(|| record.place.clone()))?);
    }
    Ok(Entry { record, answer })
}

/// Gives `take` the solutions that an entry's options ask for, each as soon as it is found. A sudoku
/// is one item: its line. The batch gives the time limit, which does not run while `take` does.
///
/// # Errors
/// When the time runs out, the batch is cancelled, or `take` stops the search.
pub fn solutions(
    batch: &Batch,
    entry: &Entry,
    take: &mut dyn FnMut(Vec<Item>) -> Result<(), Stopped>,
) -> Result<()> {
    let Record { puzzle, options, place, .. } = &entry.record;
    let most = options.most_listed(puzzle.kind());
    if most == 0 {
        return Ok(());
    }
    let options = SolveOptions { count: false, count_max: None, ..options.clone() };
    let (supervisor, waited) = (Supervisor::new(batch), Arc::<AtomicU64>::default());
    let mut watch = supervisor.watch();
    watch.waited = Some(waited.clone());
    let mut sink = Handing { take, vocabulary: puzzle.vocabulary(), watch: &watch, waited };
    let outcome = kind::solve(puzzle, &options, &mut sink, &watch);
    let ended = outcome.and_then(|outcome| match outcome.status {
        Status::Timeout => Err(Stopped.into()),
        _ => Ok(()),
    });
    ended.map_err(|error| error.or_at(|| place.clone()))
}

struct Handing<'a> {
    take: &'a mut dyn FnMut(Vec<Item>) -> Result<(), Stopped>,
    vocabulary: Vocabulary,
    watch: &'a Watch<'a>,
    waited: Arc<AtomicU64>,
}

impl Handing<'_> {
    fn hand(&mut self, items: Vec<Item>) -> Result<(), Stopped> {
        let started = crate::batch::driver::supervisor::HAS_CLOCK_AND_THREADS.then(Instant::now);
        (self.take)(items)?;
        self.waited.fetch_add(started.map_or(0, |it| it.elapsed().as_micros() as u64), Relaxed);
        self.watch.tick()
    }
}

impl Sink for Handing<'_> {
    fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped> {
        self.hand(vec![Item::Text(solution.line())])
    }

    fn row(&mut self, row: &[u32], _: usize) -> Result<(), Stopped> {
        self.hand(row.iter().map(|&index| self.vocabulary.item(index)).collect())
    }
}
