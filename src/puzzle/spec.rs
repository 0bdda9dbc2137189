//! A problem as a TOML or JSON spec states it.

use serde::{Deserialize, Deserializer, Serialize};

use super::rules::{Cage, Constraint};
use super::{
    Count, Decimal, Detail, Details, Error, Item, Kind, Position, Result, Rule, Setting,
    SolveOptions, Status,
};

/// One problem, with the keys of a spec file. Deserialise it with any serde format, then turn it
/// into an [`Entry`](super::Entry) with `try_into`.
///
/// A serde format hands over `19.90` as a float, which has forgotten its last zero. Write such a
/// number as a string, or use [`read`](crate::read), which keeps the digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", schemars(description = "One problem for puzzlekit."))]
#[serde(default, deny_unknown_fields)]
pub struct Spec {
    /// The kind of puzzle.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) kind: Option<Kind>,
    /// A title, shown in results and reports.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) name: Option<String>,
    /// Who made the puzzle.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) author: Option<String>,
    /// How hard it is, in any scale.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) rating: Option<String>,
    /// What it is about.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) description: Option<String>,
    /// Any remark.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) comment: Option<String>,
    /// When it was made.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) date: Option<String>,
    /// Where it was published.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) source: Option<String>,
    /// Its address on the web.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) url: Option<String>,
    /// Maze, sudoku: the file that holds it, relative to this one.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) file: Option<String>,
    /// Maze: where it starts, as row and column from 0.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) start: Option<Position>,
    /// Maze: where it ends, or several places where it may.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) goal: Option<Goals>,
    /// Maze: the order of moves, such as "drul", or "best".
    #[serde(skip_serializing_if = "unset")]
    pub(crate) order: Option<String>,
    /// Maze: find a shortest route.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) shortest: bool,
    /// Maze: 8 allows diagonal moves, and finds a shortest route.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) moves: Option<u8>,
    /// Maze: its numbers are the costs of entering its cells.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) costs: bool,
    /// Maze: what its symbols mean, such as "wall=0,open=1".
    #[serde(skip_serializing_if = "unset")]
    pub(crate) legend: Option<String>,
    /// Maze: what fills a row that is too short, "wall" or "open".
    #[serde(skip_serializing_if = "unset")]
    pub(crate) pad: Option<String>,
    /// Maze: its rows and columns, such as "3x5", where the rows are joined in one line.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) shape: Option<String>,
    /// Maze: swap wall and open.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) invert: bool,
    /// Sudoku: the rows and columns of a box, such as "3x2".
    #[serde(rename = "box", skip_serializing_if = "unset")]
    pub(crate) box_shape: Option<BoxKey>,
    /// Sudoku: its alphabet, such as "0-F".
    #[serde(skip_serializing_if = "unset")]
    pub(crate) symbols: Option<String>,
    /// Sudoku: make several solutions a negative verdict.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) unique: bool,
    /// Sudoku: the rules that it has beyond the classic ones.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) rules: Vec<Rule>,
    /// Sudoku: the side of its grid, which stands in for a grid without clues.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) size: Option<usize>,
    /// Maze, sudoku: the grid itself, as a text or as an array of rows.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) grid: Option<Grid>,
    /// Sudoku: a jigsaw's regions, as a symbol for each cell. They replace the boxes.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) regions: Option<Grid>,
    /// Sudoku: a killer's cages. No cell is in two.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) cages: Vec<Cage>,
    /// Sudoku: its thermometers, arrows, dots, lines and other constraints.
    #[serde(skip_serializing_if = "unset", deserialize_with = "constraints")]
    pub(crate) constraints: Vec<Constraint>,
    /// Sudoku: the values that each cell may take, as a word for each cell.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) candidates: Option<Grid>,
    /// Sudoku: a solution stored with it, which `check` judges by the rules.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) solution: Option<Grid>,
    /// Queens: the side of the board. Permutations, combinations: use the items 1 to n.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) n: Option<u64>,
    /// Queens: build one placement directly, for large n.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) any: bool,
    /// Queens: those that stand already, as row and column from 0.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) placed: Vec<Position>,
    /// Queens: one of each set of solutions that turning and mirroring make alike.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) fundamental: bool,
    /// Permutations, combinations: an item may be used again.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) repeat: bool,
    /// Permutations, combinations: the integers or strings to choose from.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) items: Option<Vec<Item>>,
    /// Permutations, combinations: how many to choose.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) k: Option<u64>,
    /// Sums: the numbers to add.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) numbers: Option<Vec<Decimal>>,
    /// Sums: the total to reach.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) target: Option<Decimal>,
    /// Subset sum: a name for each of the numbers.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) labels: Option<Vec<Item>>,
    /// Subset sum: the column of `file` that holds the amounts, by its name or its number from 1.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) column: Option<Item>,
    /// Subset sum: the column of `file` that names each row.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) label: Option<Item>,
    /// Subset sum: the decimal separator in `file`, "." or ",".
    #[serde(skip_serializing_if = "unset")]
    pub(crate) decimal: Option<String>,
    /// Subset sum: the sheet of the workbook in `file`, by its name or its number from 1.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) sheet: Option<Item>,
    /// Subset sum: the encoding of `file`, such as "windows-1252".
    #[serde(skip_serializing_if = "unset")]
    pub(crate) encoding: Option<String>,
    /// Subset sum: take only the rows of `file` that have these values, each as "COLUMN=VALUE".
    #[serde(rename = "where", skip_serializing_if = "unset")]
    pub(crate) only: Vec<String>,
    /// Subset sum: the rows of `file` whose amounts are subtracted, each as "COLUMN=VALUE".
    #[serde(skip_serializing_if = "unset")]
    pub(crate) negative: Vec<String>,
    /// Subset sum: how many numbers a solution may have.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) max_items: Option<u64>,
    /// Subset sum: how far a total may be from the target.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) tolerance: Option<Decimal>,
    /// Subset sum: where no total is near enough, give the nearest.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) closest: bool,
    /// Subset sum: give the solutions with the fewest numbers first.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) fewest: bool,
    /// Keep only the first of the solutions that have the same values.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) distinct: bool,
    /// Hanoi: the height of the tower.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) disks: Option<u64>,
    /// Hanoi: the names of the three pegs.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) pegs: Option<Vec<Item>>,
    /// List every solution.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) all: bool,
    /// List the first so many solutions.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) limit: Option<u64>,
    /// Count the solutions.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) count: bool,
    /// Count the solutions, but no further than this.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) count_max: Option<u64>,
    /// What `check` should find.
    #[serde(skip_serializing_if = "unset")]
    pub(crate) expect: Option<Expect>,
}

fn unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn constraints<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<Constraint>, D::Error> {
    Vec::<serde_json::Value>::deserialize(list)?.into_iter().map(constraint).collect()
}

/// Every syntax reads a constraint by way of a JSON value, so that its many variants are compiled once.
pub fn constraint<E: serde::de::Error>(keys: serde_json::Value) -> Result<Constraint, E> {
    Constraint::deserialize(keys).map_err(E::custom)
}

/// One position, or several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected [row, col], or an array of those")]
pub enum Goals {
    One(Position),
    Several(Vec<Position>),
}

/// "ROWSxCOLS", or the two numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected \"ROWSxCOLS\" or [rows, cols]")]
pub enum BoxKey {
    Text(String),
    Pair([usize; 2]),
}

/// A text, or an array of rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a text, or an array of rows")]
pub enum Grid {
    Text(String),
    Rows(Vec<Sequence>),
}

/// A text, or an array of values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a text, or an array of integers or strings")]
pub enum Sequence {
    Text(String),
    Values(Vec<Item>),
}

impl Grid {
    /// The grid as a text file would hold it.
    pub fn text(&self) -> String {
        let line = |row: &Sequence| match row {
            Sequence::Text(text) => text.clone(),
            Sequence::Values(values) => values.iter().map(Item::text).collect::<Vec<_>>().join(","),
        };
        match self {
            Self::Text(text) => text.clone(),
            Self::Rows(rows) => rows.iter().map(line).collect::<Vec<_>>().join("\n"),
        }
    }
}

/// What `check` should find.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Expect {
    /// The verdict.
    #[serde(skip_serializing_if = "unset")]
    pub status: Option<Status>,
    /// The number of solutions; as a string when it is large, or ends in `+`.
    #[serde(skip_serializing_if = "unset")]
    pub count: Option<Count>,
    /// The length of a maze's route, or the number of Hanoi's moves.
    #[serde(skip_serializing_if = "unset")]
    pub moves: Option<u64>,
    /// What a maze's route costs, as precisely as it is written here.
    #[serde(skip_serializing_if = "unset")]
    pub cost: Option<Decimal>,
    /// The cells of a maze's route, in order.
    #[serde(skip_serializing_if = "unset")]
    pub path: Option<Vec<Position>>,
    /// The solutions that `solve` lists, in order.
    #[serde(skip_serializing_if = "unset")]
    pub solutions: Option<Vec<Sequence>>,
}

impl Expect {
    pub const KEYS: [&str; 6] = ["status", "count", "moves", "cost", "path", "solutions"];
}

/// An error, and the key that it is about.
pub type KeyError = (&'static str, Error);

impl Spec {
    /// The value of a key that the spec's kind cannot do without.
    pub(crate) fn needed<T>(&self, key: &str, value: Option<T>) -> Result<T, KeyError> {
        let kind = self.kind.map_or("", Kind::name);
        value.ok_or_else(|| ("kind", Error::new(format!("a {kind} spec needs `{key}`"))))
    }

    pub(crate) fn detail_mut(&mut self, detail: Detail) -> &mut Option<String> {
        match detail {
            Detail::Name => &mut self.name,
            Detail::Author => &mut self.author,
            Detail::Rating => &mut self.rating,
            Detail::Description => &mut self.description,
            Detail::Comment => &mut self.comment,
            Detail::Date => &mut self.date,
            Detail::Source => &mut self.source,
            Detail::Url => &mut self.url,
        }
    }

    pub(crate) fn terms(&self) -> super::Terms {
        let Self { target, max_items, tolerance, closest, fewest, .. } = *self;
        super::Terms { target, max_items, tolerance, closest, fewest }
    }

    pub(crate) fn take_details(&mut self) -> Details {
        let taken = |detail| Some((detail, self.detail_mut(detail).take()?));
        Detail::ALL.into_iter().filter_map(taken).collect()
    }

    pub(crate) fn options(&self) -> Result<SolveOptions, KeyError> {
        for (key, number) in [("limit", self.limit), ("count_max", self.count_max)] {
            if number == Some(0) {
                return Err((key, Error::bad_option(format!("`{key}` must be at least 1"))));
            }
        }
        let moves = self.moves.map(|moves| moves.to_string().parse());
        Ok(SolveOptions {
            all: self.all,
            limit: self.limit,
            count: self.count,
            count_max: self.count_max,
            unique: self.unique,
            order: self.order.as_deref().map(str::parse).transpose().map_err(|e| ("order", e))?,
            shortest: self.shortest,
            moves: moves.transpose().map_err(|e| ("moves", e))?,
            start: self.start,
            goals: match &self.goal {
                Some(Goals::One(goal)) => vec![*goal],
                Some(Goals::Several(goals)) => goals.clone(),
                None => Vec::new(),
            },
            part: None,
        })
    }

    /// Sets the keys of the options that its kind takes.
    pub(crate) fn set_options(&mut self, kind: Kind, options: &SolveOptions) {
        self.order = options.order.filter(|_| kind.takes(Setting::Order)).map(|to| to.to_string());
        self.shortest = options.shortest && kind.takes(Setting::Shortest);
        self.moves = (options.is_diagonal() && kind.takes(Setting::Moves)).then_some(8);
        self.unique = options.unique && kind.takes(Setting::Unique);
        if kind.takes(Setting::Count) {
            (self.all, self.limit) = (options.all, options.limit);
            (self.count, self.count_max) = (options.count, options.count_max);
        }
    }
}
