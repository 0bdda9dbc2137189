//! `puzzlekit check`

use clap::{ArgGroup, ArgMatches, Args};

use super::job::Job;
use super::options::{Inputs, Running, Solving};
use super::report::{Reporting, Subject};
use super::terminal::Terminal;
use super::values::Result;
use puzzlekit::batch;

/// Solve, and compare with the saved answers
///
/// What is saved is FILE.expected beside a puzzle, a spec's [expect] table, or solutions that the
/// file itself stores.
#[derive(Args)]
#[command(group = ArgGroup::new("input").args(["paths", "specs"]).multiple(true).required(true))]
#[command(
    override_usage = "puzzlekit check [OPTIONS] <PATH>...",
    after_help = "\
Examples:
  puzzlekit check puzzles --bless
  puzzlekit check puzzles --report github"
)]
#[command(mut_args = super::help::tailored("check"))]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// Write the .expected files that are missing or stale
    #[arg(long, conflicts_with_all = ["shard", "part"])]
    bless: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    running: Running,
}

impl Check {
    pub fn job(mut self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let mut batch = self.running.batch(self.inputs.in_order(matches))?;
        batch.solving = self.solving.into();
        self.reporting.subject = Subject::Check;
        Ok(Job::judging(batch, self.reporting, terminal, move |batch, report| {
            batch::check(batch, self.bless, report)
        }))
    }
}
