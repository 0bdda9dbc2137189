//! Judges one answer to one puzzle, with options that were parsed once and no batch around it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use puzzlekit::batch::Batch;
use puzzlekit::{Control, Error, Format, Stopped, Verdict};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyString};

use crate::interrupts::{Interrupts, PULSE};
use crate::nines;
use crate::values::{Entry, Finding, Notice};

/// Text that Python owns, and that any thread may read.
enum Text {
    Str(PyBackedStr),
    Bytes(PyBackedBytes),
    Mended(String),
}

impl Text {
    fn of(value: &Bound<PyAny>) -> PyResult<Self> {
        let Ok(text) = value.cast::<PyString>() else {
            return Ok(Self::Bytes(value.cast::<PyBytes>()?.clone().into()));
        };
        // A model's output may hold half of a surrogate pair, which UTF-8 cannot.
        let mended = |_| Self::Mended(text.to_string_lossy().into_owned());
        Ok(PyBackedStr::try_from(text.clone()).map_or_else(mended, Self::Str))
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Str(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
            Self::Mended(text) => text.as_bytes(),
        }
    }
}

enum Puzzle {
    Text(Text),
    /// Rows of cells, however much they look like another format. Python gives them in a tuple.
    Grid(Text),
    Entry(Py<Entry>),
}

/// A puzzle, and its answer unless that is missing.
struct Row {
    puzzle: Puzzle,
    answer: Option<Text>,
}

impl Row {
    fn of(puzzle: &Bound<PyAny>, answer: &Bound<PyAny>) -> PyResult<Self> {
        let puzzle = if puzzle.is_instance_of::<PyString>() || puzzle.is_instance_of::<PyBytes>() {
            Puzzle::Text(Text::of(puzzle)?)
        } else if let Ok(entry) = puzzle.cast::<Entry>() {
            Puzzle::Entry(entry.clone().unbind())
        } else {
            Puzzle::Grid(Text::of(&puzzle.get_item(0)?)?)
        };
        Ok(Self { puzzle, answer: (!answer.is_none()).then(|| Text::of(answer)).transpose()? })
    }
}

/// Whether an answer is right, or why that is unknown.
enum Outcome {
    Known(bool),
    BadPuzzle(Box<Notice>),
    Undecided(Box<Finding>),
}

impl<'py> IntoPyObject<'py> for Outcome {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Known(is_right) => is_right.into_bound_py_any(py),
            Self::BadPuzzle(notice) => (*notice).into_bound_py_any(py),
            Self::Undecided(finding) => (*finding).into_bound_py_any(py),
        }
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

    fn read(&self, text: &Text, format: Option<Format>) -> Result<puzzlekit::Entry, Error> {
        if let Some(sudoku) = nines::plain_sudoku(text.bytes()).filter(|_| self.takes_plain_lines) {
            return Ok(sudoku.into());
        }
        let mut entries = puzzlekit::read_with(text.bytes(), format, &self.batch.reading);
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
            Puzzle::Entry(entry) => Ok(entry.get().entry.clone()),
        };
        let entry = match read {
            Ok(entry) => entry,
            Err(error) => return Outcome::BadPuzzle(Notice::fatal(&error).into()),
        };
        let answer = row.answer.as_ref().map_or(&[][..], Text::bytes);
        if answer.trim_ascii().is_empty() {
            return Outcome::Known(false);
        }
        let deadline = self.batch.timeout.and_then(|time| Instant::now().checked_add(time));
        let watch = Watch { deadline, interrupts };
        let Batch { solving, reading, judging, .. } = &self.batch;
        let finding = puzzlekit::verify_with(&entry, answer, solving, reading, judging, &watch);
        match finding.verdict {
            Verdict::Pass => Outcome::Known(true),
            Verdict::Fail => Outcome::Known(false),
            _ => Outcome::Undecided(Finding::new(&finding, "-", entry.line(), entry.name()).into()),
        }
    }

    /// Judges the rows on as many threads as the options allow, and gives the outcomes in order.
    fn judge_all(&self, rows: &[Row], interrupts: &Interrupts) -> Vec<Outcome> {
        /// A thread takes so many rows at once.
        const SHARE: usize = 64;
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = Some(self.batch.threads).filter(|&it| it > 0).unwrap_or_else(cores);
        let taken = AtomicUsize::new(0);
        let work = || {
            let mut done = Vec::new();
            loop {
                let number = taken.fetch_add(1, Relaxed);
                let Some(share) = rows.chunks(SHARE).nth(number) else { break };
                let judge = |row| self.judge(row, interrupts);
                done.push((
                    number,
                    share
                        .iter()
                        .take_while(|_| interrupts.poll().is_ok())
                        .map(judge)
                        .collect::<Vec<_>>(),
                ));
            }
            done
        };
        let mut done = thread::scope(|scope| {
            // The channel closes when the last worker ends.
            let (running, ended) = mpsc::channel::<()>();
            let workers: Vec<_> = (0..threads.min(rows.len().div_ceil(SHARE)))
                .map(|_| running.clone())
                .map(|running| scope.spawn(move || (work(), running).0))
                .collect();
            drop(running);
            while ended.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout) {
                interrupts.poll().ok();
            }
            let joined = workers.into_iter().map(|worker| worker.join());
            joined
                .flat_map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect::<Vec<_>>()
        });
        done.sort_by_key(|&(number, _)| number);
        done.into_iter().flat_map(|(_, outcomes)| outcomes).collect()
    }
}

#[pymethods]
impl Judge {
    fn one(&self, py: Python, puzzle: &Bound<PyAny>, answer: &Bound<PyAny>) -> PyResult<Outcome> {
        let row = Row::of(puzzle, answer)?;
        Interrupts::during(py, |interrupts| self.judge(&row, interrupts))
    }

    fn each(
        &self,
        py: Python,
        puzzles: Vec<Bound<PyAny>>,
        answers: Vec<Bound<PyAny>>,
    ) -> PyResult<Vec<Outcome>> {
        let rows = puzzles.iter().zip(&answers).map(|(puzzle, answer)| Row::of(puzzle, answer));
        let rows = rows.collect::<PyResult<Vec<_>>>()?;
        Interrupts::during(py, |interrupts| self.judge_all(&rows, interrupts))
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
