//! The options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, Args, value_parser};

use super::reading::Reading;
use super::terminal::Terminal;
use super::values::{Result, hinted, input, seconds};
use puzzlekit::batch::{Batch, Input};
use puzzlekit::{Moves, Position, Share, SolveOptions, Strategy, Unit};

/// Without a seed, one is drawn and printed, so that the run can be repeated.
pub fn seed_or_random(seed: Option<u64>, terminal: &Terminal) -> u64 {
    seed.unwrap_or_else(|| {
        // A seed of 52 bits is exact in a spreadsheet and in JavaScript.
        let seed = RandomState::new().hash_one(()) >> 12;
        terminal.say(&format!("seed {seed}\n"));
        seed
    })
}

#[derive(Args)]
pub struct Inputs {
    /// The files or folders to read; `-` is standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// State a puzzle instead of reading a file, as in 'kind="queens", n=8'
    #[arg(short = 'e', long = "spec", value_name = "KEYS")]
    pub specs: Vec<String>,
}

impl Inputs {
    /// Paths and specs, in the order in which they were given.
    pub fn in_order(self, matches: &ArgMatches) -> Vec<Input> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let mut inputs: Vec<_> = places("paths").zip(self.paths.into_iter().map(input)).collect();
        inputs.extend(places("specs").zip(self.specs.into_iter().map(Input::Inline)));
        inputs.sort_by_key(|&(place, _)| place);
        inputs.into_iter().map(|(_, input)| input).collect()
    }

    pub fn or_stdin(self, matches: &ArgMatches) -> Vec<Input> {
        Some(self.in_order(matches)).filter(|all| !all.is_empty()).unwrap_or(vec![Input::Stdin])
    }
}

#[derive(Args)]
#[command(next_help_heading = "Positions")]
pub struct Counting {
    /// Whether positions in a maze of thin walls count its cells alone, or the walls between them
    /// too [default: detected from the answers]
    #[arg(long, value_name = "cells|blocks", value_parser = hinted::<Unit>)]
    pub unit: Option<Unit>,
}

#[derive(Args)]
#[command(next_help_heading = "Routes")]
pub struct Ends {
    /// The cell of a maze to start from; 0,0 is the top left
    #[arg(long, value_name = "ROW,COL", value_parser = hinted::<Position>)]
    start: Option<Position>,
    /// The cell to reach; if it is given several times, any of them ends the route
    #[arg(long, value_name = "ROW,COL", value_parser = hinted::<Position>)]
    goal: Vec<Position>,
}

impl From<Ends> for SolveOptions {
    fn from(Ends { start, goal }: Ends) -> Self {
        let mut options = Self::default();
        (options.start, options.goals) = (start, goal);
        options
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solutions")]
pub struct Solving {
    /// Print every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Print the first N solutions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print the number of solutions
    #[arg(long)]
    count: bool,
    /// Count the solutions, but stop at N and print N+
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count_max: Option<u64>,
    /// Fail if a sudoku has more than one solution
    #[arg(long)]
    unique: bool,
    /// Split a count of queens into N parts, and count only the Kth
    #[arg(long, value_name = "K/N", value_parser = hinted::<Share>)]
    part: Option<Share>,
    #[command(flatten)]
    ends: Ends,
    /// The order in which to try moves, as in urdl or up,right,down,left; `best` tries all 24 orders
    /// and keeps the shortest route [default: drul]
    #[arg(long, value_parser = hinted::<Strategy>)]
    order: Option<Strategy>,
    /// Find a shortest route
    #[arg(long)]
    shortest: bool,
    /// With 8, find a shortest route that may also move diagonally, but never cuts a corner
    #[arg(long, value_name = "4|8", value_parser = hinted::<Moves>)]
    moves: Option<Moves>,
}

impl From<Solving> for SolveOptions {
    fn from(given: Solving) -> Self {
        let mut options = Self::from(given.ends);
        (options.all, options.limit, options.unique) = (given.all, given.limit, given.unique);
        (options.count, options.count_max, options.part) =
            (given.count, given.count_max, given.part);
        (options.order, options.shortest, options.moves) =
            (given.order, given.shortest, given.moves);
        options
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    jobs: Option<u32>,
}

impl Threads {
    pub fn number(&self) -> usize {
        self.jobs.unwrap_or(0) as usize
    }
}

/// How the puzzles of a batch are read, and how they are shared among threads and machines.
#[derive(Args)]
pub struct Running {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    threads: Threads,
    /// Give up on a puzzle after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Take only the Kth of every N puzzles, so that N machines can share a run
    #[arg(long, value_name = "K/N", value_parser = hinted::<Share>)]
    shard: Option<Share>,
}

impl Running {
    pub fn batch(self, inputs: Vec<Input>) -> Result<Batch> {
        let mut batch = self.reading.batch(inputs)?;
        batch.threads = self.threads.number();
        (batch.timeout, batch.shard) = (self.timeout, self.shard);
        Ok(batch)
    }
}
