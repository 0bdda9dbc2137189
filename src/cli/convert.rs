//! `puzzlekit convert`

use clap::builder::RangedU64ValueParser;
use clap::{ArgMatches, Args};

use super::job::Job;
use super::options::{Ends, Inputs, Running, seed_or_random};
use super::terminal::Terminal;
use super::values::Result;
use super::writing::{Writing, format_of};
use puzzlekit::batch;

/// Write puzzles or solved grids in another format, without solving them
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit convert puzzles/sudoku/classic.txt --to boxed
  puzzlekit convert maze.txt -o maze.png
  puzzlekit convert puzzles/sudoku/lines.txt --canonical
  puzzlekit convert puzzles/sudoku/lines.txt -o book.pdf --per-page 4 --solutions
  puzzlekit convert puzzles --to json --out-dir converted")]
#[command(mut_args = super::help::tailored("convert"))]
pub struct Convert {
    #[command(flatten)]
    inputs: Inputs,
    /// Write each sudoku in its canonical form, which all equivalent sudokus share
    #[arg(long)]
    canonical: bool,
    /// Write N equivalent forms of each sudoku, each with its solution and its other columns
    #[arg(long, value_name = "N", conflicts_with = "canonical")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    augment: Option<usize>,
    /// The same seed always gives the same forms [default: random, and printed on standard error]
    #[arg(long, value_name = "N", requires = "augment")]
    seed: Option<u64>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    running: Running,
}

impl Convert {
    pub fn job(self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let mut batch = self.running.batch(self.inputs.or_stdin(matches))?;
        (batch.solving, batch.convert) = (self.ends.into(), true);
        let own = (self.canonical || self.augment.is_some()).then(|| format_of(&batch.inputs));
        let batch = self.writing.apply(batch, own, terminal)?;
        let Some(forms) = self.augment else {
            let write = if self.canonical { batch::canonical } else { batch::run };
            return Ok(Job::writing(batch, write));
        };
        let seed = seed_or_random(self.seed, terminal);
        Ok(Job::writing(batch, move |batch, out, notify| {
            batch::augment(batch, forms, seed, out, notify)
        }))
    }
}
