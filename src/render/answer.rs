//! An answer written while it is being found, so that a list of any length takes no memory.

use std::io;

use super::matches::MatchWriter;
use super::picture::term;
use super::rows::{self, RowWriter};
use super::sudoku::{solo, text};
use super::{Out, maze, queens, result, spec};
use crate::puzzle::{
    Block, Entry, Error, Form, Item, Kind, Outcome, Puzzle, Record, Result, Route, Setting, Sink,
    SolveOptions, Status, Stopped, Sudoku, Sum, Vocabulary,
};

/// The formats that hold any number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Each kind in its plainest form.
    Text,
    Line,
    /// As `Line`, with `0` for a blank.
    Sdm,
    Grid,
    Boxed,
    Solo,
    Json,
    Term {
        colour: bool,
    },
}

impl Notation {
    /// Whether a sudoku's whole answer is one line, and so needs no blank line after it.
    pub fn is_one_line(self, per_line: bool, options: &SolveOptions) -> bool {
        match self {
            Self::Json => true,
            Self::Text => per_line && !options.lists_several(),
            Self::Line | Self::Sdm | Self::Solo => !options.lists_several(),
            Self::Grid | Self::Boxed | Self::Term { .. } => false,
        }
    }
}

impl Record {
    pub(crate) fn is_line(&self, notation: Notation) -> bool {
        notation.is_one_line(self.per_line, &self.options)
    }
}

pub struct AnswerWriter<'a> {
    notation: Notation,
    out: Out<'a>,
    /// What goes before the first solution. It waits, since solving may yet fail.
    head: Vec<u8>,
    clues: Option<Sudoku>,
    /// Room for the text of one sudoku, since a list may have millions.
    line: Vec<u8>,
    rows: RowWriter,
    matches: Option<MatchWriter>,
    written: u64,
    failure: Option<Error>,
}

impl<'a> AnswerWriter<'a> {
    pub fn new(notation: Notation, record: &Record, source: &str, out: Out<'a>) -> Self {
        let notation = match (notation, record.puzzle.kind().form()) {
            (Notation::Text, Form::Grids) if record.per_line => Notation::Line,
            (Notation::Text, Form::Route) if record.per_line => Notation::Text,
            (Notation::Text, Form::Grids | Form::Route) => Notation::Grid,
            _ => notation,
        };
        let (syntax, head) = match notation {
            Notation::Json => (rows::JSON, result::head(record, source)),
            _ => (rows::TEXT, Vec::new()),
        };
        let vocabulary = match &record.puzzle {
            Puzzle::Queens(queens) if record.counts_from_one && notation != Notation::Json => {
                Vocabulary::Listed((1..=queens.n() as i64).map(Item::Integer).collect())
            }
            puzzle => puzzle.vocabulary(),
        };
        let (clues, rows) =
            (record.puzzle.as_sudoku().cloned(), RowWriter::new(syntax, &vocabulary));
        let says_more = |sum: &&Sum| sum.ledger.is_some() || sum.tolerance > 0 || sum.closest;
        let sum = record.puzzle.as_subset_sum().filter(says_more).cloned();
        let (matches, line) = (sum.map(|sum| MatchWriter { sum, vocabulary }), Vec::new());
        Self { notation, out, head, clues, line, rows, matches, written: 0, failure: None }
    }

    /// Writes what follows the solutions. A maze is written here, since its marks come with the outcome.
    pub fn finish(mut self, record: &Record, outcome: &Outcome) -> Result<()> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        self.out.write_all(&self.head)?;
        self.rows.flush(self.out)?;
        if self.notation == Notation::Json {
            return Ok(result::tail(record, outcome, self.out)?);
        }
        let is_scenario = self.notation == Notation::Text && record.per_line;
        if is_scenario && let Some(cost) = outcome.route.as_ref().and_then(Route::cost) {
            return Ok(writeln!(self.out, "{cost}")?);
        }
        let is_unmarked = outcome.marked.is_none() && self.notation != Notation::Text;
        let unmarked = record.puzzle.as_maze().filter(|_| is_unmarked);
        let drawn = unmarked.and_then(|maze| outcome.drawn_on(maze, &record.options));
        let puzzle = outcome.marked.as_deref().unwrap_or(&record.puzzle);
        let kind = puzzle.kind();
        let stands_in = is_scenario
            || kind.form() == Form::Route && self.notation == Notation::Line
            || kind.form() == Form::Grids && record.options.most_listed(kind) > 0;
        match (drawn.as_ref().or(puzzle.as_maze()), outcome.status.placeholder()) {
            (_, Some(line)) if stands_in || outcome.status.is_trouble() => {
                writeln!(self.out, "{line}")?;
            }
            (Some(maze), _) => match self.notation {
                Notation::Term { colour } => term::maze(maze, colour, self.out)?,
                Notation::Line => writeln!(self.out, "{}", maze::line::joined(maze))?,
                _ if record.counts_from_one => maze::grid::write_from_one(maze, self.out)?,
                _ => maze::grid::write(maze, self.out)?,
            },
            _ => {}
        }
        Ok(outcome.count.iter().try_for_each(|count| writeln!(self.out, "{count}"))?)
    }

    /// Runs a write, and keeps its failure for `finish`.
    fn attempt(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<(), Stopped> {
        let headed = match self.written {
            0 => self.out.write_all(&std::mem::take(&mut self.head)),
            _ => Ok(()),
        };
        let written = headed.map_err(Error::from).and_then(|()| write(self));
        self.written += 1;
        written.map_err(|error| {
            self.failure = Some(error);
            Stopped
        })
    }

    /// Writes what stands between two solutions that are written one by one.
    fn separate(&mut self) -> io::Result<()> {
        self.out.write_all(match self.notation {
            _ if self.written == 0 => b"",
            Notation::Json => b",",
            Notation::Text | Notation::Line | Notation::Sdm | Notation::Solo => b"",
            Notation::Grid | Notation::Boxed | Notation::Term { .. } => b"\n",
        })
    }

    fn write_row(&mut self, row: &[u32], unchanged: usize) -> Result<()> {
        if self.matches.is_some() || matches!(self.notation, Notation::Grid | Notation::Term { .. })
        {
            self.separate()?;
        }
        match (self.notation, &self.matches) {
            (Notation::Grid, _) => queens::board(row, self.out)?,
            (Notation::Term { colour }, _) => term::queens(row, colour, self.out)?,
            (_, None) => self.rows.row(row, unchanged, self.out)?,
            (Notation::Json, Some(matches)) => matches.json(row, self.out)?,
            (_, Some(matches)) => {
                matches.text(row, self.out)?;
                // Matches may come seldom, and each is awaited.
                if self.written < 1000 {
                    self.out.flush()?;
                }
            }
        }
        Ok(())
    }

    fn write_sudoku(&mut self, grid: &Sudoku) -> io::Result<()> {
        self.separate()?;
        match self.notation {
            Notation::Json => write!(self.out, "\"{}\"", grid.line()),
            Notation::Text | Notation::Line => {
                self.line.clear();
                match grid.values().try_into() {
                    Ok(nine) => text::push_nine(nine, b'.', &mut self.line),
                    Err(_) => self.line.extend(grid.line().bytes().chain([b'\n'])),
                }
                self.out.write_all(&self.line)
            }
            Notation::Sdm => writeln!(self.out, "{}", grid.line().replace('.', "0")),
            Notation::Solo => solo::write(grid, self.out),
            Notation::Grid => text::grid(grid, self.out),
            Notation::Boxed => text::boxed(grid, self.out),
            Notation::Term { colour } => {
                term::sudoku(self.clues.as_ref().unwrap_or(grid), grid, colour, self.out)
            }
        }
    }
}

impl Sink for AnswerWriter<'_> {
    fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped> {
        self.attempt(|writer| Ok(writer.write_sudoku(solution)?))
    }

    fn row(&mut self, row: &[u32], unchanged: usize) -> Result<(), Stopped> {
        self.attempt(|writer| writer.write_row(row, unchanged))
    }

    fn block(&mut self, block: &Block) -> Result<(), Stopped> {
        self.attempt(|writer| Ok(writer.rows.block(block, writer.out)?))
    }
}

/// Writes an entry's answer if it has been solved, and otherwise its puzzle.
pub fn write_answer(notation: Notation, entry: &Entry, source: &str, out: Out) -> Result<()> {
    if entry.answer.is_none() && notation == Notation::Json {
        return spec::json(entry, out);
    }
    let mut writer = AnswerWriter::new(notation, &entry.record, source, out);
    let unsolved = Outcome::new(Status::Solved);
    // A failed write is kept by the writer.
    let _ = match &entry.answer {
        Some(answer) => answer.replay(&mut writer),
        None if entry.kind().is_list() => return Err(needs_solving(entry.kind())),
        None => entry.puzzle().as_sudoku().map_or(Ok(()), |grid| writer.sudoku(grid)),
    };
    writer.finish(&entry.record, entry.answer.as_ref().map_or(&unsolved, |answer| &answer.outcome))
}

pub(super) fn needs_solving(kind: Kind) -> Error {
    Error::new(format!("a {kind} spec has nothing to show until it is solved"))
        .advising("use `solve`, or convert it {} toml or {} json", &[Setting::To; 2])
}
