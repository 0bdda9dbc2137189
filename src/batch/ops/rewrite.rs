//! Solving or converting a batch, and what the other operations that write its puzzles share with that.

use std::io::Write;

use super::solve::write_chunk;
use crate::batch::driver::chunks::{Chunk, Use, chunks};
use crate::batch::driver::deliver::{Delivery, deliver};
use crate::batch::driver::pieces::Pieces;
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Severity, Summary};
use crate::format::Format;
use crate::parse::Needs;
use crate::puzzle::wording::counted;
use crate::puzzle::{Error, Result, Status};

/// Runs a batch. A bad file or puzzle is given to `notify`, and the rest go on; the bytes written
/// are the same for any number of threads.
pub fn run(batch: &Batch, out: &mut dyn Write, notify: &mut dyn FnMut(Notice)) -> Summary {
    let batch = &if batch.convert { batch.converting() } else { batch.clone() };
    let shows_little = matches!(batch.to, Format::Text | Format::Line | Format::Sdm | Format::Json);
    let needs = if shows_little && !batch.convert { Needs::Clues } else { Needs::All };
    let run = Run::new(batch, &batch.inputs, notify).map(|run| run.needing(needs));
    let summary = write(run, Use::Write, write_chunk, out, notify);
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

/// Has `work` write each chunk of a run, on all threads.
pub fn write(
    run: Result<Run>,
    usage: Use,
    work: impl Fn(&mut Pieces, Chunk) + Sync,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    deliver(run, out, notify, |run, delivery| {
        // A collection is written from whole records.
        let keeps_records = usage == Use::Write && run.batch.to.is_collection();
        run.jobs(
            |submit| chunks(run, if keeps_records { Use::Keep } else { usage }, submit),
            |chunk, emit| Pieces::of_job(run, emit, |out| work(out, chunk)),
            delivery,
            Delivery::take,
        )
    })
}
