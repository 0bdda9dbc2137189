//! `puzzlekit rate` and `puzzlekit explain`

use clap::{ArgMatches, Args};

use super::job::Job;
use super::options::{Inputs, Running};
use super::terminal::Terminal;
use super::values::Result;
use super::writing::Writing;
use puzzlekit::Format;
use puzzlekit::batch::{self, Batch, Input};

/// Say how hard each sudoku is, on the scale of Sudoku Explainer
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit rate puzzles/sudoku/lines.txt
  puzzlekit rate puzzles/sudoku/dataset.csv --to csv

Each line has the puzzle, its rating, and the hardest technique that it needs.")]
#[command(mut_args = super::help::tailored("rate"))]
pub struct Rate {
    #[command(flatten)]
    common: Common,
}

/// Solve a sudoku as a person would, and print each step
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit explain puzzles/sudoku/classic.txt
  puzzlekit explain puzzles/sudoku/classic.txt --steps 1
  puzzlekit explain puzzles/sudoku/classic.txt --steps 5 -o step.svg

In a saved game, the steps go on from the player's entries, and wrong entries are pointed out.")]
#[command(mut_arg("to", |to| to.help("Write the steps as `text`, or draw one as `svg`")))]
#[command(mut_args = super::help::tailored("explain"))]
pub struct Explain {
    /// Stop after N steps, so that 1 gives a hint; an SVG shows the last step [default: all, or 1 in SVG]
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
    #[command(flatten)]
    common: Common,
}

/// The options of a command that reads sudokus and writes what it makes of them.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    running: Running,
}

impl Common {
    /// `fallback` gives the format to write where none is named.
    pub fn batch(
        self,
        matches: &ArgMatches,
        fallback: fn(&[Input]) -> Format,
        terminal: &Terminal,
    ) -> Result<Batch> {
        let batch = self.running.batch(self.inputs.or_stdin(matches))?;
        let fallback = fallback(&batch.inputs);
        self.writing.apply(batch, Some(fallback), terminal)
    }
}

impl Rate {
    pub fn job(self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let batch = self.common.batch(matches, |_| Format::Text, terminal)?;
        Ok(Job::writing(batch, batch::rate))
    }
}

impl Explain {
    pub fn job(self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let batch = self.common.batch(matches, |_| Format::Text, terminal)?;
        Ok(Job::writing(batch, move |batch, out, notify| {
            batch::explain(batch, self.steps, out, notify)
        }))
    }
}
