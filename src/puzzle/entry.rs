//! A puzzle together with what its file says about it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Answer, Expect, Maze, Place, Puzzle, SolveOptions, Sudoku};

/// One puzzle of a file: the puzzle, its title and other details, the options of its spec, and its
/// answer once it has been solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(crate) puzzle: Puzzle,
    /// Where it begins.
    pub(crate) place: Place,
    pub(crate) details: Details,
    pub(crate) options: SolveOptions,
    pub(crate) expect: Option<Expect>,
    /// The solution that the file stores beside a sudoku.
    pub(crate) stored: Option<Sudoku>,
    /// Whether it came from a file with a sudoku per line or record, so is answered in one line.
    pub(crate) is_record: bool,
    pub(crate) data_row: Option<DataRow>,
    /// Parts of the file that are not modelled, such as a player's entries in a saved game.
    pub(crate) unread: Option<&'static str>,
    pub(crate) answer: Option<Answer>,
}

impl Entry {
    pub(crate) fn new(puzzle: Puzzle, place: Place) -> Self {
        Self {
            puzzle,
            place,
            details: Details::new(),
            options: SolveOptions::default(),
            expect: None,
            stored: None,
            is_record: false,
            data_row: None,
            unread: None,
            answer: None,
        }
    }

    /// The puzzle. A maze that has been solved carries its marks.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The title or name, if the file gives one.
    pub fn name(&self) -> Option<&str> {
        self.detail(Detail::Name)
    }

    /// The line of the file on which the puzzle begins, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    pub(crate) fn detail(&self, detail: Detail) -> Option<&str> {
        self.details.get(&detail).map(String::as_str)
    }
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle, Place::new(1, "", 0))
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

/// Something that a file says about a puzzle, and that travels with it between formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Name,
    Author,
    Rating,
    Description,
    Comment,
    Date,
    Source,
    Url,
}

pub type Details = BTreeMap<Detail, String>;

impl Detail {
    pub const ALL: [Self; 8] = [
        Self::Name,
        Self::Author,
        Self::Rating,
        Self::Description,
        Self::Comment,
        Self::Date,
        Self::Source,
        Self::Url,
    ];

    /// Its key in a spec, and its column in a data set.
    pub fn key(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Author => "author",
            Self::Rating => "rating",
            Self::Description => "description",
            Self::Comment => "comment",
            Self::Date => "date",
            Self::Source => "source",
            Self::Url => "url",
        }
    }

    /// The letter after `#` on its line in an `sdk` file.
    pub fn sdk_letter(self) -> char {
        match self {
            Self::Name => 'D',
            Self::Author => 'A',
            Self::Rating => 'L',
            Self::Description | Self::Comment => 'C',
            Self::Date => 'B',
            Self::Source => 'S',
            Self::Url => 'U',
        }
    }

    /// Its element in an OpenSudoku file.
    pub fn opensudoku_element(self) -> &'static str {
        match self {
            Self::Rating => "level",
            Self::Date => "created",
            Self::Url => "sourceURL",
            _ => self.key(),
        }
    }

    /// Its field in an ipuz file.
    pub fn ipuz_field(self) -> &'static str {
        match self {
            Self::Name => "title",
            Self::Rating => "difficulty",
            Self::Description => "intro",
            Self::Comment => "notes",
            Self::Source => "publisher",
            _ => self.key(),
        }
    }

    /// The detail that a data set's column or a JSON key stands for.
    pub fn of_key(key: &str) -> Option<Self> {
        match key.trim().to_lowercase().as_str() {
            "title" => Some(Self::Name),
            "difficulty" | "level" => Some(Self::Rating),
            "note" | "notes" => Some(Self::Comment),
            key => Self::ALL.into_iter().find(|detail| detail.key() == key),
        }
    }

    /// Adds a text to the details, after any that is there. An empty one says nothing.
    pub fn add(self, details: &mut Details, text: &str) {
        let text = text.trim();
        if !text.is_empty() {
            let held = details.entry(self).or_default();
            held.extend([if held.is_empty() { "" } else { "\n" }, text]);
        }
    }
}

/// The row of a data set that a sudoku came from, for writing it back with its columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataRow {
    pub header: Option<Arc<[String]>>,
    pub delimiter: u8,
    pub fields: Vec<String>,
}
