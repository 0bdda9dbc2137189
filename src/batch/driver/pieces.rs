//! What a worker hands to the thread that writes.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::ordered::Emit;
use crate::batch::summary::{Notice, Summary};
use crate::puzzle::{DataRow, Entry, Loss, Status, Stopped};

pub const PIECE_BYTES: usize = 60 << 10;

pub enum Piece {
    /// What follows belongs to the file with this number.
    File(usize),
    /// A puzzle begins, or a run of them that are a line each.
    Begin {
        is_line: bool,
    },
    Bytes(Vec<u8>),
    /// A puzzle for a format that is written as a whole.
    Entry(Box<Entry>),
    Gap(Gap),
    /// What the format drops of the puzzle that follows.
    Dropped(Vec<Loss>),
    Notice(Notice),
    /// Those of the puzzles since the last, which are all of one file.
    Totals(Summary),
}

/// The place of a puzzle that has nothing to show.
pub struct Gap {
    pub status: Status,
    pub per_line: bool,
    pub data_row: Option<DataRow>,
}

/// Gathers pieces, and sends them on when they hold enough bytes.
pub struct Pieces<'a> {
    emit: Emit<'a, Vec<Piece>>,
    ready: Vec<Piece>,
    bytes: Vec<u8>,
    ready_bytes: usize,
    /// A puzzle that has begun but written nothing, and may yet fail.
    beginning: Option<bool>,
    in_lines: bool,
    /// Whether the last bytes are those of a run of grids.
    in_grids: bool,
    waited: Arc<AtomicU64>,
}

impl<'a> Pieces<'a> {
    pub fn new(emit: Emit<'a, Vec<Piece>>) -> Self {
        Self {
            emit,
            ready: vec![],
            bytes: vec![],
            ready_bytes: 0,
            beginning: None,
            in_lines: false,
            in_grids: false,
            waited: Arc::default(),
        }
    }

    pub fn push(&mut self, piece: Piece) {
        self.end_bytes();
        (self.beginning, self.in_lines, self.in_grids) = (None, false, false);
        self.ready.push(piece);
    }

    pub fn begin(&mut self, is_line: bool) {
        self.beginning = (!(is_line && self.in_lines)).then_some(is_line);
    }

    /// As `begin`, but says instead if a grid follows another, and so has to bring its own empty line.
    pub fn begin_in_run(&mut self, is_line: bool) -> bool {
        let follows = self.in_grids && !is_line && self.beginning.is_none();
        if !follows {
            self.begin(is_line);
            self.bytes();
        }
        self.in_grids = !is_line;
        follows
    }

    /// The microseconds that sending takes from now on.
    pub fn start_waiting(&self) -> Arc<AtomicU64> {
        self.waited.store(0, Relaxed);
        self.waited.clone()
    }

    /// The bytes of the puzzle that has begun.
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        if let Some(is_line) = self.beginning {
            self.push(Piece::Begin { is_line });
            self.in_lines = is_line;
        }
        &mut self.bytes
    }

    pub fn send(&mut self) -> Result<(), Stopped> {
        self.end_bytes();
        self.ready_bytes = 0;
        let started = super::supervisor::HAS_CLOCK_AND_THREADS.then(Instant::now);
        let sent = (self.emit)(std::mem::take(&mut self.ready));
        self.waited.fetch_add(started.map_or(0, |it| it.elapsed().as_micros() as u64), Relaxed);
        sent
    }

    fn end_bytes(&mut self) {
        if !self.bytes.is_empty() {
            self.ready_bytes += self.bytes.len();
            self.ready.push(Piece::Bytes(std::mem::take(&mut self.bytes)));
        }
    }
}

impl Write for Pieces<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !bytes.is_empty() {
            self.bytes().extend_from_slice(bytes);
        }
        if self.ready_bytes + self.bytes.len() >= PIECE_BYTES {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send().map_err(|Stopped| io::ErrorKind::BrokenPipe.into())
    }
}
