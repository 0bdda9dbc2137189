//! Converting sudokus to their canonical forms.

use std::io::Write;

use super::rewrite::{self, Rewrite};
use crate::batch::driver::chunks::Chunk;
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::Piece;
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Summary};
use crate::puzzle::{Error, Loss, Nine, Puzzle, Record, Result, Sudoku};
use crate::rate::{self, Canoniser};

struct Canonical;

/// Converts each sudoku of a batch to its [canonical form](rate::canonical). What its file says about
/// it stays with it, and a stored solution is moved and relabelled as it is.
pub fn canonical(batch: &Batch, out: &mut dyn Write, notify: &mut dyn FnMut(Notice)) -> Summary {
    rewrite::write(batch, &Canonical, out, notify)
}

impl Operation for Canonical {
    type Job = Chunk;
    type Output = Vec<Piece>;

    fn read(&self, run: &Run, submit: Submit<Chunk>) -> Result<()> {
        Rewrite.read(run, submit)
    }

    fn work(&self, run: &Run, chunk: Chunk, emit: Emit<Vec<Piece>>) {
        let (canoniser, mut items) = (&mut Canoniser::default(), Vec::new());
        for (file, mut item) in chunk.items {
            if let Item::Plain(nines) = &mut item
                && let Some(forms) =
                    nines.grids.iter().map(|it| Some(canoniser.form(it)?.0)).collect()
            {
                nines.grids = forms;
                items.push((file, item));
                continue;
            }
            let mut turned = |mut record| match turn(&mut record, canoniser) {
                Ok(()) => Item::from(record),
                Err(error) => Item::refused(&record, error),
            };
            items.extend(
                item.entries()
                    .map(|it| (file, it.map_or_else(Item::Fault, |it| turned(it.record)))),
            );
        }
        Rewrite.work(run, Chunk::of(chunk.first, items), emit);
    }
}

/// Why a puzzle has no canonical form.
pub fn formless(puzzle: &Puzzle) -> Error {
    match puzzle.as_sudoku() {
        Some(sudoku) => rate::no_canonical_form(sudoku),
        None => Error::new(format!(
            "no canonical form: this is a {} puzzle, not a sudoku",
            puzzle.kind()
        )),
    }
}

fn turn(record: &mut Record, canoniser: &mut Canoniser) -> Result<()> {
    let clues = record.puzzle.as_sudoku().and_then(Sudoku::as_nine);
    let found = clues.and_then(|clues| Some((*clues, canoniser.form(clues)?)));
    let (clues, (form, arrangement)) = found.ok_or_else(|| formless(&record.puzzle))?;
    let carried =
        |values: &[u8]| Nine::try_from(values).ok().map(|it| arrangement.carry(&clues, &it));
    let stored = record.stored.as_ref().and_then(|stored| Nine::try_from(stored.values()).ok());
    let stored = stored.and_then(|stored| Some((stored, carried(&stored)?)));
    record.puzzle = Puzzle::Sudoku(Sudoku::from_nine(&form));
    record.stored = stored.map(|(_, turned)| Sudoku::from_nine(&turned));
    record.entries = carried(&record.entries).map(Vec::from).unwrap_or_default();
    if record.expect.take().is_some() {
        record.unread.push(Loss::Expectations);
    }
    if let Some(row) = &mut record.data_row {
        let mut grids = [(clues, form)].into_iter().chain(stored);
        if !grids.all(|(old, new)| replace(&mut row.fields, &old, &new)) {
            record.data_row = None;
        }
    }
    Ok(())
}

/// Rewrites the fields that hold a grid, each with its own blanks, and says whether any does.
fn replace(fields: &mut [String], old: &Nine, new: &Nine) -> bool {
    let value = |symbol: u8| if symbol.is_ascii_digit() { symbol - b'0' } else { 0 };
    let holds_it = |field: &&mut String| field.trim().bytes().map(value).eq(*old);
    let rewrite = |field: &mut String| {
        let blank = field.trim().bytes().find(|&symbol| value(symbol) == 0).unwrap_or(b'.');
        *field =
            new.iter().map(|&it| char::from(if it == 0 { blank } else { b'0' + it })).collect();
    };
    fields.iter_mut().filter(holds_it).map(rewrite).count() > 0
}
