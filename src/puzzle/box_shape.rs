//! The shape of the boxes of a sudoku.

use std::fmt;
use std::str::FromStr;

use super::wording::quoted;
use super::{Error, Position, Result, Shape, limits};

/// The rows and columns of one box of a sudoku. It is written `2x3`, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    rows: u8,
    cols: u8,
}

impl BoxShape {
    pub(crate) const NINE: Self = Self { rows: 3, cols: 3 };

    /// A box of `rows` × `cols` cells.
    ///
    /// # Errors
    /// When it is smaller than 2×2, or holds more than 25 cells.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        if rows < 2 || cols < 2 {
            Err(Error::new(format!("a box is at least 2x2, not {rows}x{cols}")))
        } else if rows.saturating_mul(cols) > limits::SUDOKU_SIDE {
            Err(limits::exceeded(format!("a box of {rows}x{cols}"), "25 cells"))
        } else {
            Ok(Self { rows: rows as u8, cols: cols as u8 })
        }
    }

    /// The squarest box for a side, no taller than it is wide. A prime side has none.
    pub fn for_side(side: usize) -> Option<Self> {
        let rows =
            (2..=side.min(limits::SUDOKU_SIDE).isqrt()).rfind(|&n| side.is_multiple_of(n))?;
        Self::new(rows, side / rows).ok()
    }

    /// Every box that fits a side, the flattest first.
    pub(crate) fn all_for(side: usize) -> impl Iterator<Item = Self> {
        let heights = (2..side).filter(move |&rows| side.is_multiple_of(rows));
        heights.filter_map(move |rows| Self::new(rows, side / rows).ok())
    }

    /// The default box, or one row where the side has none.
    pub(super) fn or_strip(side: usize) -> Self {
        Self::for_side(side).unwrap_or(Self { rows: 1, cols: side as u8 })
    }

    /// The default box of a grid with so many cells.
    pub(crate) fn for_area(cells: usize) -> Option<Self> {
        Self::for_side(cells.isqrt()).filter(|shape| shape.area() == cells)
    }

    /// The height of a box.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The width of a box.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The side of the grid, which is also its highest value.
    pub fn side(self) -> usize {
        self.rows() * self.cols()
    }

    /// The number of cells in the grid.
    pub(crate) fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Whether a reader that is told only the side would choose this box.
    pub(crate) fn is_default(self) -> bool {
        Self::or_strip(self.side()) == self
    }

    /// The number of a cell's box, both in reading order.
    pub(crate) fn box_of(self, cell: usize) -> usize {
        let Position { row, col } = Position::of_index(cell, self.side());
        row / self.rows() * self.rows() + col / self.cols()
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for BoxShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Shape { rows, cols } = text.parse().map_err(|_| {
            Error::bad_option(format!("{} is not a box's shape", quoted(text)))
                .with_hint("write ROWSxCOLS, as in 2x3")
        })?;
        Self::new(rows, cols)
    }
}
