//! Gathering items into chunks, one for each job. Small 9×9 puzzles share a chunk, so that the lanes
//! of the kernel fill; any other has one of its own.

use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;

use super::items::{Item, Items, Next, nine_of};
use super::ordered::{PIECES_AHEAD, Submit};
use super::pieces::PIECE_BYTES;
use super::run::Run;
use crate::batch::options::Batch;
use crate::parse::{Fault, Nines};
use crate::puzzle::{Entry, Form, Record, Result};

/// What was read, each with the number of its file.
#[derive(Default)]
pub struct Chunk {
    pub items: Vec<(usize, Item)>,
    /// The places among the items of those that belong to other shards.
    pub of_other_shards: Vec<usize>,
}

impl Chunk {
    pub fn of(items: Vec<(usize, Item)>) -> Self {
        Self { items, of_other_shards: Vec::new() }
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
    /// As `Keep`, and a puzzle may take minutes. The first puzzles have a job each, so that a short file
    /// keeps every thread busy, and later ones share theirs, so that a long file is cheap.
    Slow,
}

/// A record is so many times as large as its line.
const GROWTH_TO_RECORDS: usize = 8;
const BYTES_OF_NINE: usize = 200;
const BYTES_OF_ENTRY: usize = 1000;

/// Reads the puzzles of a run.
pub fn chunks(run: &Run, usage: Use, submit: Submit<Chunk>) -> Result<()> {
    let mut gatherer = Gatherer { submit, usage, chunk: Chunk::default(), bytes: 0, sent: 0 };
    let mut items = if usage == Use::Pair { Items::in_place(run) } else { Items::new(run) };
    for file in 0..run.found.files.len() {
        for next in items.of_file(file) {
            match next {
                Next::Pause => gatherer.send()?,
                Next::Item(item, is_taken) if is_taken || usage == Use::Pair => {
                    gatherer.push(file, item, is_taken, run.batch)?;
                }
                Next::Item(..) => run.supervisor.go_on()?,
            }
        }
    }
    gatherer.send()
}

struct Gatherer<'a> {
    submit: Submit<'a, Chunk>,
    usage: Use,
    chunk: Chunk,
    bytes: usize,
    /// How many puzzles the chunks before this one held.
    sent: u64,
}

impl Gatherer<'_> {
    fn push(&mut self, file: usize, item: Item, is_taken: bool, batch: &Batch) -> Result<()> {
        let (bytes, stands_alone) = match &item {
            Item::Plain(nines) => (nines.grids.len() * BYTES_OF_NINE, false),
            Item::Entry(it) if nine_of(&it.record).is_none() => (bytes_of(&it.record, batch), true),
            Item::Entry(_) | Item::Fault(_) => (BYTES_OF_ENTRY, false),
        };
        if stands_alone {
            self.send()?;
        }
        if is_taken {
            batch.progress.puzzles.whole.fetch_add(item.puzzles() as u64, Relaxed);
        } else {
            self.chunk.of_other_shards.push(self.chunk.items.len());
        }
        self.chunk.items.push((file, item));
        self.bytes += bytes;
        let is_full = self.bytes >= Nines::chunk_after(self.sent) * BYTES_OF_NINE / 2;
        if stands_alone || is_full { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> Result<()> {
        let growth = if self.usage == Use::Write { 1 } else { GROWTH_TO_RECORDS };
        let (chunk, bytes) = (take(&mut self.chunk), growth * take(&mut self.bytes));
        let puzzles: usize = chunk.items.iter().map(|(_, item)| item.puzzles()).sum();
        if self.usage != Use::Slow && !chunk.items.is_empty() {
            self.sent += puzzles as u64;
            return Ok((self.submit)(chunk, bytes)?);
        }
        let mut items = chunk.entries().map(|(file, read)| (file, Item::from(read))).peekable();
        while items.peek().is_some() {
            let some = Vec::from_iter(items.by_ref().take((self.sent / 32).clamp(1, 128) as usize));
            self.sent += some.len() as u64;
            let share = bytes / puzzles * some.len();
            (self.submit)(Chunk::of(some), share)?;
        }
        Ok(())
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
