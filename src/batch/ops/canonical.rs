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
use crate::puzzle::sudoku::symbol;
use crate::puzzle::{Error, Loss, Puzzle, Record, Result, Sudoku};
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
    let found = clues.and_then(|clues| Some((*clues, canoniser.form(clues)?.1)));
    let (clues, arrangement) = found.ok_or_else(|| formless(&record.puzzle))?;
    replace_grid(record, &Sudoku::from_nine(&clues), |values| {
        values
            .try_into()
            .map_or_else(|_| values.to_vec(), |it| arrangement.carry(&clues, it).into())
    });
    Ok(())
}

/// Replaces a record's `sudoku` by an equivalent one. `moved` gives the new values of its clues, and
/// likewise of its stored solution and of a player's entries.
pub fn replace_grid(record: &mut Record, sudoku: &Sudoku, moved: impl Fn(&[u8]) -> Vec<u8>) {
    let fits = |values: &[u8]| values.len() == sudoku.values().len();
    let new = sudoku.with_values(&moved(sudoku.values()));
    let old_solution = record.stored.take().filter(|stored| fits(stored.values()));
    record.stored = old_solution.as_ref().map(|old| new.with_values(&moved(old.values())));
    record.entries = if fits(&record.entries) { moved(&record.entries) } else { Vec::new() };
    if record.expect.take().is_some() {
        record.unread.push(Loss::Expectations);
    }
    let solutions = old_solution.iter().zip(&record.stored);
    let grids: Vec<_> = [(sudoku, &new)].into_iter().chain(solutions).collect();
    if record.data_row.as_mut().is_some_and(|row| !replace_fields(&mut row.fields, &grids)) {
        record.data_row = None;
    }
    (record.puzzle, record.text) = (Puzzle::Sudoku(new), None);
}

/// Rewrites each field that holds one of the old grids as its new one, with the field's own blanks
/// and separators. It says whether every grid was found.
fn replace_fields(fields: &mut [String], grids: &[(&Sudoku, &Sudoku)]) -> bool {
    let is_cell = |symbol: char| symbol.is_ascii_alphanumeric() || ".*_-?".contains(symbol);
    let value = |symbol: char| symbol.to_digit(26).unwrap_or(0) as u8;
    let mut is_found = vec![false; grids.len()];
    for field in fields {
        let cells = || field.chars().filter(|&symbol| is_cell(symbol));
        let holds = |grid: &Sudoku| cells().map(value).eq(grid.values().iter().copied());
        let Some((_, new)) = grids.iter().find(|(old, _)| holds(old)) else { continue };
        is_found.iter_mut().zip(grids).for_each(|(found, (old, _))| *found |= holds(old));
        let blank = cells().find(|&symbol| value(symbol) == 0).unwrap_or('.');
        let mut symbols =
            new.values().iter().map(|&it| if it == 0 { blank } else { symbol(it).into() });
        let rewrite = |old: char| if is_cell(old) { symbols.next().unwrap_or(old) } else { old };
        *field = field.chars().map(rewrite).collect();
    }
    !is_found.contains(&false)
}
