//! `puzzlekit diff`

use clap::{ArgMatches, Args};

use super::options::{Inputs, Reading, Threads};
use super::report::{Reporting, Subject};
use super::terminal::Terminal;
use crate::batch::{Input, judging};
use crate::puzzle::{Error, Result};

/// Compare two files or folders by content, whatever their formats
#[derive(Args)]
#[command(
    override_usage = "puzzlekit diff [OPTIONS] <OLD> <NEW>",
    after_help = "\
Examples:
  puzzlekit diff old.txt new.json
  puzzlekit diff ours.txt theirs.txt --kind queens --unordered"
)]
pub struct Diff {
    #[command(flatten)]
    inputs: Inputs,
    /// Ignore the order of a list's lines
    #[arg(long)]
    unordered: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
}

impl Diff {
    pub fn run(self, matches: &ArgMatches, terminal: &Terminal) -> Result<u8> {
        let mut batch = self.reading.batch(self.inputs.in_order(matches));
        batch.threads = self.threads.number();
        let inputs = match &batch.inputs[..] {
            [Input::Stdin, Input::Stdin] => {
                return Err(Error::new("only one side can be standard input"));
            }
            [old, new] => [old, new],
            _ => return Err(Error::new("diff takes two files or folders, OLD and NEW")),
        };
        self.reporting.run(Subject::Diff, &batch, terminal, |report| {
            judging::diff::run(&batch, inputs, self.unordered, report)
        })
    }
}
