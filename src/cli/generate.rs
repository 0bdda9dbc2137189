//! `puzzlekit generate`

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};

use super::job::Job;
use super::options::{Threads, seed_or_random};
use super::terminal::Terminal;
use super::values::{Result, hinted, ratings, seconds};
use super::writing::Writing;
use puzzlekit::batch::{self, Batch};
use puzzlekit::generate::{MazePlan, Plan, RatedPlan, SudokuPlan, Symmetry, Variant};
use puzzlekit::rate::{Level, Rating};
use puzzlekit::{Error, Format, Rule};

/// Make new mazes or sudokus, or test cases for a solver
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit generate maze --size 21x31 --seed 7
  puzzlekit generate sudoku -n 100 --seed 7")]
#[command(mut_subcommands = |what| what.mut_args(super::help::tailored("generate")))]
pub struct Generate {
    #[command(subcommand)]
    pub what: What,
}

#[derive(Subcommand)]
pub enum What {
    /// Make mazes that can be solved
    #[command(
        after_help = "Example:\n  puzzlekit generate maze --size 41x41 --loops 0.1 -o maze.png"
    )]
    Maze {
        /// The size of the grid, walls included
        #[arg(long, value_name = "ROWSxCOLS", default_value = "21x21", value_parser = size)]
        size: (usize, usize),
        /// The fraction of the inner walls to remove; with 0, a maze has exactly one route
        #[arg(long, value_name = "FRACTION", default_value = "0", value_parser = fraction)]
        loops: f64,
        #[command(flatten)]
        common: Common,
    },
    /// Make sudokus that have one solution and need every clue
    #[command(after_help = "Example:\n  puzzlekit generate sudoku --symmetry rotate180 --to boxed")]
    Sudoku {
        /// The side of the grid, from 4 to 16; 9 and 9x9 mean the same
        #[arg(long, value_name = "SIDE", default_value = "9", value_parser = side)]
        size: usize,
        /// The symmetry of the clues
        #[arg(long, value_name = "NAME", default_value = "none", ignore_case = true)]
        symmetry: Symmetry,
        /// Add rules: diagonal, windoku, disjoint, anti-knight, anti-king, non-consecutive or latin
        #[arg(long, value_name = "RULE,...", value_delimiter = ',', value_parser = hinted::<Rule>)]
        rules: Vec<Rule>,
        /// Use irregular regions instead of boxes
        #[arg(long)]
        jigsaw: bool,
        /// Use cages with sums instead of clues
        #[arg(long)]
        killer: bool,
        /// Make 9×9 puzzles with a rating in this range, ends included, as in 4..6, 7.., ..2 or 4.2
        #[arg(long, value_name = "RANGE", value_parser = ratings)]
        rating: Option<RangeInclusive<Rating>>,
        /// Make 9×9 puzzles of this level
        #[arg(long, ignore_case = true, conflicts_with = "rating")]
        level: Option<Level>,
        #[command(flatten)]
        common: Common,
    },
    Traps(super::traps::Traps),
}

#[derive(Args)]
pub struct Common {
    /// The number of puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = value_parser!(u64).range(1..))]
    number: u64,
    /// The same seed always gives the same puzzles [default: random, and printed on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    threads: Threads,
    /// Give up on a puzzle that takes longer than this to make
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    rows.trim().parse().ok().zip(cols.trim().parse().ok()).ok_or("expected ROWSxCOLS, as in 21x31")
}

fn side(text: &str) -> Result<usize, &'static str> {
    match size(text) {
        Ok((rows, cols)) if rows == cols => Ok(rows),
        Ok(_) => Err("a sudoku has as many rows as columns, as in 9x9"),
        Err(_) => Err("expected the side of the grid, as in 9 or 9x9"),
    }
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

impl Generate {
    pub fn job(self, terminal: &Terminal) -> Result<Job> {
        match self.what {
            What::Maze { size, loops, common } => {
                common.job(MazePlan::new(size.0, size.1, loops)?, Format::Text, terminal)
            }
            What::Sudoku { size, symmetry, rules, jigsaw, killer, rating, level, common } => {
                let mut variant = Variant::default();
                (variant.rules, variant.jigsaw, variant.killer) = (rules, jigsaw, killer);
                // The text format cannot hold the rules of a variant.
                let usual = if variant == Variant::default() { Format::Text } else { Format::Toml };
                let plan = SudokuPlan::of_variant(size, symmetry, variant)?;
                match rating.or(level.map(Level::ratings)) {
                    Some(ratings) => common.job(RatedPlan::new(plan, ratings)?, usual, terminal),
                    None => common.job(plan, usual, terminal),
                }
            }
            What::Traps(_) => Err(Error::bad_option("only the command line can make traps")),
        }
    }
}

impl Common {
    fn job(
        self,
        plan: impl Plan + Send + 'static,
        usual: Format,
        terminal: &Terminal,
    ) -> Result<Job> {
        let mut batch = self.writing.apply(Batch::default(), Some(usual), terminal)?;
        (batch.threads, batch.timeout) = (self.threads.number(), self.timeout);
        let (plan, seed) = (Arc::new(plan), seed_or_random(self.seed, terminal));
        let shared = plan.clone();
        let mut job = Job::writing(batch, move |batch, out, notify| {
            batch::generate(batch, &*shared, seed, self.number, out, notify)
        });
        job.series = Some((plan, seed, self.number));
        Ok(job)
    }
}
