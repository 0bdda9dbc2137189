//! From bytes to records: finding the reader, and reading the grids that a spec wraps.

use std::cell::Cell;
use std::io::Read;
use std::rc::Rc;

use super::detect;
use super::sign::Sign;
use super::table::Reader;
use super::{Format, as_puzzles, undecoded};
use crate::input::{Pattern, SkippedLines};
use crate::parse::bytes::{Bytes, Reopen};
use crate::parse::spec::{self, Body, Stated, Statements, Wrapped};
use crate::parse::sudoku::{foreign, pairs};
use crate::parse::tokens::labels;
use crate::parse::{
    self, Line, Lines, Parsed, ReadOptions, Stream, dataset, json, just, ledger, maze, nested,
    one_by_one, one_maze, queens, sudoku, tables,
};
use crate::puzzle::record::Provenance;
use crate::puzzle::{
    Detail, Entry, Error, Kind, Maze, Place, Puzzle, Record, Result, Rules, Setting, Spec, Sudoku,
};
use crate::table::{self, Row, Table};

/// Opens the file that a spec names, and gives its path for messages.
pub type Link<'a> = Rc<dyn Fn(&str) -> Result<(String, Box<dyn Read>)> + 'a>;

/// How one input is read.
#[derive(Clone, Default)]
pub struct Source<'a> {
    pub from: Option<Format>,
    pub options: ReadOptions,
    pub link: Option<Link<'a>>,
    /// Opens the input again, if it is a file.
    pub reopen: Option<Reopen>,
    pub skipped: SkippedLines,
    /// The lines of a text that match one of these are not read.
    pub ignored: Vec<Pattern>,
    /// The format that the input turned out to be in.
    pub recognised: Rc<Cell<Option<Format>>>,
}

impl<'a> Source<'a> {
    /// Every record of an input, and an error if it has none.
    pub fn records(&self, bytes: impl Read + 'a) -> Stream<'a> {
        let mut source = self.for_puzzles();
        source.options.are_own = true;
        with_doubts(source.all_of(bytes))
    }

    fn all_of(&self, bytes: impl Read + 'a) -> Stream<'a> {
        or_nothing_found(self.bytes(bytes).and_then(|input| self.input(input)).unwrap_or_else(just))
    }

    /// The bytes of the input, with its encoding and the way to its file.
    pub fn bytes(&self, bytes: impl Read + 'a) -> Result<Bytes<'a>> {
        Ok(Bytes::of_file(bytes, self.reopen.clone())?.in_encoding(self.options.encoding))
    }

    /// The same for a text that has been opened already.
    pub fn records_of_lines(&self, mut lines: Lines<'a>) -> Stream<'a> {
        lines.skipped = self.skipped.clone();
        with_doubts(or_nothing_found(self.for_puzzles().checked_text(self.from, lines)))
    }

    pub fn for_puzzles(&self) -> Self {
        let mut source = self.clone();
        source.options.is_of_puzzles = true;
        source
    }

    /// The records of the keys that `-e` gives.
    pub fn inline(&self, keys: &str) -> Stream<'a> {
        let stated = Box::new(parse::toml::read_inline(keys).into_iter());
        with_doubts(or_nothing_found(self.for_puzzles().unwrap_all(stated)))
    }

    pub fn input(&self, input: Bytes<'a>) -> Result<Stream<'a>> {
        let format = self.from.map_or_else(|| detect::binary(input.head()), |it| Ok(Some(it)))?;
        self.recognised.set(format);
        if let Some(error) = format.and_then(|format| self.unused_option(format)) {
            return Ok(one_maze(Err(error)));
        }
        match format.and_then(|format| format.row().reader) {
            Some(Reader::Bytes(_, read)) => return Ok(read(input, &self.options)),
            Some(Reader::Picture(_, it)) => return Ok(maze::image::read(input, &self.options, it)),
            _ => {}
        }
        let mut lines = input.in_encoding(self.options.encoding).into_lines();
        lines.skipped = self.skipped.clone();
        Ok(self.checked_text(format, lines))
    }

    fn checked_text(&self, format: Option<Format>, lines: Lines<'a>) -> Stream<'a> {
        let undecoded = lines.undecoded.clone();
        undecoded::checked(self.text(format, lines).unwrap_or_else(just), undecoded)
    }

    /// The records of a text, whose format is detected unless it is given.
    fn text(&self, given: Option<Format>, mut lines: Lines<'a>) -> Result<Stream<'a>> {
        let options = &self.options;
        let may_be = |format| options.is_of_puzzles && given.is_none_or(|given| given == format);
        if tables::asks_for_columns(options) && table::json::recognise(&mut lines) {
            if may_be(Format::Json) {
                self.recognised.set(Some(Format::Json));
                return self.json_rows(lines);
            }
        } else if may_be(Format::Csv)
            && options.kind.is_none()
            && options.asks_for_sum()
            && ledger::is_of_amounts(&mut lines, options)
        {
            let options = ReadOptions { kind: Some(Kind::SubsetSum), ..options.clone() };
            return Self { options, ..self.clone() }.text(given, lines);
        }
        let signs = [Sign::OF_FILES, Sign::OF_GRIDS].concat();
        let format = given.map_or_else(|| detect::text(&mut lines, options, &signs), Ok);
        // The rows of a table of amounts could pass for a grid with labels.
        if may_be(Format::Csv)
            && dataset::given_kind(options).is_none()
            && matches!(format, Err(_) | Ok(Format::Ascii | Format::Boxed))
            && ledger::has_named_amounts(&mut lines)
        {
            return Err(tables::no_puzzle_or_target());
        }
        let format = format?;
        self.recognised.set(Some(format));
        let may_alternate = options.is_of_puzzles
            && [Format::Text, Format::Grid, Format::Line, Format::Boxed].contains(&format);
        let records = self.text_as(format, lines);
        Ok(if may_alternate { pairs::joined(records, options.is_awaited) } else { records })
    }

    /// JSON of which columns are asked for. Specs, and objects that nest their grids, are still read
    /// one by one as documents.
    fn json_rows(&self, lines: Lines<'a>) -> Result<Stream<'a>> {
        let mut table =
            dataset::expecting(&self.options, Some(1), |it| Table::of_lines(lines, it))?;
        if tables::is_flat(&table, &self.options) {
            return Ok(tables::read(Ok(table), &self.options));
        }
        let (source, extra) = (self.clone(), dataset::extra_columns(&table, &self.options)?);
        let mut row = Row::default();
        let each_row = std::iter::from_fn(move || match table.read(&mut row) {
            Ok(is_read) => is_read.then(|| source.json_row(&row, &extra)),
            Err(error) => Some(just(error)),
        });
        Ok(Box::new(each_row.flatten()))
    }

    fn json_row(&self, row: &Row, extra: &[usize]) -> Stream<'a> {
        let stated =
            json::document(row.written(), row.line, true, &self.options, json::is_our_result);
        let records = self.unwrap_all(Box::new(stated.into_iter()));
        if extra.is_empty() {
            return records;
        }
        let mut records: Vec<_> = one_by_one(records).collect();
        if records.iter().map(Parsed::puzzles).sum::<usize>() > 1 {
            records = vec![row.error(0, "this row holds more than one puzzle").into()];
        }
        for parsed in &mut records {
            match parsed {
                Parsed::Record(record) => record.data_row = Some(dataset::extra_row(row, extra)),
                Parsed::Bad(fault) => fault.data_row = Some(dataset::extra_row(row, extra)),
                _ => {}
            }
        }
        Box::new(records.into_iter())
    }

    /// The error for an option that a format's reader would pass over, unless it may be meant for
    /// another file. Of two puzzles that are compared, `invert` is meant for both.
    fn unused_option(&self, format: Format) -> Option<Error> {
        let options = &self.options;
        let is_meant = |&&setting: &&Setting| {
            (options.are_own || options.is_of_puzzles && setting == Setting::Invert)
                && options.given().contains(&(setting, true))
        };
        let setting = format.row().refuses.iter().find(is_meant)?;
        let error = Error::bad_option(format!("`{}` has no effect on `{format}`", setting.key()));
        Some(error.advising("read the file without {}", std::slice::from_ref(setting)))
    }

    pub fn text_as(&self, format: Format, mut lines: Lines<'a>) -> Stream<'a> {
        if let Some(error) = self.unused_option(format) {
            return one_maze(Err(error));
        }
        match format.row().reader {
            Some(Reader::Maze(read)) => {
                one_maze(lines.rest().and_then(|it| read(&it, &self.options)))
            }
            Some(Reader::Text(read)) => read(lines, &self.options),
            Some(Reader::Detected) => detected(format, lines, &self.options),
            Some(Reader::Document(read)) => self.unwrap_all(read(lines, &self.options)),
            Some(Reader::Linked(read)) => {
                let open = &|name: &str| {
                    let cause = "a scenario's map is opened only from a file of puzzles";
                    let (path, bytes) = self.link.as_ref().ok_or_else(|| Error::new(cause))?(name)?;
                    Ok((path, Bytes::new(bytes)?.into_lines()))
                };
                read(lines, parse::Opener { open, options: &self.options })
            }
            Some(_) => just(Error::bad_option(format!("`{format}` is not text"))),
            None => just(Error::bad_option(format!("`{format}` is written, but not read"))),
        }
    }

    pub fn unwrap_all(&self, statements: Statements<'a>) -> Stream<'a> {
        let source = self.clone();
        Box::new(statements.flat_map(move |stated| match stated {
            Stated::Ready(Parsed::Record(record)) if source.options.terms != Default::default() => {
                let puzzle = record.puzzle.clone().on_terms(source.options.terms);
                just(puzzle.map(|puzzle| Record { puzzle, ..*record }))
            }
            Stated::Ready(record) => just(record),
            Stated::Wrapped(wrapped) => source.unwrap(*wrapped),
        }))
    }

    /// The puzzles of a spec's `grid` or `file`, each with what the spec says.
    fn unwrap(&self, wrapped: Wrapped) -> Stream<'a> {
        let Wrapped { body, place, reading, solution, options, .. } = wrapped;
        let provenance = match body {
            Body::File(_) => Provenance::Link,
            Body::Text(_) | Body::Clues(_) if reading.kind.is_some() => Provenance::Spec,
            Body::Text(_) | Body::Clues(_) => Provenance::Grid,
        };
        let reading = self.options.over(reading);
        let kind = reading.kind;
        let stored = solution.map(|lines| stored_solution(lines, &reading)).transpose();
        let (records, path) = match (body, &self.link) {
            (Body::Text(lines), _) => {
                (or_nothing_found(detected(Format::Text, lines, &reading)), None)
            }
            (Body::Clues(clues), _) => {
                let grid = reading.sudoku(None, clues, Rules::default());
                (just(grid.map(|grid| Record::new(Puzzle::Sudoku(grid), place.clone()))), None)
            }
            (Body::File(name), Some(link)) => match link(&name) {
                Ok((path, bytes)) => {
                    let inner = Source { options: reading.for_file(&name), ..Source::default() };
                    (inner.all_of(bytes), Some(path))
                }
                Err(error) => (just(error.at(place.clone())), None),
            },
            (Body::File(_), None) => {
                let error = Error::new("a spec's `file` is followed only from a spec's own file")
                    .with_hint("name the maze or sudoku itself, or give it as `grid`");
                (just(error), None)
            }
        };
        Box::new(one_by_one(records).map(move |parsed| {
            let fault = |error: Error, kind, per_line| {
                Parsed::fault(error.or_at(|| place.clone()), kind, per_line)
            };
            let (mut record, stored) = match (parsed, &stored) {
                (_, Err(error)) => return fault(error.clone(), kind, false),
                (Parsed::Record(record), Ok(stored)) => (record, stored),
                (Parsed::Bad(mut fault), _) => {
                    fault.kind = fault.kind.or(kind);
                    fault.error = match &path {
                        Some(path) => fault.error.in_file(path),
                        None => fault.error.or_at(|| place.clone()),
                    };
                    return Parsed::Bad(fault);
                }
                (other, _) => return other,
            };
            if kind.is_some_and(|kind| kind != record.puzzle.kind()) {
                let cause = format!("the grid is a {}, not the `kind` given", record.puzzle.kind());
                return fault(Error::new(cause), kind, false);
            } else if let Puzzle::Sudoku(grid) = &mut record.puzzle {
                let refusal = wrapped.refusal.clone();
                match refusal.map_or_else(|| ruled(grid, &wrapped.rules, wrapped.side), Err) {
                    Ok(ruled) => *grid = ruled,
                    Err(error) => return fault(error, Some(Kind::Sudoku), record.per_line),
                }
            }
            record.unread.extend_from_slice(&wrapped.unread);
            record.details.extend(wrapped.details.clone());
            record.stored = stored.clone().or(record.stored);
            (record.place, record.options) = (place.clone(), options.clone());
            (record.expect, record.data_row) = (wrapped.expect.clone(), None);
            record.provenance = provenance;
            record.puzzle.take_endpoints(&options);
            Parsed::Record(record)
        }))
    }
}

/// A sudoku with the rules that its spec adds.
fn ruled(grid: &Sudoku, rules: &Rules, side: Option<usize>) -> Result<Sudoku> {
    if let Some(side) = side.filter(|&side| side != grid.side()) {
        return Err(Error::new(format!("`size` is {side}, and the grid's side {}", grid.side())));
    }
    grid.clone().with_rules(grid.rules().clone().and(rules)?)
}

/// Reads a format that leaves the layout of its text open.
fn detected<'a>(format: Format, mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    let is_maze = |line: &Line| maze::joined::is_maze(&line.text, options);
    let as_table = || ReadOptions { extension: "csv".into(), ..options.clone() };
    if format == Format::Line {
        let has_mazes = match options.kind {
            Some(kind) => kind == Kind::Maze,
            None => options.shape.is_some() || lines.peek_content().is_some_and(is_maze),
        };
        let read = if has_mazes { maze::text::read } else { sudoku::text::read };
        return read(lines, options);
    } else if format == Format::Csv && options.kind == Some(Kind::SubsetSum) {
        return ledger::csv::read(lines, options);
    } else if format == Format::Csv && sudoku::dataset::is_table(&mut lines, &as_table()) {
        return sudoku::dataset::read(lines, options);
    } else if detect::is_of_queens(options) {
        let plain = nested::flatten(&mut lines).and_then(|()| labels::strip(&mut lines));
        return plain.map_or_else(just, |()| queens::read(lines));
    }
    // The digits of a `grid` are known to be cells, and no codes for walls.
    let is_asked = |sign: &Sign| format != Format::Grid || *sign != Sign::Codes;
    let signs = Vec::from_iter(Sign::OF_GRIDS.iter().copied().filter(is_asked));
    let source = Source { options: options.clone(), ..Source::default() };
    detect::text(&mut lines, options, &signs).map_or_else(just, |it| source.text_as(it, lines))
}

/// Warns, once for each, of the titles that name a variant above a classic sudoku.
fn with_doubts(mut records: Stream) -> Stream {
    let (mut last_title, mut waiting) = (String::new(), None);
    Box::new(std::iter::from_fn(move || {
        let next = waiting.take().or_else(|| records.next())?;
        if let Parsed::Record(record) = &next
            && let Some(title) = record.details.get(&Detail::Name).filter(|it| **it != last_title)
            && record.puzzle.as_sudoku().is_some_and(Sudoku::has_classic_rules)
            && let Some(doubt) = foreign::doubt_of_title(title)
        {
            last_title.clone_from(title);
            let warning = Parsed::Warning(doubt.at(record.place.clone()));
            waiting = Some(next);
            return Some(warning);
        }
        Some(next)
    }))
}

fn or_nothing_found(mut records: Stream) -> Stream {
    let mut found = false;
    Box::new(std::iter::from_fn(move || {
        let record = records.next().or_else(|| (!found).then(|| Error::no_puzzle().into()))?;
        found |= record.puzzles() > 0;
        Some(record)
    }))
}

fn stored_solution(lines: Lines, options: &ReadOptions) -> Result<Sudoku> {
    let options = ReadOptions { kind: Some(Kind::Sudoku), ..options.clone() };
    only(entries(detected(Format::Text, lines, &options), drop))?.puzzle().sudoku().cloned()
}

fn entries<'a>(
    records: Stream<'a>,
    mut warn: impl FnMut(Error) + 'a,
) -> impl Iterator<Item = Result<Entry>> + 'a {
    one_by_one(records).flat_map(as_puzzles).filter_map(move |parsed| match parsed {
        Parsed::Record(record) => Some(Ok(Entry::from(*record))),
        Parsed::Solved(entry) => Some(Ok(*entry)),
        Parsed::Bad(fault) => Some(Err(fault.error)),
        Parsed::Claim(claim) => Some(Err(super::results::no_puzzle(&claim))),
        Parsed::Warning(warning) => {
            warn(warning);
            None
        }
        Parsed::Nines(_) | Parsed::Pause => None,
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
    read_with_warnings(bytes, format, options, drop)
}

/// As [`read_with`], and tells `warn` of whatever may have been meant otherwise.
pub fn read_with_warnings<'a, R: Read + 'a, W: FnMut(Error) + 'a>(
    bytes: R,
    format: Option<Format>,
    options: &ReadOptions,
    warn: W,
) -> impl Iterator<Item = Result<Entry>> + use<'a, R, W> {
    let source = Source { from: format, options: options.clone(), ..Source::default() };
    entries(source.records(bytes), warn)
}

pub fn only(mut entries: impl Iterator<Item = Result<Entry>>) -> Result<Entry> {
    let first = entries.next().unwrap_or_else(|| Err(Error::no_puzzle()))?;
    let Some(second) = entries.next().transpose()? else { return Ok(first) };
    Err(Error::new("one puzzle is needed, and here is a second").at(second.record.place))
}

fn only_of_kind(text: &str, kind: Kind) -> Result<Entry> {
    let options = ReadOptions { kind: Some(kind), ..ReadOptions::default() };
    only(read_with(text.as_bytes(), None, &options))
}

/// Reads one sudoku in any text format.
impl std::str::FromStr for Sudoku {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        only_of_kind(text, Kind::Sudoku)?.puzzle().sudoku().cloned()
    }
}

/// Reads one maze in any text format.
impl std::str::FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        only_of_kind(text, Kind::Maze)?.puzzle().maze().cloned()
    }
}

/// The one puzzle that a spec states.
impl TryFrom<Spec> for Entry {
    type Error = Error;

    fn try_from(spec: Spec) -> Result<Self> {
        let kind = spec.kind.ok_or_else(|| Error::new("a spec needs a `kind`"))?;
        let stated = spec::build(spec, kind, Place::new(1, "", 0), [1, 1]).map_err(|(_, e)| e)?;
        let stated = Box::new(std::iter::once(stated));
        only(entries(Source::default().for_puzzles().unwrap_all(stated), drop))
    }
}
