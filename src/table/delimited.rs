//! CSV and its kin: cells between commas, semicolons, tabs or bars, with the quotes of RFC 4180.

use std::cmp::Reverse;

use super::header::Expected;
use super::row::{Cell, Content, MOST_COLUMNS, Row, too_wide};
use crate::input::lines::unreadable;
use crate::input::{Line, Lines};
use crate::puzzle::{Error, Result, limits};

/// From the least likely to stand inside a cell to the most likely.
const DELIMITERS: [u8; 4] = *b"\t;|,";
/// How much of a text is looked at to find its delimiter.
const HEAD_LINES: usize = 128;
const HEAD_BYTES: usize = 1 << 18;

pub struct Delimited<'a> {
    pub lines: Lines<'a>,
    /// A table of one column has none.
    pub delimiter: Option<u8>,
    /// The cells so far that had a quote in the middle, as many have under the wrong delimiter.
    stray_quotes: usize,
    /// The number of cells in the first row, once that has been read.
    first_width: Option<usize>,
}

/// What the first lines of a text are like as a table.
pub struct Dialect {
    pub delimiter: Option<u8>,
    /// Whether it has a header that names an expected column, or whose width its rows share.
    pub has_header: bool,
}

/// A copy of the first lines of a text, to try readings on.
pub fn head(lines: &mut Lines, expected: &Expected) -> Vec<Line> {
    let (mut head, mut bytes) = (Vec::new(), 0);
    while let Some(line) = lines.peek(head.len()) {
        bytes += line.text.len();
        let is_last = expected.last_line.is_some_and(|last| line.number >= last);
        head.push(line.clone());
        if is_last || head.len() == HEAD_LINES || bytes > HEAD_BYTES {
            break;
        }
    }
    head
}

/// The delimiter that Excel's line `sep=;` states.
fn stated_delimiter(line: &str) -> Option<u8> {
    match line.trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] => Some(*delimiter),
        _ => None,
    }
}

/// Of the delimiters that split most rows, the one that leaves the fewest stray quotes, and then the
/// one that gives a header.
pub fn dialect(lines: &mut Lines, expected: &Expected) -> Dialect {
    let head = head(lines, expected);
    let stated = head.first().and_then(|line| stated_delimiter(&line.text));
    let trial = |delimiter: Option<u8>| {
        let mut table = Delimited::new(Lines::of_lines(head.clone()), delimiter);
        let rows = std::iter::from_fn(|| {
            let mut row = Row::default();
            // A quote may be open at the end of the head, and its row still shows the delimiter.
            table.read(&mut row).unwrap_or(true).then_some(row)
        });
        let rows: Vec<_> = rows.filter(|row| !(expected.is_comment)(row)).collect();
        let header_at = expected.header(&Vec::from_iter(&rows));
        let header = header_at.map(|at| &rows[at]);
        let body = &rows[header_at.map_or(0, |at| at + 1)..];
        let is_named = header.is_some_and(|header| expected.has_name(header));
        let is_split = |row: &Row| row.width() > 1;
        let fits = |header: &Row| {
            let fitting = body.iter().filter(|row| row.width().abs_diff(header.width()) < 2);
            is_split(header) && 2 * fitting.filter(|row| is_split(row)).count() >= body.len()
        };
        let has_header = is_named || header.is_some_and(fits);
        let data = || body.iter().filter(|row| expected.has_data(row));
        let splits = rows.iter().any(is_split)
            && 2 * data().filter(|row| is_split(row)).count() >= data().count();
        let splits_header = has_header && header.is_some_and(is_split);
        let splits_names = is_named && splits_header;
        let rank = (splits_names, Reverse(table.stray_quotes), splits_header);
        ((splits || splits_names).then_some(rank), Dialect { delimiter, has_header })
    };
    if stated.is_some() {
        return trial(stated).1;
    }
    let trials = DELIMITERS.into_iter().rev().map(|delimiter| trial(Some(delimiter)));
    let best = trials.filter(|(rank, _)| rank.is_some()).max_by_key(|(rank, _)| *rank);
    best.unwrap_or_else(|| trial(None)).1
}

impl<'a> Delimited<'a> {
    pub fn new(lines: Lines<'a>, delimiter: Option<u8>) -> Self {
        Self { lines, delimiter, stray_quotes: 0, first_width: None }
    }

    /// Reads the next row. An empty line is none, and neither is a line of delimiters.
    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        while let Some(line) = self.lines.take_content()? {
            // A table that is pasted from Markdown may bring its fences along.
            let is_fence =
                line.text.strip_prefix("```").is_some_and(|it| it.chars().all(char::is_alphabetic));
            if is_fence || line.number == 1 && stated_delimiter(&line.text).is_some() {
                continue;
            }
            row.reset(line.number);
            row.text = line.text;
            self.split(row)?;
            self.first_width.get_or_insert(row.width());
            if row.width() == 1 || !row.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where the cell that goes on at `from` ends.
    fn end_of_cell(&self, text: &str, from: usize) -> usize {
        let next = self.delimiter.and_then(|it| memchr::memchr(it, &text.as_bytes()[from..]));
        next.map_or(text.len(), |at| from + at)
    }

    fn split(&mut self, row: &mut Row) -> Result<()> {
        let has_quotes = memchr::memchr(b'"', row.text.as_bytes()).is_some();
        let (mut start, mut escaped) = (0, Vec::new());
        loop {
            let padding = row.text[start..].bytes().take_while(|&byte| byte == b' ').count();
            let (span, end) = if row.text[start + padding..].starts_with('"') {
                let open = start + padding + 1;
                let close = self.closing_quote(row, open)?;
                let end = self.end_of_cell(&row.text, close);
                let inside = &row.text[open..close];
                if row.text[close + 1..end].trim().is_empty() {
                    escaped.extend(inside.contains('"').then_some(row.cells.len()));
                    (open..close, end)
                } else if inside.contains('\n') {
                    // The quote that seemed to close this cell opens one in a later row.
                    return Err(never_closed(row, open));
                } else {
                    self.stray_quotes += 1;
                    (start..end, end)
                }
            } else {
                let end = self.end_of_cell(&row.text, start);
                self.stray_quotes += usize::from(has_quotes && row.text[start..end].contains('"'));
                (start..end, end)
            };
            row.cells.push(Cell { offset: span.start, span, content: Content::Text });
            if row.cells.len() > MOST_COLUMNS {
                row.written = row.text.len();
                return Err(too_wide().at(row.place(0)));
            } else if end == row.text.len() {
                break;
            }
            start = end + 1;
        }
        row.written = row.text.len();
        for column in escaped {
            let (text, start) = (row.cell(column).replace("\"\"", "\""), row.text.len());
            row.text.push_str(&text);
            row.cells[column].span = start..row.text.len();
        }
        // Some exports put one pair of quotes around each whole row.
        let is_wrapped = has_quotes
            && self.first_width != Some(1)
            && row.width() == 1
            && !row.cell(0).contains(['\n', '"']);
        if is_wrapped && self.end_of_cell(row.cell(0), 0) < row.cell(0).len() {
            row.text = row.cell(0).to_owned();
            row.cells.clear();
            return self.split(row);
        }
        Ok(())
    }

    /// Finds the quote that closes a cell, and adds to the row the lines that this takes.
    fn closing_quote(&mut self, row: &mut Row, open: usize) -> Result<usize> {
        let mut from = open;
        loop {
            let bytes = row.text.as_bytes();
            match memchr::memchr(b'"', &bytes[from..]).map(|at| from + at) {
                Some(at) if bytes.get(at + 1) == Some(&b'"') => from = at + 2,
                Some(at) => return Ok(at),
                None => {
                    from = row.text.len();
                    let line = self.lines.take()?.filter(|_| from < limits::LINE_BYTES);
                    let line = line.ok_or_else(|| never_closed(row, open))?;
                    row.text.extend(["\n", &line.text]);
                }
            }
        }
    }
}

/// No row after such a quote can be trusted, so this is a failure of the whole file.
fn never_closed(row: &mut Row, open: usize) -> Error {
    row.written = row.text.len();
    row.cells.push(Cell { offset: open - 1, ..Cell::default() });
    unreadable("this quote is never closed")
        .at(row.place(row.width() - 1))
        .with_hint("a quote that is part of a cell is doubled, inside quotes: \"\"\"Acme\"")
}
