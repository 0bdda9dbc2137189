//! Links that hold a classic grid, and the reasons why other links cannot be read.

use super::url::{Site, Url, percent_decoded};
use crate::parse::ReadOptions;
use crate::parse::sudoku::{keep_entries, record_of};
use crate::puzzle::wording::quoted;
use crate::puzzle::{BoxShape, Error, Loss, Place, Record, Result, Rules};

/// What a link says of one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    /// A clue, or 0 for a blank.
    Clue(u8),
    /// A value that the player has entered.
    Entry(u8),
    /// The player's pencil marks.
    Marks,
}

const BLANK: Cell = Cell::Clue(0);

pub fn read(url: &Url, place: Place, options: &ReadOptions) -> Result<Record> {
    let cells = cells(url)?;
    let clues = cells.iter().map(|&cell| if let Cell::Clue(value) = cell { value } else { 0 });
    let grid = options.sudoku(None, clues.collect(), Rules::default())?;
    let mut record = record_of(grid, place);
    let entries = cells.iter().map(|&cell| if let Cell::Entry(value) = cell { value } else { 0 });
    keep_entries(&mut record, entries.collect());
    record.unread.extend(cells.contains(&Cell::Marks).then(|| Loss::unread("pencil marks")));
    Ok(record)
}

fn cells(url: &Url) -> Result<Vec<Cell>> {
    let path = url.path.trim_end_matches('/');
    let nine = |text: &str, read: fn(&str) -> Option<Vec<Cell>>| {
        read(&percent_decoded(text)).filter(|cells| cells.len() == 81).ok_or_else(|| {
            Error::malformed(format!("the grid in this link to {} is damaged", quoted(url.host)))
        })
    };
    let is_page = |page: &str| path.eq_ignore_ascii_case(page);
    let last_parts: Vec<_> = path.rsplit('/').take(2).collect();
    match (url.site, url.parameter("bd").or(url.parameter("s")), &last_parts[..]) {
        (Site::PuzzLink, ..) => puzz_link(&percent_decoded(url.query)),
        (Site::SudokuWiki, Some(board), _) if is_page("sudoku.htm") => nine(board, sudoku_wiki),
        (Site::Exchange, Some(board), _) if is_page("play") => nine(board, exchange),
        (Site::Coach, _, [board, "play" | "solver"]) => nine(board, plain),
        _ => Err(refusal(url)),
    }
}

fn refusal(url: &Url) -> Error {
    let is_scl = ["scl", "ctc", "scf"].iter().any(|name| url.puzzle_id().starts_with(name));
    let is_short = match url.site {
        Site::SudokuPad => true,
        Site::Fpuzzles => url.parameter("id").is_some(),
        Site::Coach => url.path.contains("/s/"),
        _ => ["tinyurl.com", "bit.ly", "git.io"].contains(&url.host),
    };
    let cause = if url.site == Site::SudokuPad && is_scl && url.puzzle_id().len() > 40 {
        "an `scl` link stores drawings, and not the rules that they stand for".to_owned()
    } else if url.path.contains("penpa") {
        "a Penpa link stores drawings, and not the rules that they stand for".to_owned()
    } else if is_short {
        "a short link only names a puzzle on a server, and nothing is ever fetched".to_owned()
    } else {
        format!("this link to {} holds no puzzle in a form that is read", quoted(url.host))
    };
    Error::unsupported(cause)
        .with_hint("give the puzzle's long f-puzzles link, or state its rules in a spec")
}

/// A digit for each clue, and `0`, `.` or `_` for a blank.
fn plain(board: &str) -> Option<Vec<Cell>> {
    let cell = |symbol: char| match symbol {
        '.' | '_' => Some(BLANK),
        _ => symbol.to_digit(10).map(|digit| Cell::Clue(digit as u8)),
    };
    board.chars().map(cell).collect()
}

fn sudoku_wiki(board: &str) -> Option<Vec<Cell>> {
    let pairs = |text: &str, base: u32, cell: fn(u32) -> Option<Cell>| {
        let digit = |symbol: Option<&u8>| char::from(*symbol?).to_digit(base);
        let number = |pair: &[u8]| Some(digit(pair.first())? * base + digit(pair.get(1))?);
        text.as_bytes().chunks(2).map(|pair| cell(number(pair)?)).collect()
    };
    match board.strip_prefix("S9B") {
        Some(packed) => pairs(packed, 36, |number| match number {
            0..=9 => Some(Cell::Clue(number as u8)),
            10..=18 => Some(Cell::Entry(number as u8 - 9)),
            _ => Some(Cell::Marks),
        }),
        // The lowest bit marks a clue, and the nine above it are the candidates.
        None if board.len() == 162 => pairs(board, 32, |number| {
            let only = (number >> 1).is_power_of_two().then(|| number.ilog2() as u8);
            match number & 1 {
                1 => only.map(Cell::Clue),
                _ => Some(only.map_or(Cell::Marks, Cell::Entry)),
            }
        }),
        None => plain(board),
    }
}

/// Each character is a digit plus ten times the number of blanks that follow it.
fn exchange(board: &str) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for symbol in board.chars().take(82) {
        let number = match symbol {
            '.' => 0,
            'a'..='x' => symbol.to_digit(36)? + 26,
            'y' | 'z' => return None,
            _ => symbol.to_digit(36)?,
        };
        cells.push(Cell::Clue((number % 10) as u8));
        cells.extend(std::iter::repeat_n(BLANK, number as usize / 10));
    }
    Some(cells)
}

/// `sudoku/COLUMNS/ROWS/BODY`, where the body has clues in hexadecimal and letters for blanks.
fn puzz_link(query: &str) -> Result<Vec<Cell>> {
    let parts: Vec<_> = query.trim_end_matches(['/', '=']).split('/').collect();
    let (columns, rows, body) = match parts[..] {
        ["sudoku" | "sudoku_edit", columns, rows] => (columns, rows, ""),
        ["sudoku" | "sudoku_edit", columns, rows, body] => (columns, rows, body),
        _ => {
            let cause = "this link to puzz.link holds another puzzle than a classic sudoku";
            return Err(Error::unsupported(cause));
        }
    };
    let shape = columns.parse().ok().filter(|_| columns == rows).and_then(BoxShape::for_side);
    let shape = shape.filter(|shape| shape.rows() == shape.cols() || shape.side() == 6);
    let shape =
        shape.ok_or_else(|| Error::malformed("the side in this link is not 4, 6, 9, 16 or 25"))?;
    let damaged = || Error::malformed("the grid in this link to puzz.link is damaged");
    let (mut cells, mut symbols) = (Vec::new(), body.chars());
    while let Some(symbol) = symbols.next().filter(|_| cells.len() <= shape.area()) {
        let mut digit = || symbols.next()?.to_digit(16);
        let (clue, length) = match symbol {
            'g'..='z' => (Some(0), symbol as usize - 'f' as usize),
            // A question mark is a clue that may be any value.
            '.' => (Some(0), 1),
            '-' => (digit().zip(digit()).map(|(high, low)| high * 16 + low), 1),
            _ => (symbol.to_digit(16).filter(|&clue| clue > 0), 1),
        };
        cells.extend(std::iter::repeat_n(Cell::Clue(clue.ok_or_else(damaged)? as u8), length));
    }
    if cells.len() > shape.area() {
        return Err(damaged());
    }
    cells.resize(shape.area(), BLANK);
    Ok(cells)
}
