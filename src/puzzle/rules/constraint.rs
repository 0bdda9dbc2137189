//! Every constraint that a sudoku may have.
//!
//! The solver, the judge, the pictures and the f-puzzles writer each match on [`Constraint`] with no
//! wildcard arm, so that a new variant does not compile until all of them know it.

use serde::{Deserialize, Serialize};

use super::cells::{CellNames, Ray};
use super::named::Rule;
use crate::puzzle::Position;

/// Cells that hold no value twice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table of `sum` and `cells`")]
#[non_exhaustive]
pub struct Cage {
    /// Its cells, which need not touch.
    #[serde(with = "CellNames")]
    pub cells: Vec<Position>,
    /// What their values add up to, if that is given.
    #[serde(default)]
    pub sum: Option<u32>,
}

impl Cage {
    /// A cage, which is checked when a sudoku takes it.
    pub fn new(cells: Vec<Position>, sum: Option<u32>) -> Self {
        Self { cells, sum }
    }

    pub(crate) fn name(&self) -> String {
        format!("the cage at {}", self.cells[0].sudoku_name())
    }

    pub(crate) fn indices(&self, side: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.cells.iter().map(move |at| at.row * side + at.col)
    }
}

impl Serialize for Cage {
    /// The sum is written first, although cages are sorted by their cells.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            sum: Option<u32>,
            #[serde(with = "CellNames")]
            cells: &'a [Position],
        }
        Keys { sum: self.sum, cells: &self.cells }.serialize(serializer)
    }
}

/// One rule of a sudoku beyond its rows, columns and boxes.
///
/// Values may repeat within a constraint unless it says otherwise. A line may visit a cell again,
/// and its cells need not touch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
#[serde(expecting = "a table with a `kind`, such as \"thermometer\"")]
#[non_exhaustive]
pub enum Constraint {
    /// A rule that needs only its name. A spec lists these under `rules`.
    #[serde(skip)]
    Named(Rule),
    /// A killer cage: no value twice, and a sum if one is given. Cages may overlap.
    Cage(Cage),
    /// No value twice on the diagonal from the top left to the bottom right.
    FallingDiagonal {},
    /// No value twice on the diagonal from the bottom left to the top right.
    RisingDiagonal {},
    /// Side neighbours that no dot of either colour joins do not have this difference.
    NoDifference {
        /// The difference that is barred.
        difference: u8,
    },
    /// Side neighbours that no dot of either colour joins do not have this ratio.
    NoRatio {
        /// The factor that is barred: 2 by default.
        #[serde(default = "two")]
        ratio: u8,
    },
    /// Side neighbours that no X or V joins add up to neither 5 nor 10.
    NoXv {},
    /// No value twice in a region that takes the place of a box, and may be smaller than one. A
    /// grid with such regions has no boxes, and no cell is in two of them.
    Region {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// No value twice in these cells.
    ExtraRegion {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// These cells are odd.
    Odd {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// These cells are even.
    Even {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// Each of these cells is higher than every side neighbour that is not a maximum too.
    Maximum {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// Each of these cells is lower than every side neighbour that is not a minimum too.
    Minimum {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// A white dot: two cells have this difference.
    Difference {
        /// The two cells.
        #[serde(with = "CellNames")]
        cells: [Position; 2],
        /// The difference: 1 by default.
        #[serde(default = "one")]
        difference: u8,
    },
    /// A black dot: one of two cells is the other times this factor.
    Ratio {
        /// The two cells.
        #[serde(with = "CellNames")]
        cells: [Position; 2],
        /// The factor: 2 by default.
        #[serde(default = "two")]
        ratio: u8,
    },
    /// An X or a V: two cells add up to 10 or to 5.
    Xv {
        /// The two cells.
        #[serde(with = "CellNames")]
        cells: [Position; 2],
        /// 10 for an X, 5 for a V.
        sum: u8,
    },
    /// Each value occurs in these cells at least as often as it is listed.
    Quadruple {
        /// The cells around the circle, normally four.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
        /// The values in the circle.
        values: Vec<u8>,
    },
    /// Two lists of cells hold the same values, place by place.
    Clone {
        /// The first list.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
        /// The second list, of the same length.
        #[serde(with = "CellNames")]
        copy: Vec<Position>,
    },
    /// The cells of the shaft add up to the number in the bulb.
    Arrow {
        /// One cell, or up to four that are the digits of a decimal number, the highest first.
        #[serde(with = "CellNames")]
        bulb: Vec<Position>,
        /// The shaft, from beside the bulb to the tip.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The cells of a diagonal add up to a clue outside the grid. Values may repeat.
    LittleKiller {
        /// The cells that the clue looks along.
        #[serde(flatten)]
        ray: Ray,
        /// The total.
        sum: u32,
    },
    /// The cells between the lowest and the highest value of a row or column add up to a clue.
    Sandwich {
        /// The cells that the clue looks along.
        #[serde(flatten)]
        ray: Ray,
        /// The total, which may be 0.
        sum: u32,
    },
    /// The first X cells of a row or column add up to a clue, where X is the first value.
    XSum {
        /// The cells that the clue looks along.
        #[serde(flatten)]
        ray: Ray,
        /// The total.
        sum: u32,
    },
    /// So many values of a row or column are higher than all those before them.
    Skyscraper {
        /// The cells that the clue looks along.
        #[serde(flatten)]
        ray: Ray,
        /// The number of such values.
        count: u8,
    },
    /// If one of these cells is in column P and holds V, then column V of its row holds P.
    ColumnIndexer {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// If one of these cells is in row P and holds V, then row V of its column holds P.
    RowIndexer {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// If one of these cells is the Pth of its box or region, in reading order, and holds V, then
    /// the Vth holds P.
    BoxIndexer {
        /// The cells.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The values rise strictly from the bulb.
    Thermometer {
        /// The line, from the bulb.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The values never fall from the bulb on.
    SlowThermometer {
        /// The line, from the bulb.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The line reads the same backwards.
    Palindrome {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The inner values lie strictly between those at the two ends.
    BetweenLine {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The values are distinct and consecutive, in any order. A cell listed twice counts once.
    Renban {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// Each value differs from the next by at least so much.
    Whispers {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
        /// The least difference. Left out, or 0, it is half the side, rounded up.
        #[serde(default)]
        difference: u8,
    },
    /// Each run of the line within one box or region has the same total. Coming back to a region
    /// starts a new run, and cells in no region are skipped.
    RegionSumLine {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// Cells one or two steps apart are in different thirds of the values: 123, 456 and 789. The
    /// low and the high third each have (side + 1) / 3 values, rounded down.
    EntropicLine {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// Cells one or two steps apart leave different remainders when divided by 3.
    ModularLine {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// No two values are equal or consecutive. A cell listed twice counts once.
    Nabner {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The inner values add up to the same total as the two ends.
    DoubleArrow {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// Every two cells equally far from the middle have one total, and a middle cell holds it.
    ZipperLine {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
    },
    /// The ends differ by at least so much, and no inner value lies between them or equals either.
    Lockout {
        /// The line, from end to end.
        #[serde(with = "CellNames")]
        cells: Vec<Position>,
        /// The least difference. Left out, or 0, it is half the side, rounded down.
        #[serde(default)]
        difference: u8,
    },
}

fn one() -> u8 {
    1
}

fn two() -> u8 {
    2
}

impl Constraint {
    /// Its `kind` in a spec, such as `thermometer`, or the name of a named rule.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Named(rule) => rule.name(),
            Self::Cage(_) => "cage",
            Self::FallingDiagonal {} => "falling-diagonal",
            Self::RisingDiagonal {} => "rising-diagonal",
            Self::NoDifference { .. } => "no-difference",
            Self::NoRatio { .. } => "no-ratio",
            Self::NoXv {} => "no-xv",
            Self::Region { .. } => "region",
            Self::ExtraRegion { .. } => "extra-region",
            Self::Odd { .. } => "odd",
            Self::Even { .. } => "even",
            Self::Maximum { .. } => "maximum",
            Self::Minimum { .. } => "minimum",
            Self::Difference { .. } => "difference",
            Self::Ratio { .. } => "ratio",
            Self::Xv { .. } => "xv",
            Self::Quadruple { .. } => "quadruple",
            Self::Clone { .. } => "clone",
            Self::Arrow { .. } => "arrow",
            Self::LittleKiller { .. } => "little-killer",
            Self::Sandwich { .. } => "sandwich",
            Self::XSum { .. } => "x-sum",
            Self::Skyscraper { .. } => "skyscraper",
            Self::ColumnIndexer { .. } => "column-indexer",
            Self::RowIndexer { .. } => "row-indexer",
            Self::BoxIndexer { .. } => "box-indexer",
            Self::Thermometer { .. } => "thermometer",
            Self::SlowThermometer { .. } => "slow-thermometer",
            Self::Palindrome { .. } => "palindrome",
            Self::BetweenLine { .. } => "between-line",
            Self::Renban { .. } => "renban",
            Self::Whispers { .. } => "whispers",
            Self::RegionSumLine { .. } => "region-sum-line",
            Self::EntropicLine { .. } => "entropic-line",
            Self::ModularLine { .. } => "modular-line",
            Self::Nabner { .. } => "nabner",
            Self::DoubleArrow { .. } => "double-arrow",
            Self::ZipperLine { .. } => "zipper-line",
            Self::Lockout { .. } => "lockout",
        }
    }

    /// The cells on which it is drawn in a grid of this side. A rule of the whole grid has none.
    pub fn cells(&self, side: usize) -> Vec<Position> {
        match self {
            Self::Named(_) | Self::NoDifference { .. } | Self::NoRatio { .. } | Self::NoXv {} => {
                Vec::new()
            }
            Self::FallingDiagonal {} => (0..side).map(|n| Position::new(n, n)).collect(),
            Self::RisingDiagonal {} => (0..side).map(|n| Position::new(side - 1 - n, n)).collect(),
            Self::Difference { cells, .. } | Self::Ratio { cells, .. } | Self::Xv { cells, .. } => {
                cells.to_vec()
            }
            Self::Clone { cells, copy } => [&cells[..], copy].concat(),
            Self::Arrow { bulb, cells } => [&bulb[..], cells].concat(),
            Self::LittleKiller { ray, .. }
            | Self::Sandwich { ray, .. }
            | Self::XSum { ray, .. }
            | Self::Skyscraper { ray, .. } => ray.cells(side),
            Self::Cage(Cage { cells, .. })
            | Self::Region { cells }
            | Self::ExtraRegion { cells }
            | Self::Odd { cells }
            | Self::Even { cells }
            | Self::Maximum { cells }
            | Self::Minimum { cells }
            | Self::Quadruple { cells, .. }
            | Self::ColumnIndexer { cells }
            | Self::RowIndexer { cells }
            | Self::BoxIndexer { cells }
            | Self::Thermometer { cells }
            | Self::SlowThermometer { cells }
            | Self::Palindrome { cells }
            | Self::BetweenLine { cells }
            | Self::Renban { cells }
            | Self::Whispers { cells, .. }
            | Self::RegionSumLine { cells }
            | Self::EntropicLine { cells }
            | Self::ModularLine { cells }
            | Self::Nabner { cells }
            | Self::DoubleArrow { cells }
            | Self::ZipperLine { cells }
            | Self::Lockout { cells, .. } => cells.clone(),
        }
    }

    /// Its name, with the number that tells apart two rules of the whole grid, as in `no-ratio 3`.
    pub(crate) fn label(&self) -> String {
        match self {
            Self::NoDifference { difference: number } | Self::NoRatio { ratio: number } => {
                format!("{} {number}", self.name())
            }
            _ => self.name().to_owned(),
        }
    }
}
