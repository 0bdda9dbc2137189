//! A maze as one field of a data set, or as one line: its rows joined, or on several lines.

use super::legend::{Dialect, Meaning};
use super::notes::Notes;
use super::row::StoredRow;
use super::{grid, text};
use crate::parse::{Line, Lines, Parsed, ReadOptions};
use crate::puzzle::{Cell, Error, Maze, Result};

/// The maze in a field. Spaces at its ends are floor, `o` marks its route and `x` its dead ends.
/// The place of an error is within the field, so the caller gives it the field's own.
pub fn read(field: &str, options: &ReadOptions) -> Result<Maze> {
    match field.trim_matches(['\n', '\r']) {
        rows if rows.contains('\n') => of_rows(rows, options),
        "" => Err(Error::no_puzzle()),
        line => {
            let line = StoredRow::new(Line { text: line.to_owned(), ..Line::default() });
            grid::joined(&line, &Notes::of(options))?.puzzle.maze().cloned()
        }
    }
}

fn of_rows(rows: &str, options: &ReadOptions) -> Result<Maze> {
    let options =
        ReadOptions { legend: Some(options.whole_legend().with_joined_marks()), ..options.clone() };
    let mut found = text::read(Lines::of_text(rows.to_owned(), 1), &options);
    match (found.next(), found.next()) {
        (Some(Parsed::Bad(fault)), _) => Err(fault.error),
        (Some(Parsed::Record(record)), None) => record.puzzle.maze().cloned(),
        (Some(Parsed::Record(_)), _) => Err(Error::new("this field holds more than one maze")),
        _ => Err(Error::no_puzzle()),
    }
}

/// Whether a field is plainly a maze: it has walls and no unknown symbol. Digits could be anything,
/// so they need their ends too.
pub fn is_maze(field: &str, options: &ReadOptions) -> bool {
    let legend = options.whole_legend().with_joined_marks();
    let is_of_digits = field.contains('1') && legend.given("1").is_none();
    let dialect = if is_of_digits { Dialect::Digits } else { Dialect::Characters };
    let (mut walls, mut starts, mut goals) = (0, 0, 0);
    for symbol in field.chars().filter(|symbol| !symbol.is_whitespace()) {
        match legend.meaning(symbol.encode_utf8(&mut [0; 4]), dialect) {
            None => return false,
            Some(Meaning::Cell(cell)) => walls += usize::from(cell == Cell::Wall),
            Some(Meaning::Start) => starts += 1,
            Some(Meaning::Goal) => goals += 1,
        }
    }
    if is_of_digits { walls > 2 && starts == 1 && goals > 0 } else { walls > 0 && starts < 2 }
}
