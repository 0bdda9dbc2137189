//! A table of any format: opening it, and taking its rows one at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use super::delimited::{self, Delimited};
use super::header::Expected;
use super::json::{self, Objects};
use super::row::Row;
use crate::input::{Bytes, Lines, Undecoded};
use crate::puzzle::wording::{all_of, counted, quoted};
use crate::puzzle::{DataRow, Error, Result, Setting, limits};

/// How many rows are read ahead to find the header and to choose columns, unless they are very long.
const HEAD_ROWS: usize = 100;
const HEAD_BYTES: usize = 4 << 20;

pub struct Table<'a> {
    source: Source<'a>,
    names: Vec<String>,
    /// The row that gave the names. JSON and Parquet need none.
    header: Option<Row>,
    /// The rows above the header.
    pub titles: Vec<Row>,
    ahead: VecDeque<Result<Row>>,
    pub undecoded: Undecoded,
    /// The name of the sheet, in a workbook.
    pub sheet: Option<String>,
}

enum Source<'a> {
    Delimited(Delimited<'a>),
    Json(Objects<'a>),
    #[cfg(feature = "parquet")]
    Parquet(super::parquet::Reader),
    /// Rows that are in memory already.
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
    Held(std::vec::IntoIter<Row>),
}

impl<'a> Source<'a> {
    fn lines(&self) -> Option<&Lines<'a>> {
        match self {
            Self::Delimited(Delimited { lines, .. }) | Self::Json(Objects { lines, .. }) => {
                Some(lines)
            }
            _ => None,
        }
    }
}

/// How a text holds a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Delimited,
    Json,
}

pub fn is_workbook(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04")
}

pub fn is_parquet(head: &[u8]) -> bool {
    head.starts_with(b"PAR1")
}

/// Whether the first bytes of an input are those of a table that is not text.
pub fn is_binary(head: &[u8]) -> bool {
    is_workbook(head) || is_parquet(head)
}

/// Whether a text is a table with named columns. No line is taken.
pub fn syntax(lines: &mut Lines, expected: &Expected) -> Option<Syntax> {
    if json::recognise(lines) {
        return Some(Syntax::Json);
    }
    delimited::dialect(lines, expected).has_header.then_some(Syntax::Delimited)
}

impl<'a> Table<'a> {
    /// Opens JSON, or else delimited text, which need not have a header.
    pub fn of_lines(mut lines: Lines<'a>, expected: &Expected) -> Result<Self> {
        if json::recognise(&mut lines) {
            return Ok(Self::new(Source::Json(Objects::new(lines)?), expected));
        }
        let delimiter = delimited::dialect(&mut lines, expected).delimiter;
        Ok(Self::delimited(lines, delimiter, expected))
    }

    /// Opens text with this delimiter. Without one, each line is one cell.
    pub fn delimited(lines: Lines<'a>, delimiter: Option<u8>, expected: &Expected) -> Self {
        Self::new(Source::Delimited(Delimited::new(lines, delimiter)), expected)
    }

    /// The table that the first lines of a delimited text make. No line is taken.
    pub fn of_first_lines(lines: &mut Lines, expected: &Expected) -> Self {
        let delimiter = delimited::dialect(lines, expected).delimiter;
        Self::delimited(Lines::of_lines(delimited::head(lines, expected)), delimiter, expected)
    }

    /// Opens Parquet or a workbook. Of several sheets it takes the one that is asked for, or else the only one
    /// that has an expected column.
    pub fn of_bytes(input: Bytes<'a>, expected: &Expected) -> Result<Self> {
        let is_named = |table: &Self| table.header().is_some_and(|row| expected.has_name(row));
        Self::one_of(Self::sheets(input, expected)?, is_named)
    }

    /// The sheet that is asked for, or else every visible sheet that is not empty. Parquet has one.
    #[cfg_attr(not(any(feature = "xlsx", feature = "parquet")), expect(unused_variables))]
    pub fn sheets(input: Bytes<'a>, expected: &Expected) -> Result<Vec<Self>> {
        match is_parquet(input.head()) {
            #[cfg(feature = "parquet")]
            true => {
                let reader = super::parquet::Reader::new(input)?;
                let names = reader.names();
                Ok(vec![Self { names, ..Self::new(Source::Parquet(reader), expected) }])
            }
            #[cfg(feature = "xlsx")]
            false => {
                let sheets = super::xlsx::read(input.into_bytes()?, expected.sheet)?.into_iter();
                let table = |rows: Vec<Row>| Self::new(Source::Held(rows.into_iter()), expected);
                Ok(sheets.map(|(name, rows)| Self { sheet: Some(name), ..table(rows) }).collect())
            }
            #[cfg(not(all(feature = "xlsx", feature = "parquet")))]
            is_parquet => Err(lacks_feature(if is_parquet { "parquet" } else { "xlsx" })),
        }
    }

    /// The only sheet, or the only one that `is_meant`.
    pub fn one_of(mut sheets: Vec<Self>, is_meant: impl Fn(&Self) -> bool) -> Result<Self> {
        if sheets.iter().any(&is_meant) {
            sheets.retain(is_meant);
        }
        if sheets.len() > 1 {
            let names = sheets.iter().flat_map(|table| &table.sheet);
            let names = all_of(&Vec::from_iter(names.take(30).map(|name| quoted(name))));
            let error = Error::ambiguous(format!("the sheets {names} could each be meant"));
            return Err(error.advising("choose one with {}", &[Setting::Sheet]));
        }
        sheets.pop().ok_or_else(Error::no_puzzle)
    }

    fn new(source: Source<'a>, expected: &Expected) -> Self {
        let undecoded = source.lines().map(|lines| lines.undecoded.clone()).unwrap_or_default();
        let (names, titles, ahead) = (Vec::new(), Vec::new(), VecDeque::new());
        let mut table = Self { source, names, header: None, titles, ahead, undecoded, sheet: None };
        table.read_ahead(expected);
        if matches!(table.source, Source::Delimited(_) | Source::Held(_)) {
            let rows: Vec<_> = table.ahead.iter().map_while(|row| row.as_ref().ok()).collect();
            if let Some(at) = expected.header(&rows) {
                table.titles = table.ahead.drain(..=at).flatten().collect();
                table.header = table.titles.pop();
                table.names = table.header.iter().flat_map(Row::cells).map(Into::into).collect();
                let names = &table.names;
                table.ahead.retain(|row| !row.as_ref().is_ok_and(|row| row.cells().eq(names)));
            }
        }
        table
    }

    fn read_ahead(&mut self, expected: &Expected) {
        let mut bytes = 0;
        while self.ahead.len() < HEAD_ROWS && (bytes < HEAD_BYTES || self.ahead.len() < 2) {
            let mut row = Row::default();
            let outcome = self.read_source(&mut row);
            let is_last = expected.last_line.is_some_and(|last| row.line >= last);
            bytes += row.size();
            match outcome {
                Ok(false) => break,
                outcome => self.ahead.push_back(outcome.map(|_| row)),
            }
            if is_last {
                break;
            }
        }
    }

    fn read_source(&mut self, row: &mut Row) -> Result<bool> {
        match &mut self.source {
            Source::Delimited(text) => text.read(row).inspect_err(|error| {
                if error.is_io() {
                    text.lines = Lines::default();
                }
            }),
            Source::Json(objects) => objects.read(row, &mut self.names),
            #[cfg(feature = "parquet")]
            Source::Parquet(reader) => reader.read(row),
            Source::Held(rows) => Ok(rows.next().map(|next| *row = next).is_some()),
        }
    }

    /// Fills `row` with the next row, and says whether there was one. More rows follow an error in
    /// one row, and none follow a failure of the whole file.
    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        if let Some(next) = self.ahead.pop_front() {
            *row = next?;
            return Ok(true);
        }
        while self.read_source(row)? {
            // Files that were joined, and printed reports, repeat their header.
            if self.header.is_none() || !row.cells().eq(&self.names) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The names of the columns, or none if the table has no header. In JSON a later row may add one.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn header(&self) -> Option<&Row> {
        self.header.as_ref()
    }

    /// The rows that have been read ahead.
    pub fn head(&self) -> impl Iterator<Item = &Row> + Clone {
        self.ahead.iter().flatten()
    }

    /// The first error among the rows that have been read ahead.
    pub fn first_error(&self) -> Option<&Error> {
        self.ahead.iter().find_map(|row| row.as_ref().err())
    }

    /// Reads ahead every row that `is_kept`, so that columns are chosen by all their cells.
    pub fn hold_all(&mut self, mut is_kept: impl FnMut(&Row) -> Result<bool>) -> Result<()> {
        let (mut rows, mut row, mut bytes) = (VecDeque::new(), Row::default(), 0);
        while self.read(&mut row)? {
            self.check_width(&row)?;
            if is_kept(&row)? {
                bytes += row.size();
                rows.push_back(Ok(std::mem::take(&mut row)));
            }
            if bytes > limits::DOCUMENT_BYTES {
                return Err(limits::exceeded("the table", "256 MiB"));
            }
        }
        self.ahead = rows;
        Ok(())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.head().map(Row::width).fold(self.names.len(), usize::max)
    }

    pub fn delimiter(&self) -> Option<u8> {
        match &self.source {
            Source::Delimited(text) => text.delimiter,
            _ => None,
        }
    }

    /// A row with all its cells, and the types that the file gave them, for writing it back.
    pub fn data_row(&self, row: &Row, header: Option<Arc<[String]>>) -> DataRow {
        let typed = match &self.source {
            #[cfg(feature = "parquet")]
            Source::Parquet(reader) => Some(reader.typed(row)),
            _ => None,
        };
        let delimiter = self.delimiter().unwrap_or(b',');
        DataRow { header, delimiter, typed, ..DataRow::of(row.cells().map(Into::into).collect()) }
    }

    /// The unread lines of delimited text, for a caller that takes plain rows straight from them.
    pub fn unread_lines(&mut self) -> Option<&mut Lines<'a>> {
        match &mut self.source {
            Source::Delimited(text) if self.ahead.is_empty() => Some(&mut text.lines),
            _ => None,
        }
    }

    /// Whether the next row would have to be waited for.
    pub fn would_wait(&self) -> bool {
        self.ahead.is_empty() && self.source.lines().is_some_and(Lines::would_wait)
    }

    /// Refuses a row with more cells than the header, in which a delimiter has split a cell.
    pub fn check_width(&self, row: &Row) -> Result<()> {
        let width = self.names.len();
        let is_beyond = row.cells().skip(width).any(|cell| !cell.trim().is_empty());
        if is_beyond && self.header.is_some() && self.delimiter().is_some() {
            let cells = counted(row.width(), "field");
            return Err(row
                .error(width, format!("this row has {cells}, and the header {width}"))
                .with_hint("a field that holds the delimiter needs quotes"));
        }
        Ok(())
    }

    /// Refuses a cell that has bytes which could not be decoded.
    pub fn check_text(&self, row: &Row, column: usize) -> Result<()> {
        match self.undecoded.is_in(row.cell(column)) {
            true => Err(Undecoded::error(row.place(column))),
            false => Ok(()),
        }
    }
}

#[cfg(not(all(feature = "xlsx", feature = "parquet")))]
pub fn lacks_feature(name: &str) -> Error {
    Error::unsupported(format!("this build lacks the feature `{name}`"))
}
