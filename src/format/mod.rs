//! The formats: one table ties each name to its reader and its writer.

pub mod detect;
mod document;
mod keeps;
mod preview;
mod read;
mod results;
mod sign;
mod table;
mod undecoded;

use std::fmt;
use std::str::FromStr;

pub use document::{Document, write, write_with, write_with_losses};
pub use preview::{Preview, preview};
pub use read::{Source, only, read, read_with, read_with_warnings};
pub use results::{as_puzzles, no_puzzle};
pub use sign::Sign;
pub use table::Format;
use table::{FormatRow, Framing, Reader, Writer};

use crate::input::Undecoded;
use crate::puzzle::wording::{all_of, one_of};
use crate::puzzle::{
    Detail, Entry, Error, Kind, Maze, Puzzle, Record, Result, Setting, Sudoku, Sum,
};
use crate::render::{self, Notation, Out};

impl Format {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied()
    }

    pub(crate) fn row(self) -> &'static FormatRow {
        &table::ROWS[self as usize]
    }

    /// Its name, such as `sdk`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// What it is, in a few words.
    pub fn about(self) -> &'static str {
        self.row().about
    }

    /// The extensions of its files. The first is the one that is written.
    pub fn extensions(self) -> &'static [&'static str] {
        self.row().extensions
    }

    /// The kinds of puzzle that it holds.
    pub fn kinds(self) -> &'static [Kind] {
        self.row().kinds
    }

    /// Whether it is read as well as written.
    pub fn is_read(self) -> bool {
        self.row().reader.is_some()
    }

    /// Whether it is written.
    pub fn is_written(self) -> bool {
        !matches!(self.row().writer, Writer::None)
    }

    /// Whether it would garble a terminal.
    pub fn is_binary(self) -> bool {
        self.row().is_binary
    }

    /// Whether a file holds one puzzle and no more.
    pub fn holds_one_puzzle(self) -> bool {
        self.row().framing == Framing::OnePuzzle
    }

    /// The test of its first bytes, if it is not read as text.
    fn signature(self) -> Option<fn(&[u8]) -> bool> {
        match self.row().reader? {
            Reader::Bytes(test, _) | Reader::Picture(test, _) => Some(test),
            _ => None,
        }
    }

    pub(crate) fn reads_bytes(self) -> bool {
        self.signature().is_some()
    }

    /// Whether the rows of a data set are written to it with all their columns.
    pub(crate) fn keeps_columns(self) -> bool {
        self.row().keeps.columns
    }

    /// Whether it is written from whole entries, with something around them.
    pub(crate) fn is_collection(self) -> bool {
        matches!(self.row().writer, Writer::Collection(_))
    }

    /// The format that is written to a file with this extension, given in lower case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        Self::all().find(|format| format.row().extensions.contains(&extension))
    }

    /// How it writes answers while they are found, if it can.
    pub(crate) fn notation(self, colour: bool) -> Option<Notation> {
        match self.row().writer {
            Writer::Answers(Notation::Term { .. }) => Some(Notation::Term { colour }),
            Writer::Answers(notation) => Some(notation),
            _ => None,
        }
    }

    pub(crate) fn check_kind(self, kind: Kind) -> Result<()> {
        let holds = |format: &Self| format.row().kinds.contains(&kind) && format.is_written();
        if holds(&self) {
            return Ok(());
        } else if !self.is_written() {
            return Err(Error::bad_option(format!("`{self}` is read, but not written")));
        }
        let others: Vec<_> = Self::all().filter(holds).collect();
        let cause = format!("`{self}` is a format for {}, not {kind}", all_of(self.kinds()));
        Err(Error::new(cause).with_hint(format!("for {kind}, use {}", one_of(&others))))
    }

    /// Refuses a puzzle that the format cannot hold, where that is plain without writing it.
    pub(crate) fn check(self, record: &Record, is_unsolved: bool) -> Result<()> {
        let (keeps, kind) = (&self.row().keeps, record.puzzle.kind());
        self.check_kind(kind)?;
        if let Some(error) = &record.undecoded {
            // A result in JSON repeats only the title.
            let is_written = |detail: &Detail| {
                keeps.details.contains(detail)
                    && (is_unsolved || self != Self::Json || *detail == Detail::Name)
            };
            let mut written = record.details.iter().filter(|(detail, _)| is_written(detail));
            if written.any(|(_, text)| text.contains(Undecoded::MARK)) {
                return Err(error.clone());
            }
        }
        let has_rows = |sum: &Sum| sum.ledger.as_ref().is_some_and(|it| it.table.is_some());
        if record.options.part.is_some() && self.is_collection() && kind.takes(Setting::Part) {
            let error = self.refusal("would save the count of a part as the total");
            return Err(error.with_hint("use text or json"));
        }
        match &record.puzzle {
            Puzzle::Maze(maze) if is_unsolved => self.check_maze(maze),
            Puzzle::SubsetSum(sum) if keeps.columns && (is_unsolved || !has_rows(sum)) => {
                let cause = format!("of a sum, `{self}` holds only the matching rows of its table");
                Err(Error::new(cause).with_hint("use text, toml or json"))
            }
            Puzzle::Sudoku(grid) => self.check_sudoku(grid, record, is_unsolved),
            _ => Ok(()),
        }
    }

    fn check_maze(self, maze: &Maze) -> Result<()> {
        let (keeps, shape) = (&self.row().keeps, maze.shape());
        if maze.tolls.is_some() && !keeps.costs && self.is_read() {
            let error = self.refusal("cannot hold the costs of cells");
            return Err(error.with_hint("`costs`, `toml` and `json` can"));
        } else if self == Self::Line && maze.known_endpoints().is_none() {
            // Without their letters, several lines would be read back as the rows of one maze.
            let error = self.refusal("needs a maze's start and goal");
            return Err(
                error.advising("give them with {} and {}", &[Setting::Start, Setting::Goal])
            );
        }
        let Some(other) = (keeps.shape)(maze).filter(|&it| it != shape) else { return Ok(()) };
        let error = self.refusal(&format!("would give this maze of {shape} back as {other}"));
        Err(error.with_hint("`ascii`, `csv` and `json` keep its shape"))
    }

    fn check_sudoku(self, grid: &Sudoku, record: &Record, is_unsolved: bool) -> Result<()> {
        let (keeps, side, shape) = (&self.row().keeps, grid.side(), grid.shape());
        // The rows of a data set are written back as they were, and lose no rule that they had.
        let states_rules = is_unsolved || keeps.rules_with_answer && record.data_row.is_none();
        let unheld = |format: Self| (format.row().keeps.unheld_rules)(grid);
        if states_rules && !grid.is_classic() && !unheld(self).is_empty() {
            let holds = |&it: &Self| it.is_read() && !it.is_binary() && unheld(it).is_empty();
            let others: Vec<_> = Self::all().filter(holds).map(|it| format!("`{it}`")).collect();
            let error = self.refusal(&format!("cannot hold {}", all_of(&unheld(self))));
            Err(error.with_hint(format!("{} can", all_of(&others))))
        } else if keeps.only_nine && side != 9 {
            Err(self.refusal(&format!("holds only 9×9 sudokus, not {side}×{side}")))
        } else if !keeps.any_box && !shape.is_default() && is_unsolved {
            let error = self.refusal(&format!("cannot say that the boxes are {shape}"));
            Err(error.with_hint("`boxed`, `solo`, `toml` and `json` can"))
        } else {
            Ok(())
        }
    }

    /// An error whose message is the format's name, and then these words.
    fn refusal(self, words: &str) -> Error {
        Error::new(format!("`{self}` {words}"))
    }

    /// The bytes of one entry, in a format that needs nothing around them.
    pub(crate) fn render(
        self,
        entry: &Entry,
        source: &str,
        colour: bool,
        options: &render::WriteOptions,
        out: Out,
    ) -> Result<()> {
        match (self.notation(colour), &self.row().writer) {
            (Some(notation), _) => render::write_answer(notation, entry, source, out),
            (_, Writer::Single(write)) => write(entry, out),
            (_, Writer::Picture(write)) => write(entry, &options.picture, out),
            _ => Err(Error::new(format!("`{self}` is written as a whole file"))),
        }
    }

    /// Whether several files' answers in it need `==> path <==` to be told apart.
    pub(crate) fn takes_headings(self) -> bool {
        self.row().framing == Framing::Text
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.row().name)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names: Vec<_> = Self::all().map(Self::name).collect();
        let found = Self::all().find(|format| format.row().name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown("format", name, &names))
    }
}
