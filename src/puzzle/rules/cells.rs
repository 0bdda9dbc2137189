//! How a constraint says where it is: cells by their names, and rays from the edge of the grid.

use std::cmp::Ordering;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::puzzle::wording::{one_of, quoted};
use crate::puzzle::{Direction, Position};

/// The cells that a clue outside the grid looks along: a whole row, column or diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub struct Ray {
    /// The cell of the grid that is nearest to the clue.
    #[serde(with = "CellName")]
    pub(crate) start: Position,
    /// The way from there into the grid, such as "down" or "up-left".
    #[serde(with = "DirectionName")]
    pub(crate) direction: Direction,
}

impl Ray {
    /// Its cells in a grid of this side, the nearest to the clue first.
    pub fn cells(self, side: usize) -> Vec<Position> {
        let onward = std::iter::successors(Some(self.start), |at| Some(at.step(self.direction)));
        onward.take_while(|at| at.row < side && at.col < side).collect()
    }

    /// The row and column of the clue, where those of the grid count from 1.
    pub(crate) fn clue(self) -> [usize; 2] {
        let (down, right) = self.direction.delta();
        [(self.start.row, down), (self.start.col, right)]
            .map(|(index, step)| index.saturating_add_signed(1 - step))
    }
}

impl Ord for Ray {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.start, self.direction as u8).cmp(&(other.start, other.direction as u8))
    }
}

impl PartialOrd for Ray {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A cell's name, such as "r1c1" for the top left, or its [row, col] counted from 0.
#[derive(Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", schemars(rename = "Cell"))]
#[serde(untagged, expecting = "expected a cell, such as \"r1c1\" or [0, 0] for the top left")]
enum Written {
    Name(String),
    Pair([u16; 2]),
}

impl Written {
    fn position<E: serde::de::Error>(self) -> Result<Position, E> {
        match self {
            Self::Pair(pair) => Ok(pair.map(usize::from).into()),
            Self::Name(name) => cell_named(&name).ok_or_else(|| {
                let name = quoted(&name);
                E::custom(format!(
                    "{name} is not the name of a cell: the top left cell is \"r1c1\""
                ))
            }),
        }
    }
}

/// The two numbers in a name such as `R1C2`, as they are written.
pub fn row_and_column(name: &str) -> Option<[usize; 2]> {
    let (row, col) = name.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some([row.parse::<u16>().ok()?, col.parse().ok()?].map(usize::from))
}

/// The cell with a name such as `R1C2`.
pub fn cell_named(name: &str) -> Option<Position> {
    let [row, col] = row_and_column(name)?;
    Some(Position::new(row.checked_sub(1)?, col.checked_sub(1)?))
}

/// One cell, for `#[serde(with)]`.
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(inline, with = "Written"))]
struct CellName;

impl CellName {
    fn serialize<S: Serializer>(at: &Position, serializer: S) -> Result<S::Ok, S::Error> {
        at.sudoku_name().serialize(serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        Written::deserialize(deserializer)?.position()
    }
}

/// A list or a pair of cells, for `#[serde(with)]`.
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(inline, with = "Vec<Written>"))]
pub struct CellNames;

impl CellNames {
    pub fn serialize<S: Serializer>(cells: &[Position], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(cells.iter().map(|at| at.sudoku_name()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<Vec<Position>>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        let cells = Vec::<Written>::deserialize(deserializer)?.into_iter().map(Written::position);
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        let found = cells.len();
        T::try_from(cells).map_err(|_| D::Error::custom(format!("expected 2 cells, not {found}")))
    }
}

/// A direction, for `#[serde(with)]`.
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(inline, with = "String"))]
struct DirectionName;

impl DirectionName {
    fn serialize<S: Serializer>(direction: &Direction, serializer: S) -> Result<S::Ok, S::Error> {
        direction.name().serialize(serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Direction, D::Error> {
        let name = String::deserialize(deserializer)?;
        let all = [Direction::ALL, Direction::DIAGONALS].concat();
        all.iter().copied().find(|it| it.name().eq_ignore_ascii_case(&name)).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|it| it.name()).collect();
            D::Error::custom(format!("{} is no direction: use {}", quoted(&name), one_of(&names)))
        })
    }
}
