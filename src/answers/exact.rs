//! The text that `solve` writes, read as the inverse of its writer. Each function takes a row or a
//! grid whole, or not at all, and none passes over a line.

use std::borrow::Cow;

use crate::parse::{Line, Lines, ReadOptions};
use crate::puzzle::wording::OFF_BY;
use crate::puzzle::{Cell, Count, Decimal, Maze, Position, Rules, Sudoku};

/// The path in the line that stands above each file's answers.
pub fn heading_of(text: &str) -> Option<&str> {
    text.trim_end().strip_prefix("==> ")?.strip_suffix(" <==")
}

/// Whether a line parts two answers.
pub fn is_gap(line: &Line) -> bool {
    line.is_blank() || heading_of(&line.text).is_some()
}

/// The items of a list's row: words with one space between them, in quotes where bare would be unclear.
pub fn items(text: &str) -> Option<Vec<Cow<'_, str>>> {
    let (mut items, mut rest) = (Vec::new(), text);
    if text == "{}" {
        return Some(items);
    }
    loop {
        let (item, length) = if rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            (Cow::from(strings.next()?.ok()?), strings.byte_offset())
        } else {
            let word = rest.split(' ').next().filter(|word| !word.is_empty())?;
            (Cow::from(word), Some(word.len()).filter(|_| !word.contains(char::is_whitespace))?)
        };
        items.push(item);
        if rest.len() == length {
            return Some(items);
        }
        rest = rest[length..].strip_prefix(' ')?;
    }
}

/// A match of a sum, and how far it says that it is from the target.
pub fn without_difference(text: &str) -> (&str, Option<Decimal>) {
    let parts = text.trim_end().strip_suffix(')').and_then(|text| text.rsplit_once(OFF_BY));
    let parts = parts.and_then(|(row, off)| Some((row.trim_end(), Some(off.parse().ok()?))));
    parts.unwrap_or((text, None))
}

fn solution(values: Vec<u8>) -> Option<Sudoku> {
    let (options, side) = (ReadOptions::default(), values.len().isqrt());
    let is_full = values.iter().all(|&value| (1..=side).contains(&value.into()));
    options.side_of(values.len()).filter(|_| is_full)?;
    options.sudoku(None, values, Rules::default()).ok()
}

/// A solved sudoku on one line.
pub fn sudoku_line(text: &str) -> Option<Sudoku> {
    let value = |symbol: u8| match symbol {
        b'1'..=b'9' => Some(symbol - b'0'),
        b'A'..=b'P' => Some(symbol - b'A' + 10),
        _ => None,
    };
    solution(Some(text).filter(|it| it.len() <= 625)?.bytes().map(value).collect::<Option<_>>()?)
}

/// How many sudokus a table's cell of answers has, and whether a count follows them.
pub fn sudoku_cell(text: &str) -> Option<(u64, bool)> {
    let mut rest = text.split(' ').filter(|word| !word.is_empty()).peekable();
    let grids = std::iter::from_fn(|| rest.next_if(|word| sudoku_line(word).is_some())).count();
    let counts = rest.next_if(|word| word.parse::<Count>().is_ok()).is_some();
    rest.next().is_none().then_some((grids as u64, counts))
}

fn numbers(text: &str) -> Option<Vec<u8>> {
    let is_plain = text.len() < 75 && !text.contains('+');
    is_plain.then(|| text.split(' ').map(|word| word.parse().ok()).collect())?
}

/// The solved sudoku that comes after `skip` other lines, and its number of lines.
pub fn sudoku(lines: &mut Lines, skip: usize) -> Option<(Sudoku, usize)> {
    if let Some(grid) = sudoku_line(&lines.peek(skip)?.text) {
        return Some((grid, 1));
    }
    let side = numbers(&lines.peek(skip)?.text)?.len();
    let mut row = |at: usize| numbers(&lines.peek(skip + at)?.text).filter(|it| it.len() == side);
    let values = (0..side).map(&mut row).collect::<Option<Vec<_>>>()?.concat();
    Some((solution(values).filter(|_| row(side).is_none())?, side))
}

/// The same for a solved maze of up to `most_rows`, with the ends that stand above it.
pub fn maze(lines: &mut Lines, skip: usize, most_rows: usize) -> Option<(Maze, usize)> {
    let mut positions = |at: usize, key: &str| -> Option<Vec<Position>> {
        let rest = lines.peek(skip + at)?.text.strip_prefix(key)?;
        rest.split(' ').map(|word| word.parse().ok()).collect()
    };
    let start = positions(0, "# start: ").and_then(|all| <[_; 1]>::try_from(all).ok());
    let ends = start.and_then(|[start]| Some((start, positions(1, "# goal: ")?)));
    let mut length = if ends.is_some() { 2 } else { 0 };
    let (width, mut cells) = (lines.peek(skip + length)?.text.len(), Vec::new());
    let is_cell = |pair: &[u8]| matches!(pair, [b'0'..=b'3'] | [b'0'..=b'3', b' ']);
    let is_row =
        |line: &&Line| line.text.len() == width && line.text.as_bytes().chunks(2).all(is_cell);
    while let Some(row) = lines.peek(skip + length).filter(|it| width % 2 == 1 && is_row(it)) {
        if cells.len() / width.div_ceil(2) == most_rows {
            return None;
        }
        cells.extend(row.text.bytes().step_by(2).map(Cell::from_low_bits));
        length += 1;
    }
    let mut maze = Maze::new(width.div_ceil(2), cells).ok().filter(Maze::has_marks)?;
    if let Some((start, goals)) = ends {
        (maze.start, maze.goals) = (Some(start), goals);
    }
    Some((maze, length))
}
