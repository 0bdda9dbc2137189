//! Gathering items into chunks, one for each job. Small 9×9 puzzles share a chunk, so that the lanes
//! of the kernel fill; any other has one of its own.

use std::sync::atomic::Ordering::Relaxed;

use super::items::{Item, Items, Next, nine_of};
use super::ordered::{PIECES_AHEAD, Submit};
use super::pieces::PIECE_BYTES;
use super::run::Run;
use crate::batch::options::Batch;
use crate::parse::{Fault, Nines};
use crate::puzzle::{Entry, Form, Record, Result, Stopped};

/// What was read, each with the number of its file.
#[derive(Default)]
pub struct Chunk {
    /// How many puzzles the chunks before it hold.
    pub first: u64,
    pub items: Vec<(usize, Item)>,
    /// The places among the items of those that belong to other shards.
    pub of_other_shards: Vec<usize>,
}

impl Chunk {
    pub fn of(first: u64, items: Vec<(usize, Item)>) -> Self {
        Self { first, items, of_other_shards: Vec::new() }
    }

    /// The puzzles one by one, each with the number of its file.
    pub fn entries(self) -> impl Iterator<Item = (usize, Result<Entry, Box<Fault>>)> {
        self.items.into_iter().flat_map(|(file, item)| item.entries().map(move |it| (file, it)))
    }
}

/// What an operation does with the puzzles of a chunk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// It turns them into bytes at once.
    Write,
    /// Its results hold a record for each.
    Keep,
    /// As `Keep`, and it needs the puzzles of other shards in their places.
    Pair,
}

/// A record is so many times as large as its line.
const GROWTH_TO_RECORDS: usize = 8;
const BYTES_OF_NINE: usize = 200;
const BYTES_OF_ENTRY: usize = 1000;

/// Reads the puzzles of a run.
pub fn chunks(run: &Run, usage: Use, submit: Submit<Chunk>) -> Result<()> {
    let growth = if usage == Use::Write { 1 } else { GROWTH_TO_RECORDS };
    let submit = &mut |job, bytes| submit(job, growth * bytes);
    let mut gatherer = Gatherer { submit, job: Chunk::default(), bytes: 0 };
    let mut items = if usage == Use::Pair { Items::in_place(run) } else { Items::new(run) };
    for file in 0..run.found.files.len() {
        for next in items.of_file(file) {
            match next {
                Next::Pause => gatherer.end_job()?,
                Next::Item(item, is_taken) if is_taken || usage == Use::Pair => {
                    gatherer.push(file, item, is_taken, run.batch)?;
                }
                Next::Item(..) => run.supervisor.go_on()?,
            }
        }
    }
    Ok(gatherer.end_job()?)
}

/// For work that may take minutes a puzzle. The first puzzles have a job each, so that a short file keeps
/// every thread busy, and later ones share theirs, so that a long file is cheap.
pub fn small_chunks(run: &Run, submit: Submit<Chunk>) -> Result<()> {
    chunks(run, Use::Keep, &mut |chunk, bytes| {
        let mut first = chunk.first;
        let items = Vec::from_iter(chunk.entries().map(|(file, read)| (file, Item::from(read))));
        let (bytes_of_one, mut items) = (bytes / items.len().max(1), items.into_iter());
        while items.len() > 0 {
            let items = Vec::from_iter(items.by_ref().take((first / 32).clamp(1, 128) as usize));
            let length = items.len();
            submit(Chunk::of(first, items), length * bytes_of_one)?;
            first += length as u64;
        }
        Ok(())
    })
}

struct Gatherer<'a> {
    submit: Submit<'a, Chunk>,
    job: Chunk,
    bytes: usize,
}

impl Gatherer<'_> {
    fn push(
        &mut self,
        file: usize,
        item: Item,
        is_taken: bool,
        batch: &Batch,
    ) -> Result<(), Stopped> {
        let (bytes, stands_alone) = match &item {
            Item::Plain(nines) => (nines.grids.len() * BYTES_OF_NINE, false),
            Item::Entry(it) if nine_of(&it.record).is_none() => (bytes_of(&it.record, batch), true),
            Item::Entry(_) | Item::Fault(_) => (BYTES_OF_ENTRY, false),
        };
        if stands_alone {
            self.end_job()?;
        }
        if is_taken {
            batch.progress.puzzles.whole.fetch_add(item.puzzles() as u64, Relaxed);
        } else {
            self.job.of_other_shards.push(self.job.items.len());
        }
        self.job.items.push((file, item));
        self.bytes += bytes;
        let is_full = self.bytes >= Nines::chunk_after(self.job.first) * BYTES_OF_NINE / 2;
        if stands_alone || is_full { self.end_job() } else { Ok(()) }
    }

    fn end_job(&mut self) -> Result<(), Stopped> {
        if self.job.items.is_empty() {
            return Ok(());
        }
        let puzzles: usize = self.job.items.iter().map(|(_, item)| item.puzzles()).sum();
        let next = Chunk::of(self.job.first + puzzles as u64, Vec::new());
        (self.submit)(std::mem::replace(&mut self.job, next), std::mem::take(&mut self.bytes))
    }
}

/// An estimate of what a puzzle and its waiting output take.
fn bytes_of(record: &Record, batch: &Batch) -> usize {
    let is_one_grid = record.puzzle.kind().form() == Form::Grids
        && !batch.solving.over(&record.options).lists_several();
    match record.puzzle.as_maze() {
        Some(maze) => BYTES_OF_ENTRY + 4 * maze.cells().len(),
        None if is_one_grid => 4 * BYTES_OF_ENTRY,
        None => (PIECES_AHEAD + 1) * PIECE_BYTES,
    }
}
