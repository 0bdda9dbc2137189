//! The bytes that the command would write, held in memory.

use std::io::{self, Write};

use puzzlekit::batch::{self, Batch, Notice, Summary};
use puzzlekit::{Error, Format, Kind, Status};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Result;
use crate::job::Job;
use crate::note::Notes;

const MOST_BYTES: usize = 64 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FormatFacts {
    name: &'static str,
    about: &'static str,
    extension: &'static str,
    kinds: &'static [Kind],
    is_read: bool,
    is_written: bool,
}

pub fn formats() -> Vec<FormatFacts> {
    let facts = |format: &Format| FormatFacts {
        name: format.name(),
        about: format.about(),
        extension: format.extensions()[0],
        kinds: format.kinds(),
        is_read: format.is_read(),
        is_written: format.is_written(),
    };
    // The module is built without Parquet, whose compression needs a C compiler for WebAssembly.
    Format::ALL.iter().filter(|format| **format != Format::Parquet).map(facts).collect()
}

#[derive(Deserialize)]
pub struct Target {
    format: String,
    pages: Option<Pages>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pages {
    title: String,
    per_page: String,
    paper: String,
    solutions: bool,
}

impl Target {
    pub fn apply(&self, batch: &mut Batch) -> Result<()> {
        batch.to = self.format.parse()?;
        if let Some(given) = &self.pages {
            let pages = &mut batch.writing.pages;
            pages.title = Some(given.title.clone()).filter(|title| !title.is_empty());
            (pages.per_page, pages.paper) = (given.per_page.parse()?, given.paper.parse()?);
            pages.solutions = given.solutions;
        }
        Ok(())
    }
}

/// Takes so many bytes, and then ends the run as a closed pipe does.
pub struct Bounded {
    pub bytes: Vec<u8>,
    most: usize,
}

impl Bounded {
    pub fn new(most: usize) -> Self {
        Self { bytes: Vec::new(), most }
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.most - self.bytes.len() {
            0 => Err(io::ErrorKind::BrokenPipe.into()),
            room => self.bytes.write(&bytes[..room.min(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Serialize)]
pub struct Written {
    /// This is `None` if the run gave nothing but errors.
    bytes: Option<ByteBuf>,
    /// The command's exit status.
    status: u8,
    notes: Notes,
}

impl Written {
    pub fn by(run: impl FnOnce(&mut dyn Write, &mut dyn FnMut(Notice)) -> Summary) -> Result<Self> {
        let (mut out, mut notes) = (Bounded::new(MOST_BYTES), Notes::default());
        let summary = run(&mut out, &mut |notice| notes.add(notice));
        if summary.was_cut_off() {
            return Err(Error::limit("the result is past the page's limit of 64 MiB")
                .with_hint("the puzzlekit command writes a result of any size"));
        }
        let status = summary.exit_status();
        let has_result = summary.puzzles() > summary.count(Status::Error) && !out.bytes.is_empty();
        Ok(Self { bytes: (status < 2 || has_result).then(|| out.bytes.into()), status, notes })
    }
}

#[derive(Deserialize)]
pub struct Request {
    job: Job,
    target: Target,
    solved: bool,
}

pub fn write(request: &Request) -> Result<Written> {
    let mut batch = request.job.batch()?;
    request.job.narrow(&mut batch)?;
    request.target.apply(&mut batch)?;
    batch.convert = !request.solved;
    Written::by(|out, notify| batch::run(&batch, out, notify))
}
