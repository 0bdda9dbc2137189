//! Joining the rows of a table of answers to their puzzles by an id, in whatever order they come.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::answers::{Response, Responses};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Place, Result, Status, limits};

/// All the answers of a table. They lie in one string, so that a row takes little more than its text.
#[derive(Default)]
pub struct ById {
    text: String,
    rows: Vec<Row>,
    /// A hash table of the rows. A row whose slot is taken has the next free one.
    slots: Vec<Slot>,
    hasher: RandomState,
    /// The ids of the puzzles that have no answer, so that a second puzzle with one is noticed.
    unanswered: HashSet<Box<str>>,
    /// The rows that could not be read, or that repeat an id.
    faults: Vec<Error>,
}

#[derive(Clone, Copy)]
struct Row {
    line: u64,
    /// Where its id and its answer end in the text.
    ends: [usize; 2],
    status: Option<Status>,
    /// Whether a puzzle has had this id.
    is_taken: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    hash: u32,
    row: u32,
}

const FREE: Slot = Slot { hash: 0, row: u32::MAX };

/// What the table has for a puzzle.
pub enum Joined<'a> {
    Answer(Response<'a>),
    Missing,
    /// An earlier puzzle has the same id.
    Repeated,
}

impl ById {
    /// How many rows it pays to [look ahead](Self::look_ahead) to.
    pub const AHEAD: usize = 128;

    pub fn new(mut responses: Responses, go_on: impl Fn() -> Result<()>) -> Result<Self> {
        let mut all = Self::default();
        while let Some(response) = responses.next() {
            go_on()?;
            match response {
                Ok(Response { id: "", line, .. }) => {
                    all.faults.push(fault(line, "this row has no id".into()))
                }
                Ok(Response { line, id, answer, status, .. }) => {
                    let ends = [id, answer].map(|cell| {
                        all.text += cell;
                        all.text.len()
                    });
                    all.rows.push(Row { line, ends, status, is_taken: false });
                }
                Err(error) if error.is_io() => return Err(error),
                Err(error) => all.faults.push(error),
            }
        }
        if all.rows.len() > 1 << 30 {
            return Err(limits::exceeded("the table of answers", "2^30 rows"));
        }
        all.index();
        Ok(all)
    }

    /// Gives each row its slot. In one tight loop, the processor waits for many slots at a time.
    fn index(&mut self) {
        self.slots = vec![FREE; (self.rows.len() * 3 / 2 + 1).next_power_of_two()];
        let hashes =
            Vec::from_iter((0..self.rows.len()).map(|row| self.hash(self.response(row).id)));
        for (row, hash) in (0..).zip(hashes) {
            let at =
                self.slot(hash, |other| self.response(other).id == self.response(row as usize).id);
            if self.slots[at] == FREE {
                self.slots[at] = Slot { hash, row };
                continue;
            }
            let first = self.rows[self.slots[at].row as usize].line;
            let Response { id, line, .. } = self.response(row as usize);
            let cause = format!("the id {} is repeated from line {first}", quoted(id));
            self.faults.push(fault(line, cause));
            self.rows[row as usize].is_taken = true;
        }
        self.faults.sort_by_key(Error::line);
    }

    fn hash(&self, id: &str) -> u32 {
        self.hasher.hash_one(id) as u32
    }

    /// The slot of the row with this hash that passes a test, or else the free slot for it.
    fn slot(&self, hash: u32, is_wanted: impl Fn(usize) -> bool) -> usize {
        let last = self.slots.len() - 1;
        let mut at = hash as usize & last;
        while let slot = self.slots[at]
            && slot != FREE
            && !(slot.hash == hash && is_wanted(slot.row as usize))
        {
            at = (at + 1) & last;
        }
        at
    }

    /// Where a row's id begins in the text, where its answer begins, and where that ends.
    fn bounds(&self, number: usize) -> [usize; 3] {
        let [middle, end] = self.rows[number].ends;
        [number.checked_sub(1).map_or(0, |before| self.rows[before].ends[1]), middle, end]
    }

    fn response(&self, number: usize) -> Response<'_> {
        let (Row { line, status, .. }, [start, middle, end]) =
            (self.rows[number], self.bounds(number));
        let (id, answer) = (&self.text[start..middle], &self.text[middle..end]);
        Response { line, id, answer, status, ..Response::default() }
    }

    /// Brings the rows of the next ids into the processor's cache. Taken one by one, shuffled rows
    /// spend most of their time waiting for memory.
    pub fn look_ahead<'i>(&self, ids: impl Iterator<Item = &'i str>) {
        let hashes = Vec::from_iter(ids.map(|id| self.hash(id)));
        let rows = Vec::from_iter(hashes.iter().map(|&it| self.slots[self.slot(it, |_| true)].row));
        let found = rows.iter().filter(|&&row| row != FREE.row);
        let texts = Vec::from_iter(found.map(|&row| self.bounds(row as usize)));
        for [start, _, end] in texts {
            let byte = |at: usize| self.text.as_bytes().get(at).copied().unwrap_or(0);
            std::hint::black_box(byte(start) | byte(start.midpoint(end)) | byte(end));
        }
    }

    pub fn take(&mut self, id: &str) -> Joined<'_> {
        let slot = self.slots[self.slot(self.hash(id), |row| self.response(row).id == id)];
        let Some(row) = self.rows.get_mut(slot.row as usize) else {
            return if self.unanswered.insert(id.into()) {
                Joined::Missing
            } else {
                Joined::Repeated
            };
        };
        match std::mem::replace(&mut row.is_taken, true) {
            true => Joined::Repeated,
            false => Joined::Answer(self.response(slot.row as usize)),
        }
    }

    /// The rows that could not be joined to a puzzle, once every puzzle has taken its own.
    pub fn faults(&self) -> impl Iterator<Item = Error> + '_ {
        let left = (0..self.rows.len()).filter(|&number| !self.rows[number].is_taken);
        let unknown =
            |it: Response| fault(it.line, format!("no puzzle has the id {}", quoted(it.id)));
        self.faults.iter().cloned().chain(left.map(|number| self.response(number)).map(unknown))
    }
}

fn fault(line: u64, cause: String) -> Error {
    Error::malformed(cause).at(Place::new(line, "", 0))
}
