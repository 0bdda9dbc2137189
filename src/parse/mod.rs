//! Bytes to puzzles, one file for each format. No reader opens a file.

pub mod input;
pub mod json;
pub mod lines;
pub mod list;
pub mod maze;
pub mod nested;
mod options;
mod result;
pub mod spec;
pub mod sudoku;
pub mod tokens;
pub mod toml;

pub use lines::{Line, Lines};
pub use maze::legend::Legend;
pub use options::ReadOptions;
pub use sudoku::symbols::Symbols;

use crate::puzzle::{Claim, DataRow, Entry, Error, Kind, Nine, Place, Puzzle, Result, Sudoku};

/// What a reader finds next.
pub enum Record {
    Nines(Nines),
    Entry(Box<Entry>),
    /// An answer where a puzzle might have stood: a JSON result, or `no solution`.
    Claim(Box<Claim>),
    /// What stands in the place of one puzzle that could not be read.
    Bad(Box<Fault>),
    Warning(Error),
    /// No more input is at hand, so what has been gathered should not wait for it.
    Pause,
}

pub type Records<'a> = Box<dyn Iterator<Item = Record> + 'a>;

/// Lines that hold a 9×9 grid and nothing else, kept without an allocation for each.
#[derive(Default)]
pub struct Nines {
    pub grids: Vec<Nine>,
    pub lines: Vec<u64>,
}

pub struct Fault {
    pub error: Error,
    pub kind: Option<Kind>,
    /// Whether it stands among sudokus that are answered in a line each.
    pub is_record: bool,
    pub data_row: Option<DataRow>,
}

impl Record {
    pub fn fault(error: Error, kind: Option<Kind>, is_record: bool) -> Self {
        Self::Bad(Box::new(Fault { error, kind, is_record, data_row: None }))
    }

    /// How many puzzles' places it takes.
    pub fn puzzles(&self) -> usize {
        match self {
            Self::Nines(nines) => nines.grids.len(),
            Self::Entry(_) | Self::Claim(_) | Self::Bad(_) => 1,
            Self::Warning(_) | Self::Pause => 0,
        }
    }
}

impl From<Entry> for Record {
    fn from(entry: Entry) -> Self {
        Self::Entry(Box::new(entry))
    }
}

impl From<Claim> for Record {
    fn from(claim: Claim) -> Self {
        Self::Claim(Box::new(claim))
    }
}

impl From<Error> for Record {
    fn from(error: Error) -> Self {
        Self::fault(error, None, false)
    }
}

impl<T: Into<Record>> From<Result<T>> for Record {
    fn from(result: Result<T>) -> Self {
        result.map_or_else(Self::from, T::into)
    }
}

impl Nines {
    /// How many to take together when so many have been read. Small chunks share a short file of
    /// hard puzzles evenly among threads, and large ones make a long file cheap.
    pub fn chunk_after(read: u64) -> usize {
        (read / 32).clamp(128, 2048) as usize
    }

    pub fn entry(grid: &Nine, line: u64) -> Entry {
        let grid = Sudoku::from_nine(grid);
        let place = Place { line, column: 1, excerpt: grid.line(), caret: 0 };
        Entry { is_record: true, ..Entry::new(Puzzle::Sudoku(grid), place) }
    }

    pub fn into_entries(self) -> impl Iterator<Item = Entry> {
        self.grids.into_iter().zip(self.lines).map(|(grid, line)| Self::entry(&grid, line))
    }
}

/// The records of a reader that reads its whole input at once.
pub fn at_once<'a>(records: Result<Vec<Record>>) -> Records<'a> {
    Box::new(records.unwrap_or_else(|error| vec![error.into()]).into_iter())
}

pub fn just<'a>(record: impl Into<Record>) -> Records<'a> {
    Box::new(std::iter::once(record.into()))
}

/// The records with each run of 9×9 lines turned into entries.
pub fn one_by_one(records: Records) -> Records {
    Box::new(records.flat_map(|record| -> Records {
        match record {
            Record::Nines(nines) => Box::new(nines.into_entries().map(Record::from)),
            Record::Pause => Box::new(std::iter::empty()),
            other => just(other),
        }
    }))
}

/// Refuses a rule or a notation by name.
fn not_modelled(what: &str) -> Error {
    Error::new(format!("{what} are not supported"))
}
