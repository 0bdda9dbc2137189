//! Errors as data: a cause, a place and a hint.

use std::{fmt, io};

use super::wording;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what might mend it.
///
/// It displays as `path:line:column: cause`, with the parts that are known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    cause: String,
    hint: Option<String>,
    path: Option<String>,
    place: Option<Place>,
    io: Option<io::ErrorKind>,
}

/// A place in a text, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    /// In characters, from 1.
    pub column: usize,
    /// The line, cropped around the column when it is long.
    pub excerpt: String,
    /// Where the column lies in the excerpt, in bytes.
    pub caret: usize,
}

impl Place {
    /// Characters kept on each side of the column: a 9×9 line stays whole.
    const CONTEXT: usize = 90;

    /// The place `offset` bytes into the `text` of a line.
    pub fn new(line: u64, text: &str, offset: usize) -> Self {
        let offset = (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let (before, after) = text.split_at(offset.unwrap_or(0));
        let column = before.chars().count() + 1;
        let mut excerpt = match before.char_indices().nth_back(Self::CONTEXT) {
            Some((cut, _)) => format!("…{}", &before[cut..]),
            None => before.to_owned(),
        };
        let caret = excerpt.len();
        match after.char_indices().nth(Self::CONTEXT) {
            Some((cut, _)) => excerpt.extend([&after[..cut], "…"]),
            None => excerpt.push_str(after),
        }
        Self { line, column, excerpt, caret }
    }
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Parts { cause: cause.into(), ..Parts::default() }))
    }

    /// A name that is none of `known`, with the nearest of them as the hint.
    pub(crate) fn unknown(what: &str, name: &str, known: &[&str]) -> Self {
        let lower = name.to_lowercase();
        let likeness = |other: &str| strsim::jaro_winkler(&lower, other);
        let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint = match nearest {
            Some(nearest) if likeness(nearest) > 0.7 => format!("did you mean `{nearest}`?"),
            _ => format!("use {}", wording::one_of(known)),
        };
        Self::new(format!("unknown {what} {}", wording::quoted(name))).with_hint(hint)
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Gives the error a place unless it has one.
    pub(crate) fn or_at(mut self, place: impl FnOnce() -> Place) -> Self {
        self.0.place.get_or_insert_with(place);
        self
    }

    /// Names the file unless one is named already, as when a spec leads to another file.
    pub(crate) fn in_file(mut self, path: &str) -> Self {
        self.0.path.get_or_insert_with(|| path.to_owned());
        self
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.cause
    }

    /// What might mend it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The file at fault.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.place().map(|place| place.line)
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place().map(|place| place.column)
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Set when a read or a write failed, as opposed to its content being wrong.
    pub(crate) fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.io == Some(io::ErrorKind::BrokenPipe)
    }

    /// `path:line:column`, or as much of it as is known.
    pub(crate) fn location(&self) -> Option<String> {
        self.0.location()
    }
}

impl Parts {
    fn location(&self) -> Option<String> {
        let place = self.place.as_ref().map(|place| format!("{}:{}", place.line, place.column));
        match (&self.path, place) {
            (Some(path), Some(place)) => Some(format!("{path}:{place}")),
            (path, place) => place.or_else(|| path.clone()),
        }
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.location() {
            Some(location) => write!(f, "{location}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let mut converted = Self::new(error.to_string());
        converted.0.io = Some(error.kind());
        converted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cropped_around_its_column() {
        let line = format!("{}é!{}", "a".repeat(5000), "b".repeat(5000));
        let place = Place::new(3, &line, 5002);
        assert_eq!(place.column, 5002);
        assert!(place.excerpt[place.caret..].starts_with("!b"));
        assert!(place.excerpt.len() < 200);
    }
}
