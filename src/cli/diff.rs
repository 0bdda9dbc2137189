//! `puzzlekit diff`

use clap::{ArgMatches, Args};

use super::job::Job;
use super::options::{Counting, Inputs, Threads};
use super::reading::Reading;
use super::report::{Reporting, Subject};
use super::terminal::Terminal;
use super::values::Result;
use puzzlekit::batch;

/// Compare two files or folders by content, whatever their formats
#[derive(Args)]
#[command(
    mut_arg("strict", |it| it.help("Make it a difference that the lines passed over are not the same")),
    override_usage = "puzzlekit diff [OPTIONS] <OLD> <NEW>",
    after_help = "\
Examples:
  puzzlekit diff old.txt new.json
  puzzlekit diff ours.txt theirs.txt --kind queens --unordered"
)]
#[command(mut_args = super::help::tailored("diff"))]
pub struct Diff {
    #[command(flatten)]
    inputs: Inputs,
    /// Ignore the order of a list's lines
    #[arg(long)]
    unordered: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
}

impl Diff {
    pub fn job(mut self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let mut batch = self.reading.batch(self.inputs.in_order(matches))?;
        (batch.threads, batch.reading.unit) = (self.threads.number(), self.counting.unit);
        self.reporting.subject = Subject::Diff;
        Ok(Job::judging(batch, self.reporting, terminal, move |batch, report| {
            batch::diff(batch, self.unordered, report)
        }))
    }
}
