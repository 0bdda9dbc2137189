//! Reading the puzzles of a batch, for a caller who works on them itself.

use crate::batch::driver::items::{Items, Next};
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::summary::Notice;
use crate::format::Format;
use crate::puzzle::{Entry, Result};

/// One puzzle of a batch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found<'a> {
    /// Its file.
    pub source: &'a str,
    /// The format whose reader took the file. The plain grids share their readers, so that any
    /// maze in characters or numbers is `ascii`, and any such sudoku `boxed`.
    pub format: Option<Format>,
    /// The puzzle, or why it cannot be read.
    pub entry: Result<Entry>,
}

/// Gives each puzzle of a batch to `take`, in order, and warnings to `notify`. Unlike
/// [`read`](crate::read()), it knows each file's extension and follows a spec's `file`.
///
/// # Errors
/// When there are no files, or with the first error of `take`.
pub fn read(
    batch: &Batch,
    take: &mut dyn FnMut(Found) -> Result<()>,
    notify: &mut dyn FnMut(Notice),
) -> Result<()> {
    let batch = &Batch { convert: true, ..batch.clone() };
    let run = Run::new(batch, &batch.inputs, notify)?;
    run.found.require_some()?;
    let mut items = Items::new(&run);
    for (number, file) in run.found.files.iter().enumerate() {
        let (source, (records, format)) = (&*file.name, run.found.recognised(file, batch));
        for read in items.of_records(number, records).flat_map(Next::taken) {
            run.unless_cancelled()?;
            run.pass_warnings(notify);
            take(Found { source, format, entry: read.map_err(|fault| fault.error) })?;
        }
    }
    run.pass_warnings(notify);
    Ok(())
}
