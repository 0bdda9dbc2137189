//! Which row of a table names its columns. Titles may stand above it, and a table need not have one.

use super::row::Row;

/// What the caller knows about a table before it is opened.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    /// Names of columns. A row that has one of them is the header.
    pub names: &'a [&'a str],
    /// Whether a cell that has letters in it is plainly data, and no name.
    pub is_data: fn(&str) -> bool,
    /// Whether a row of text is a comment, and no header.
    pub is_comment: fn(&Row) -> bool,
    /// The sheet of a workbook, by name or number.
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code))]
    pub sheet: Option<&'a str>,
    /// The last line to wait for before the first row is given, where someone awaits each answer.
    pub last_line: Option<u64>,
}

impl Default for Expected<'_> {
    fn default() -> Self {
        Self { names: &[], is_data: |_| false, is_comment: |_| false, sheet: None, last_line: None }
    }
}

pub fn is_same_name(a: &str, b: &str) -> bool {
    let letters = |name| str::trim(name).chars().flat_map(char::to_lowercase);
    letters(a).eq(letters(b))
}

/// A name for a new column. One that is taken gets a number, as in `rating_2`.
pub fn free_name<'a>(name: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let (mut free, mut number) = (name.to_owned(), 1);
    while taken.clone().any(|own| is_same_name(own, &free)) {
        number += 1;
        free = format!("{name}_{number}");
    }
    free
}

impl Expected<'_> {
    pub(super) fn has_data(&self, row: &Row) -> bool {
        let is_number = |cell: &str| {
            cell.contains(|it: char| it.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
        };
        row.filled().any(|cell| is_number(cell) || (self.is_data)(cell))
    }

    pub(super) fn has_name(&self, row: &Row) -> bool {
        // A small number is the number of a column, and a larger one, such as a year, is a name.
        let is_name = |name: &&&str| !name.parse().is_ok_and(|it: usize| it <= row.width());
        let mut names = self.names.iter().filter(is_name);
        names.any(|name| row.filled().any(|cell| is_same_name(cell, name)))
    }

    /// The index of the header among a table's first rows.
    ///
    /// It is the row that has an expected name. Without one, it is the fullest row of words that has
    /// data below it, and no data as full above it.
    pub(super) fn header(&self, rows: &[&Row]) -> Option<usize> {
        let is_one_column = rows.iter().all(|row| row.width() < 2 || (self.is_comment)(row));
        let has_data: Vec<_> = rows.iter().map(|row| self.has_data(row)).collect();
        let last_data = has_data.iter().rposition(|&has| has).unwrap_or(rows.len());
        let (mut best, mut fullest_data) = (None::<(usize, Rank)>, 0);
        for (at, row) in rows.iter().enumerate().filter(|(_, row)| !(self.is_comment)(row)) {
            let (filled, is_wide) = (row.filled().count(), is_one_column || row.width() > 1);
            let is_named = self.has_name(row) && filled >= fullest_data;
            let is_words = !has_data[at];
            if is_named || is_words && is_wide && filled > fullest_data && at < last_data {
                let rank = Rank { is_wide, is_named, is_words, filled };
                // Of two equal rows the second may be damaged data, unless an empty line parts them.
                let follows_gap = || !is_named && row.line > rows[at - 1].last_line() + 1;
                if best.is_none_or(|(_, other)| rank > other || rank == other && follows_gap()) {
                    best = Some((at, rank));
                }
            }
            if has_data[at] {
                fullest_data = fullest_data.max(filled);
            }
        }
        best.map(|(at, _)| at)
    }
}

/// How good a header a row would be. The earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_wide: bool,
    is_named: bool,
    is_words: bool,
    filled: usize,
}
