//! The options with which `verify` and `grade` say what is wanted of an answer.

use clap::Args;

use super::values::hinted;
use puzzlekit::Extract;
use puzzlekit::batch::Batch;

#[derive(Args)]
pub struct Wanted {
    /// Judge only the final answer of a long response: the last answer in it, its last code block, or
    /// its last tag of a name
    #[arg(long, value_name = "last|fence|tag:NAME", value_parser = hinted::<Extract>)]
    extract: Option<Extract>,
    /// Want the solutions in the order in which `solve` gives them
    #[arg(long)]
    ordered: bool,
}

impl Wanted {
    pub fn apply(self, batch: &mut Batch) {
        (batch.judging.extract, batch.judging.ordered) = (self.extract, self.ordered);
    }
}
