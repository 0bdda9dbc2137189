//! Tracing the one puzzle of a file.

use std::io::{BufWriter, Write};

use crate::batch::driver::items::{Items, Next};
use crate::batch::driver::output::{OutputFile, check_target};
use crate::batch::driver::run::Run;
use crate::batch::options::{Batch, Output};
use crate::batch::summary::Notice;
use crate::format;
use crate::puzzle::{Error, Result};
use crate::trace::{Tally, Tracing, trace_under};

/// Writes the [trace](crate::trace()) of a batch's one puzzle, to `out` or to the batch's file.
pub fn trace(batch: &Batch, tracing: Tracing, out: &mut dyn Write) -> Result<Tally> {
    trace_with_warnings(batch, tracing, out, &mut drop)
}

/// As [`trace`], and tells `notify` of whatever in the file may have been meant otherwise.
pub fn trace_with_warnings(
    batch: &Batch,
    tracing: Tracing,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Result<Tally> {
    let run = Run::new(batch, &batch.inputs, notify)?;
    let [file] = &run.found.files[..] else {
        return Err(Error::bad_option("trace takes one puzzle"));
    };
    let located = |error: Error| if error.is_io() { error } else { error.in_file(&file.name) };
    let mut items = Items::new(&run);
    let entries = items.of_file(0).flat_map(Next::taken).map(|it| it.map_err(|fault| fault.error));
    let entry = format::only(entries).map_err(located);
    run.pass_warnings(notify);
    let entry = entry?;
    run.check_options()?;
    let write = |out: &mut dyn Write| {
        let traced =
            trace_under(&entry, &batch.solving, tracing, BufWriter::new(out), &run.watch());
        run.unless_cancelled().and(traced.map_err(located))
    };
    let Output::File(path) = &batch.output else { return write(out) };
    check_target(path, &run.found)?;
    let mut file = OutputFile::of(path)?;
    let tally = write(&mut file)?;
    file.commit().map(|()| tally)
}
