//! A verdict with its reason, and the ways to build one.

use super::drawing::Drawing;
use crate::input::PassedOver;
use crate::puzzle::wording::{all_of, quoted};
use crate::puzzle::{Cause, Conventions, Error, Hint, Kind, Position, Puzzle, Setting};

/// The outcome of one comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The two are the same, or the answer is right.
    #[default]
    Pass,
    /// They differ, or the answer is wrong.
    Fail,
    /// There was trouble, so nothing is known.
    Error,
}

impl Verdict {
    /// `pass`, `fail` or `error`.
    pub fn name(self) -> &'static str {
        ["pass", "fail", "error"][self as usize]
    }
}

/// A verdict, and the reason for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The verdict.
    pub verdict: Verdict,
    /// What differs or is wrong.
    pub message: String,
    /// The cells at fault.
    pub cells: Vec<Position>,
    /// What might mend it.
    pub hint: Option<Hint>,
    /// What the answer says that could not be checked, each by its name.
    pub unchecked: Vec<String>,
    /// Whether nothing is known because the work was cancelled or ran out of time.
    pub was_stopped: bool,
    /// The ways of counting under which the answer is right, where its notation has several.
    pub(super) conventions: Option<(Kind, Conventions)>,
    /// The line at fault, where it is not the answer's first.
    pub(crate) line: Option<u64>,
    pub(super) drawing: Vec<Drawing>,
}

impl Finding {
    pub(crate) fn fail(message: impl Into<String>) -> Self {
        Self { verdict: Verdict::Fail, message: message.into(), ..Self::default() }
    }

    pub(crate) fn pass(remark: String) -> Self {
        Self { message: remark, ..Self::default() }
    }

    pub(super) fn unchecked(name: impl Into<String>) -> Self {
        Self { unchecked: vec![name.into()], ..Self::default() }
    }

    /// Says how the answer was read.
    pub(super) fn read_as(mut self, reading: Option<String>) -> Self {
        match reading {
            Some(reading) if self.message.is_empty() => self.message = reading,
            Some(reading) => self.message += &format!(" ({reading})"),
            None => {}
        }
        self
    }

    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self { verdict: Verdict::Error, ..Self::fail(message) }
    }

    /// Trouble with the file `source`, or with one that it names.
    pub(crate) fn trouble(error: &Error, source: &str) -> Self {
        let is_elsewhere = error.path().is_some_and(|path| path != source);
        let message = if is_elsewhere { error.to_string() } else { error.message().to_owned() };
        let line = error.line().filter(|_| !is_elsewhere);
        Self { message, line, ..error.clone().into() }
    }

    /// With `{}` in the place of each setting.
    pub(crate) fn advising(self, text: &str, settings: &'static [Setting]) -> Self {
        Self { hint: Some(Hint::new(text, settings)), ..self }
    }

    pub(super) fn at(self, cells: Vec<Position>) -> Self {
        Self { cells, ..self }
    }

    /// Adds the drawing that `draw` makes of the cells at fault.
    pub(super) fn drawing(mut self, draw: impl FnOnce(&[Position]) -> Option<Drawing>) -> Self {
        self.drawing.extend(draw(&self.cells));
        self
    }

    /// The fault that is `what` and then the names of these cells, if there are any.
    pub(super) fn of_cells(what: &str, cells: Vec<Position>, name: fn(Position) -> String) -> Self {
        match cells[..] {
            [] => Self::default(),
            _ => Self::fail(format!("{what} {}", listed(&cells, name))).at(cells),
        }
    }

    pub(crate) fn on_line(self, line: impl Into<Option<u64>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// Puts words before the message of a fault.
    pub(crate) fn introduced(mut self, words: &str) -> Self {
        if self.verdict != Verdict::Pass {
            self.message.insert_str(0, words);
        }
        self
    }

    /// Lines that show the fault. In a grid, the cells at fault stand in square brackets.
    pub fn drawn(&self) -> Vec<String> {
        self.drawing.iter().flat_map(Drawing::lines).collect()
    }

    /// The two mazes or sudokus that [`drawn`](Self::drawn) shows a part of, unless they are very large.
    pub fn grids(&self) -> Option<[Puzzle; 2]> {
        self.drawing.iter().find_map(Drawing::grids)
    }

    /// The fault that lines were passed over, if any were.
    pub(crate) fn of_passed_over(PassedOver { count, first, .. }: &PassedOver) -> Self {
        let finding = match first.first() {
            _ if *count == 0 => return Self::default(),
            Some((_, text)) => Self::fail(format!("the line {} was passed over", quoted(text))),
            None => Self::fail("a line that is no part of the answer was passed over"),
        };
        finding.advising("set such lines aside with {} REGEX", &[Setting::Ignore])
    }

    /// Both findings as one.
    pub(crate) fn and(mut self, mut other: Self) -> Self {
        other.unchecked.retain(|name| !self.unchecked.contains(name));
        self.unchecked.append(&mut other.unchecked);
        let says_nothing = |it: &Self| it.verdict == Verdict::Pass && it.message.is_empty();
        if self.verdict == Verdict::Pass && (other.verdict != Verdict::Pass || says_nothing(&self))
        {
            return Self {
                unchecked: self.unchecked,
                conventions: other.conventions.or(self.conventions),
                ..other
            };
        } else if other.verdict == Verdict::Pass || other.message == self.message {
            return self;
        }
        self.verdict = self.verdict.max(other.verdict);
        self.was_stopped |= other.was_stopped;
        self.message = format!("{}; {}", self.message, other.message);
        if self.cells.is_empty() {
            self.cells = other.cells;
        }
        self.drawing.extend(other.drawing);
        self.hint = self.hint.or(other.hint);
        self
    }
}

impl From<Error> for Finding {
    fn from(error: Error) -> Self {
        let was_stopped = *error.cause() == Cause::Stopped;
        Self { hint: error.advice().cloned(), was_stopped, ..Self::error(error.message()) }
    }
}

/// A rule that is met, or the finding that it is not.
pub type Ruling<T = ()> = Result<T, Box<Finding>>;

pub fn wrong<T>(message: impl Into<String>) -> Ruling<T> {
    Err(Finding::fail(message).into())
}

impl From<Error> for Box<Finding> {
    fn from(error: Error) -> Self {
        Self::new(error.into())
    }
}

/// The first cells by name, and the number of the rest.
pub fn listed(cells: &[Position], name: fn(Position) -> String) -> String {
    const MOST: usize = 24;
    let names: Vec<_> = cells.iter().take(MOST).map(|&at| name(at)).collect();
    match cells.len() {
        2 => all_of(&names),
        ..=MOST => names.join(" "),
        all => format!("{} and {} more", names.join(" "), all - MOST),
    }
}

/// A number as a JSON result has it.
pub fn or_null(number: Option<impl ToString>) -> String {
    number.map_or("null".into(), |number| number.to_string())
}

pub fn maze_name(at: Position) -> String {
    at.to_string()
}

/// The places at which two grids of one size are not alike.
pub fn places_where<T>(
    a: &[T],
    b: &[T],
    cols: usize,
    differ: impl Fn(&T, &T) -> bool,
) -> Vec<Position> {
    let pairs = a.iter().zip(b).enumerate().filter(|(_, (a, b))| differ(a, b));
    pairs.map(|(index, _)| Position::of_index(index, cols)).collect()
}
