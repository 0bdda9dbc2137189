//! Giving a batch's puzzles and answers to the caller as values, in the place of writing them.

use crate::batch::driver::chunks::{Chunk, Use, chunks};
use crate::batch::driver::items::nine_of;
use crate::batch::driver::kernel::Kernel;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::run::Run;
use crate::batch::driver::supervisor::{Supervisor, Waits};
use crate::batch::options::Batch;
use crate::batch::summary::Notice;
use crate::kind;
use crate::puzzle::{
    Entry, Error, Item, Record, Result, Sink, SolveOptions, Status, Stopped, Sudoku, Vocabulary,
};
use crate::solve::Control;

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
    let work = |chunk: Chunk, emit: Emit<Vec<_>>| {
        let mut kernel = Kernel::solve(&chunk, &run);
        let entries = chunk.entries().map(|(file, read)| {
            (file, read.map_err(|fault| fault.error).and_then(|it| finished(&run, it, &mut kernel)))
        });
        emit(entries.collect()).ok();
    };
    let mut hand = |(file, entry): (usize, Result<Entry>)| {
        let source = &*run.found.files[file].name;
        take(source, entry.map_err(|error| error.in_file(source)))
    };
    let read = |submit: Submit<_>| chunks(&run, Use::Keep, submit);
    run.jobs(read, work, notify, |_, entries| entries.into_iter().try_for_each(&mut hand))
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
    if options.most_listed(puzzle.kind()) == 0 {
        return Ok(());
    }
    let options = SolveOptions { count: false, count_max: None, ..options.clone() };
    let (supervisor, waits) = (Supervisor::new(batch), Waits::default());
    let watch = supervisor.watch().apart_from(&waits);
    let hand = &mut |items| waits.during(|| take(items)).and_then(|()| watch.tick());
    let mut sink = Handing { hand, vocabulary: puzzle.vocabulary() };
    match kind::solve(puzzle, &options, &mut sink, &watch).map(|outcome| outcome.status) {
        Ok(Status::Timeout) => Err(Error::from(Stopped).at(place.clone())),
        ended => ended.map(drop).map_err(|error| error.or_at(|| place.clone())),
    }
}

struct Handing<'a> {
    hand: &'a mut dyn FnMut(Vec<Item>) -> Result<(), Stopped>,
    vocabulary: Vocabulary,
}

impl Sink for Handing<'_> {
    fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped> {
        (self.hand)(vec![Item::Text(solution.line())])
    }

    fn row(&mut self, row: &[u32], _: usize) -> Result<(), Stopped> {
        (self.hand)(row.iter().map(|&index| self.vocabulary.item(index)).collect())
    }
}
