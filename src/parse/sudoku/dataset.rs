//! Telling a text that is a data set from one that is lines of sudokus with remarks.

use super::line::{is_rounded, is_whole, might_be_whole};
use crate::parse::dataset::{self, PUZZLE_NAMES};
use crate::parse::{Likeness, Line, Lines, ReadOptions, Stream, grid_kind, tokens, toml};
use crate::puzzle::Status;
use crate::table::{self, Column, Syntax, Table, is_same_name};

/// Lines in which the first row of data is looked for.
const LEAD: usize = 32;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// The first row of data, as the number of lines before it, and the delimiter that it uses.
fn first_row(lines: &mut Lines) -> Option<(usize, u8)> {
    (0..LEAD).find_map(|skip| {
        let text = &lines.peek(skip)?.text;
        let fields = text.split(DELIMITERS).map(tokens::unpadded);
        let found =
            !text.starts_with('#') && fields.into_iter().any(|it| is_whole(it) || is_rounded(it));
        let around = |by: &u8| {
            let fields = text.split(char::from(*by));
            (fields.clone().map(tokens::unpadded).any(is_whole), fields.count())
        };
        found.then(|| (skip, b"|\t;,".iter().copied().max_by_key(around).unwrap_or(b',')))
    })
}

/// The line above the first row of data that names its columns.
fn header_above(lines: &mut Lines, row: usize, delimiter: u8) -> Option<usize> {
    let fields = |line: &Line| line.text.split(char::from(delimiter)).count();
    let columns = fields(lines.peek(row)?);
    (0..row).rfind(|&skip| {
        lines.peek(skip).is_some_and(|line| {
            let text = tokens::unpadded(&line.text);
            let mut names = text.split(char::from(delimiter)).map(tokens::unpadded);
            let is_known = PUZZLE_NAMES.contains(&text.to_lowercase().as_str());
            !text.starts_with('#')
                && text.contains(char::is_alphabetic)
                && !names.any(|name| might_be_whole(name) || Status::of_placeholder(name).is_some())
                && (is_known || (columns > 1 && text.contains(char::from(delimiter))))
        })
    })
}

/// A table with a row that is surely a sudoku, or with a header that names its puzzles.
pub fn recognise(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    let has_lines = matches!(grid_kind::recognise_lines(lines, options), Likeness::Sure);
    Likeness::sure_if(has_lines && has_rows(lines, options) || has_named_column(lines, options))
}

/// A table whose rows are, taken together, sudokus.
pub fn recognise_shape(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    if has_rows(lines, options) {
        grid_kind::recognise_sudoku(lines, options)
    } else {
        Likeness::No
    }
}

pub fn is_table(lines: &mut Lines, options: &ReadOptions) -> bool {
    has_rows(lines, options) || has_named_column(lines, options)
}

/// Whether a text is a table of sudokus that are one word each, rather than lines with remarks.
fn has_rows(lines: &mut Lines, options: &ReadOptions) -> bool {
    let Some((row, delimiter)) = first_row(lines) else { return false };
    let has_fields = lines.peek(row).is_some_and(|line| line.text.contains(char::from(delimiter)));
    has_fields && (names_column(options) || options.keep_rows || is_csv(options))
        || header_above(lines, row, delimiter).is_some()
}

fn names_column(options: &ReadOptions) -> bool {
    options.column.is_some() || options.answer_column.is_some() || !options.extra_columns.is_empty()
}

fn is_csv(options: &ReadOptions) -> bool {
    matches!(options.extension.as_str(), "csv" | "tsv")
}

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    let first_row = first_row_line(&mut lines);
    let table = dataset::expecting(options, first_row, |it| Table::of_lines(lines, it));
    dataset::read(table, options)
}

fn first_row_line(lines: &mut Lines) -> Option<u64> {
    first_row(lines).and_then(|(skip, _)| lines.peek(skip)).map(|line| line.number)
}

/// Whether a text has a header, and a column of puzzles that may be written in any way.
fn has_named_column(lines: &mut Lines, options: &ReadOptions) -> bool {
    let (is_asked, is_csv) = (names_column(options), is_csv(options));
    let is_name =
        |name: &str| PUZZLE_NAMES.iter().any(|it| is_same_name(it, tokens::unpadded(name)));
    let names_puzzles =
        |line: &Line| line.text.len() < 4096 && line.text.split(DELIMITERS).any(is_name);
    let is_named = lines.peek_content().is_some_and(names_puzzles);
    if !(is_asked || is_named || is_csv)
        || matches!(toml::recognise(lines, options), Likeness::Sure)
    {
        return false;
    }
    dataset::expecting(options, first_row_line(lines), |expected| {
        table::syntax(lines, expected) == Some(Syntax::Delimited) && {
            let table = Table::of_first_lines(lines, expected);
            let is_empty = table.head().next().is_none();
            // A title may have a comma too, but then the lines below it have none.
            let has_columns =
                table.names().len() > 1 && (is_empty || table.head().any(|row| row.width() > 1));
            let has_given = options.column.iter().any(|name| table.column(name, &[]).is_ok());
            let has_puzzles = |column: Column| {
                let is_named = column.is_named(&PUZZLE_NAMES);
                let is_lone = is_csv && is_named && table.width() == 1;
                (has_columns && (is_csv || is_named) || is_lone)
                    && dataset::has_puzzles(&column, !has_columns, options)
            };
            has_given
                || has_columns && (is_asked || is_named && is_empty)
                || table.columns().any(has_puzzles)
        }
    })
}
