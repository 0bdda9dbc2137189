//! Writing each sudoku as several others that are equivalent to it, to train a model on.

use std::collections::HashSet;
use std::io::Write;

use super::canonical::replace_grid;
use super::rewrite;
use super::solve::write_item;
use crate::batch::driver::chunks::{Chunk, Use};
use crate::batch::driver::items::{Item, refused};
use crate::batch::driver::pieces::Pieces;
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Summary};
use crate::generate::Dice;
use crate::puzzle::{BoxShape, Entry, Error, Puzzle, Result, Stopped, Sudoku};

/// How many forms are sent on together, so that memory does not grow with their number.
const AT_ONCE: usize = 256;
/// How many forms of one puzzle are remembered, so that none is written twice.
const REMEMBERED: usize = 1 << 16;
/// How many draws are made for a new form. A small grid may have no more.
const DRAWS: usize = 100;

/// Converts each sudoku of a batch to `forms` others that are equivalent to it: its digits are
/// relabelled, and its rows and columns moved. What its file says about it stays with each, and a
/// stored solution is moved alike. The forms depend only on the sudoku and the seed.
pub fn augment(
    batch: &Batch,
    forms: usize,
    seed: u64,
    out: &mut dyn Write,
    notify: &mut dyn FnMut(Notice),
) -> Summary {
    let batch = &batch.converting();
    let work = |out: &mut Pieces, chunk| _ = write_forms(out, chunk, forms, seed);
    rewrite::write(Run::new(batch, &batch.inputs, notify), Use::Write, work, out, notify)
}

fn write_forms(out: &mut Pieces, chunk: Chunk, forms: usize, seed: u64) -> Result<(), Stopped> {
    let mut written = 0;
    for (file, read) in chunk.entries() {
        let read = read.and_then(|Entry { record, .. }| match classic(&record.puzzle) {
            Ok(sudoku) => Ok((sudoku.clone(), record)),
            Err(error) => Err(refused(&record, error)),
        });
        let Ok((sudoku, record)) = read.map_err(|it| write_item(out, file, Item::Fault(it))) else {
            continue;
        };
        for symmetry in symmetries(&sudoku, seed).take(forms) {
            let mut record = record.clone();
            replace_grid(&mut record, &sudoku, |values| symmetry.apply(values));
            write_item(out, file, record);
            written += 1;
            if written % AT_ONCE == 0 {
                out.show()?;
            }
        }
    }
    Ok(())
}

fn classic(puzzle: &Puzzle) -> Result<&Sudoku> {
    let this = match puzzle.as_sudoku() {
        Some(sudoku) if sudoku.is_classic() => return Ok(sudoku),
        Some(sudoku) if sudoku.has_classic_rules() => "this one states its candidates".to_owned(),
        Some(_) => "this one has other rules".to_owned(),
        None => format!("this is a {} puzzle", puzzle.kind()),
    };
    Err(Error::unsupported(format!("only classic sudokus are augmented, and {this}")))
}

/// Symmetries that turn a sudoku into forms that differ from it and from each other.
fn symmetries(sudoku: &Sudoku, seed: u64) -> impl Iterator<Item = Symmetry> {
    let mix = |hash: u64, &value: &u8| (hash ^ u64::from(value)).wrapping_mul(0x100_0000_01b3);
    let mut dice = Dice::new(seed, sudoku.values().iter().fold(1, mix));
    let mut seen = HashSet::from([sudoku.values().to_vec()]);
    std::iter::repeat_with(move || {
        let mut draws = (0..DRAWS).map(|_| Symmetry::drawn(sudoku.shape(), &mut dice));
        let new =
            draws.find(|it| seen.len() > REMEMBERED || seen.insert(it.apply(sudoku.values())));
        new.unwrap_or_else(|| Symmetry::drawn(sudoku.shape(), &mut dice))
    })
}

/// A way to change a grid that keeps its rules.
struct Symmetry {
    /// The cell that each cell takes its value from.
    sources: Vec<usize>,
    /// The new label of each value, with 0 for a blank.
    labels: Vec<u8>,
}

impl Symmetry {
    fn drawn(shape: BoxShape, dice: &mut Dice) -> Self {
        let side = shape.side();
        // The bands are shuffled, and then the lines within each.
        let mut lines = |in_band: usize| {
            let mut bands = Vec::from_iter(0..side / in_band);
            dice.shuffle(&mut bands);
            let mut lines =
                Vec::from_iter(bands.iter().flat_map(|it| it * in_band..(it + 1) * in_band));
            lines.chunks_mut(in_band).for_each(|band| dice.shuffle(band));
            lines
        };
        let (rows, cols) = (lines(shape.rows()), lines(shape.cols()));
        let is_transposed = shape.rows() == shape.cols() && dice.below(2) == 1;
        let (down, across) = if is_transposed { (1, side) } else { (side, 1) };
        let sources =
            rows.iter().flat_map(|row| cols.iter().map(move |col| row * down + col * across));
        let mut labels = Vec::from_iter(0..=side as u8);
        dice.shuffle(&mut labels[1..]);
        Self { sources: sources.collect(), labels }
    }

    fn apply(&self, values: &[u8]) -> Vec<u8> {
        self.sources.iter().map(|&cell| self.labels[usize::from(values[cell])]).collect()
    }
}
