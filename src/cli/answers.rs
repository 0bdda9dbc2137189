//! The options with which `verify` and `grade` say what is wanted of an answer.

use clap::Args;

use super::options::{Counting, Running, Solving};
use super::report::{Reporting, Scoring};
use super::values::{Result, hinted};
use puzzlekit::Extract;
use puzzlekit::batch::{Batch, Input};

#[derive(Args)]
pub struct Wanted {
    /// Judge only the final answer of a long response: the last answer in it, its last code block, or
    /// its last tag of a name
    #[arg(long, value_name = "last|fence|tag:NAME", value_parser = hinted::<Extract>)]
    extract: Option<Extract>,
    /// Want the solutions in the order in which `solve` gives them
    #[arg(long)]
    ordered: bool,
    #[command(flatten)]
    scoring: Scoring,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    running: Running,
}

impl Wanted {
    /// Makes the batch, and tells the report how to score it.
    pub fn batch(self, inputs: Vec<Input>, reporting: &mut Reporting) -> Result<Batch> {
        let mut batch = self.running.batch(inputs)?;
        (batch.solving, batch.reading.unit) = (self.solving.into(), self.counting.unit);
        (batch.judging.extract, batch.judging.ordered) = (self.extract, self.ordered);
        reporting.scoring = self.scoring;
        Ok(batch)
    }
}
