//! Bytes to puzzles, one file for each format. No reader opens a file.

pub mod dataset;
pub mod grid_kind;
pub mod json;
pub mod ledger;
pub mod maze;
pub mod nested;
mod options;
pub mod queens;
mod result;
pub mod spec;
pub mod sudoku;
pub mod tables;
pub mod tokens;
pub mod toml;

pub use crate::input::{Encoding, Line, Lines, bytes, lines};
pub use maze::legend::Legend;
pub use options::{Condition, Needs, ReadOptions};
pub use sudoku::symbols::Symbols;

use crate::puzzle::{
    Claim, DataRow, Entry, Error, Kind, Nine, Place, Puzzle, Record, Result, Sudoku,
};

/// How much the head of a text is like a format.
pub enum Likeness {
    Sure,
    /// With what is wrong with it as that format.
    Maybe(Error),
    No,
}

impl Likeness {
    fn sure_if(is_sure: bool) -> Self {
        if is_sure { Self::Sure } else { Self::No }
    }

    fn sure_or(is_sure: bool, doubt: impl FnOnce() -> Error) -> Self {
        if is_sure { Self::Sure } else { Self::Maybe(doubt()) }
    }
}

/// What a reader needs for the files that its own file names.
#[derive(Clone, Copy)]
pub struct Opener<'a> {
    /// Opens such a file, and gives its path for messages.
    pub open: &'a dyn Fn(&str) -> Result<(String, Lines<'static>)>,
    pub options: &'a ReadOptions,
}

/// What a reader finds next.
pub enum Parsed {
    Nines(Nines),
    Record(Box<Record>),
    /// A saved answer that gives its puzzle back, as a board of queens does.
    Solved(Box<Entry>),
    /// An answer where a puzzle might have stood: a JSON result, or `no solution`.
    Claim(Box<Claim>),
    /// What stands in the place of one puzzle that could not be read.
    Bad(Box<Fault>),
    Warning(Error),
    /// No more input is at hand, so what has been gathered should not wait for it.
    Pause,
}

pub type Stream<'a> = Box<dyn Iterator<Item = Parsed> + 'a>;

/// Classic 9×9 sudokus about which there is nothing more to say, kept without an allocation for each.
#[derive(Default)]
pub struct Nines {
    pub grids: Vec<Nine>,
    pub lines: Vec<u64>,
    /// The solution beside each, if any, under [`Needs::Solutions`].
    pub stored: Vec<Nine>,
    /// Whether they were written as rows, which is so only under [`Needs::Clues`].
    pub are_grids: bool,
    /// The cells of the columns that [`ReadOptions::extra_columns`] names.
    pub extra: ExtraCells,
}

/// The same few cells of each of many rows, in one string.
#[derive(Default)]
pub struct ExtraCells {
    text: String,
    /// Where each cell ends in the text, row after row.
    ends: Vec<usize>,
    width: usize,
}

impl ExtraCells {
    fn push<'a>(&mut self, cells: impl ExactSizeIterator<Item = &'a str>) {
        self.width = cells.len();
        for cell in cells {
            self.text.push_str(cell);
            self.ends.push(self.text.len());
        }
    }

    pub fn get(&self, row: usize, column: usize) -> &str {
        let at = row * self.width + column;
        &self.text[at.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[at]]
    }

    fn row(&self, row: usize) -> impl ExactSizeIterator<Item = &str> {
        (0..self.width).map(move |column| self.get(row, column))
    }
}

pub struct Fault {
    pub error: Error,
    pub kind: Option<Kind>,
    /// Whether it stands among sudokus that are answered in a line each.
    pub per_line: bool,
    pub data_row: Option<DataRow>,
    /// The answer that stands where a puzzle should, if that is the fault.
    pub answer: Option<Box<Claim>>,
}

impl Fault {
    pub fn of(error: Error) -> Self {
        Self { error, kind: None, per_line: false, data_row: None, answer: None }
    }
}

impl Parsed {
    pub fn fault(error: Error, kind: Option<Kind>, per_line: bool) -> Self {
        Self::Bad(Box::new(Fault { kind, per_line, ..Fault::of(error) }))
    }

    /// A maze that begins at a place, or what is wrong with it.
    fn of_maze(record: Result<Record>, place: Place) -> Self {
        match record {
            Ok(record) => Record { place, ..record }.into(),
            Err(error) => Self::fault(error.or_at(|| place), Some(Kind::Maze), false),
        }
    }

    /// How many puzzles' places it takes.
    pub fn puzzles(&self) -> usize {
        match self {
            Self::Nines(nines) => nines.grids.len(),
            Self::Record(_) | Self::Solved(_) | Self::Claim(_) | Self::Bad(_) => 1,
            Self::Warning(_) | Self::Pause => 0,
        }
    }
}

impl From<Record> for Parsed {
    fn from(record: Record) -> Self {
        Self::Record(Box::new(record))
    }
}

impl From<Claim> for Parsed {
    fn from(claim: Claim) -> Self {
        Self::Claim(Box::new(claim))
    }
}

impl From<Error> for Parsed {
    fn from(error: Error) -> Self {
        Self::fault(error, None, false)
    }
}

impl<T: Into<Parsed>> From<Result<T>> for Parsed {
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

    pub fn record(grid: &Nine, line: u64) -> Record {
        let grid = Sudoku::from_nine(grid);
        let place = Place { line, column: 1, excerpt: grid.line(), caret: 0 };
        Record { per_line: true, ..Record::new(Puzzle::Sudoku(grid), place) }
    }

    pub fn record_at(&self, at: usize) -> Record {
        let stored = self.stored.get(at).map(Sudoku::from_nine);
        let cells = || DataRow::of(self.extra.row(at).map(str::to_owned).collect());
        Record {
            stored,
            data_row: (self.extra.width > 0).then(cells),
            per_line: !self.are_grids,
            ..Self::record(&self.grids[at], self.lines[at])
        }
    }

    /// Keeps the grids at the places that pass a test.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        fn only<T>(all: &mut Vec<T>, keep: &impl Fn(usize) -> bool) {
            let mut places = 0..;
            all.retain(|_| places.next().is_some_and(keep));
        }
        let all = std::mem::take(&mut self.extra);
        (0..self.grids.len()).filter(|&at| keep(at)).for_each(|at| self.extra.push(all.row(at)));
        only(&mut self.grids, &keep);
        only(&mut self.lines, &keep);
        only(&mut self.stored, &keep);
    }

    pub fn into_records(self) -> impl Iterator<Item = Record> {
        (0..self.grids.len()).map(move |at| self.record_at(at))
    }
}

/// The records of a reader that reads its whole input at once.
pub fn at_once<'a>(records: Result<Vec<Parsed>>) -> Stream<'a> {
    Box::new(records.unwrap_or_else(|error| vec![error.into()]).into_iter())
}

pub fn just<'a>(record: impl Into<Parsed>) -> Stream<'a> {
    Box::new(std::iter::once(record.into()))
}

/// The one maze of a file.
pub fn one_maze<'a>(record: Result<Record>) -> Stream<'a> {
    just(Parsed::of_maze(record, Place::new(1, "", 0)))
}

/// The same stream, with a record for each line of a run.
pub fn one_by_one(records: Stream) -> Stream {
    Box::new(records.flat_map(|record| -> Stream {
        match record {
            Parsed::Nines(nines) => Box::new(nines.into_records().map(Parsed::from)),
            Parsed::Pause => Box::new(std::iter::empty()),
            other => just(other),
        }
    }))
}

/// Refuses a rule or a notation by name.
fn not_modelled(what: &str) -> Error {
    Error::unsupported(format!("{what} are not supported"))
}
