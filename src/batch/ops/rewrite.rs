//! What the operations share that change or choose puzzles and then write them as a conversion would.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use super::solve::Solve;
use crate::batch::driver::chunks::Chunk;
use crate::batch::driver::deliver;
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::Piece;
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Severity, Summary};
use crate::format::Format;
use crate::parse::Needs;
use crate::puzzle::wording::counted;
use crate::puzzle::{Detail, Entry, Error, Loss, Record, Result, Status};
use crate::rate::{Level, Start};
use crate::render::pdf;

/// Solves or converts, after it has found what printed pages show.
pub struct Rewrite;

/// Runs a batch. A bad file or puzzle is given to `notify`, and the rest go on; the bytes written
/// are the same for any number of threads.
pub fn run(batch: &Batch, out: &mut dyn Write, notify: &mut dyn FnMut(Notice)) -> Summary {
    let batch = &if batch.convert { batch.converting() } else { batch.clone() };
    let shows_little = matches!(batch.to, Format::Text | Format::Line | Format::Sdm | Format::Json);
    let needs = if shows_little && !batch.convert { Needs::Clues } else { Needs::All };
    let summary = deliver::write(
        |notify| Ok(Run::new(batch, &batch.inputs, notify)?.needing(needs)),
        &Rewrite,
        out,
        notify,
    );
    let several = summary.count(Status::Multiple);
    let is_plain = !(batch.solving.lists_several() || batch.solving.counts());
    if !summary.was_cut_off && (several > 0 && is_plain || summary.not_unique) {
        let severity = if summary.not_unique { Severity::Negative } else { Severity::Note };
        notify(Notice::new(severity, have_several(several)));
    }
    summary
}

pub fn have_several(sudokus: u64) -> Error {
    let verb = if sudokus == 1 { "has" } else { "have" };
    Error::new(format!("{} {verb} several solutions", counted(sudokus, "sudoku")))
}

impl Operation for Rewrite {
    type Job = Chunk;
    type Output = Vec<Piece>;

    fn read(&self, run: &Run, submit: Submit<Chunk>) -> Result<()> {
        Solve.read(run, submit)
    }

    fn work(&self, run: &Run, chunk: Chunk, emit: Emit<Vec<Piece>>) {
        if run.batch.to != Format::Pdf {
            return Solve.work(run, chunk, emit);
        }
        let (first, mut entries) = (chunk.first, chunk.entries().peekable());
        while let Some(&(file, _)) = entries.peek() {
            let own = std::iter::from_fn(|| entries.next_if(|it| it.0 == file));
            let printed = |(_, read): (_, Result<_, _>)| {
                read.map_or_else(Item::Fault, |it| for_print(run, it))
            };
            let items: Vec<_> = own.map(|it| (file, printed(it))).collect();
            if run.batch.writing.pages.solutions {
                let lost = items.iter().flat_map(|(_, item)| left_out_of_book(item));
                emit(vec![Piece::File(file), Piece::Dropped(lost.collect())]).ok();
            }
            Solve.work(run, Chunk::of(first, items), emit);
        }
    }
}

/// An answer is taken to lose nothing, but pages with the solutions at the back show the puzzles too.
fn left_out_of_book(item: &Item) -> Vec<Loss> {
    let Item::Entry(entry) = item else { return Vec::new() };
    let (stored, route, options) = Default::default();
    Format::Pdf
        .row()
        .keeps
        .dropped(&Record { stored, route, options, ..entry.record.clone() }.into())
}

/// A sudoku that does not say how hard it is gets its level.
fn for_print(run: &Run, mut entry: Entry) -> Item {
    let record = &mut entry.record;
    if let Err(error) = pdf::check(&record.puzzle) {
        return Item::refused(record, error);
    }
    let watch = run.watch();
    let sudoku =
        record.puzzle.as_sudoku().filter(|_| !record.details.contains_key(&Detail::Rating));
    let start = sudoku.and_then(|sudoku| Start::of(sudoku, &watch).ok());
    if let Some(Ok(rated)) = start.map(|start| start.rate(*Level::Hard.ratings().end(), &watch)) {
        let level = rated.map_or(Level::Diabolical, |rated| rated.rating.level());
        Detail::Rating.add(&mut record.details, level.name());
    }
    Item::Entry(entry.into())
}

/// Runs an operation that writes what it makes of a batch's puzzles.
pub fn write(
    batch: &Batch,
    operation: &impl Operation<Output = Vec<Piece>>,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    let batch = &batch.converting();
    deliver::write(|notify| Run::new(batch, &batch.inputs, notify), operation, out, notify)
}

/// The pieces of a job that writes some puzzles itself, and has others converted.
pub struct Draft<'a> {
    run: &'a Run<'a>,
    pub pieces: Vec<Piece>,
    totals: Summary,
}

impl<'a> Draft<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, pieces: Vec::new(), totals: Summary::default() }
    }

    /// Writes one puzzle, which ended with a status.
    pub fn own(&mut self, file: usize, is_line: bool, text: impl Into<Vec<u8>>, status: Status) {
        let bytes = text.into();
        match &mut self.pieces[..] {
            [.., Piece::File(same), Piece::Begin { is_line: true }, Piece::Bytes(lines)]
                if is_line && *same == file =>
            {
                lines.extend(bytes)
            }
            _ => self.pieces.extend([
                Piece::File(file),
                Piece::Begin { is_line },
                Piece::Bytes(bytes),
            ]),
        }
        self.done(status);
    }

    /// Counts a puzzle, in the totals and in the progress.
    pub fn done(&mut self, status: Status) {
        self.count(status);
        self.run.supervisor.progress.puzzles.done.fetch_add(1, Relaxed);
    }

    pub fn count(&mut self, status: Status) {
        self.totals.add(status);
        self.totals.not_unique |= status == Status::Multiple;
    }

    /// Has puzzles converted. One that is written counts as `status`, if that is given.
    pub fn convert(&mut self, items: Vec<(usize, Item)>, status: Option<Status>) {
        if items.is_empty() {
            return;
        }
        Rewrite.work(self.run, Chunk::of(0, items), &mut |pieces| {
            for piece in pieces {
                match (piece, status) {
                    (Piece::Totals(it), Some(status)) if it.exit_status() < 2 => self.count(status),
                    (Piece::Totals(totals), _) => self.totals.merge(&totals),
                    (piece, _) => self.pieces.push(piece),
                }
            }
            Ok(())
        });
    }

    /// The pieces so far, with their totals.
    pub fn take(&mut self) -> Vec<Piece> {
        self.pieces.push(Piece::Totals(std::mem::take(&mut self.totals)));
        std::mem::take(&mut self.pieces)
    }
}
