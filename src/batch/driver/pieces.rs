//! What a worker hands to the thread that writes.

use std::io::{self, Write};
use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;

use super::ordered::Emit;
use super::run::Run;
use super::supervisor::Waits;
use crate::batch::summary::{Notice, Severity, Summary};
use crate::puzzle::{DataRow, Entry, Error, Loss, Status, Stopped};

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

/// The output of one job. It gathers pieces, and sends them on when they hold enough bytes.
pub struct Pieces<'a> {
    pub run: &'a Run<'a>,
    /// The name of the file that has been entered.
    pub source: &'a str,
    /// The time that sending has taken.
    pub waits: Waits,
    emit: Emit<'a, Vec<Piece>>,
    file: Option<usize>,
    totals: Summary,
    ready: Vec<Piece>,
    bytes: Vec<u8>,
    ready_bytes: usize,
    /// A puzzle that has begun but written nothing, and may yet fail.
    beginning: Option<bool>,
    in_lines: bool,
    /// Whether the last bytes are those of a run of grids.
    in_grids: bool,
}

impl<'a> Pieces<'a> {
    /// Emits all that `write` writes.
    pub fn of_job(run: &'a Run<'a>, emit: Emit<'a, Vec<Piece>>, write: impl FnOnce(&mut Self)) {
        let mut pieces = Self {
            run,
            source: "",
            waits: Waits::default(),
            emit,
            file: None,
            totals: Summary::default(),
            ready: vec![],
            bytes: vec![],
            ready_bytes: 0,
            beginning: None,
            in_lines: false,
            in_grids: false,
        };
        write(&mut pieces);
        pieces.show().ok();
    }

    /// Says which file the next puzzles belong to.
    pub fn enter(&mut self, file: usize) {
        if self.file.replace(file) != Some(file) {
            self.end_totals();
            self.source = &self.run.found.files[file].name;
            self.push(Piece::File(file));
        }
    }

    pub fn push(&mut self, piece: Piece) {
        self.end_bytes();
        (self.beginning, self.in_lines, self.in_grids) = (None, false, false);
        self.ready.push(piece);
    }

    pub fn count(&mut self, status: Status, must_be_unique: bool) {
        self.totals.add(status);
        self.totals.not_unique |= status == Status::Multiple && must_be_unique;
    }

    /// Says why a puzzle ended with a status.
    pub fn tell(&mut self, status: Status, error: Error) {
        let severity = if status.is_trouble() { Severity::Trouble } else { Severity::Negative };
        self.push(Piece::Notice(Notice::new(severity, error.in_file(self.source))));
    }

    /// Says what the format drops of the puzzle that follows.
    pub fn lose(&mut self, lost: Vec<Loss>) {
        if !lost.is_empty() {
            self.push(Piece::Dropped(lost));
        }
    }

    /// Writes the whole text of one puzzle.
    pub fn puzzle(&mut self, is_line: bool, text: impl AsRef<[u8]>) {
        self.begin(is_line);
        self.bytes().extend_from_slice(text.as_ref());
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

    /// The bytes of the puzzle that has begun.
    pub fn bytes(&mut self) -> &mut Vec<u8> {
        if let Some(is_line) = self.beginning {
            self.push(Piece::Begin { is_line });
            self.in_lines = is_line;
        }
        &mut self.bytes
    }

    /// Sends what there is with its totals, which has a stream flushed.
    pub fn show(&mut self) -> Result<(), Stopped> {
        self.end_totals();
        self.send()
    }

    fn send(&mut self) -> Result<(), Stopped> {
        self.end_bytes();
        self.ready_bytes = 0;
        self.waits.during(|| (self.emit)(take(&mut self.ready)))
    }

    fn end_totals(&mut self) {
        let totals = take(&mut self.totals);
        self.run.batch.progress.puzzles.done.fetch_add(totals.puzzles(), Relaxed);
        self.push(Piece::Totals(totals));
    }

    fn end_bytes(&mut self) {
        if !self.bytes.is_empty() {
            self.ready_bytes += self.bytes.len();
            self.ready.push(Piece::Bytes(take(&mut self.bytes)));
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
