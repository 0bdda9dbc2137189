//! Writing each sudoku as several others that are equivalent to it, to train a model on.

use std::collections::HashSet;
use std::io::Write;

use super::canonical::replace_grid;
use super::rewrite::{self, Rewrite};
use crate::batch::driver::chunks::Chunk;
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::Piece;
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Summary};
use crate::generate::Dice;
use crate::puzzle::{BoxShape, Error, Puzzle, Result, Sudoku};

/// How many forms are converted together, so that memory does not grow with their number.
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
    rewrite::write(batch, &Augment { forms, seed }, out, notify)
}

struct Augment {
    forms: usize,
    seed: u64,
}

impl Operation for Augment {
    type Job = Chunk;
    type Output = Vec<Piece>;

    fn read(&self, run: &Run, submit: Submit<Chunk>) -> Result<()> {
        Rewrite.read(run, submit)
    }

    fn work(&self, run: &Run, chunk: Chunk, emit: Emit<Vec<Piece>>) {
        let mut first = chunk.first.saturating_mul(self.forms as u64);
        let mut items = chunk.entries().flat_map(|(file, read)| {
            let forms: Box<dyn Iterator<Item = Item>> = match read {
                Ok(entry) => match classic(&entry.record.puzzle).cloned() {
                    Ok(sudoku) => Box::new(self.symmetries(sudoku.clone()).map(move |symmetry| {
                        let mut record = entry.record.clone();
                        replace_grid(&mut record, &sudoku, |values| symmetry.apply(values));
                        Item::from(record)
                    })),
                    Err(error) => Box::new([Item::refused(&entry.record, error)].into_iter()),
                },
                Err(fault) => Box::new([Item::Fault(fault)].into_iter()),
            };
            forms.map(move |item| (file, item))
        });
        let mut is_awaited = true;
        while is_awaited && run.supervisor.go_on().is_ok() {
            let some = Vec::from_iter(items.by_ref().take(AT_ONCE));
            if some.is_empty() {
                break;
            }
            Rewrite.work(run, Chunk::of(first, some), &mut |pieces| {
                emit(pieces).inspect_err(|_| is_awaited = false)
            });
            first = first.saturating_add(AT_ONCE as u64);
        }
    }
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

impl Augment {
    /// Symmetries that turn a sudoku into forms that differ from it and from each other.
    fn symmetries(&self, sudoku: Sudoku) -> impl Iterator<Item = Symmetry> + use<> {
        let mix = |hash: u64, &value: &u8| (hash ^ u64::from(value)).wrapping_mul(0x100_0000_01b3);
        let mut dice = Dice::new(self.seed, sudoku.values().iter().fold(1, mix));
        let mut seen = HashSet::from([sudoku.values().to_vec()]);
        (0..self.forms).map(move |_| {
            let mut symmetry = Symmetry::drawn(sudoku.shape(), &mut dice);
            for _ in 0..DRAWS {
                if seen.len() > REMEMBERED || seen.insert(symmetry.apply(sudoku.values())) {
                    break;
                }
                symmetry = Symmetry::drawn(sudoku.shape(), &mut dice);
            }
            symmetry
        })
    }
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
