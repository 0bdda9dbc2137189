//! The options that say how the inputs are read.

use clap::{Args, value_parser};

use super::values::{Result, formats, hinted};
use puzzlekit::batch::{Batch, Input};
use puzzlekit::{
    Axes, BoxShape, Condition, Decimal, Encoding, Error, Format, Kind, Legend, Origin, Pad, Rule,
    Separator, Shape, Symbols,
};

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
    sums: Sums,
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

#[derive(Args)]
#[command(next_help_heading = "Sums")]
struct Sums {
    /// The sheet of a workbook, by name or number
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    sheet: Option<String>,
    /// The encoding of text that is not UTF-8, such as windows-1252, gbk or shift_jis
    #[arg(long, value_name = "LABEL", value_parser = hinted::<Encoding>, help_heading = "Reading")]
    encoding: Option<Encoding>,
    /// The total to reach; with it, a table is read as amounts
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    target: Option<String>,
    /// The column that names each row [default: the first]
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    /// Use only the rows that have this value; repeat it for more values or columns
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = hinted::<Condition>)]
    only: Vec<Condition>,
    /// Subtract the amounts of the rows that have this value
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = hinted::<Condition>)]
    negative: Vec<Condition>,
    /// The decimal separator of the amounts, in the table and in the target
    #[arg(long, value_name = ".|,", value_parser = hinted::<Separator>)]
    decimal: Option<Separator>,
    /// Use no more than N amounts
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_items: Option<u64>,
    /// Accept totals that are this near to the target
    #[arg(long, value_name = "AMOUNT")]
    tolerance: Option<String>,
    /// If no total is near enough, give the nearest
    #[arg(long)]
    closest: bool,
    /// Give the solutions with the fewest amounts first
    #[arg(long)]
    fewest: bool,
}

impl Reading {
    pub fn batch(self, inputs: Vec<Input>) -> Result<Batch> {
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
        reading.sheet = self.sums.sheet;
        reading.encoding = self.sums.encoding;
        reading.label = self.sums.label;
        reading.only = self.sums.only;
        reading.negative = self.sums.negative;
        reading.decimal = self.sums.decimal;
        reading.terms.target = amount("target", self.sums.target, reading.decimal)?;
        reading.terms.tolerance = amount("tolerance", self.sums.tolerance, reading.decimal)?;
        reading.terms.max_items = self.sums.max_items;
        reading.terms.closest = self.sums.closest;
        reading.terms.fewest = self.sums.fewest;
        Ok(batch)
    }
}

/// An amount depends on `--decimal`, which the parser of a single value cannot see.
fn amount(flag: &str, text: Option<String>, decimal: Option<Separator>) -> Result<Option<Decimal>> {
    text.map(|text| Decimal::from_amount(&text, decimal)).transpose().map_err(|error| {
        let cause = error.message();
        Error::bad_option(format!("--{flag}: {cause}; write it as in 1234.56, or give --decimal"))
    })
}
