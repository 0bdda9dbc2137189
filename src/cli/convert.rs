//! `puzzlekit convert`

use clap::{ArgMatches, Args};

use super::options::{Ends, Inputs, Reading, Running, Writing};
use super::terminal::Terminal;
use crate::batch::{self, Batch};
use crate::puzzle::Result;

/// Rewrite puzzles or annotated grids in another format, without solving
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit convert puzzles/sudoku/classic.txt --to boxed
  puzzlekit convert maze.txt -o maze.png
  puzzlekit convert puzzles --to json --out-dir converted")]
pub struct Convert {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    running: Running,
}

impl Convert {
    pub fn run(self, matches: &ArgMatches, terminal: &Terminal) -> Result<u8> {
        let batch = self.running.apply(self.reading.batch(self.inputs.or_stdin(matches)));
        let batch = Batch { solving: self.ends.into(), convert: true, ..batch };
        let batch = self.writing.apply(batch, None, terminal)?;
        Ok(terminal.run(&batch, |out, notify| batch::run(&batch, out, notify)))
    }
}
