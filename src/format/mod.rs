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
use table::{FormatRow, Framing, Writer};

use crate::input::Undecoded;
use crate::puzzle::wording::{all_of, one_of};
use crate::puzzle::{Detail, Entry, Error, Kind, Record, Result};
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

    pub(crate) fn reads_bytes(self) -> bool {
        matches!(self.row().reader, Some(table::Reader::Bytes(..)))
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
            Writer::Single(_) | Writer::Picture(_) | Writer::Collection(_) | Writer::None => None,
        }
    }

    pub(crate) fn check_kind(self, kind: Kind) -> Result<()> {
        let holds = |format: &Self| format.row().kinds.contains(&kind) && format.is_written();
        if holds(&self) {
            return Ok(());
        } else if !self.is_written() {
            return Err(Error::new(format!("`{self}` is read, but not written")));
        }
        let others: Vec<_> = Self::all().filter(holds).collect();
        Err(Error::new(format!(
            "`{self}` is a format for {}, not {kind}",
            all_of(self.row().kinds)
        ))
        .with_hint(format!("for {kind}, use {}", one_of(&others))))
    }

    /// Refuses a puzzle that the format cannot hold, where that is plain without writing it.
    pub(crate) fn check(self, record: &Record, is_unsolved: bool) -> Result<()> {
        let row = self.row();
        self.check_kind(record.puzzle.kind())?;
        if let Some(error) = &record.undecoded {
            // A result in JSON repeats only the title.
            let is_written = |detail: &Detail| {
                row.keeps.details.contains(detail)
                    && (is_unsolved || self != Self::Json || *detail == Detail::Name)
            };
            let mut written = record.details.iter().filter(|(detail, _)| is_written(detail));
            if written.any(|(_, text)| text.contains(Undecoded::MARK)) {
                return Err(error.clone());
            }
        }
        if record.options.part.is_some()
            && self.is_collection()
            && record.puzzle.kind().takes(crate::Setting::Part)
        {
            return Err(Error::new(format!(
                "`{self}` would save the count of a part as the total"
            ))
            .with_hint("use text or json"));
        }
        let has_costs = record.puzzle.as_maze().is_some_and(|maze| maze.tolls.is_some());
        if has_costs && is_unsolved && !row.keeps.costs && self.is_read() {
            return Err(Error::new(format!("`{self}` cannot hold the costs of cells"))
                .with_hint("`costs`, `toml` and `json` can"));
        }
        let has_rows = |sum: &crate::Sum| {
            !is_unsolved && sum.ledger.as_ref().is_some_and(|it| it.table.is_some())
        };
        if row.keeps.columns && record.puzzle.as_subset_sum().is_some_and(|sum| !has_rows(sum)) {
            return Err(Error::new(format!(
                "of a sum, `{self}` holds only the matching rows of its table"
            ))
            .with_hint("use text, toml or json"));
        }
        let Some(grid) = record.puzzle.as_sudoku() else { return Ok(()) };
        let (side, shape) = (grid.side(), grid.shape());
        // The rows of a data set are written back as they were, and lose no rule that they had.
        let states_puzzle = is_unsolved || row.keeps.rules_with_answer && record.data_row.is_none();
        let unheld = if states_puzzle && !grid.is_classic() {
            (row.keeps.unheld_rules)(grid)
        } else {
            Vec::new()
        };
        if !unheld.is_empty() {
            let holds = |format: &Self| {
                format.is_read()
                    && !format.is_binary()
                    && (format.row().keeps.unheld_rules)(grid).is_empty()
            };
            let others: Vec<_> =
                Self::all().filter(holds).map(|format| format!("`{format}`")).collect();
            Err(Error::new(format!("`{self}` cannot hold {}", all_of(&unheld)))
                .with_hint(format!("{} can", all_of(&others))))
        } else if row.keeps.only_nine && side != 9 {
            Err(Error::new(format!("`{self}` holds only 9×9 sudokus, not {side}×{side}")))
        } else if !row.keeps.any_box && !shape.is_default() && is_unsolved {
            Err(Error::new(format!("`{self}` cannot say that the boxes are {shape}"))
                .with_hint("`boxed`, `solo`, `toml` and `json` can"))
        } else {
            Ok(())
        }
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
