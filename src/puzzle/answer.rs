//! What solving finds, and the stream that carries it from a solver to a writer.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::wording::quoted;
use super::{Error, Item, Maze, Order, Puzzle, Result, Route, Rows, Sudoku, Vocabulary};

/// The verdict on one puzzle, named as in JSON results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It has a solution; a sudoku has exactly one.
    Solved,
    /// A sudoku with several solutions.
    Multiple,
    /// It has no solution.
    Unsolvable,
    /// A sudoku whose clues break the rules.
    Clash,
    /// The time limit ended the search.
    Timeout,
    /// It could not be read or solved.
    Error,
}

impl Status {
    pub(crate) fn solved_if(solvable: bool) -> Self {
        if solvable { Self::Solved } else { Self::Unsolvable }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Clash => "clash",
            Self::Timeout => "timeout",
            Self::Error => "error",
        }
    }

    pub(crate) fn of_name(name: &str) -> Option<Self> {
        [Self::Solved, Self::Multiple, Self::Unsolvable, Self::Clash, Self::Timeout, Self::Error]
            .into_iter()
            .find(|status| status.name() == name)
    }

    /// The line that stands in for a solution in text, where there is none to show.
    pub(crate) fn placeholder(self) -> Option<&'static str> {
        match self {
            Self::Solved | Self::Multiple => None,
            Self::Unsolvable | Self::Clash => Some("no solution"),
            Self::Timeout | Self::Error => Some(self.name()),
        }
    }

    pub(crate) fn of_placeholder(line: &str) -> Option<Self> {
        [Self::Unsolvable, Self::Timeout, Self::Error].into_iter().find(|status| {
            status.placeholder().is_some_and(|text| text.eq_ignore_ascii_case(line.trim()))
        })
    }

    pub(crate) fn has_solution(self) -> bool {
        self.placeholder().is_none()
    }

    /// Whether the puzzle got no verdict at all.
    pub(crate) fn is_trouble(self) -> bool {
        matches!(self, Self::Timeout | Self::Error)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A number of solutions, of any size. It displays as digits, and then `+` if counting stopped at
/// `count_max`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(try_from = "Item", into = "Item")]
pub struct Count {
    pub(crate) number: BigUint,
    pub(crate) or_more: bool,
}

impl Count {
    pub(crate) fn new(number: impl Into<BigUint>, max: Option<u64>) -> Self {
        let number = number.into();
        match max.map(BigUint::from) {
            Some(max) if number >= max => Self { number: max, or_more: true },
            _ => Self { number, or_more: false },
        }
    }

    /// The number, if it is exact and fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.number).ok().filter(|_| !self.or_more)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.number == BigUint::ZERO
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.or_more { "+" } else { "" })
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // 10000! has 35,660 digits, and reading digits takes quadratic time.
        const MOST_DIGITS: usize = 100_000;
        let digits = text.strip_suffix('+').unwrap_or(text);
        let plain = digits.len() <= MOST_DIGITS && digits.bytes().all(|b| b.is_ascii_digit());
        match plain.then(|| digits.parse()) {
            Some(Ok(number)) => Ok(Self { number, or_more: digits != text }),
            _ => Err(Error::new(format!("{} is not a count", quoted(text)))),
        }
    }
}

impl TryFrom<Item> for Count {
    type Error = Error;

    fn try_from(item: Item) -> Result<Self> {
        item.text().parse()
    }
}

impl From<Count> for Item {
    fn from(count: Count) -> Self {
        let text = count.to_string();
        text.parse().map_or(Self::Text(text), Self::Integer)
    }
}

/// What is known about a puzzle once its solutions have gone to the sink.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Status,
    /// The cause of a clash, a timeout or an error.
    pub message: Option<String>,
    pub count: Option<Count>,
    pub route: Option<Route>,
    /// The order that a maze search took.
    pub order: Order,
    /// A maze as the search leaves it, with its marks and its endpoints.
    pub marked: Option<Box<Puzzle>>,
}

impl Outcome {
    pub fn new(status: Status) -> Self {
        Self {
            status,
            message: None,
            count: None,
            route: None,
            order: Order::default(),
            marked: None,
        }
    }

    /// The marks of a scenario, which are not made until they are to be shown.
    pub fn drawn_on(&self, maze: &Maze, options: &super::SolveOptions) -> Option<Maze> {
        let mut marked = maze.with_route(self.route.as_ref()?.positions());
        marked.override_endpoints(options);
        Some(marked)
    }

    pub fn with_message(status: Status, message: String) -> Self {
        Self { message: Some(message), ..Self::new(status) }
    }
}

/// The search was told to stop, or what it found could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Rows that share a prefix and differ in their last `width` values.
pub struct Block<'a> {
    pub prefix: &'a [u32],
    /// The indices that the tails choose from.
    pub pool: &'a [u32],
    /// Each row's tail in turn, as `width` places in the pool.
    pub tails: &'a [u16],
    pub width: usize,
}

/// Takes solutions as a solver finds them. A row is indices into the puzzle's [`Vocabulary`].
pub trait Sink {
    fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped>;

    /// One row, whose first `unchanged` values are those of the row or block prefix before it.
    fn row(&mut self, row: &[u32], unchanged: usize) -> Result<(), Stopped>;

    fn block(&mut self, block: &Block) -> Result<(), Stopped> {
        let mut row = block.prefix.to_vec();
        block.tails.chunks_exact(block.width).try_for_each(|tail| {
            row.truncate(block.prefix.len());
            row.extend(tail.iter().map(|&place| block.pool[usize::from(place)]));
            self.row(&row, 0)
        })
    }
}

/// What solving one puzzle found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) outcome: Outcome,
    pub(crate) sudokus: Vec<Sudoku>,
    pub(crate) rows: Rows,
}

impl Answer {
    /// An answer with no solutions yet, to collect them as a [`Sink`].
    pub(crate) fn new(status: Status, vocabulary: Vocabulary) -> Self {
        let rows = Rows::of(vocabulary);
        Self { outcome: Outcome::new(status), sudokus: Vec::new(), rows }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.outcome.status
    }

    /// The number of solutions, if it was asked for.
    pub fn count(&self) -> Option<&Count> {
        self.outcome.count.as_ref()
    }

    /// A maze's route, if it has one.
    pub fn route(&self) -> Option<&Route> {
        self.outcome.route.as_ref()
    }

    /// A maze with its route and dead ends marked.
    pub fn maze(&self) -> Option<&Maze> {
        self.outcome.marked.as_ref()?.as_maze()
    }

    /// The cause of a clash or a timeout.
    pub fn message(&self) -> Option<&str> {
        self.outcome.message.as_deref()
    }

    /// The solutions of a sudoku that were asked for, the smallest first.
    pub fn sudokus(&self) -> &[Sudoku] {
        &self.sudokus
    }

    /// The solutions of any other kind that were asked for, in order.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Item>> + '_ {
        self.rows.iter().map(|row| self.rows.items(&row))
    }

    /// Sends the solutions to a sink, as the solver did.
    pub(crate) fn replay(&self, sink: &mut dyn Sink) -> Result<(), Stopped> {
        self.sudokus.iter().try_for_each(|solution| sink.sudoku(solution))?;
        self.rows.iter().try_for_each(|row| sink.row(&row, 0))
    }
}

impl Sink for Answer {
    fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped> {
        self.sudokus.push(solution.clone());
        Ok(())
    }

    fn row(&mut self, row: &[u32], _: usize) -> Result<(), Stopped> {
        self.rows.push(row);
        Ok(())
    }
}
