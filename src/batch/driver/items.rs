//! The one stream of items that reaches every operation. Warnings, saved answers in the place of
//! puzzles, and shards are settled here.

use super::run::Run;
use super::supervisor::locked;
use crate::format;
use crate::parse::{Fault, Nines, Parsed, Stream};
use crate::puzzle::{Entry, Error, Kind, Nine, Record, Result, SolveOptions};

/// What stands in a file of puzzles.
pub enum Item {
    /// A run of classic 9×9 sudokus.
    Plain(Nines),
    /// One puzzle. Only in a conversion does it keep an answer that its file gave.
    Entry(Box<Entry>),
    /// What stands in the place of a puzzle that could not be read.
    Fault(Box<Fault>),
}

/// What comes next from a file.
pub enum Next {
    /// An item, and whether this shard takes it.
    Item(Item, bool),
    /// No more input is at hand, so what has been gathered should not wait for it.
    Pause,
}

impl Item {
    /// How many puzzles' places it takes.
    pub fn puzzles(&self) -> usize {
        match self {
            Self::Plain(nines) => nines.grids.len(),
            Self::Entry(_) | Self::Fault(_) => 1,
        }
    }

    /// The puzzles one by one, each with its own record.
    pub fn entries(self) -> impl Iterator<Item = Result<Entry, Box<Fault>>> {
        let (nines, single) = match self {
            Self::Plain(nines) => (nines, None),
            Self::Entry(entry) => (Nines::default(), Some(Ok(*entry))),
            Self::Fault(fault) => (Nines::default(), Some(Err(fault))),
        };
        nines.into_records().map(|record| Ok(record.into())).chain(single)
    }
}

impl From<Record> for Item {
    fn from(record: Record) -> Self {
        Self::Entry(Box::new(record.into()))
    }
}

impl From<Result<Entry, Box<Fault>>> for Item {
    fn from(read: Result<Entry, Box<Fault>>) -> Self {
        read.map_or_else(Self::Fault, |entry| Self::Entry(entry.into()))
    }
}

/// The fault that stands in the place of a puzzle that an operation can do nothing with.
pub fn refused(record: &Record, error: Error) -> Box<Fault> {
    let (error, kind) = (error.or_at(|| record.place.clone()), Some(record.puzzle.kind()));
    let (per_line, data_row) = (record.per_line, record.data_row.clone());
    Box::new(Fault { error, kind, per_line, data_row, answer: None })
}

/// The cells of a puzzle that can go through the lane kernel together with plain lines.
pub fn nine_of(record: &Record) -> Option<&Nine> {
    record.puzzle.as_sudoku()?.as_nine().filter(|_| record.options == SolveOptions::default())
}

/// Refuses a sudoku whose file may state more rules than its data, unless the data gives exactly one
/// solution. From then on it is a sudoku like any other.
pub fn settle(record: &mut Record, run: &Run) -> Result<()> {
    if record.puzzle.as_sudoku().is_some_and(|grid| grid.rules().doubt.is_some())
        && let Some(settled) = crate::kind::of(&record.puzzle).settled(&run.watch())?
    {
        record.puzzle = settled;
    }
    Ok(())
}

/// Reads files in turn, and deals their puzzles out to the shards.
pub struct Items<'a> {
    run: &'a Run<'a>,
    /// How many puzzles have been read, in this shard or not.
    seen: u64,
    /// Whether the files have been read before, and have given their warnings then.
    is_repeat: bool,
    /// Whether a run of plain grids has to keep the places of other shards' puzzles.
    keeps_places: bool,
}

impl<'a> Items<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, seen: 0, is_repeat: false, keeps_places: false }
    }

    /// For an operation that pairs puzzles with answers, and so needs every puzzle in its place.
    pub fn in_place(run: &'a Run<'a>) -> Self {
        Self { keeps_places: true, ..Self::new(run) }
    }

    /// Begins again with the first puzzle.
    pub fn rewind(&mut self) {
        (self.seen, self.is_repeat) = (0, true);
    }

    /// The items of the file with this number.
    pub fn of_file(&mut self, file: usize) -> impl Iterator<Item = Next> + use<'a, '_> {
        let Run { batch, found, .. } = self.run;
        self.of_records(file, found.records(&found.files[file], batch))
    }

    /// The same, from records that the caller has had read.
    pub fn of_records<'s>(
        &'s mut self,
        file: usize,
        records: Stream<'s>,
    ) -> impl Iterator<Item = Next> + 's {
        let Run { batch, found, .. } = self.run;
        let is_split = self.keeps_places && batch.shard.is_some();
        let records = if is_split { crate::parse::one_by_one(records) } else { records };
        let (mut records, first) = (records.flat_map(format::as_puzzles).peekable(), self.seen);
        std::iter::from_fn(move || {
            let mut item = loop {
                match records.next()? {
                    Parsed::Pause if found.files[file].size.is_none() => return Some(Next::Pause),
                    parsed => {
                        if let Some(item) = self.item(file, parsed) {
                            break item;
                        }
                    }
                }
            };
            let number = self.seen;
            self.seen += item.puzzles() as u64;
            let is_taken = batch.shard.is_none_or(|shard| {
                if (number..self.seen).any(|puzzle| !shard.takes(puzzle)) {
                    locked(&found.divided).insert(file);
                }
                match &mut item {
                    Item::Plain(nines) => {
                        nines.retain(|at| shard.takes(number + at as u64));
                        !nines.grids.is_empty()
                    }
                    // A failure of the whole file concerns every shard.
                    Item::Fault(fault) if fault.error.is_io() => true,
                    Item::Fault(_) if number == first && records.peek().is_none() => true,
                    Item::Entry(_) | Item::Fault(_) => shard.takes(number),
                }
            });
            // Only the shard that takes a puzzle spends time on settling it.
            if let Item::Entry(entry) = &mut item
                && is_taken
                && let Err(error) = settle(&mut entry.record, self.run)
            {
                item = Item::Fault(refused(&entry.record, error.in_file(&found.files[file].name)));
            }
            Some(Next::Item(item, is_taken))
        })
    }

    fn item(&self, file: usize, parsed: Parsed) -> Option<Item> {
        let name = &self.run.found.files[file].name;
        let mut item = match parsed {
            Parsed::Nines(nines) => Item::Plain(nines),
            Parsed::Record(record) => Item::from(*record),
            Parsed::Solved(entry) if self.run.batch.convert => Item::Entry(entry),
            Parsed::Solved(entry) => Item::from(entry.record),
            Parsed::Claim(claim) => {
                let (error, kind) = (format::no_puzzle(&claim), claim.kind);
                let fault =
                    Fault { error, kind, per_line: true, data_row: None, answer: Some(claim) };
                Item::Fault(fault.into())
            }
            Parsed::Bad(fault) => Item::Fault(fault),
            Parsed::Warning(warning) if !self.is_repeat => {
                self.run.warn(warning.in_file(name));
                return None;
            }
            Parsed::Warning(_) | Parsed::Pause => return None,
        };
        match &mut item {
            Item::Plain(_) => locked(&self.run.unapplied).meet(Kind::Sudoku),
            Item::Entry(entry) => locked(&self.run.unapplied).meet(entry.kind()),
            Item::Fault(fault) => fault.error = fault.error.clone().in_file(name),
        }
        Some(item)
    }
}

impl Next {
    /// The item, and whether this shard takes it.
    pub fn item(self) -> Option<(Item, bool)> {
        match self {
            Self::Item(item, is_taken) => Some((item, is_taken)),
            Self::Pause => None,
        }
    }

    /// The puzzles that this shard takes, one by one.
    pub fn taken(self) -> impl Iterator<Item = Result<Entry, Box<Fault>>> {
        self.item().filter(|&(_, is_taken)| is_taken).into_iter().flat_map(|it| it.0.entries())
    }
}
