//! Joining the rows of a table of answers to their puzzles by an id, in whatever order they come.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use crate::answers::{Response, Responses};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Place, Result, Status};

/// All the answers of a table. They lie in one string, so that a row takes little more than its text.
#[derive(Default)]
pub struct ById {
    text: String,
    rows: Vec<Row>,
    /// The number of each row, by the hash of its id. Where two hashes meet, the later takes the next.
    numbers: HashMap<u64, u32>,
    hasher: RandomState,
    /// The rows that could not be read, or that repeat an id.
    faults: Vec<Error>,
}

struct Row {
    line: u64,
    /// Where its id and its answer end in the text.
    ends: [usize; 2],
    status: Option<Status>,
    /// Whether a puzzle has had this id.
    is_taken: bool,
}

/// What the table has for a puzzle.
pub enum Joined<'a> {
    Answer(Response<'a>),
    Missing,
    /// An earlier puzzle has the same id.
    Repeated,
}

impl ById {
    pub fn new(mut responses: Responses, go_on: impl Fn() -> Result<()>) -> Result<Self> {
        let mut all = Self::default();
        while let Some(response) = responses.next() {
            go_on()?;
            match response.map(|it| (all.find(it.id), it)) {
                Ok((_, Response { id: "", line, .. })) => {
                    all.faults.push(fault(line, "this row has no id".into()))
                }
                Ok((Ok(first), Response { id, line, .. })) => {
                    let cause = format!(
                        "the id {} is repeated from line {}",
                        quoted(id),
                        all.rows[first].line
                    );
                    all.faults.push(fault(line, cause));
                }
                Ok((Err(hash), response)) => all.add(hash, response, false),
                Err(error) if error.is_io() => return Err(error),
                Err(error) => all.faults.push(error),
            }
        }
        Ok(all)
    }

    fn add(
        &mut self,
        hash: u64,
        Response { line, id, answer, status, .. }: Response,
        is_taken: bool,
    ) {
        let ends = [id, answer].map(|cell| {
            self.text += cell;
            self.text.len()
        });
        self.numbers.insert(hash, self.rows.len() as u32);
        self.rows.push(Row { line, ends, status, is_taken });
    }

    fn response(&self, number: usize) -> Response<'_> {
        let Row { line, ends: [middle, end], status, .. } = self.rows[number];
        let start = number.checked_sub(1).map_or(0, |before| self.rows[before].ends[1]);
        let (id, answer) = (&self.text[start..middle], &self.text[middle..end]);
        Response { line, id, answer, status, ..Response::default() }
    }

    /// The number of the row with an id, or else the hash that is free for it.
    fn find(&self, id: &str) -> Result<usize, u64> {
        let mut hash = self.hasher.hash_one(id);
        loop {
            let number = *self.numbers.get(&hash).ok_or(hash)? as usize;
            if self.response(number).id == id {
                return Ok(number);
            }
            hash = hash.wrapping_add(1);
        }
    }

    pub fn take(&mut self, id: &str) -> Joined<'_> {
        match self.find(id) {
            Ok(number) if std::mem::replace(&mut self.rows[number].is_taken, true) => {
                Joined::Repeated
            }
            Ok(number) => Joined::Answer(self.response(number)),
            Err(hash) => {
                // It is kept so that a second puzzle with this id is noticed.
                self.add(hash, Response { id, ..Response::default() }, true);
                Joined::Missing
            }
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
    Error::new(cause).at(Place::new(line, "", 0))
}
