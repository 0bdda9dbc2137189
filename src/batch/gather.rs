//! Reading the files of a batch into jobs. Small 9×9 puzzles share a job, so that the lanes of the
//! kernel fill; any other has one of its own.

use std::sync::atomic::Ordering::Relaxed;

use super::Batch;
use super::applicable::Unapplied;
use super::files::Found;
use super::ordered::{PIECES_AHEAD, Submit};
use super::pieces::PIECE_BYTES;
use crate::format::{self, Format, Source, Writer};
use crate::parse::{Nines, ReadOptions, Record};
use crate::puzzle::{Entry, Kind, Puzzle, Result, Share, SolveOptions, Stopped};

/// Records, each with the number of its file.
pub type Job = Vec<(usize, Record)>;

pub const GROWTH_TO_ENTRIES: usize = 8;
const BYTES_OF_NINE: usize = 200;
const BYTES_OF_ENTRY: usize = 1000;
/// The jobs that wait to learn whether the options apply to any puzzle.
const MOST_HELD: usize = 16;

struct Gatherer<'a> {
    submit: Submit<'a, Job>,
    job: Job,
    bytes: usize,
    /// The puzzles that have been read, in this shard or not.
    seen: u64,
    unapplied: Unapplied,
    held: Option<Vec<(Job, usize)>>,
}

pub fn jobs(batch: &Batch, found: &Found, submit: Submit<Job>) -> Result<()> {
    let (unapplied, held) = (Unapplied::of(batch), Some(Vec::new()));
    // A collection is written from whole entries, which are far larger than their lines.
    let growth =
        if matches!(batch.to.row().writer, Writer::Collection(_)) { GROWTH_TO_ENTRIES } else { 1 };
    let submit = &mut |job, bytes| submit(job, growth * bytes);
    let mut gatherer = Gatherer { submit, job: Job::new(), bytes: 0, seen: 0, unapplied, held };
    if gatherer.read(batch, found).is_ok() {
        gatherer.unapplied.check()?;
        gatherer.release().ok();
    }
    Ok(())
}

/// Whether an entry can go through the lane kernel together with plain lines.
pub fn is_plain_nine(entry: &Entry) -> bool {
    matches!(&entry.puzzle, Puzzle::Sudoku(grid) if grid.as_nine().is_some())
        && entry.options == SolveOptions::default()
}

impl Gatherer<'_> {
    fn read(&mut self, batch: &Batch, found: &Found) -> Result<(), Stopped> {
        let options = ReadOptions {
            keep_rows: batch.to == Format::Csv,
            start: batch.solving.start,
            ..batch.reading.clone()
        };
        let source = Source { from: batch.from, options, ..Source::default() };
        for (number, file) in found.files.iter().enumerate() {
            for record in found.records(file, batch, source.clone()).flat_map(format::as_puzzles) {
                kind_of(&record).into_iter().for_each(|kind| self.unapplied.meet(kind));
                let first = self.seen;
                self.seen += record.puzzles() as u64;
                match share_of(record, batch.shard, first) {
                    Some(Record::Pause) if file.size.is_none() => self.end_job()?,
                    Some(Record::Pause) | None => {}
                    Some(record) => {
                        batch.progress.puzzles.whole.fetch_add(record.puzzles() as u64, Relaxed);
                        self.push(number, record, batch)?;
                    }
                }
            }
        }
        self.end_job()
    }

    fn push(&mut self, file: usize, record: Record, batch: &Batch) -> Result<(), Stopped> {
        let (bytes, stands_alone) = match &record {
            Record::Nines(nines) => (nines.grids.len() * BYTES_OF_NINE, false),
            Record::Entry(entry) if !is_plain_nine(entry) => (bytes_of(entry, batch), true),
            _ => (BYTES_OF_ENTRY, false),
        };
        if stands_alone {
            self.end_job()?;
        }
        self.job.push((file, record));
        self.bytes += bytes;
        let is_full = self.bytes >= Nines::chunk_after(self.seen) * BYTES_OF_NINE / 2;
        if stands_alone || is_full { self.end_job() } else { Ok(()) }
    }

    fn end_job(&mut self) -> Result<(), Stopped> {
        let (job, bytes) = (std::mem::take(&mut self.job), std::mem::take(&mut self.bytes));
        match &mut self.held {
            _ if job.is_empty() => Ok(()),
            None => (self.submit)(job, bytes),
            Some(held) => {
                held.push((job, bytes));
                let waits = held.len() <= MOST_HELD && !self.unapplied.is_empty();
                if waits { Ok(()) } else { self.release() }
            }
        }
    }

    fn release(&mut self) -> Result<(), Stopped> {
        self.held
            .take()
            .into_iter()
            .flatten()
            .try_for_each(|(job, bytes)| (self.submit)(job, bytes))
    }
}

fn kind_of(record: &Record) -> Option<Kind> {
    match record {
        Record::Nines(_) => Some(Kind::Sudoku),
        Record::Entry(entry) => Some(entry.puzzle.kind()),
        _ => None,
    }
}

/// An estimate of what a puzzle and its waiting output take.
fn bytes_of(entry: &Entry, batch: &Batch) -> usize {
    let waiting = (PIECES_AHEAD + 1) * PIECE_BYTES;
    match &entry.puzzle {
        Puzzle::Maze(maze) => BYTES_OF_ENTRY + 4 * maze.cells().len(),
        Puzzle::Sudoku(_) if !batch.solving.over(&entry.options).lists_several() => {
            4 * BYTES_OF_ENTRY
        }
        _ => waiting,
    }
}

/// The part of a record that a shard takes, when `first` puzzles came before it.
fn share_of(record: Record, shard: Option<Share>, first: u64) -> Option<Record> {
    match (record, shard) {
        (Record::Nines(nines), Some(shard)) => {
            let all = nines.grids.into_iter().zip(nines.lines).zip(first..);
            let (grids, lines) = all.filter(|&(_, n)| shard.takes(n)).map(|(nine, _)| nine).unzip();
            Some(Record::Nines(Nines { grids, lines })).filter(|record| record.puzzles() > 0)
        }
        (record, Some(shard)) if record.puzzles() > 0 => shard.takes(first).then_some(record),
        (record, _) => Some(record),
    }
}
