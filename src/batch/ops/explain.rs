//! Explaining the sudokus of a batch.

use std::io::Write;

use super::rate::SLOW;
use super::rewrite;
use super::solve::write_fault;
use crate::batch::driver::chunks::{Chunk, Use};
use crate::batch::driver::pieces::Pieces;
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Summary};
use crate::format::Format;
use crate::puzzle::{Entry, Error, Result, Status};
use crate::rate::{self, Unrated};

/// [Explains](rate::explain) each sudoku of a batch, in so many steps at most. As text, that is a line for
/// each mistake and each step; as SVG, a picture of the last step, which is the first unless `steps` says.
/// A puzzle with a mistake counts as unsolvable.
pub fn explain(
    batch: &Batch,
    steps: Option<usize>,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    let batch = &batch.converting();
    let run = match batch.to {
        Format::Text | Format::Svg => Run::new(batch, &batch.inputs, notify),
        to => Err(Error::bad_option(format!("an explanation is `text` or `svg`, not `{to}`"))),
    };
    rewrite::write(run, Use::Slow, |out, chunk| explain_chunk(out, chunk, steps), out, notify)
}

fn explain_chunk(out: &mut Pieces, chunk: Chunk, steps: Option<usize>) {
    for (file, read) in chunk.entries() {
        out.enter(file);
        match read.map(|entry| (write_steps(out, &entry, steps), entry.record.place)) {
            Ok((Ok(status), _)) => out.count(status, true),
            Ok((Err(Unrated { status, reason }), place)) => {
                out.tell(status, Error::new(format!("no explanation: {reason}")).at(place));
                out.count(status, true);
            }
            Err(fault) => write_fault(out, *fault, None),
        }
    }
}

fn write_steps(out: &mut Pieces, entry: &Entry, most: Option<usize>) -> Result<Status, Unrated> {
    let watch = out.run.watch();
    let mut explanation = rate::explain(entry, &watch)?;
    let status = Status::solved_if(explanation.mistakes().is_empty());
    if out.run.batch.to == Format::Svg {
        explanation.by_ref().take(most.unwrap_or(1)).try_for_each(|step| step.map(drop))?;
        out.puzzle(false, explanation.picture());
        return Ok(status);
    }
    out.puzzle(false, String::from_iter(explanation.mistakes().iter().map(|it| format!("{it}\n"))));
    let mut steps = explanation.take(most.unwrap_or(usize::MAX)).peekable();
    if steps.peek().is_none() && most != Some(0) {
        out.bytes().extend(b"nothing is left to do\n");
    }
    for step in steps {
        let step = step?;
        out.bytes().extend(format!("{step}\n").as_bytes());
        if step.rating() > SLOW {
            out.show()?;
        }
    }
    Ok(status)
}
