//! One cell of a data set as a puzzle.

use crate::parse::maze::joined;
use crate::parse::sudoku::line::{self, is_rounded, is_whole, might_be_whole};
use crate::parse::sudoku::text;
use crate::parse::tokens::{self, Token};
use crate::parse::{Lines, Needs, Parsed, ReadOptions, nested, one_by_one};
use crate::puzzle::{Cell, Error, Kind, Maze, Puzzle, Result, Sudoku};
use crate::table::Row;

/// No sudoku is written in more bytes than this.
const LONGEST: usize = 1 << 14;

/// What a cell is like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Sudoku,
    /// A finished sudoku.
    Solution,
    Maze,
    /// A maze with a route drawn in it.
    Route,
    /// A text that was meant for a grid, and cannot be read.
    Damaged,
    Other,
}

/// Whether a cell has its sudoku as one word, as nearly all have, and not in rows or a list.
fn is_word(text: &str) -> bool {
    !text.contains(|it: char| it.is_whitespace() || "[,|/".contains(it)) || is_rounded(text)
}

/// The kind that the options give to every puzzle.
pub fn given_kind(options: &ReadOptions) -> Option<Kind> {
    let is_maze = options.legend.is_some() || options.shape.is_some();
    options.kind.or(is_maze.then_some(Kind::Maze))
}

pub fn holds(cell: &str, options: &ReadOptions) -> Holds {
    let kind = given_kind(options);
    if kind != Some(Kind::Maze) {
        let (text, is_word) = (cell.trim(), is_word(cell.trim()));
        let is_long = text.len() > 60 && might_be_whole(text);
        let could_be_maze = |grid: &Sudoku| {
            kind.is_none() && grid.clash().is_some() && grid.values().iter().all(|&value| value < 4)
        };
        match plain_sudoku(text, options) {
            Some(grid) if could_be_maze(&grid) => {}
            Some(grid) if grid.is_full() => return Holds::Solution,
            Some(_) => return Holds::Sudoku,
            None if kind.is_none() && joined::is_maze(cell, options) => {}
            None if is_word && (is_whole(text) || is_rounded(text) || is_long) => {
                return Holds::Damaged;
            }
            None if kind.is_some() || !text.starts_with('[') => return Holds::Other,
            None => {}
        }
    }
    let is_plausible = |maze: &Maze| maze.rows().min(maze.cols()) > 1 && maze.count(Cell::Wall) > 0;
    match maze(cell, options).ok().filter(is_plausible) {
        Some(maze) if maze.has_marks() => Holds::Route,
        Some(_) => Holds::Maze,
        None => Holds::Other,
    }
}

/// The sudoku of a cell that holds nothing else.
fn plain_sudoku(text: &str, options: &ReadOptions) -> Option<Sudoku> {
    if is_word(text) {
        let is_odd_size = options.is_boxless() && options.side_of(text.len()).is_some();
        let word = (is_whole(text) || is_odd_size).then_some(Token { text, offset: 0 })?;
        return line::from_word(word, options).ok();
    }
    let is_grid = text.len() < LONGEST && !tokens::has_word(&text.replace("null", ""), |_| false);
    is_grid.then(|| in_rows(text, 1, options).ok()).flatten()
}

/// The maze of a cell: joined rows, rows on several lines, or a list of rows.
fn maze(cell: &str, options: &ReadOptions) -> Result<Maze> {
    if !cell.trim_start().starts_with('[') {
        return joined::read(cell, options);
    }
    let mut lines = Lines::of_text(cell.to_owned(), 1);
    nested::flatten(&mut lines)?;
    joined::read(lines.document()?.trim_end_matches(['\n', '/']), options)
}

/// Whether a cell has a finished sudoku in it, alone or among words.
pub fn holds_full_grid(cell: &str) -> bool {
    let is_full =
        |word: &str| word.len() > 16 && holds(word, &ReadOptions::default()) == Holds::Solution;
    holds(cell, &ReadOptions::default()) == Holds::Solution
        || cell.split(|it: char| !it.is_ascii_alphanumeric()).any(is_full)
}

/// The one sudoku of a text in any layout that a file may have.
fn in_rows(text: &str, line: u64, options: &ReadOptions) -> Result<Sudoku> {
    let mut lines = Lines::of_text(text.to_owned(), line);
    nested::flatten(&mut lines)?;
    let options = ReadOptions { needs: Needs::All, ..options.clone() };
    let mut grids = one_by_one(text::read(lines, &options)).filter_map(|parsed| match parsed {
        Parsed::Record(record) => Some(record.puzzle.sudoku().cloned()),
        Parsed::Bad(fault) => Some(Err(fault.error)),
        _ => None,
    });
    match (grids.next(), grids.next()) {
        (None, _) => Err(Error::malformed("this cell holds no sudoku")),
        (Some(Ok(_)), Some(_)) => Err(Error::malformed("this cell holds more than one sudoku")),
        (Some(first), _) => first,
    }
}

pub fn sudoku(row: &Row, column: usize, options: &ReadOptions) -> Result<Sudoku> {
    let text = row.cell(column).trim();
    if !is_word(text) {
        return in_rows(text, row.line, options).map_err(|error| error.at(row.place(column)));
    }
    let indent = row.cell(column).len() - row.cell(column).trim_start().len();
    line::from_word(Token { text, offset: 0 }, options)
        .map_err(|(error, at)| error.at(row.place_within(column, indent + at)))
}

pub fn puzzle(row: &Row, column: usize, kind: Kind, options: &ReadOptions) -> Result<Puzzle> {
    if row.cell(column).trim().is_empty() {
        return Err(row.error(column, "this row has no puzzle"));
    } else if kind == Kind::Maze {
        let maze = maze(row.cell(column), options);
        return maze.map(Puzzle::Maze).map_err(|error| error.at(row.place(column)));
    }
    let text = row.cell(column).trim();
    // A sudoku may have all its clues at its start, but then its solution is whole.
    let cut_cells = || row.filled().filter(|it| is_cut_short(it)).count();
    if is_cut_short(text) && (text.len() < 81 || cut_cells() > 1) {
        return Err(line::rounded_error().at(row.place(column)));
    }
    let has_lost_zeros = (66..81).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_digit())
        && !text.starts_with('0');
    sudoku(row, column, options).map(Puzzle::Sudoku).map_err(|error| match has_lost_zeros {
        true => error.with_hint("a spreadsheet may have dropped the zeros at its start"),
        false => error,
    })
}

/// Whether a cell is a long number of which a spreadsheet has kept only the first digits.
fn is_cut_short(text: &str) -> bool {
    let digits = text.trim_end_matches('0');
    text.len() > 64
        && digits.len() <= 17
        && !digits.starts_with('0')
        && digits.parse::<u64>().is_ok()
}
