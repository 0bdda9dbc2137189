//! Opening a file of answers far enough to know which reader it needs.

use std::io::Read;

use super::exact;
use super::frame::Frame;
use super::table::Responses;
use crate::format::{Format, Sign, Source, detect};
use crate::parse::json::{self, Members};
use crate::parse::{Line, Lines, ReadOptions, Stream, just, tables};
use crate::puzzle::Result;
use crate::table::{self, Row, Table};

pub enum Opened<'a> {
    Text(Lines<'a>),
    /// A text in one of the formats of puzzles that can be told from any program's output.
    Puzzles(Format, Lines<'a>),
    Table(Box<Responses<'a>>),
    Parsed(Stream<'a>),
}

impl Source<'_> {
    /// The way to read the answers to puzzles that were read with these options.
    pub fn for_answers(puzzles: &ReadOptions) -> Self {
        let ReadOptions { legend, invert, symbols, origin, axes, unit, encoding, sheet, .. } =
            puzzles.clone();
        let mut options = ReadOptions { legend, invert, symbols, ..Default::default() };
        (options.origin, options.axes, options.unit) = (origin, axes, unit);
        (options.encoding, options.sheet) = (encoding, sheet);
        Self { options, ..Self::default() }
    }
}

impl<'a> Opened<'a> {
    /// `first` frames the first answer. An error is about the columns of a table; whatever else is
    /// wrong with the file is an answer that cannot be read.
    pub fn new(bytes: impl Read + 'a, source: &Source<'a>, first: &Frame) -> Result<Self> {
        let input = match source.bytes(bytes) {
            Ok(input) => input,
            Err(error) => return Ok(Self::Parsed(just(error))),
        };
        // A list can spell anything, so no signature counts there.
        let is_binary = !first.is_list() && detect::binary(input.head()) != Ok(None);
        let options = &source.options;
        if table::is_parquet(input.head()) && !options.asks_for_sum()
            || table::is_binary(input.head()) && !options.is_of_puzzles
        {
            let table = Responses::expecting(options, |it| Table::of_bytes(input, it))?;
            if options.is_of_puzzles && !Responses::is_ours(&table) {
                return Ok(Self::Parsed(tables::read(Ok(table), options)));
            }
            return Responses::new(table, options).map(|it| Self::Table(it.into()));
        } else if is_binary || source.from.is_some_and(|format| format.reads_bytes()) {
            return Ok(Self::Parsed(source.input(input).unwrap_or_else(just)));
        }
        Self::of_lines(input.into_lines().ignoring(&source.ignored), source, first)
    }

    /// Results in JSON, ours or another program's.
    pub fn json(lines: Lines<'a>, source: &Source<'a>) -> Self {
        Self::Parsed(source.unwrap_all(json::read_with(lines, &source.options, is_result)))
    }

    pub fn of_lines(mut lines: Lines<'a>, source: &Source<'a>, first: &Frame) -> Result<Self> {
        let options = &source.options;
        let names_columns = options.answer_column.is_some() || !options.extra_columns.is_empty();
        let format = match source.from {
            _ if names_columns && !options.is_of_puzzles => Format::Csv,
            Some(given) => given,
            None if is_ours(&mut lines, first) => Format::Text,
            None => detected(&mut lines, options, first),
        };
        let table = |lines| Responses::expecting(options, |it| Table::of_lines(lines, it));
        Ok(match format {
            Format::Text | Format::Grid | Format::Line | Format::Boxed | Format::Solo => {
                Self::Text(lines)
            }
            Format::Ascii | Format::Walls => Self::Text(lines),
            Format::Csv if !options.is_of_puzzles || Responses::are_ours(&mut lines) => {
                Self::Table(Responses::new(table(lines)?, options)?.into())
            }
            Format::Json if !options.is_of_puzzles && !is_self_described(&mut lines) => {
                match table(lines) {
                    Ok(table) if Responses::has_sudokus(&table) => {
                        Self::Table(Responses::new(table, options)?.into())
                    }
                    Ok(table) => Self::Parsed(documents(table, source.clone())),
                    Err(error) => Self::Parsed(just(error)),
                }
            }
            Format::Json if !names_columns && options.column.is_none() => Self::json(lines, source),
            Format::Toml => Self::Parsed(source.text_as(format, lines)),
            format => Self::Puzzles(format, lines),
        })
    }
}

/// Whether a text begins as only the output of `solve` does.
fn is_ours(lines: &mut Lines, first: &Frame) -> bool {
    let names = first.puzzle.filter(|_| first.is_list()).map(|puzzle| puzzle.vocabulary());
    let is_row = |text: &str| {
        let items = names.as_ref().zip(exact::items(text));
        items.is_some_and(|(names, items)| items.iter().all(|item| names.has(item)))
    };
    let opens = |Line { text, .. }: &Line| {
        exact::heading_of(text).is_some() || exact::sudoku_line(text).is_some() || is_row(text)
    };
    lines.peek(0).is_some_and(opens)
        || first.maze().is_some_and(|maze| {
            let width = lines.peek(0).map(|line| line.text.len());
            width == Some(2 * maze.cols() - 1) && exact::maze(lines, 0, maze.rows()).is_some()
        })
}

fn detected(lines: &mut Lines, options: &ReadOptions, first: &Frame) -> Format {
    // A list's `{}` looks like JSON, and a program's `count = 92` like TOML.
    let names_kind = |line: &Line| line.text.trim_start().starts_with("kind");
    let is_values = |line: &Line| {
        let text = line.text.replace(' ', "");
        !text.contains(':') && (text.contains('}') || text.starts_with("[{"))
            || ["[{\"x\":", "[{\"row\":", "[{\"r\":"].iter().any(|it| text.starts_with(it))
    };
    match detect::text(lines, options, Sign::OF_FILES) {
        Ok(Format::Json) if lines.peek(0).is_some_and(is_values) => Format::Text,
        Ok(Format::Toml) if !(0..200).any(|at| lines.peek(at).is_some_and(names_kind)) => {
            Format::Text
        }
        Ok(format @ (Format::Json | Format::Toml)) => format,
        _ if first.is_list() => Format::Text,
        Ok(format) => format,
        Err(_) => {
            let options = ReadOptions { kind: first.kind, ..options.clone() };
            detect::text(lines, &options, &[Sign::Header, Sign::Codes]).unwrap_or_default()
        }
    }
}

/// Whether JSON opens with one of our results, with a spec or with ipuz, none of which is a table.
fn is_self_described(lines: &mut Lines) -> bool {
    let has = |line: &Line| ["\"kind\"", "ipuz"].iter().any(|key| line.text.contains(key));
    let is_one_line = lines.peek(0).is_some_and(|line| line.text.trim_end().ends_with('}'));
    (0..if is_one_line { 1 } else { 16 }).any(|at| lines.peek(at).is_some_and(has))
}

/// The objects of a table, each read as a document of its own.
fn documents<'a>(mut table: Table<'a>, source: Source<'a>) -> Stream<'a> {
    let mut row = Row::default();
    let each = std::iter::from_fn(move || match table.read(&mut row) {
        Ok(is_read) => is_read.then(|| {
            let stated = json::document(row.written(), row.line, true, &source.options, is_result);
            source.unwrap_all(Box::new(stated.into_iter()))
        }),
        Err(error) => Some(just(error)),
    });
    Box::new(each.flatten())
}

/// Another program's answer may have only the field that matters.
fn is_result(members: &Members) -> bool {
    let is_list = |key| members.get(key).is_some_and(|value| value.get().starts_with('['));
    let is_said = ["count", "status"].iter().any(|key| members.get(key).is_some());
    let has_grid =
        ["puzzle", "solution", "board", "maze"].iter().any(|key| members.get(key).is_some());
    let is_spec = members.get("kind").is_some() && members.get("status").is_none();
    let is_answer = is_list("path") || is_list("solutions") || is_said && !is_spec && !has_grid;
    is_answer && members.get("puzzle").is_none() || json::is_our_result(members)
}
