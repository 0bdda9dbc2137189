//! Errors as data: a cause, a place and a hint.

use std::{fmt, io};

use super::{Hint, Loss, Setting, wording};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what might mend it.
///
/// It displays as `path:line:column: cause`, with the parts that are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Parts>);

/// The sort of an [`Error`], for a program to act on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// What was read or built is no proper puzzle, or does not suit what was asked of it.
    #[default]
    Invalid,
    /// The input does not follow its format.
    Malformed,
    /// The input can be read in more than one way, and the hint says how to choose.
    Ambiguous,
    /// An option has a wrong value, is missing, or contradicts another.
    BadOption,
    /// The input holds no puzzle.
    NoPuzzle,
    /// The input has rules or a notation that are not modelled.
    Unsupported,
    /// The input is past a limit.
    Limit,
    /// A setting applies to no puzzle of the run.
    Inapplicable(Setting),
    /// The format cannot hold these.
    Lost(Vec<Loss>),
    /// The work was cancelled, or ran out of time.
    Stopped,
    /// A read or a write failed.
    Io(io::ErrorKind),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    cause: Cause,
    message: String,
    /// With its wording for the library.
    hint: Option<(Hint, String)>,
    path: Option<String>,
    place: Option<Place>,
}

/// The search was told to stop, or what it found could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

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
    /// An error with the cause [`Cause::Invalid`].
    pub fn new(message: impl Into<String>) -> Self {
        Self::of(Cause::Invalid, message)
    }

    /// An error with the cause [`Cause::BadOption`].
    pub fn bad_option(message: impl Into<String>) -> Self {
        Self::of(Cause::BadOption, message)
    }

    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::of(Cause::Malformed, message)
    }

    pub(crate) fn ambiguous(message: impl Into<String>) -> Self {
        Self::of(Cause::Ambiguous, message)
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::of(Cause::Unsupported, message)
    }

    /// An error with the cause [`Cause::Limit`].
    pub fn limit(message: impl Into<String>) -> Self {
        Self::of(Cause::Limit, message)
    }

    pub(crate) fn of(cause: Cause, message: impl Into<String>) -> Self {
        Self(Box::new(Parts { cause, message: message.into(), ..Parts::default() }))
    }

    pub(crate) fn no_puzzle() -> Self {
        Self::of(Cause::NoPuzzle, "no puzzle found")
    }

    /// An error of the system while `doing` something, such as `write`.
    pub fn failed(doing: &str, error: &io::Error) -> Self {
        let number = error.raw_os_error().map(|number| format!(" (os error {number})"));
        let reason = error.to_string().replace(&number.unwrap_or_default(), "");
        Self::of(Cause::Io(error.kind()), format!("cannot {doing}: {reason}"))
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
        Self::bad_option(format!("unknown {what} {}", wording::quoted(name))).with_hint(hint)
    }

    /// The same error, with what might mend it.
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        self.advising(hint, &[])
    }

    /// A hint with `{}` in the place of each setting.
    pub(crate) fn advising(
        mut self,
        text: impl Into<String>,
        settings: &'static [Setting],
    ) -> Self {
        let hint = Hint::new(text, settings);
        let worded = hint.worded(|setting| format!("`{}`", setting.key()));
        self.0.hint = Some((hint, worded));
        self
    }

    /// Puts words before the message.
    pub(crate) fn introduced(mut self, words: &str) -> Self {
        self.0.message.insert_str(0, words);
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
    pub fn in_file(mut self, path: &str) -> Self {
        self.0.path.get_or_insert_with(|| path.to_owned());
        self
    }

    /// What went wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The sort of error that it is.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// What might mend it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_ref().map(|(_, worded)| worded.as_str())
    }

    /// The same, for a caller with its own names for the settings.
    pub fn advice(&self) -> Option<&Hint> {
        self.0.hint.as_ref().map(|(hint, _)| hint)
    }

    /// The line at fault, cropped if it is long, and how many bytes into it the fault lies.
    pub fn excerpt(&self) -> Option<(&str, usize)> {
        self.place().map(|place| (&*place.excerpt, place.caret))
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

    /// Whether it is only that nobody reads the output any more.
    pub fn is_closed_pipe(&self) -> bool {
        self.0.cause == Cause::Io(io::ErrorKind::BrokenPipe)
    }

    /// Whether a read or a write failed, as opposed to its content being wrong.
    pub(crate) fn is_io(&self) -> bool {
        matches!(self.0.cause, Cause::Io(_))
    }

    /// `path:line:column`, or as much of it as is known.
    pub fn location(&self) -> Option<String> {
        let place = self.place().map(|place| format!("{}:{}", place.line, place.column));
        match (&self.0.path, place) {
            (Some(path), Some(place)) => Some(format!("{path}:{place}")),
            (path, place) => place.or_else(|| path.clone()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.location().iter().try_for_each(|location| write!(f, "{location}: "))?;
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::of(Cause::Io(error.kind()), error.to_string())
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::of(Cause::Stopped, "the time limit ran out")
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
