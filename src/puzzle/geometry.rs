//! Positions in a grid, and moves between them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::choice::choice;
use super::wording::{quoted, two_numbers};
use super::{Cost, Error, Result};

/// A cell of a grid, counted from 0 at the top left. It is written `row,col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct Position {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Position {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// A position that a file states. Where `usize` is too narrow for it, it still lies outside every grid.
    pub(crate) fn stated(row: u64, col: u64) -> Self {
        [row, col].map(|number| usize::try_from(number).unwrap_or(usize::MAX)).into()
    }

    /// The position of the `index`th cell, in reading order, of a grid `cols` wide.
    pub(crate) fn of_index(index: usize, cols: usize) -> Self {
        Self::new(index / cols, index % cols)
    }

    /// The neighbour in `direction`. Past the top or the left it lies outside every grid.
    pub(crate) fn step(self, direction: Direction) -> Self {
        let (rows, cols) = direction.delta();
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }

    /// The name that sudoku players give the cell: `r1c1` is the top left.
    pub(crate) fn sudoku_name(self) -> String {
        format!("r{}c{}", self.row + 1, self.col + 1)
    }
}

impl From<[usize; 2]> for Position {
    fn from([row, col]: [usize; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Position> for [usize; 2] {
    fn from(position: Position) -> Self {
        [position.row, position.col]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        two_numbers(text, &[',']).map(Self::from).ok_or_else(|| {
            Error::bad_option(format!("{} is not a position", quoted(text)))
                .with_hint("write ROW,COL, counted from 0 at the top left")
        })
    }
}

/// The size of a maze whose rows are joined into one line. It is written `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let sides = two_numbers(text, &['x', 'X', '×']).filter(|sides| !sides.contains(&0));
        sides.map(|[rows, cols]| Self { rows, cols }).ok_or_else(|| {
            Error::bad_option(format!("{} is not the shape of a maze", quoted(text)))
                .with_hint("write ROWSxCOLS, as in 20x30")
        })
    }
}

choice! {
    /// What fills the cells that a short row of a maze lacks. It parses from `wall` or `open`.
    Pad "padding" {
        /// The missing cells are walls.
        Wall "wall",
        /// The missing cells are floor, as when an editor has removed spaces at the ends of lines.
        Open "open",
    }
}

/// One move in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Down,
    Right,
    Up,
    Left,
    DownRight,
    UpRight,
    UpLeft,
    DownLeft,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Down, Self::Right, Self::Up, Self::Left];

    /// Each lies between the straight direction of its number and the next.
    pub const DIAGONALS: [Self; 4] = [Self::DownRight, Self::UpRight, Self::UpLeft, Self::DownLeft];

    pub fn is_diagonal(self) -> bool {
        self as usize > 3
    }

    /// The change of row and of column.
    pub fn delta(self) -> (isize, isize) {
        match self {
            Self::Down => (1, 0),
            Self::Right => (0, 1),
            Self::Up => (-1, 0),
            Self::Left => (0, -1),
            Self::DownRight => (1, 1),
            Self::UpRight => (-1, 1),
            Self::UpLeft => (-1, -1),
            Self::DownLeft => (1, -1),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Right => "right",
            Self::Up => "up",
            Self::Left => "left",
            Self::DownRight => "down-right",
            Self::UpRight => "up-right",
            Self::UpLeft => "up-left",
            Self::DownLeft => "down-left",
        }
    }
}

/// The order in which a maze search tries a cell's four neighbours.
///
/// It parses from letters (`drul`, the default) or words (`down,right,up,left`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order([Direction; 4]);

impl Order {
    fn new(directions: [Direction; 4]) -> Option<Self> {
        Direction::ALL.iter().all(|each| directions.contains(each)).then_some(Self(directions))
    }

    pub(crate) fn directions(self) -> [Direction; 4] {
        self.0
    }

    /// The 24 orders in the sequence that breaks ties: drul, drlu, durl, dulr, dlru, ...
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..256_usize)
            .filter_map(|code| Self::new([6, 4, 2, 0].map(|at| Direction::ALL[code >> at & 3])))
    }
}

impl Default for Order {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|direction| f.write_str(&direction.name()[..1]))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_ascii_lowercase();
        let mut words: Vec<_> = lower.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        if let [letters] = words[..] {
            words = letters.split_inclusive(|_| true).collect();
        }
        let named = |word: &&str| {
            Direction::ALL.into_iter().find(|each| [each.name(), &each.name()[..1]].contains(word))
        };
        let directions: Option<Vec<_>> = words.iter().map(named).collect();
        directions.and_then(|all| Self::new(all.try_into().ok()?)).ok_or_else(|| {
            Error::bad_option(format!("{} is not an order of the four directions", quoted(text)))
                .with_hint("name each once, as in `drul` or `down,right,up,left`, or say `best`")
        })
    }
}

/// A way through a maze, from its start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) start: Position,
    pub(crate) steps: Vec<Direction>,
    pub(crate) cost: Option<Cost>,
}

impl Route {
    /// What it costs, in a maze that has costs or diagonal moves.
    pub fn cost(&self) -> Option<Cost> {
        self.cost
    }

    /// The number of moves: one less than the number of cells.
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// Every cell on the route in turn, both ends included.
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        let after_start = self.steps.iter().scan(self.start, |at, &direction| {
            *at = at.step(direction);
            Some(*at)
        });
        std::iter::once(self.start).chain(after_start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_orders_come_in_the_sequence_that_breaks_ties() {
        let orders: Vec<_> = Order::all().map(|order| order.to_string()).collect();
        assert_eq!(orders.len(), 24);
        assert_eq!(orders[..7], ["drul", "drlu", "durl", "dulr", "dlru", "dlur", "rdul"]);
    }

    #[test]
    fn an_order_is_letters_or_words() {
        assert_eq!("Up, right,down,left".parse::<Order>(), "URDL".parse());
        assert!("drud".parse::<Order>().is_err());
        assert!("dru".parse::<Order>().is_err());
    }
}
