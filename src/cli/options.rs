//! The options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, Args, value_parser};

use super::terminal::Terminal;

use super::values::{Result, formats, hinted, seconds};
use puzzlekit::batch::{Batch, Input, Output};
use puzzlekit::text::quoted;
use puzzlekit::{
    Axes, BoxShape, Error, Format, Kind, Legend, Origin, Pad, Position, Rule, Shape, Share,
    SolveOptions, Strategy, Symbols, Unit,
};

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
        let path =
            |path: PathBuf| if path.as_os_str() == "-" { Input::Stdin } else { Input::Path(path) };
        let mut inputs: Vec<_> = places("paths").zip(self.paths.into_iter().map(path)).collect();
        inputs.extend(places("specs").zip(self.specs.into_iter().map(Input::Inline)));
        inputs.sort_by_key(|&(place, _)| place);
        inputs.into_iter().map(|(_, input)| input).collect()
    }

    pub fn or_stdin(self, matches: &ArgMatches) -> Vec<Input> {
        Some(self.in_order(matches)).filter(|all| !all.is_empty()).unwrap_or(vec![Input::Stdin])
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// In a folder, read only the files that match this pattern
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// In a folder, skip the files and folders that match this pattern
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// The format of the input [default: detected from its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = formats(|format| format.is_read()))]
    from: Option<Format>,
    /// The kind of puzzle, if the input could be several: maze, sudoku, queens, ...
    #[arg(long, value_parser = hinted::<Kind>)]
    kind: Option<Kind>,
    /// The column of a table that holds the puzzles, or the amounts to add up
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The column of a table that holds the answers
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
    /// The number of the first row and column, in positions and queens that are written as text
    /// [default: 0, or detected when answers are judged]
    #[arg(long, value_name = "0|1", value_parser = hinted::<Origin>)]
    origin: Option<Origin>,
    #[command(flatten)]
    mazes: ReadingMazes,
    #[command(flatten)]
    sudokus: ReadingSudokus,
    #[command(flatten)]
    summing: super::sums::Summing,
}

#[derive(Args)]
#[command(next_help_heading = "Reading mazes")]
struct ReadingMazes {
    /// What the symbols of a maze mean, as in wall=0,open=1,start=2,goal=3
    #[arg(long, value_parser = hinted::<Legend>)]
    legend: Option<Legend>,
    /// Swap the walls and the open cells
    #[arg(long)]
    invert: bool,
    /// Read each number of a grid as the cost of entering its cell, and `#` as a wall
    #[arg(long)]
    costs: bool,
    /// What a maze's missing cells are: those that a short row lacks, or a picture's light border
    #[arg(long, value_name = "wall|open", value_parser = hinted::<Pad>)]
    pad: Option<Pad>,
    /// The size of a maze whose rows are joined into one line or field [default: a square]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = hinted::<Shape>)]
    shape: Option<Shape>,
    /// The order of the two numbers of a position, in a header or an answer [default: detected]
    #[arg(long, value_name = "row,col|x,y", value_parser = hinted::<Axes>)]
    axes: Option<Axes>,
}

#[derive(Args)]
#[command(next_help_heading = "Reading sudokus")]
struct ReadingSudokus {
    /// The shape of the boxes, as in 2x3 [default: as near to a square as the grid allows]
    #[arg(long = "box", value_name = "ROWSxCOLS", value_parser = hinted::<BoxShape>)]
    box_shape: Option<BoxShape>,
    /// The symbols that stand for the values, as in 0-F, 1-G or A-P
    #[arg(long, value_parser = hinted::<Symbols>)]
    symbols: Option<Symbols>,
    /// Add rules to each sudoku: diagonal, windoku, disjoint, anti-knight, anti-king,
    /// non-consecutive or latin
    #[arg(long, value_name = "RULE,...", value_delimiter = ',', value_parser = hinted::<Rule>)]
    rules: Vec<Rule>,
    /// Take a link's data as the whole puzzle, even if its text or drawings may state more rules
    #[arg(long)]
    as_stated: bool,
}

impl Reading {
    pub fn batch(self, inputs: Vec<Input>) -> Batch {
        let mut batch = Batch::default();
        (batch.inputs, batch.include, batch.exclude) = (inputs, self.include, self.exclude);
        batch.from = self.from;
        let reading = &mut batch.reading;
        reading.kind = self.kind;
        reading.column = self.column;
        reading.answer_column = self.answer_column;
        reading.origin = self.origin;
        reading.legend = self.mazes.legend;
        reading.invert = self.mazes.invert;
        reading.costs = self.mazes.costs;
        reading.pad = self.mazes.pad;
        reading.shape = self.mazes.shape;
        reading.axes = self.mazes.axes;
        reading.box_shape = self.sudokus.box_shape;
        reading.symbols = self.sudokus.symbols;
        reading.rules = self.sudokus.rules;
        reading.as_stated = self.sudokus.as_stated;
        self.summing.apply(reading);
        batch
    }
}

#[derive(Args)]
#[command(next_help_heading = "Positions")]
pub struct Counting {
    /// Whether positions in a maze of thin walls count its cells alone, or the walls between them
    /// too [default: detected from the answers]
    #[arg(long, value_name = "cells|blocks", value_parser = hinted::<Unit>)]
    unit: Option<Unit>,
}

impl Counting {
    pub fn apply(self, batch: &mut Batch) {
        batch.reading.unit = self.unit;
    }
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
    #[arg(long, value_name = "4|8", value_parser = hinted::<puzzlekit::Moves>)]
    moves: Option<puzzlekit::Moves>,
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

#[derive(Args)]
pub struct Running {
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
    pub fn apply(self, mut batch: Batch) -> Batch {
        (batch.threads, batch.timeout, batch.shard) =
            (self.threads.number(), self.timeout, self.shard);
        batch
    }
}

#[derive(Args)]
#[command(next_help_heading = "Writing")]
pub struct Writing {
    /// The format to write, such as json or svg; `puzzlekit formats` lists them all
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = formats(|format| format.is_written()))]
    to: Option<Format>,
    /// Write to this file, in the format that its extension names
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write one file for each input into this folder, keeping the subfolders
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Fail if the format cannot hold everything that was read
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    printing: super::print::Printing,
}

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
struct Picture {
    /// The width of an SVG or PNG picture
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u16).range(16..=8192))]
    width: Option<u16>,
    /// Add a line of text below the picture; {title} stands for the puzzle's title
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Draw a maze's route without its dead ends
    #[arg(long)]
    no_dead_ends: bool,
}

impl Picture {
    fn apply(self, batch: &mut Batch) -> Result<()> {
        let Self { width, caption, no_dead_ends } = self;
        let given = [
            ("width", width.is_some()),
            ("caption", caption.is_some()),
            ("no-dead-ends", no_dead_ends),
        ];
        let is_picture = matches!(batch.to, Format::Svg | Format::Png);
        if let Some((flag, _)) = given.into_iter().find(|it| it.1 && !is_picture) {
            return Err(Error::bad_option(format!(
                "--{flag} is for `svg` and `png`, not `{}`",
                batch.to
            )));
        }
        let picture = &mut batch.writing.picture;
        (picture.width, picture.caption, picture.no_dead_ends) = (width, caption, no_dead_ends);
        Ok(())
    }
}

impl Writing {
    /// Without `--to` or a known extension, the format is `fallback` if there is one.
    pub fn apply(
        self,
        mut batch: Batch,
        fallback: Option<Format>,
        terminal: &Terminal,
    ) -> Result<Batch> {
        let file = self.output.filter(|path| path.as_os_str() != "-");
        let extension = file.as_ref().and_then(|path| path.extension());
        let extension =
            extension.map(|end| end.to_string_lossy().to_lowercase()).unwrap_or_default();
        if extension == "gz" {
            return Err(Error::bad_option("a `.gz` file is read, but not written")
                .with_hint("pipe the output to gzip"));
        }
        let is_plain = matches!(&*extension, "" | "expected" | "out" | "log");
        let named = Format::of_extension(&extension).or(fallback.filter(|_| is_plain));
        let to = self.to.or(named).ok_or_else(|| {
            let cause = match is_plain {
                true => "no format to write is given".to_owned(),
                false => format!("no format has the extension {}", quoted(&extension)),
            };
            Error::bad_option(cause).with_hint("name one with --to; `puzzlekit formats` lists them")
        })?;
        let output =
            file.map(Output::File).or(self.out_dir.map(Output::Folder)).unwrap_or_default();
        if output == Output::Stream && to.is_binary() && terminal.shows_output {
            return Err(Error::bad_option(format!(
                "`{to}` is not text, and would garble the terminal"
            ))
            .with_hint("write it with -o FILE"));
        }
        batch.colour = terminal.colours(output == Output::Stream);
        (batch.to, batch.output, batch.strict) = (to, output, self.strict);
        self.picture.apply(&mut batch)?;
        self.printing.apply(&mut batch)?;
        Ok(batch)
    }
}
