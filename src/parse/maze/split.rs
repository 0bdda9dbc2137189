//! How the rows of one maze fall into cells: by words, by characters, or by every second character.

use std::ops::RangeInclusive;

use super::legend::{Dialect, Legend};
use super::notes::Notes;
use super::row::StoredRow;
use crate::parse::tokens::{DELIMITERS, Row, Token, WALLS};
use crate::puzzle::{Result, Setting};

pub struct Split<'a> {
    pub dialect: Dialect,
    cells: Cells,
    /// Whether the spaces at every second place could be floor, or could only part the cells.
    is_in_doubt: bool,
    legend: &'a Legend,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cells {
    Words,
    /// After so many spaces, every `step`th character.
    Characters {
        indent: usize,
        step: usize,
    },
}

impl<'a> Split<'a> {
    pub fn of(rows: &[StoredRow], notes: &'a Notes) -> Self {
        let legend = &notes.legend;
        let (dialect, indent) = (dialect(rows, legend), indent(rows));
        let separates = |symbol: char| {
            (DELIMITERS.contains(&symbol) || (dialect == Dialect::Digits && " |".contains(symbol)))
                && legend.given(symbol.encode_utf8(&mut [0; 4])).is_none()
        };
        let is_separated = |row: &StoredRow| {
            let text = row.line.text.trim();
            (row.is_separated() && dialect == Dialect::Digits)
                || (!row.is_plain && text.trim_end_matches(DELIMITERS).contains(separates))
        };
        let is_spaced = dialect != Dialect::Digits && is_spaced(rows, indent);
        let may_be_floor = is_spaced && may_be_floor(rows);
        let step = if is_spaced && !may_be_floor { 2 } else { 1 };
        let cells = match rows.iter().any(is_separated) {
            true => Cells::Words,
            false => Cells::Characters { indent, step },
        };
        Self { dialect, cells, is_in_doubt: may_be_floor && legend.given(" ").is_none(), legend }
    }

    /// In a line that holds a whole maze, every space among characters is floor.
    pub fn of_joined(line: &StoredRow, notes: &'a Notes) -> Self {
        let split = Self::of(std::slice::from_ref(line), notes);
        let cells = match split.cells {
            Cells::Words => Cells::Words,
            Cells::Characters { .. } => Cells::Characters { indent: 0, step: 1 },
        };
        Self { cells, is_in_doubt: false, ..split }
    }

    pub fn require_sure(&self, first: &StoredRow) -> Result<()> {
        let cause = "the spaces at every second place could be floor, or only part the cells";
        let hint = "for floor give {} open=space; or else draw the floor as `.`";
        let first_space = first.line.text.len() - first.line.text.trim_start().len() + 1;
        match self.is_in_doubt {
            true => Err(first.line.error(first_space, cause).advising(hint, &[Setting::Legend])),
            false => Ok(()),
        }
    }

    /// Whether a row's text is its cells, one byte each.
    pub fn is_direct(&self, row: &StoredRow) -> bool {
        row.is_plain
            && self.dialect == Dialect::Digits
            && row.is_separated() == (self.cells == Cells::Words)
    }

    /// The widths that the maze may have: from that of its symbols, to that with the spaces after
    /// them. Among digits the first row decides, and among characters the longest.
    pub fn widths(&self, rows: &[StoredRow]) -> RangeInclusive<usize> {
        let widths = |row: &StoredRow| {
            if self.is_direct(row) {
                return [row.length(); 2];
            }
            let text = &row.written().text;
            let trimmed = text.trim_end_matches(|symbol: char| {
                symbol.is_whitespace() || self.cells == Cells::Words && DELIMITERS.contains(&symbol)
            });
            let least = self.tokens(trimmed).count();
            [least, if trimmed.len() == text.len() { least } else { self.tokens(text).count() }]
        };
        let deciding = if self.dialect == Dialect::Digits { 1 } else { rows.len() };
        let [least, most] = (rows.iter().take(deciding).map(widths))
            .fold([0; 2], |widest, row| [widest[0].max(row[0]), widest[1].max(row[1])]);
        least..=most
    }

    pub fn tokens<'t>(&self, text: &'t str) -> Box<dyn Iterator<Item = Token<'t>> + 't> {
        let is_digits = self.dialect == Dialect::Digits;
        match self.cells {
            // Among digits, empty fields around a row are a spreadsheet's padding.
            Cells::Words if is_digits => {
                let mut words = Row::of(text).words;
                while words.pop_if(|word| word.text.is_empty()).is_some() {}
                Box::new(words.into_iter().skip_while(|word| word.text.is_empty()))
            }
            Cells::Words => Box::new(Row::of(text).words.into_iter()),
            Cells::Characters { indent, step } => {
                let indent = if is_digits { text.len() - text.trim_start().len() } else { indent };
                let mut text =
                    text.trim_end_matches(|c| DELIMITERS.contains(&c) && !self.legend.knows(c));
                if is_digits {
                    text = text.trim_end();
                }
                let row = Token { text: text.get(indent..).unwrap_or(""), offset: indent };
                Box::new(row.characters().step_by(step))
            }
        }
    }
}

fn dialect(rows: &[StoredRow], legend: &Legend) -> Dialect {
    let texts = || rows.iter().filter(|row| !row.is_plain).map(|row| &row.line.text);
    let has = |symbol: char| texts().any(|text| text.contains(symbol));
    let has_digits = || rows.iter().any(|row| row.line.text.contains(|c: char| c.is_ascii_digit()));
    if has('%')
        && has('P')
        && texts().any(|text| text.trim().contains(' '))
        && !is_spaced(rows, indent(rows))
    {
        Dialect::Pacman
    } else if WALLS.into_iter().any(has) || legend.given(" ").is_some() || !has_digits() {
        Dialect::Characters
    } else {
        Dialect::Digits
    }
}

/// The spaces that every row begins with.
fn indent(rows: &[StoredRow]) -> usize {
    let texts = rows.iter().filter(|row| !row.line.is_blank()).map(|row| &row.line.text);
    texts.map(|text| text.len() - text.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0)
}

/// Whether every second character of every row is a space.
fn is_spaced(rows: &[StoredRow], indent: usize) -> bool {
    let texts = || rows.iter().map(|row| row.line.text.get(indent..).unwrap_or("").trim_end());
    texts().all(|text| text.chars().skip(1).step_by(2).all(|symbol| symbol == ' '))
}

/// Whether spaces at every second place may as well be floor: no other floor is drawn, and no
/// border shows how far apart the cells are.
fn may_be_floor(rows: &[StoredRow]) -> bool {
    let is_border = |row: &StoredRow| row.line.text.matches(WALLS).count() > 2;
    let has_own_floor = |row: &StoredRow| {
        row.line.text.contains(|it: char| !(" #%█SAPGEBF".contains(it.to_ascii_uppercase())))
    };
    rows.iter().any(|row| row.line.text.trim().contains(' '))
        && rows.iter().any(|row| row.line.text.contains(WALLS))
        && !rows.iter().any(has_own_floor)
        && !rows.first().into_iter().chain(rows.last()).all(is_border)
}
