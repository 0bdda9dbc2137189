//! Explaining the sudokus of a batch.

use std::io::Write;

use super::rewrite::{self, Draft};
use crate::batch::driver::chunks::{self, Chunk};
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::Piece;
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Severity, Summary};
use crate::format::Format;
use crate::puzzle::{Entry, Error, Result, Status};
use crate::rate::{self, Rating, Unrated};

/// A step that is rated higher may have taken long, so its line does not wait for the next.
const SLOW: Rating = Rating::from_tenths(90);

struct Explain {
    steps: Option<usize>,
}

/// [Explains](rate::explain) each sudoku of a batch, in so many steps at most. As text, that is a line for
/// each mistake and each step; as SVG, a picture of the last step, which is the first unless `steps` says.
/// A puzzle with a mistake counts as unsolvable.
pub fn explain(
    batch: &Batch,
    steps: Option<usize>,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    if matches!(batch.to, Format::Text | Format::Svg) {
        return rewrite::write(batch, &Explain { steps }, out, notify);
    }
    let error = Error::new(format!("an explanation is `text` or `svg`, not `{}`", batch.to));
    let mut summary = Summary::default();
    summary.report(Notice::new(Severity::Trouble, error), notify);
    summary
}

impl Operation for Explain {
    type Job = Chunk;
    type Output = Vec<Piece>;

    fn read(&self, run: &Run, submit: Submit<Chunk>) -> Result<()> {
        chunks::small_chunks(run, submit)
    }

    fn work(&self, run: &Run, chunk: Chunk, emit: Emit<Vec<Piece>>) {
        let mut draft = Draft::new(run);
        for (file, read) in chunk.entries() {
            let entry = match read {
                Ok(entry) => entry,
                Err(fault) => {
                    draft.convert(vec![(file, Item::Fault(fault))], None);
                    continue;
                }
            };
            draft.pieces.push(Piece::File(file));
            let status = self.write(run, &entry, &mut draft, emit).unwrap_or_else(|unrated| {
                let Unrated { status, reason } = unrated;
                let error = Error::new(format!("no explanation: {reason}")).at(entry.record.place);
                let severity =
                    if status.is_trouble() { Severity::Trouble } else { Severity::Negative };
                let notice = Notice::new(severity, error.in_file(&run.found.files[file].name));
                draft.pieces.push(Piece::Notice(notice));
                status
            });
            draft.done(status);
        }
        emit(draft.take()).ok();
    }
}

impl Explain {
    fn write(
        &self,
        run: &Run,
        entry: &Entry,
        draft: &mut Draft,
        emit: Emit<Vec<Piece>>,
    ) -> Result<Status, Unrated> {
        let (watch, is_drawn) = (run.watch(), run.batch.to == Format::Svg);
        let mut explanation = rate::explain(entry, &watch)?;
        let steps = self.steps.unwrap_or(if is_drawn { 1 } else { usize::MAX });
        let status = Status::solved_if(explanation.mistakes().is_empty());
        let line = |words: &dyn std::fmt::Display| Piece::Bytes(format!("{words}\n").into());
        if is_drawn {
            explanation.by_ref().take(steps).try_for_each(|step| step.map(drop))?;
            draft.pieces.extend([
                Piece::Begin { is_line: false },
                Piece::Bytes(explanation.picture().into()),
            ]);
            return Ok(status);
        }
        draft.pieces.push(Piece::Begin { is_line: false });
        draft.pieces.extend(explanation.mistakes().iter().map(|mistake| line(mistake)));
        let mut steps = explanation.take(steps).peekable();
        if steps.peek().is_none() && self.steps != Some(0) {
            draft.pieces.push(line(&"nothing is left to do"));
        }
        for step in steps {
            let step = step?;
            draft.pieces.push(line(&step));
            if step.rating() > SLOW {
                emit(draft.take())?;
            }
        }
        Ok(status)
    }
}
