//! How the rows of one maze fall into cells: by words, by characters, or by every second character.

use std::ops::RangeInclusive;

use super::legend::{Dialect, Legend};
use super::notes::Notes;
use super::row::StoredRow;
use crate::parse::tokens::{DELIMITERS, Row, Token, WALLS};

pub struct Split<'a> {
    pub dialect: Dialect,
    /// Whether the cells are words. Otherwise they are every `step`th character after the `indent`.
    has_words: bool,
    indent: usize,
    step: usize,
    /// Whether the spaces at every second place could be floor, or could only part the cells.
    pub is_in_doubt: bool,
    legend: &'a Legend,
}

impl<'a> Split<'a> {
    pub fn of(rows: &[StoredRow], notes: &'a Notes) -> Self {
        let legend = &notes.legend;
        let (dialect, indent) = (dialect(rows, legend), indent(rows));
        let separates = |symbol: char| {
            (DELIMITERS.contains(&symbol) || (dialect == Dialect::Digits && " |".contains(symbol)))
                && !legend.gives(symbol)
        };
        let is_separated = |row: &StoredRow| {
            let text = row.line.text.trim();
            (row.is_separated() && dialect == Dialect::Digits)
                || (!row.is_plain && text.trim_end_matches(DELIMITERS).contains(separates))
        };
        let is_spaced = dialect != Dialect::Digits && is_spaced(rows, indent);
        let may_be_floor = is_spaced && may_be_floor(rows);
        let step = if is_spaced && !may_be_floor { 2 } else { 1 };
        let has_words = rows.iter().any(is_separated);
        let is_in_doubt = may_be_floor && !legend.gives(' ');
        Self { dialect, has_words, indent, step, is_in_doubt, legend }
    }

    /// In a line that holds a whole maze, every space among characters is floor.
    pub fn of_joined(line: &StoredRow, notes: &'a Notes) -> Self {
        Self { indent: 0, step: 1, ..Self::of(std::slice::from_ref(line), notes) }
    }

    /// Whether a row's text is its cells, one byte each.
    pub fn is_direct(&self, row: &StoredRow) -> bool {
        row.is_plain && self.dialect == Dialect::Digits && row.is_separated() == self.has_words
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
                symbol.is_whitespace() || self.has_words && DELIMITERS.contains(&symbol)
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
        if self.has_words {
            // Among digits, empty fields around a row are a spreadsheet's padding.
            let is_padding = move |word: &Token| is_digits && word.text.is_empty();
            let mut words = Row::of(text).words;
            while words.pop_if(|word| is_padding(word)).is_some() {}
            return Box::new(words.into_iter().skip_while(is_padding));
        }
        let mut indent = self.indent;
        let mut cells = text.trim_end_matches(|c| DELIMITERS.contains(&c) && !self.legend.knows(c));
        if is_digits {
            (indent, cells) = (text.len() - text.trim_start().len(), cells.trim_end());
        }
        let row = Token { text: cells.get(indent..).unwrap_or(""), offset: indent };
        Box::new(row.characters().step_by(self.step))
    }
}

fn dialect(rows: &[StoredRow], legend: &Legend) -> Dialect {
    let texts = || rows.iter().filter(|row| !row.is_plain).map(|row| &row.line.text);
    let has = |symbol: char| texts().any(|text| text.contains(symbol));
    let has_digits = || rows.iter().any(|row| row.line.text.contains(|c: char| c.is_ascii_digit()));
    let has_spaces = || texts().any(|text| text.trim().contains(' '));
    if has('%') && has('P') && has_spaces() && !is_spaced(rows, indent(rows)) {
        Dialect::Pacman
    } else if WALLS.into_iter().any(has) || legend.gives(' ') || !has_digits() {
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
