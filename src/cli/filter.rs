//! `puzzlekit filter`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{ArgMatches, Args};

use super::job::Job;
use super::options::seed_or_random;
use super::rate::Common;
use super::terminal::Terminal;
use super::values::{Result, input, range, ratings};
use super::writing::format_of;
use puzzlekit::Error;
use puzzlekit::batch::{self, Input};
use puzzlekit::rate::{Level, Rating};

/// Keep the puzzles that pass some tests, in order and with their other columns
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit filter puzzles/sudoku/lines.txt --rating 4.5..7 --distinct
  puzzlekit filter puzzles/sudoku/lines.txt --not-in puzzles/sudoku/dataset.csv
  puzzlekit filter puzzles/sudoku/dataset.csv --sample 2 --seed 7

A range includes both its ends, and either may be left out. Two sudokus are equivalent if
relabelling digits and moving rows and columns turns one into the other, and two mazes if
turning or mirroring does.")]
#[command(mut_args = super::help::tailored("filter"))]
pub struct Filter {
    /// Keep these ratings: 4.5..7, 7.., ..2 or 4.2
    #[arg(long, value_name = "RANGE", value_parser = ratings, help_heading = "Tests")]
    rating: Option<RangeInclusive<Rating>>,
    /// Keep these levels
    #[arg(long, ignore_case = true, value_delimiter = ',', help_heading = "Tests")]
    level: Vec<Level>,
    /// Keep these numbers of clues: ..24, 22..26 or 17
    #[arg(long, value_name = "RANGE", value_parser = clues, help_heading = "Tests")]
    clues: Option<RangeInclusive<usize>>,
    /// Keep those with exactly one solution
    #[arg(long, help_heading = "Tests")]
    unique: bool,
    /// Keep those with exactly one solution, and no clue to spare
    #[arg(long, help_heading = "Tests")]
    minimal: bool,
    /// Keep the first of each set of equivalent puzzles
    #[arg(long, help_heading = "Tests")]
    distinct: bool,
    /// Keep those with no equivalent in this file or folder
    #[arg(long, value_name = "PATH", help_heading = "Tests")]
    not_in: Vec<PathBuf>,
    /// Keep those with an equivalent in this file or folder, such as test puzzles that were trained on
    #[arg(long = "in", value_name = "PATH", help_heading = "Tests")]
    within: Vec<PathBuf>,
    /// Of those that pass, keep N at random
    #[arg(long, value_name = "N", help_heading = "Tests")]
    sample: Option<usize>,
    /// The same seed gives the same sample [default: drawn, and printed on standard error]
    #[arg(long, value_name = "N", requires = "sample", help_heading = "Tests")]
    seed: Option<u64>,
    /// Leave out the records that cannot be read or tested, and count them
    #[arg(long, help_heading = "Tests")]
    skip_bad: bool,
    #[command(flatten)]
    common: Common,
}

fn clues(text: &str) -> Result<RangeInclusive<usize>, String> {
    range(text, 0..=usize::MAX, |it| {
        it.trim().parse().map_err(|_| "expected whole numbers, as in 22..26".into())
    })
}

impl Filter {
    pub fn job(self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let batch = self.common.batch(matches, format_of, terminal)?;
        let mut filter = batch::Filter::default();
        (filter.ratings, filter.levels, filter.clues) = (self.rating, self.level, self.clues);
        (filter.unique, filter.minimal, filter.distinct) =
            (self.unique, self.minimal, self.distinct);
        filter.not_in = self.not_in.into_iter().map(input).collect();
        filter.within = self.within.into_iter().map(input).collect();
        let inputs = [&batch.inputs, &filter.not_in, &filter.within];
        if inputs.iter().filter(|inputs| inputs.contains(&Input::Stdin)).count() > 1 {
            return Err(Error::bad_option("standard input can be read only once"));
        }
        (filter.sample, filter.skip_bad) = (self.sample, self.skip_bad);
        if self.sample.is_some() {
            filter.seed = seed_or_random(self.seed, terminal);
        }
        Ok(Job::writing(batch, move |batch, out, notify| {
            batch::filter(batch, &filter, out, notify)
        }))
    }
}
