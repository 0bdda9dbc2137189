//! `puzzlekit generate traps`

use std::path::PathBuf;

use clap::Args;

use super::terminal::Terminal;
use super::values::{Result, formats, hinted};
use puzzlekit::batch::{Notice, Severity, grade};
use puzzlekit::{Format, Kind};

/// Write puzzles that often break solvers, each named after the mistake that it catches
#[derive(Args)]
#[command(after_help = "\
Example:
  puzzlekit generate traps sudoku --out-dir traps
  puzzlekit grade traps --shrink -- ./my-solver")]
pub struct Traps {
    /// The kind of puzzle: maze, sudoku, queens, subset-sum, ...
    #[arg(value_parser = hinted::<Kind>)]
    kind: Kind,
    /// The folder to write them in
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    /// The format to write [default: text for mazes and sudokus, and toml for other kinds]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = formats(|format| format.is_read() && format.is_written()))]
    to: Option<Format>,
}

impl Traps {
    pub fn run(self, terminal: &Terminal) -> Result<u8> {
        for reason in grade::write_traps(self.kind, self.to, &self.out_dir)? {
            terminal.notice(&Notice::new(Severity::Warning, reason));
        }
        Ok(0)
    }
}
