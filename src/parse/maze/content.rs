//! What a line in a text of mazes is: a row, or something that stands beside the rows.

use std::collections::HashSet;

use super::legend::{Dialect, Legend, Meaning, WALL};
use super::notes::is_comment;
use super::row::StoredRow;
use crate::parse::tokens::{self, DELIMITERS, Row, WALLS, labels, unpadded};
use crate::puzzle::Status;

pub enum Content {
    /// A row of cells, or a line of numbers such as a size.
    Row,
    Blank,
    /// A line of strokes, or the numbers of the columns.
    Ruler,
    Comment,
    Title,
    Verdict(Status),
}

/// The lines around the one that is being classified.
pub struct Beside<'a> {
    /// The row directly above.
    pub above: Option<&'a StoredRow>,
    /// The nearest row above and the nearest line below, past any blank lines.
    pub nearest: [Option<&'a StoredRow>; 2],
}

pub fn classify(row: &StoredRow, beside: &Beside, legend: &Legend) -> Content {
    if row.is_plain {
        return Content::Row;
    }
    let text = &row.line.text;
    let trimmed = text.trim();
    let is_known = |symbol| legend.knows(symbol);
    if trimmed.is_empty() {
        // Spaces between two rows of characters are a corridor.
        let is_drawn = |row: &StoredRow| !row.line.text.contains(|c: char| c.is_ascii_digit());
        let is_floor = beside.above.is_some_and(|it| is_drawn(it) || legend.gives(' '));
        if !text.is_empty() && is_floor { Content::Row } else { Content::Blank }
    } else if tokens::is_fence(text) || unpadded(text).is_empty() && !trimmed.chars().any(is_known)
    {
        Content::Blank
    } else if is_comment(text) {
        let is_as_wide = |other: &&StoredRow| other.written().width() == row.line.width();
        let is_row = text.chars().all(is_known) && beside.nearest.iter().flatten().any(is_as_wide);
        if is_row { Content::Row } else { Content::Comment }
    } else if let Some(status) = Status::of_placeholder(text) {
        Content::Verdict(status)
    } else if trimmed.chars().all(|symbol| symbol == '-') && !legend.gives('-') {
        let is_floor = beside.above.is_some_and(|above| {
            !above.line.text.contains(['0', '1']) && above.line.width() == row.line.width()
        });
        if is_floor { Content::Row } else { Content::Ruler }
    } else if is_ruler(trimmed, legend) {
        Content::Ruler
    } else if is_title(text, beside, legend) {
        Content::Title
    } else {
        Content::Row
    }
}

fn is_ruler(text: &str, legend: &Legend) -> bool {
    let is_stroke =
        |symbol| "- ".contains(symbol) || "=<>~*_".contains(symbol) && !legend.knows(symbol);
    text.contains('=') && text.chars().all(is_stroke)
        || !legend.gives('4') && labels::of_columns(text).is_some_and(|count| count > 4)
}

/// A title has symbols that no maze has, and is unlike the lines beside it.
fn is_title(text: &str, beside: &Beside, legend: &Legend) -> bool {
    // Letters that run together are ends only in capitals, since `Page` is a word.
    let is_marker = |letter: char| match letter.is_uppercase() {
        true => legend.knows(letter),
        false => legend.adds(letter) || matches!(letter, 'o' | 'x'),
    };
    let has_word = tokens::has_word(text, is_marker);
    let is_readable = || {
        text.chars().all(|symbol| symbol.is_ascii_digit() || is_separator(symbol))
            || text.matches(WALLS).nth(2).is_some()
            || text.chars().all(|symbol| legend.knows(symbol) || is_separator(symbol))
            || tokens::header_numbers(text).is_some()
            || Row::of(text).filled().all(|it| legend.meaning(it.text, Dialect::Digits).is_some())
    };
    // Above the rows a lone number may be their size, which the header's grammar settles.
    let is_lone_number_below = || {
        beside.nearest[1].is_none()
            && text.trim().parse::<u64>().is_ok()
            && text.contains(|it| it > '3')
    };
    let is_like_no_row = || match beside.nearest {
        [None, None] => has_word,
        rows => !rows.iter().flatten().any(|row| might_be_row(text, &row.written().text, legend)),
    };
    is_number_of_maze(text, legend)
        || (has_word || !is_readable() || is_lone_number_below()) && is_like_no_row()
}

/// Whether a line is `#7` or `7.`.
fn is_number_of_maze(text: &str, legend: &Legend) -> bool {
    let number = text.trim().strip_prefix('#').or(text.trim().strip_suffix('.')).map(str::trim);
    number
        .is_some_and(|it| it.parse::<u32>().is_ok() && !it.chars().all(|digit| legend.adds(digit)))
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || DELIMITERS.contains(&symbol) || symbol == '"'
}

/// Whether a line with unknown symbols could be a damaged row of the maze that `other` belongs to.
fn might_be_row(text: &str, other: &str, legend: &Legend) -> bool {
    let (text, other) = (text.trim_end(), other.trim_end());
    let is_of_digits = other.contains(['0', '1']) && !other.contains(WALLS);
    let is_wall_or_floor = |symbol: char| match is_of_digits {
        true => matches!(symbol, '0' | '1') || legend.adds(symbol),
        false => matches!(legend.of_character(symbol), Some(Meaning::Cell(_))),
    };
    let is_wall = |symbol: char| legend.of_character(symbol) == Some(WALL);
    let symbols = || text.chars().filter(|&symbol| !is_separator(symbol));
    let (all, usual) = (symbols().count(), symbols().filter(|&it| is_wall_or_floor(it)).count());
    let width = other.chars().count();
    if text.chars().count() == width {
        let unusual: HashSet<_> = symbols().filter(|&it| !is_wall_or_floor(it)).take(99).collect();
        let is_walled = text.trim().starts_with(is_wall) || text.ends_with(is_wall);
        if is_walled && !is_of_digits || 3 * usual >= all || unusual.len() <= 2 {
            return true;
        }
    }
    let [fields, other_fields] = [text, other].map(|text| Row::of(text).filled().count());
    let has_short_fields = Row::of(text).filled().all(|field| field.text.chars().count() <= 3);
    // A row stays one when words follow it.
    let lead =
        text.split(|it| !(is_wall_or_floor(it) || legend.knows(it) || is_separator(it))).next();
    let begins_with_row =
        lead.is_some_and(|lead| width > 3 && lead.trim_end().chars().count() == width);
    let is_mostly_cells = usual > 1 && all - usual <= (all / 4).max(1) && all <= 2 * width;
    is_mostly_cells
        || fields > 2 && fields == other_fields && (has_short_fields || 2 * usual >= fields)
        || begins_with_row
        || text.starts_with(is_wall) && !is_of_digits && !tokens::has_word(text, |_| false)
}
