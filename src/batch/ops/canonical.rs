//! Converting sudokus to their canonical forms.

use std::io::Write;

use super::rate::nine_in;
use super::rewrite;
use super::solve::write_item;
use crate::batch::driver::chunks::{Chunk, Use};
use crate::batch::driver::items::{Item, refused};
use crate::batch::driver::pieces::Pieces;
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Summary};
use crate::parse::Fault;
use crate::puzzle::sudoku::symbol;
use crate::puzzle::{Entry, Error, Loss, Puzzle, Record, Result, Sudoku};
use crate::rate::{self, Canoniser};

/// Converts each sudoku of a batch to its [canonical form](rate::canonical). What its file says about
/// it stays with it, and a stored solution is moved and relabelled as it is.
pub fn canonical(batch: &Batch, out: &mut dyn Write, notify: &mut dyn FnMut(Notice)) -> Summary {
    let batch = &batch.converting();
    rewrite::write(Run::new(batch, &batch.inputs, notify), Use::Write, write_forms, out, notify)
}

fn write_forms(out: &mut Pieces, chunk: Chunk) {
    let canoniser = &mut Canoniser::default();
    for (file, mut item) in chunk.items {
        if let Item::Plain(nines) = &mut item
            && let Some(forms) = nines.grids.iter().map(|it| Some(canoniser.form(it)?.0)).collect()
        {
            nines.grids = forms;
            write_item(out, file, item);
            continue;
        }
        for read in item.entries() {
            write_item(out, file, read.and_then(|entry| turned(entry.record, canoniser)));
        }
    }
}

/// Why a puzzle has no canonical form.
pub fn formless(puzzle: &Puzzle) -> Error {
    let kind = puzzle.kind();
    match puzzle.as_sudoku() {
        Some(sudoku) => rate::no_canonical_form(sudoku),
        None => Error::new(format!("no canonical form: this is a {kind} puzzle, not a sudoku")),
    }
}

fn turned(mut record: Record, canoniser: &mut Canoniser) -> Result<Entry, Box<Fault>> {
    let found = nine_in(&record).and_then(|clues| Some((*clues, canoniser.form(clues)?.1)));
    let (clues, arrangement) = found.ok_or_else(|| refused(&record, formless(&record.puzzle)))?;
    replace_grid(&mut record, &Sudoku::from_nine(&clues), |values| {
        values.try_into().map_or(values.to_vec(), |it| arrangement.carry(&clues, it).into())
    });
    Ok(record.into())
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
