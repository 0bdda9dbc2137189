//! From bytes to records: finding the reader, and reading the grids that a spec wraps.

use std::io::Read;
use std::rc::Rc;

use super::table::{Reader, Statements};
use super::{Format, as_puzzles, detect};
use crate::parse::input::Input;
use crate::parse::lines::PassedOver;
use crate::parse::spec::{self, Body, Stated, Wrapped};
use crate::parse::{self, Lines, ReadOptions, Record, Records, just, one_by_one};
use crate::puzzle::{Entry, Error, Kind, Maze, Place, Puzzle, Result, Spec, Sudoku};

/// Opens the file that a spec names, and gives its path for messages.
pub type Link<'a> = Rc<dyn Fn(&str) -> Result<(String, Box<dyn Read>)> + 'a>;

/// How one input is read.
#[derive(Clone, Default)]
pub struct Source<'a> {
    pub from: Option<Format>,
    pub options: ReadOptions,
    pub link: Option<Link<'a>>,
    pub passed_over: PassedOver,
}

impl<'a> Source<'a> {
    /// Every record of an input, and an error if it has none.
    pub fn records(&self, bytes: impl Read + 'a) -> Records<'a> {
        or_nothing_found(Input::new(bytes).and_then(|input| self.input(input)).unwrap_or_else(just))
    }

    /// The records of the keys that `-e` gives.
    pub fn inline(&self, keys: &str) -> Records<'a> {
        or_nothing_found(self.unwrap_all(Box::new(parse::toml::read_inline(keys).into_iter())))
    }

    pub(super) fn input(&self, input: Input<'a>) -> Result<Records<'a>> {
        let format = match self.from {
            None => detect::binary(input.head())?,
            given => given,
        };
        Ok(match format.map(reader).transpose()? {
            Some(Reader::Bytes(read)) => read(input, &self.options),
            _ => self.text(input.into_lines()),
        })
    }

    pub fn text(&self, mut lines: Lines<'a>) -> Records<'a> {
        lines.passed_over = self.passed_over.clone();
        let format = self.from.unwrap_or_else(|| detect::text(&mut lines, &self.options));
        match reader(format) {
            Ok(Reader::Text(read)) => read(lines, &self.options),
            Ok(Reader::Document(read)) => self.unwrap_all(read(lines, &self.options)),
            Ok(Reader::Bytes(_)) => just(Error::new(format!("`{format}` is not text"))),
            Err(error) => just(error),
        }
    }

    fn unwrap_all(&self, statements: Statements<'a>) -> Records<'a> {
        let source = self.clone();
        Box::new(statements.flat_map(move |stated| match stated {
            Stated::Ready(record) => just(record),
            Stated::Wrapped(wrapped) => source.unwrap(*wrapped),
        }))
    }

    /// The puzzles of a spec's `grid` or `file`, each with what the spec says.
    fn unwrap(&self, wrapped: Wrapped) -> Records<'a> {
        let Wrapped { body, place, reading, details, options, expect, solution } = wrapped;
        let reading = ReadOptions { answers: false, ..self.options.over(reading) };
        let kind = reading.kind;
        let stored = solution.map(|lines| stored_solution(lines, &reading)).transpose();
        let (records, path) = match (body, &self.link) {
            (Body::Text(lines), _) => (or_nothing_found(detect::read_grids(lines, &reading)), None),
            (Body::File(name), Some(link)) => match link(&name) {
                Ok((path, bytes)) => {
                    let inner = Source { options: reading.for_file(&name), ..Source::default() };
                    (inner.records(bytes), Some(path))
                }
                Err(error) => (just(error.at(place.clone())), None),
            },
            (Body::File(_), None) => {
                let error = Error::new("a spec's `file` is followed only from a spec's own file")
                    .with_hint("name the maze or sudoku itself, or give it as `grid`");
                (just(error), None)
            }
        };
        Box::new(one_by_one(records).map(move |record| match (record, &stored) {
            (_, Err(error)) => Record::fault(error.clone().or_at(|| place.clone()), kind, false),
            (Record::Entry(entry), _) if kind.is_some_and(|kind| kind != entry.puzzle.kind()) => {
                let cause = format!("the grid is a {}, not the `kind` given", entry.puzzle.kind());
                Record::fault(Error::new(cause).at(place.clone()), kind, false)
            }
            (Record::Entry(mut entry), Ok(stored)) => {
                entry.details.extend(details.clone());
                entry.stored = stored.clone().or(entry.stored);
                (entry.place, entry.options) = (place.clone(), options.clone());
                (entry.expect, entry.data_row) = (expect.clone(), None);
                if let Puzzle::Maze(maze) = &mut entry.puzzle {
                    maze.override_endpoints(&options);
                }
                Record::Entry(entry)
            }
            (Record::Bad(mut fault), _) => {
                fault.kind = fault.kind.or(kind);
                fault.error = match &path {
                    Some(path) => fault.error.in_file(path),
                    None => fault.error.or_at(|| place.clone()),
                };
                Record::Bad(fault)
            }
            (other, _) => other,
        }))
    }
}

fn reader(format: Format) -> Result<Reader> {
    format.row().reader.ok_or_else(|| Error::new(format!("`{format}` is written, but not read")))
}

fn or_nothing_found(mut records: Records) -> Records {
    let mut found = false;
    Box::new(std::iter::from_fn(move || {
        let record = records.next();
        let is_first = !found && record.as_ref().is_none_or(|record| record.puzzles() > 0);
        found |= is_first;
        record.or_else(|| is_first.then(|| Error::new("no puzzle found").into()))
    }))
}

fn stored_solution(lines: Lines, options: &ReadOptions) -> Result<Sudoku> {
    let options = ReadOptions { kind: Some(Kind::Sudoku), ..options.clone() };
    only_sudoku(entries(or_nothing_found(detect::read_grids(lines, &options))))
}

pub fn entries(records: Records<'_>) -> impl Iterator<Item = Result<Entry>> + '_ {
    one_by_one(records).flat_map(as_puzzles).filter_map(|record| match record {
        Record::Entry(entry) => Some(Ok(*entry)),
        Record::Bad(fault) => Some(Err(fault.error)),
        Record::Claim(claim) => Some(Err(super::results::no_puzzle(&claim))),
        _ => None,
    })
}

/// Reads every puzzle of an input, in whatever format it is. A puzzle that cannot be read is an
/// error in its place, and those after it still follow.
///
/// No file is opened, so a spec's `file` is an error here: [`batch`](crate::batch) follows it.
pub fn read<'a>(bytes: impl Read + 'a) -> impl Iterator<Item = Result<Entry>> + 'a {
    read_with(bytes, None, &ReadOptions::default())
}

/// As [`read`], with the format, if it is known, and what else the file does not say.
pub fn read_with<'a, R: Read + 'a>(
    bytes: R,
    format: Option<Format>,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Entry>> + use<'a, R> {
    entries(Source { from: format, options: options.clone(), ..Source::default() }.records(bytes))
}

pub fn only(mut entries: impl Iterator<Item = Result<Entry>>) -> Result<Entry> {
    let first = entries.next().unwrap_or_else(|| Err(Error::new("no puzzle found")))?;
    match entries.next().transpose()? {
        Some(second) => {
            Err(Error::new("one puzzle is needed, and here is a second").at(second.place))
        }
        None => Ok(first),
    }
}

fn only_sudoku(entries: impl Iterator<Item = Result<Entry>>) -> Result<Sudoku> {
    match only(entries)?.puzzle {
        Puzzle::Sudoku(grid) => Ok(grid),
        other => Err(Error::new(format!("a sudoku is needed, not {}", other.kind()))),
    }
}

fn read_kind(text: &str, kind: Kind) -> impl Iterator<Item = Result<Entry>> + '_ {
    read_with(text.as_bytes(), None, &ReadOptions { kind: Some(kind), ..ReadOptions::default() })
}

/// Reads one sudoku in any text format.
impl std::str::FromStr for Sudoku {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        only_sudoku(read_kind(text, Kind::Sudoku))
    }
}

/// Reads one maze in any text format.
impl std::str::FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match only(read_kind(text, Kind::Maze))?.puzzle {
            Puzzle::Maze(maze) => Ok(maze),
            other => Err(Error::new(format!("a maze is needed, not {}", other.kind()))),
        }
    }
}

/// The one puzzle that a spec states.
impl TryFrom<Spec> for Entry {
    type Error = Error;

    fn try_from(spec: Spec) -> Result<Self> {
        let kind = spec.kind.ok_or_else(|| Error::new("a spec needs a `kind`"))?;
        let stated = spec::build(spec, kind, Place::new(1, "", 0), [1, 1]).map_err(|(_, e)| e)?;
        only(entries(Source::default().unwrap_all(Box::new(std::iter::once(stated)))))
    }
}
