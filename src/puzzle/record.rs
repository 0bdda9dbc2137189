//! A puzzle together with what its file says about it.

use std::sync::Arc;

use super::{
    Answer, Detail, Details, Direction, Error, Expect, Kind, Loss, Maze, Place, Puzzle,
    SolveOptions, Sudoku,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub puzzle: Puzzle,
    /// Where it begins.
    pub place: Place,
    pub details: Details,
    pub options: SolveOptions,
    pub expect: Option<Expect>,
    /// The solution that the file stores beside a sudoku.
    pub stored: Option<Sudoku>,
    /// The answer that a data set stores beside the puzzle, where that is no plain sudoku grid.
    pub stored_answer: Option<String>,
    /// Whether its answer is to count queens and positions from 1.
    pub counts_from_one: bool,
    /// What the player has entered in a saved sudoku: a value or 0 for each cell, or nothing.
    pub entries: Vec<u8>,
    /// The route that the file stores beside a maze.
    pub route: Option<Vec<Direction>>,
    pub provenance: Provenance,
    /// Whether its file has a sudoku in each line or row, so that it is answered in one line.
    pub per_line: bool,
    /// The line that states a sudoku, where that line has no other.
    pub text: Option<String>,
    pub data_row: Option<DataRow>,
    /// Parts of the file that are not modelled, such as a player's entries in a saved game.
    pub unread: Vec<Loss>,
    /// The error to give if its details are written, when their bytes could not all be decoded.
    pub undecoded: Option<Error>,
}

/// What states a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Grid,
    Spec,
    /// A spec, with its grid in another file.
    Link,
}

impl Record {
    pub fn new(puzzle: Puzzle, place: Place) -> Self {
        Self {
            puzzle,
            place,
            details: Details::new(),
            options: SolveOptions::default(),
            expect: None,
            stored: None,
            stored_answer: None,
            counts_from_one: false,
            entries: Vec::new(),
            route: None,
            provenance: Provenance::Grid,
            per_line: false,
            text: None,
            data_row: None,
            unread: Vec::new(),
            undecoded: None,
        }
    }

    /// Takes the caller's options in the place of its spec's, where both say something.
    pub fn apply(&mut self, options: &SolveOptions) {
        self.options = options.over(&self.options);
    }
}

/// One puzzle of a file, with its title, its other details and the options of its spec; and its
/// answer once it has been solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(crate) record: Record,
    pub(crate) answer: Option<Answer>,
}

impl Entry {
    /// The puzzle. A maze that has been solved carries its marks.
    pub fn puzzle(&self) -> &Puzzle {
        let marked = self.answer.as_ref().and_then(|answer| answer.outcome.marked.as_deref());
        marked.unwrap_or(&self.record.puzzle)
    }

    /// The answer, once it has been solved.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// The options of its spec, and over them those that it has been solved with.
    pub fn options(&self) -> &SolveOptions {
        &self.record.options
    }

    /// The title or name, if the file gives one.
    pub fn name(&self) -> Option<&str> {
        self.detail(Detail::Name)
    }

    /// The line of the file on which the puzzle begins, from 1.
    pub fn line(&self) -> u64 {
        self.record.place.line
    }

    /// The author, the rating or the like, if the file gives it.
    pub fn detail(&self, detail: Detail) -> Option<&str> {
        self.record.details.get(&detail).map(String::as_str)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.record.puzzle.kind()
    }
}

impl From<Record> for Entry {
    fn from(record: Record) -> Self {
        Self { record, answer: None }
    }
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Record::new(puzzle, Place::new(1, "", 0)).into()
    }
}

impl From<Maze> for Entry {
    fn from(maze: Maze) -> Self {
        Puzzle::Maze(maze).into()
    }
}

impl From<Sudoku> for Entry {
    fn from(sudoku: Sudoku) -> Self {
        Puzzle::Sudoku(sudoku).into()
    }
}

/// The row of a data set that a puzzle came from, for writing it back with its columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataRow {
    pub header: Option<Arc<[String]>>,
    pub delimiter: u8,
    pub fields: Vec<String>,
    /// What a file with types stored for the first of the fields.
    pub typed: Option<Typed>,
    /// The fields that an operation has added and that are numbers.
    pub numbers: Vec<(usize, Number)>,
}

/// A row of a Parquet file as it was stored. Only the table layer looks inside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed {
    pub schema: Arc<[u8]>,
    pub values: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Whole,
    Real,
}

impl DataRow {
    /// A row without a header.
    pub fn of(fields: Vec<String>) -> Self {
        Self { header: None, delimiter: b',', fields, typed: None, numbers: Vec::new() }
    }
}
