//! `puzzlekit trace`

use std::path::PathBuf;

use clap::{ArgMatches, Args};

use super::options::{Inputs, Solving};
use super::reading::Reading;
use super::terminal::{Terminal, unless_closed};
use super::values::{Result, formats};
use puzzlekit::batch::{self, Notice, Output, Severity};
use puzzlekit::{Error, Format, Tracing, View};

/// Show each step that a plain backtracking search takes
#[derive(Args)]
#[command(
    override_usage = "puzzlekit trace [OPTIONS] <PATH>",
    after_help = "\
Examples:
  puzzlekit trace -e 'kind=\"queens\", n=4' --limit 1
  puzzlekit trace -e 'kind=\"queens\", n=8' --summary
  puzzlekit trace maze.txt -o search.svg"
)]
#[command(mut_args = super::help::tailored("trace"))]
pub struct Trace {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop after N steps [default: no limit, or 2000 in an animation]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Print only the numbers of solutions, checks and backtracks, as JSON
    #[arg(long, conflicts_with = "to")]
    summary: bool,
    /// Write the steps as lines of text, or as an SVG animation
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = formats(|format| matches!(format, Format::Text | Format::Svg)))]
    to: Option<Format>,
    /// Write to this file; a name that ends in .svg gives an animation
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    reading: Reading,
}

impl Trace {
    pub fn run(self, matches: &ArgMatches, terminal: &Terminal) -> Result<u8> {
        let is_svg =
            |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
        let animates =
            self.to.map_or(self.output.as_ref().is_some_and(is_svg), |to| to == Format::Svg);
        let mut tracing = Tracing::default();
        let view = match (self.summary, animates) {
            (true, _) => View::Summary,
            (_, true) => View::Animation,
            _ => View::Lines,
        };
        (tracing.view, tracing.steps) = (view, self.steps);
        let mut batch = self.reading.batch(self.inputs.or_stdin(matches))?;
        batch.solving = self.solving.into();
        batch.output = self.output.map(Output::File).unwrap_or_default();
        let notify = &mut |notice| terminal.notice(&notice);
        let traced = batch::trace_with_warnings(&batch, tracing, &mut terminal.output(), notify);
        unless_closed(traced.map(|tally| {
            if tally.is_cut_short && self.steps.is_none() {
                let note = Error::new("the animation ends after 2000 steps")
                    .with_hint("ask for more with --steps");
                terminal.notice(&Notice::new(Severity::Note, note));
            }
            tally.is_unsolvable.into()
        }))
    }
}
