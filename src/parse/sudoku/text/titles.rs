//! Whether a line that has no word in it, such as `No. 12345` or a date, is a title or a damaged row.
//! It is a title only beside a grid that is whole without it.

use crate::parse::sudoku::candidates;
use crate::parse::sudoku::line::{self, Content};
use crate::parse::sudoku::symbols::{is_blank, ordinal};
use crate::parse::tokens::{DELIMITERS, Row, labels};
use crate::parse::{Line, Lines, ReadOptions};

/// How far ahead the rows of a grid are counted.
const FARTHEST: usize = 256;
/// How many lines of titles may stand between a title and its grid.
const MORE_TITLES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ahead {
    Blank,
    Rule,
    /// A row with so many cells, all of which are values or blanks.
    Sound(usize),
    /// A row that no sudoku could have.
    Unsound(usize),
    Prose,
    /// A whole puzzle on one line.
    Puzzle,
    /// The end of the text, or a line that ends a grid.
    End,
}

fn of_text(text: &str, options: &ReadOptions) -> Ahead {
    match line::classify(text, options) {
        Content::Blank => Ahead::Blank,
        Content::Rule => Ahead::Rule,
        Content::Row(row) if is_sound(&row, options) => Ahead::Sound(row.words.len()),
        Content::Row(row) => Ahead::Unsound(row.words.len()),
        Content::Prose | Content::Comment(_) => Ahead::Prose,
        Content::Word(_) => Ahead::Puzzle,
        _ => Ahead::End,
    }
}

fn is_sound(row: &Row, options: &ReadOptions) -> bool {
    let side = row.words.len();
    let is_given = |cell: &str| {
        options.symbols.as_ref().is_some_and(|given| cell.parse().is_ok_and(|it| given.has(it)))
    };
    let is_value = |cell: &str| ordinal(cell).is_some_and(|value| value <= side || side > 12);
    let is_cell = |cell: &str| is_blank(cell) || is_value(cell) || is_given(cell);
    options.allows_side(side) && row.words.iter().all(|cell| is_cell(cell.text))
}

struct Below<'a, 'b> {
    lines: &'a mut Lines<'b>,
    options: &'a ReadOptions,
}

impl Below<'_, '_> {
    fn at(&mut self, skip: usize) -> Ahead {
        self.lines.peek(skip).map_or(Ahead::End, |line| of_text(&line.text, self.options))
    }

    /// The first line from `skip` on that is neither blank nor a rule.
    fn content(&mut self, skip: usize) -> (usize, Ahead) {
        let mut all = (skip..skip + 8).map(|at| (at, self.at(at)));
        all.find(|(_, it)| !matches!(it, Ahead::Blank | Ahead::Rule)).unwrap_or((skip, Ahead::End))
    }

    /// Whether the rows from `first` on are whole grids. None means that they go on too far to tell.
    fn are_whole_grids(&mut self, first: usize, side: usize) -> Option<bool> {
        let (mut rows, mut unsound) = (0_usize, 0);
        for at in first..first + FARTHEST {
            let is_whole = rows > 0 && rows.is_multiple_of(side);
            match self.at(at) {
                Ahead::Rule => {}
                // A blank line within a grid parts its bands, unless just one row is missing.
                Ahead::Blank if !is_whole && !(rows + 1).is_multiple_of(side) => {}
                Ahead::Sound(width) if width == side => rows += 1,
                Ahead::Sound(_) | Ahead::Unsound(_) if !is_whole && unsound < 2 => {
                    (rows, unsound) = (rows + 1, unsound + 1);
                }
                _ => return Some(is_whole),
            }
        }
        None
    }
}

/// Whether a line has plain cells just where the next line has. This spares most grids a closer look.
pub fn is_like_next_row(text: &str, lines: &mut Lines) -> bool {
    let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    let agree = |(own, next): (u8, u8)| own == next || is_cell(own) && is_cell(next);
    lines.peek(0).is_some_and(|next| {
        next.text.len() == text.len() && text.bytes().zip(next.text.bytes()).all(agree)
    }) && labels::of_columns(text).is_none()
}

/// Whether a text cannot be a row of the same grid as a row with delimiters. This holds even where
/// empty fields at the ends of the rows hide the grid's side, and so whether it is whole.
pub fn is_unlike(text: &str, row: &Line, options: &ReadOptions) -> bool {
    !text.contains(DELIMITERS)
        && row.text.contains(DELIMITERS)
        && line::cells(line::uncommented(&row.text)).delimited
        && !might_be_cells(text)
        && !(text.contains(char::is_alphabetic) && is_sound(&line::cells(text), options))
}

/// Whether a line is the title of a puzzle among the next `lines`.
pub fn is_above_puzzle(text: &str, lines: &mut Lines, options: &ReadOptions) -> bool {
    let numbers_columns = labels::of_columns(text).is_some();
    let (own, mut below) = (of_text(text, options), Below { lines, options });
    let (mut at, mut next) = below.content(0);
    for _ in 0..=MORE_TITLES {
        let is_row = matches!(next, Ahead::Sound(_) | Ahead::Unsound(_));
        match next {
            _ if is_row
                && below.lines.peek(at).is_some_and(|row| is_unlike(text, row, options)) =>
            {
                return true;
            }
            Ahead::Sound(_) if own == next && !numbers_columns => return false,
            Ahead::Sound(side)
                if below.content(at + 1).1 == next
                    || below.are_whole_grids(at, side) == Some(true) =>
            {
                // A long run of cells is a puzzle that was cut short.
                let is_cut_short = matches!(own, Ahead::Sound(width) | Ahead::Unsound(width) if width > side + 4)
                    && might_be_cells(text);
                return !is_cut_short
                    && below.are_whole_grids(at, side).unwrap_or(!might_be_cells(text));
            }
            Ahead::Puzzle => {
                return options.is_of_puzzles && text.len() < 32 && !might_be_cells(text);
            }
            Ahead::End => return false,
            _ if candidates::ahead(below.lines, at).is_some() => return !might_be_cells(text),
            _ => (at, next) = below.content(at + 1),
        }
    }
    false
}

/// Whether a line below a whole grid of this side is a remark, and not the start of another grid.
pub fn is_remark(text: &str, side: usize, lines: &mut Lines, options: &ReadOptions) -> bool {
    let width = line::cells(text).words.len();
    let begins_grid = match (Below { lines, options }).content(0).1 {
        Ahead::Sound(_) => true,
        Ahead::Unsound(next) => next == width,
        _ => false,
    };
    !begins_grid && (!might_be_cells(text) || 2 * width <= side + 1)
}

/// Whether a text is digits and one sort of blank, but for at most one other symbol.
pub fn might_be_cells(text: &str) -> bool {
    let cells = Row::of(text).packed();
    let others =
        cells.filled().map(|cell| cell.text).filter(|it| !matches!(it.as_bytes(), [b'1'..=b'9']));
    let (mut blanks, strays): (Vec<_>, Vec<_>) = others.partition(|&it| it == "0" || is_blank(it));
    blanks.sort_unstable();
    let usual_blanks = blanks.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
    let strays = strays.len() + blanks.len() - usual_blanks;
    strays <= usize::from(cells.words.len() > 4)
}
