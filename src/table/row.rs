//! One row of a table.

use std::ops::Range;

use crate::input::lines::Places;
use crate::puzzle::{Error, Place, limits};

/// As many as a workbook can have.
pub const MOST_COLUMNS: usize = 16_384;

pub fn too_wide() -> Error {
    limits::exceeded("the row", "16,384 columns")
}

/// The cells of a row, each as text. They lie in one string, so a row can be filled again and again
/// without an allocation for each cell.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line on which the row begins, from 1. In Parquet it is the number of the row.
    pub line: u64,
    /// Whether a workbook hides the row, by hand or by a filter.
    pub is_hidden: bool,
    /// Whether a workbook's formula in it adds up other cells of its own column.
    pub is_sum: bool,
    /// The row as its file has it, followed by the text of the cells that had to be unescaped.
    pub(super) text: String,
    /// The length of the first part of `text`.
    pub(super) written: usize,
    pub(super) cells: Vec<Cell>,
    /// The values as a Parquet file stored them.
    pub(super) stored: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    /// Where the cell's text lies in the row's.
    pub span: Range<usize>,
    /// Where the cell begins in the row as it was written.
    pub offset: usize,
    pub content: Content,
}

/// What a file knows about a cell beyond its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Text,
    /// A number, whose text has a decimal point and no grouping.
    Number,
    /// A number that a workbook shows with this currency.
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
    Money(Box<str>),
    /// A formula whose result the workbook does not hold.
    Uncalculated,
}

impl Row {
    /// Empties the row for the one that begins on `line`.
    pub(super) fn reset(&mut self, line: u64) {
        (self.line, self.is_hidden, self.is_sum, self.written) = (line, false, false, 0);
        self.text.clear();
        self.cells.clear();
        self.stored.clear();
    }

    /// Adds a cell to a row that its file does not hold as text. Messages show it with commas.
    #[cfg(any(feature = "xlsx", feature = "parquet"))]
    pub(super) fn push(&mut self, text: &str, content: Content) {
        if !self.cells.is_empty() {
            self.text.push(',');
        }
        let offset = self.text.len();
        self.text.push_str(text);
        self.written = self.text.len();
        self.cells.push(Cell { span: offset..self.written, offset, content });
    }

    /// The number of cells, with the empty ones.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The text of a cell, which is empty if the cell is absent or null.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &self.text[cell.span.clone()])
    }

    pub fn content(&self, column: usize) -> &Content {
        self.cells.get(column).map_or(&Content::Text, |cell| &cell.content)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// The cells that hold more than spaces, without the spaces around them.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().map(str::trim).filter(|cell| !cell.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// The row as its file has it.
    pub fn written(&self) -> &str {
        &self.text[..self.written]
    }

    /// The bytes that it takes in memory.
    pub(super) fn size(&self) -> usize {
        self.text.len() + self.stored.len() + self.width() * size_of::<Cell>()
    }

    /// The line on which the row ends.
    pub(super) fn last_line(&self) -> u64 {
        self.line + self.written().matches('\n').count() as u64
    }

    pub fn place(&self, column: usize) -> Place {
        self.place_within(column, 0)
    }

    /// The place that lies `offset` bytes into a cell.
    pub fn place_within(&self, column: usize, offset: usize) -> Place {
        let offset = self.cells.get(column).map_or(self.written, |cell| cell.offset + offset);
        Places::new(self.written(), self.line).at(offset)
    }

    pub fn error(&self, column: usize, cause: impl Into<String>) -> Error {
        Error::malformed(cause).at(self.place(column))
    }
}
