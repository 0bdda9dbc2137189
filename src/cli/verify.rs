//! `puzzlekit verify`

use clap::{ArgMatches, Args};

use super::answers::Wanted;
use super::job::Job;
use super::options::Inputs;
use super::report::{Reporting, Subject};
use super::terminal::Terminal;
use super::values::Result;
use puzzlekit::batch::{self, Input};

/// Judge any solver's answers by the rules
///
/// Every right answer passes, not only the one that `solve` gives. The options say what the answers
/// should hold, as they would for `solve`.
#[derive(Args)]
#[command(
    mut_arg("answer_column", |it| it.help("The column of a table of answers that holds them")),
    override_usage = "puzzlekit verify [OPTIONS] <PUZZLES> <ANSWERS>...",
    after_help = "\
Examples:
  puzzlekit verify maze.txt submissions --shortest
  puzzlekit verify test.csv run.jsonl --id id --answer-column response --by level
  ./my-solver | puzzlekit verify -e 'kind=\"queens\", n=8' -"
)]
#[command(mut_args = super::help::tailored("verify"))]
pub struct Verify {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    reporting: Reporting,
    /// Join the rows of a table of answers to the puzzles by this column, which both tables have
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    #[command(flatten)]
    wanted: Wanted,
}

impl Verify {
    pub fn job(mut self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let mut inputs = self.inputs.in_order(matches);
        // A spec is never an answer, wherever it stands.
        inputs.sort_by_key(|input| !matches!(input, Input::Inline(_)));
        let mut batch = self.wanted.batch(inputs, &mut self.reporting)?;
        (batch.judging.id, self.reporting.subject) = (self.id, Subject::Verify);
        Ok(Job::judging(batch, self.reporting, terminal, batch::verify))
    }
}
