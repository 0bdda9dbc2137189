//! Choosing a column: the one that the user names, or else the only one that could be meant.

use super::header::is_same_name;
use super::stream::Table;
use crate::puzzle::wording::{all_of, quoted};
use crate::puzzle::{Error, Result, Setting};

/// How many columns a message lists.
const MOST_LISTED: usize = 30;

/// A column, as a test of its name and its first cells sees it.
pub struct Column<'t, 'a> {
    table: &'t Table<'a>,
    pub index: usize,
    /// Empty in a table without a header.
    pub name: &'t str,
}

impl Column<'_, '_> {
    /// Its cells in the rows that have been read ahead.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.table.head().map(|row| row.cell(self.index))
    }

    pub fn is_named(&self, names: &[&str]) -> bool {
        names.iter().any(|name| is_same_name(name, self.name))
    }
}

impl<'a> Table<'a> {
    pub fn columns(&self) -> impl Iterator<Item = Column<'_, 'a>> {
        (0..self.width()).map(|index| Column { table: self, index, name: self.name(index) })
    }

    pub fn name(&self, column: usize) -> &str {
        self.names().get(column).map_or("", |name| name.trim())
    }

    /// A column as a message names it: by its name, or else by its number.
    pub fn described(&self, column: usize) -> String {
        match self.name(column) {
            "" => (column + 1).to_string(),
            name => quoted(name),
        }
    }

    fn listed(&self, columns: impl Iterator<Item = usize>) -> String {
        all_of(&Vec::from_iter(columns.take(MOST_LISTED).map(|column| self.described(column))))
    }

    /// The column that has this name, or else this number from 1. Case counts only where it has to.
    pub fn column(&self, given: &str, setting: &'static [Setting]) -> Result<usize> {
        let named = |is_it: fn(&str, &str) -> bool| {
            Vec::from_iter((0..self.names().len()).filter(|&at| is_it(self.name(at), given)))
        };
        // Only a header is typed by hand, so only there may `amount` and `Amount` be a slip.
        let exact = named(|name, given| name == given);
        let is_exact = exact.len() == 1 && self.header().is_none();
        let number = given.trim().parse().ok().filter(|it| (1..=self.width()).contains(it));
        match (&if is_exact { exact } else { named(is_same_name) }[..], number) {
            (&[column], _) => Ok(column),
            ([], Some(number)) => Ok(number - 1),
            ([], None) => Err(self.at_header(self.unknown(given))),
            _ => {
                let error = Error::ambiguous(format!("two columns are named {}", quoted(given)));
                Err(self.at_header(error.advising("give {} its number", setting)))
            }
        }
    }

    fn unknown(&self, given: &str) -> Error {
        let hint = match self.names() {
            [] if self.width() == 0 => "the table is empty".to_owned(),
            [] => format!("the table has no header, so give a number from 1 to {}", self.width()),
            names => format!("the columns are {}", self.listed(0..names.len())),
        };
        Error::bad_option(format!("unknown column {}", quoted(given))).with_hint(hint)
    }

    /// The column that holds `what`: the one that is given, or else the only one that passes a test.
    /// Where several pass, the error names them and the setting that chooses.
    pub fn choose(
        &self,
        given: Option<&str>,
        what: &str,
        setting: &'static [Setting],
        could_be: impl Fn(&Column) -> bool,
    ) -> Result<Option<usize>> {
        if let Some(given) = given {
            return self.column(given, setting).map(Some);
        }
        let candidates: Vec<_> = self.columns().filter(could_be).map(|it| it.index).collect();
        if candidates.len() < 2 {
            return Ok(candidates.first().copied());
        }
        let names = self.listed(candidates.into_iter());
        let error = Error::ambiguous(format!("the columns {names} could each hold {what}"));
        Err(self.at_header(error.advising("choose one with {}", setting)))
    }

    /// The error for a table in which no column passes the test.
    pub fn none_holds(&self, what: &str, setting: &'static [Setting]) -> Error {
        let names = self.listed(0..self.width());
        let error = Error::new(format!("no column plainly holds {what}; the table has {names}"));
        self.at_header(error.advising("choose one with {}", setting))
    }

    /// Places an error about the columns. A table that could not be read, or whose names could not be
    /// decoded, has that as its true cause.
    fn at_header(&self, error: Error) -> Error {
        let failure = self.first_error().filter(|it| it.is_io() || self.head().next().is_none());
        let undecoded = self.names().iter().find_map(|name| self.undecoded.check(name).err());
        let place = self.header().or(self.head().next()).map(|row| row.place(0));
        failure.cloned().or(undecoded).unwrap_or_else(|| place.into_iter().fold(error, Error::at))
    }
}
