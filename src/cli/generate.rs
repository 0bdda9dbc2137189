//! `puzzlekit generate`

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use clap::{Args, Subcommand, value_parser};

use super::options::{Threads, Writing};
use super::terminal::Terminal;
use crate::batch::Batch;
use crate::batch::made::{self, Series};
use crate::format::{Format, Framing};
use crate::generate::{MazePlan, SudokuPlan, Symmetry};
use crate::puzzle::sudoku::dimensions;
use crate::puzzle::{Entry, Error, Kind, Result};
use crate::solve::Host;

/// Make puzzles from a seed
#[derive(Args)]
#[command(after_help = "\
Examples:
  puzzlekit generate maze --size 21x31 --seed 7
  puzzlekit generate sudoku -n 100 --seed 7")]
pub struct Generate {
    #[command(subcommand)]
    what: What,
}

#[derive(Subcommand)]
enum What {
    /// Make mazes that can be solved
    #[command(
        after_help = "Example:\n  puzzlekit generate maze --size 41x41 --loops 0.1 -o maze.png"
    )]
    Maze {
        /// The size of the grid, walls included
        #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
        size: (usize, usize),
        /// The share of the inner walls to take out; with none, there is exactly one route
        #[arg(long, value_name = "FRACTION", default_value = "0", value_parser = fraction)]
        loops: f64,
        #[command(flatten)]
        common: Common,
    },
    /// Make sudokus that have one solution, and no clue to spare
    #[command(after_help = "Example:\n  puzzlekit generate sudoku --symmetry rotate180 --to boxed")]
    Sudoku {
        /// The side of the grid, from 4 to 16
        #[arg(long, value_name = "SIDE", default_value = "9")]
        size: usize,
        /// The symmetry of the clues
        #[arg(long, value_name = "NAME", default_value = "none", ignore_case = true)]
        symmetry: Symmetry,
        #[command(flatten)]
        common: Common,
    },
}

#[derive(Args)]
struct Common {
    /// How many to make
    #[arg(short = 'n', long, value_name = "HOW_MANY", default_value = "1", value_parser = value_parser!(u64).range(1..))]
    number: u64,
    /// The same seed gives the same puzzles [default: drawn, and printed on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    threads: Threads,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let square = || text.parse().ok().map(|side| (side, side));
    dimensions(text).or_else(square).ok_or("expected ROWSxCOLS, as in 21x31")
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

impl Generate {
    pub fn run(self, terminal: &Terminal) -> Result<u8> {
        match self.what {
            What::Maze { size, loops, common } => {
                let plan = MazePlan::new(size, loops)?;
                common.run(Kind::Maze, 1, 4 * plan.cells(), terminal, |seed, numbers, _| {
                    numbers.map(|number| plan.make(seed, number).map(Entry::from)).collect()
                })
            }
            What::Sudoku { size, symmetry, common } => {
                let plan = SudokuPlan::new(size, symmetry)?;
                common.run(
                    Kind::Sudoku,
                    plan.at_once(),
                    1 << 18,
                    terminal,
                    |seed, numbers, host| {
                        let record = |grid| Entry { is_record: true, ..Entry::from(grid) };
                        Ok(plan.make(seed, numbers, host)?.into_iter().map(record).collect())
                    },
                )
            }
        }
    }
}

impl Common {
    fn run(
        self,
        kind: Kind,
        at_once: u64,
        bytes: usize,
        terminal: &Terminal,
        make: impl Fn(u64, Range<u64>, &dyn Host) -> Result<Vec<Entry>> + Sync,
    ) -> Result<u8> {
        let batch = Batch { convert: true, threads: self.threads.number(), ..Batch::default() };
        let batch = self.writing.apply(batch, Some(Format::Text), terminal)?;
        batch.to.check_kind(kind)?;
        let is_one_file = !matches!(batch.output, crate::batch::Output::Folder(_));
        if self.number > 1 && is_one_file && batch.to.row().framing == Framing::OnePuzzle {
            return Err(Error::new(format!("`{}` holds one puzzle", batch.to))
                .with_hint("write several with --out-dir"));
        }
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(kind) >> 12;
            terminal.say(&format!("seed {seed}\n"));
            seed
        });
        let make = &|numbers, host: &dyn Host| make(seed, numbers, host);
        let series =
            Series { name: kind.name(), length: self.number, at_once, bytes: bytes + 1024, make };
        Ok(terminal.run(&batch, |out, notify| made::run(&batch, &series, out, notify)))
    }
}
