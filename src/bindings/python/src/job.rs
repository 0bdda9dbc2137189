//! A command's options and inputs, and the ways to run them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use puzzlekit::batch::{self, Batch, Input, Judged, Severity};
use puzzlekit::{Verdict, cli};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyList};

use crate::judge::Judge;
use crate::nines::{self, Nines};
use crate::stream::Stream;
use crate::values::{Entry, Finding, Notice, Row};

#[derive(FromPyObject)]
pub enum Source {
    Bytes(String, PyBackedBytes),
    Entries(String, Vec<Py<Entry>>),
    Path(PathBuf),
}

impl From<Source> for Input {
    fn from(source: Source) -> Self {
        match source {
            Source::Bytes(name, bytes) => Self::Bytes { name, bytes: Arc::from(&*bytes) },
            Source::Entries(name, entries) => {
                let entries = entries.iter().map(|it| it.get().entry.clone()).collect();
                Self::Entries { name, entries }
            }
            Source::Path(path) => Self::Path(path),
        }
    }
}

#[derive(IntoPyObject)]
pub enum Parsed {
    Job(Job),
    Refused(Notice),
}

/// The job that the words after `puzzlekit` state, or what is wrong with them.
#[pyfunction]
pub fn parse(words: Vec<OsString>, sources: Vec<Source>) -> Parsed {
    match cli::Job::parse(words, sources.into_iter().map(Input::from).collect()) {
        Ok(job) => Parsed::Job(Job { job: job.into(), turn: Arc::default() }),
        Err(error) => Parsed::Refused(Notice::fatal(&error)),
    }
}

#[pyclass(frozen, module = "puzzlekit._native")]
pub struct Job {
    job: Arc<cli::Job>,
    /// Held while a block of sudokus is solved, so that the next does not add threads of its own.
    turn: Arc<Mutex<()>>,
}

impl Job {
    /// The options, for a run that is cancelled apart from any other.
    fn batch(&self) -> Batch {
        let mut batch = self.job.batch.clone();
        batch.progress = Arc::default();
        batch
    }

    fn solve(&self, mut grids: Vec<[u8; 81]>) -> PyResult<Stream> {
        let (batch, turn) = (self.batch(), self.turn.clone());
        Stream::of(batch.progress.clone(), move |sender| {
            let _turn = turn.lock();
            let statuses = batch::solve_nines(&batch, &mut grids)?;
            Ok(sender.send(Nines { grids, statuses })?)
        })
    }
}

#[pymethods]
impl Job {
    #[getter]
    fn writes_bytes(&self) -> bool {
        self.job.batch.to.is_binary()
    }

    /// A judge of single answers, with the options of this job.
    fn judge(&self) -> Judge {
        Judge::new(self.batch())
    }

    /// What the command prints; the verdicts that have something to say; whether its exit status
    /// is 0; and the number of the other verdicts.
    fn run(&self) -> PyResult<Stream> {
        let job = self.job.clone();
        Stream::of(job.batch.progress.clone(), move |sender| {
            let mut plain_passes = 0_u64;
            let see = &mut |judged: Judged| {
                let puzzlekit::Finding { verdict, message, unchecked, .. } = judged.finding;
                if *verdict == Verdict::Pass && message.is_empty() && unchecked.is_empty() {
                    plain_passes += 1;
                } else {
                    sender.send(Finding::from(judged)).ok();
                }
            };
            let status = job.run(&mut { sender }, &mut |it| sender.notify(it), Some(see))?;
            sender.send(status == 0)?;
            Ok(sender.send(plain_passes)?)
        })
    }

    /// The puzzles that it reads, solves or makes, with a notice in the place of a bad one.
    fn entries(&self) -> PyResult<Stream> {
        let (job, batch) = (self.job.clone(), self.batch());
        Stream::of(batch.progress.clone(), move |sender| {
            let take = &mut |source: &str, entry| match entry {
                Ok(entry) => Ok(sender.send(Entry { source: source.into(), entry })?),
                Err(error) => Ok(sender.send(Notice::new(Severity::Trouble, &error))?),
            };
            match &job.series {
                Some((plan, seed, number)) => {
                    batch::generated(&batch, &**plan, *seed, *number, &mut |it| take("-", Ok(it)))
                }
                None => batch::entries(&batch, take, &mut |notice| sender.notify(notice)),
            }
        })
    }

    /// The solutions that a solved entry's options ask for.
    fn solutions(&self, entry: Py<Entry>) -> PyResult<Stream> {
        let (batch, Entry { source, entry }) = (self.batch(), entry.get().clone());
        Stream::of(batch.progress.clone(), move |sender| {
            let take = &mut |row| sender.send(Row(row));
            batch::solutions(&batch, &entry, take).map_err(|error| error.in_file(&source))
        })
    }

    /// Solves sudokus of 81 bytes each.
    fn solve_cells(&self, cells: &Bound<PyBytes>) -> PyResult<Stream> {
        self.solve(cells.as_bytes().as_chunks().0.to_vec())
    }

    /// The same, where the bytes are digits and dots.
    fn solve_symbols(&self, symbols: &Bound<PyBytes>) -> PyResult<Stream> {
        let mut grids = symbols.as_bytes().as_chunks().0.to_vec();
        grids.as_flattened_mut().iter_mut().for_each(|it| *it = nines::value_of(*it));
        self.solve(grids)
    }

    /// Solves those items that are plain lines. Any other gets the status `error`.
    fn solve_lines(&self, lines: &Bound<PyList>) -> PyResult<Stream> {
        self.solve(lines.iter().map(|line| nines::cells_of(&line)).collect())
    }
}
