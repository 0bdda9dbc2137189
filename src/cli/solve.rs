//! `puzzlekit solve`

use clap::{ArgMatches, Args};

use super::job::Job;
use super::options::{Inputs, Running, Solving};
use super::terminal::Terminal;
use super::values::Result;
use super::writing::Writing;
use puzzlekit::{Format, batch};

/// Solve every puzzle in files, folders or standard input
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit solve puzzles
  puzzlekit solve maze.txt --shortest -o route.svg
  puzzlekit solve -e 'kind=\"queens\", n=13' --limit 4 --count

In a solved maze, 0 is an open cell, 1 is a wall, 2 is the route and 3 is a dead end.")]
#[command(mut_args = super::help::tailored("solve"))]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    running: Running,
}

impl Solve {
    pub fn job(self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let mut batch = self.running.batch(self.inputs.or_stdin(matches))?;
        batch.solving = self.solving.into();
        let batch = self.writing.apply(batch, Some(Format::Text), terminal)?;
        Ok(Job::writing(batch, batch::run))
    }
}
