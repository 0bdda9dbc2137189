//! The formats: one table ties each name to its reader and its writer.

mod answers;
mod detect;
mod document;
mod grid_kind;
mod keeps;
mod read;
mod results;
mod table;

use std::fmt;
use std::str::FromStr;

pub use answers::{Answers, Layout, Opened, Wanted, heading_of};
pub use document::{Document, write};
pub use read::{Source, entries, only, read, read_with};
pub use results::{as_puzzles, no_puzzle};
pub use table::{Framing, Row, Writer};

use crate::puzzle::wording::{all_of, one_of};
use crate::puzzle::{Entry, Error, Kind, Puzzle, Result};
use crate::render::{self, Notation, Out};

/// A file format. It parses from, and displays as, the name that `--to` takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// What `solve` prints: `line` or `grid` as the input was, and a list as rows.
    #[default]
    Text,
    /// Specs in TOML.
    Toml,
    /// Specs or results in JSON, one object a line.
    Json,
    /// Spaced numbers: a maze in 0/1/2/3, a sudoku with 0 for a blank, queens on 0/1 boards.
    Grid,
    /// A sudoku on each line.
    Line,
    /// A 9×9 sudoku on each line, as SudoCue saves them.
    Sdm,
    /// A sudoku with rules between its boxes.
    Boxed,
    /// A data set with a sudoku in each row.
    Csv,
    /// SadMan Sudoku.
    Sdk,
    /// Simple Sudoku.
    Ss,
    /// OpenSudoku's XML.
    OpenSudoku,
    /// A sudoku in ipuz.
    Ipuz,
    /// Game IDs of Simon Tatham's Solo.
    Solo,
    /// A maze in characters.
    Ascii,
    /// A drawing of thin walls.
    Walls,
    /// A micromouse maze of 256 bytes.
    Maz,
    /// A micromouse maze as lines of `x y N E S W`.
    Num,
    /// A hex digit of walls for each cell.
    Hex,
    /// The table that pyamaze saves.
    Pyamaze,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// A portable bitmap.
    Pbm,
    /// A picture in PNG.
    Png,
    /// A picture in SVG.
    Svg,
    /// A drawing for a terminal.
    Term,
}

impl Format {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        table::ROWS.iter().map(|row| row.format)
    }

    pub(crate) fn row(self) -> &'static Row {
        &table::ROWS[self as usize]
    }

    /// The format that is written to a file with this extension, given in lower case.
    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        Self::all().find(|format| format.row().extensions.contains(&extension))
    }

    /// How it writes answers while they are found, if it can.
    pub(crate) fn notation(self, colour: bool) -> Option<Notation> {
        match self.row().writer {
            Writer::Answers(Notation::Term { .. }) => Some(Notation::Term { colour }),
            Writer::Answers(notation) => Some(notation),
            Writer::Single(_) | Writer::Collection(_) => None,
        }
    }

    pub(crate) fn check_kind(self, kind: Kind) -> Result<()> {
        let holds = |format: &Self| format.row().kinds.contains(&kind);
        if holds(&self) {
            return Ok(());
        }
        let others: Vec<_> = Self::all().filter(holds).collect();
        Err(Error::new(format!(
            "`{self}` is a format for {}, not {kind}",
            all_of(self.row().kinds)
        ))
        .with_hint(format!("for {kind}, use {}", one_of(&others))))
    }

    /// Refuses a puzzle that the format cannot hold, where that is plain without writing it.
    pub(crate) fn check(self, entry: &Entry, is_unsolved: bool) -> Result<()> {
        let row = self.row();
        self.check_kind(entry.puzzle.kind())?;
        let Puzzle::Sudoku(grid) = &entry.puzzle else { return Ok(()) };
        let (side, shape) = (grid.side(), grid.shape());
        if row.keeps.only_nine && side != 9 {
            Err(Error::new(format!("`{self}` holds only 9×9 sudokus, not {side}×{side}")))
        } else if !row.keeps.any_box && !shape.is_default() && is_unsolved {
            Err(Error::new(format!("`{self}` cannot say that the boxes are {shape}"))
                .with_hint("`boxed`, `solo`, `toml` and `json` can"))
        } else {
            Ok(())
        }
    }

    /// The bytes of one entry, in a format that needs nothing around them.
    pub(crate) fn render(self, entry: &Entry, source: &str, colour: bool, out: Out) -> Result<()> {
        match (self.notation(colour), &self.row().writer) {
            (Some(notation), _) => render::write_answer(notation, entry, source, out),
            (_, Writer::Single(write)) => write(entry, out),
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
        let names: Vec<_> = Self::all().map(|format| format.row().name).collect();
        let found = Self::all().find(|format| format.row().name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown("format", name, &names))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_variants() {
        assert!(Format::all().all(|format| format.row().format == format));
        assert_eq!(Format::all().last(), Some(Format::Term));
    }
}
