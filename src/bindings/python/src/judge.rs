//! Judges one answer to one puzzle, with options that were parsed once and no batch around it.

use std::borrow::Cow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use puzzlekit::batch::Batch;
use puzzlekit::{Control, Error, Format, Stopped, Verdict};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::interrupts::{Interrupts, PULSE};
use crate::nines;
use crate::values::{Entry, Notice};

/// Borrows the bytes of a `str` or of `bytes`, which cannot change, so any thread may read them.
fn text_of<'a>(value: &'a Bound<PyAny>) -> PyResult<Cow<'a, [u8]>> {
    // A model's output may hold half of a surrogate pair, which UTF-8 cannot.
    Ok(match value.cast::<PyString>().map(|text| text.to_string_lossy()) {
        Ok(Cow::Borrowed(text)) => text.as_bytes().into(),
        Ok(Cow::Owned(mended)) => mended.into_bytes().into(),
        Err(_) => value.cast::<PyBytes>()?.as_bytes().into(),
    })
}

enum Puzzle<'a> {
    Text(Cow<'a, [u8]>),
    /// Rows of cells, however much they look like another format. Python gives them in a tuple.
    Grid(&'a [u8]),
    Entry(&'a puzzlekit::Entry),
}

/// A puzzle and its answer, which is empty if it is missing.
struct Row<'a> {
    puzzle: Puzzle<'a>,
    answer: Cow<'a, [u8]>,
}

impl<'a> Row<'a> {
    fn of(puzzle: &'a Bound<PyAny>, answer: &'a Bound<PyAny>) -> PyResult<Self> {
        let puzzle = if puzzle.is_instance_of::<PyString>() || puzzle.is_instance_of::<PyBytes>() {
            Puzzle::Text(text_of(puzzle)?)
        } else if let Ok(entry) = puzzle.cast::<Entry>() {
            Puzzle::Entry(&entry.get().entry)
        } else {
            Puzzle::Grid(puzzle.extract::<(&[u8],)>()?.0)
        };
        let answer = if answer.is_none() { Cow::default() } else { text_of(answer)? };
        Ok(Self { puzzle, answer })
    }
}

/// Whether an answer is right, or why that is unknown.
type Outcome = Result<bool, Box<Notice>>;

fn to_python(py: Python, outcome: Outcome) -> PyResult<Py<PyAny>> {
    match outcome {
        Ok(is_right) => is_right.into_py_any(py),
        Err(notice) => (*notice).into_py_any(py),
    }
}

#[pyclass(frozen, module = "puzzlekit._native")]
pub struct Judge {
    batch: Batch,
    /// Whether no option changes what a plain 9×9 line means, so that it needs no reader.
    takes_plain_lines: bool,
}

impl Judge {
    pub fn new(batch: Batch) -> Self {
        let takes_plain_lines = batch.from.is_none() && batch.reading == Default::default();
        Self { batch, takes_plain_lines }
    }

    fn read(&self, text: &[u8], format: Option<Format>) -> Result<puzzlekit::Entry, Error> {
        if let Some(sudoku) = nines::plain_sudoku(text).filter(|_| self.takes_plain_lines) {
            return Ok(sudoku.into());
        }
        let mut entries = puzzlekit::read_with(text, format, &self.batch.reading);
        let first = entries.next().unwrap_or_else(|| Err(Error::new("no puzzle found")))?;
        match entries.next().transpose()? {
            Some(_) => Err(Error::new("one puzzle is needed, and there are more")),
            None => Ok(first),
        }
    }

    fn judge(&self, row: &Row, interrupts: &Interrupts) -> Outcome {
        let read = match &row.puzzle {
            Puzzle::Text(text) => self.read(text, self.batch.from),
            Puzzle::Grid(text) => self.read(text, self.batch.from.or(Some(Format::Grid))),
            Puzzle::Entry(entry) => Ok((*entry).clone()),
        };
        let entry = read.map_err(|error| Notice::fatal(&error))?;
        if row.answer.trim_ascii().is_empty() {
            return Ok(false);
        }
        let deadline = self.batch.timeout.and_then(|time| Instant::now().checked_add(time));
        let watch = Watch { deadline, interrupts };
        let Batch { solving, reading, judging, .. } = &self.batch;
        let found = puzzlekit::verify_with(&entry, &row.answer, solving, reading, judging, &watch);
        match found.verdict {
            Verdict::Pass => Ok(true),
            Verdict::Fail => Ok(false),
            _ => Err(Notice::undecided(found, entry.line()).into()),
        }
    }

    /// Judges the rows on as many threads as the options allow, and gives the outcomes in order.
    fn judge_all(&self, rows: &[Row], interrupts: &Interrupts) -> Vec<Outcome> {
        /// A thread takes so many rows at once.
        const SHARE: usize = 64;
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = Some(self.batch.threads).filter(|&it| it > 0).unwrap_or_else(cores);
        // Ctrl-C leaves some of these as they are, but its exception then replaces them all.
        let mut outcomes = Vec::from_iter(rows.iter().map(|_| Ok(false)));
        let shares = Mutex::new(rows.chunks(SHARE).zip(outcomes.chunks_mut(SHARE)));
        let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            // The channel closes when the last worker ends.
            let (running, ended) = mpsc::channel::<()>();
            for running in vec![running; threads.min(rows.len().div_ceil(SHARE))] {
                scope.spawn(move || {
                    let own =
                        std::iter::from_fn(next_share).flat_map(|(rows, to)| rows.iter().zip(to));
                    for (row, outcome) in own.take_while(|_| interrupts.poll().is_ok()) {
                        *outcome = self.judge(row, interrupts);
                    }
                    drop(running);
                });
            }
            while ended.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout) {
                interrupts.poll().ok();
            }
        });
        outcomes
    }
}

#[pymethods]
impl Judge {
    fn one(&self, py: Python, puzzle: &Bound<PyAny>, answer: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let row = Row::of(puzzle, answer)?;
        to_python(py, Interrupts::during(py, |interrupts| self.judge(&row, interrupts))?)
    }

    fn each(
        &self,
        py: Python,
        puzzles: Vec<Bound<PyAny>>,
        answers: Vec<Bound<PyAny>>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let rows = puzzles.iter().zip(&answers).map(|(puzzle, answer)| Row::of(puzzle, answer));
        let rows = rows.collect::<PyResult<Vec<_>>>()?;
        let outcomes = Interrupts::during(py, |interrupts| self.judge_all(&rows, interrupts))?;
        outcomes.into_iter().map(|outcome| to_python(py, outcome)).collect()
    }
}

/// Ends the judging of one answer at its deadline, or at Ctrl-C.
struct Watch<'a> {
    deadline: Option<Instant>,
    interrupts: &'a Interrupts,
}

impl Control for Watch<'_> {
    fn tick(&self) -> Result<(), Stopped> {
        self.deadline.as_ref().map_or(Ok(()), Control::tick)?;
        self.interrupts.poll()
    }
}
