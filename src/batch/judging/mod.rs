//! `check`, `diff` and `verify` over files and folders: each is a stream of verdicts.

pub mod check;
pub mod diff;
mod saved;
pub mod verify;

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::files::{File, Found};
use super::{Batch, Notice};
use crate::compare::Finding;
use crate::format::{Opened, Source};
use crate::parse::lines::PassedOver;
use crate::puzzle::{Error, Result};

/// The puzzles that are seen before the layout of their answers is chosen.
const LEAD: usize = 1024;

/// The verdict on one puzzle or answer.
pub struct Judged<'a> {
    pub source: &'a str,
    pub line: u64,
    pub name: Option<&'a str>,
    pub finding: &'a Finding,
}

pub trait Report {
    fn add(&mut self, judged: Judged) -> Result<()>;

    fn notice(&mut self, notice: Notice);

    /// Ends the verdicts on a file, and says how many of its lines were no part of an answer.
    fn end_file(&mut self, source: &str, passed_over: u64) -> Result<()>;

    fn about_file(&mut self, source: &str, finding: &Finding) -> Result<()> {
        self.add(Judged { source, line: finding.line.unwrap_or(1), name: None, finding })
    }
}

/// A puzzle that could not be read or solved, as a finding on the file `source`.
fn trouble(error: &Error, source: &str) -> Finding {
    let is_elsewhere = error.path().is_some_and(|path| path != source);
    let mut message = if is_elsewhere { error.to_string() } else { error.message().to_owned() };
    message.extend(error.hint().map(|hint| format!(" ({hint})")));
    Finding::error(message).on_line(error.line().filter(|_| !is_elsewhere))
}

fn source_of<'a>(batch: &Batch, passed_over: &PassedOver) -> Source<'a> {
    let (options, passed_over) = (batch.reading.clone(), passed_over.clone());
    Source { from: batch.from, options, passed_over, link: None }
}

/// A file of answers. A spec among them may name a file, as it could among puzzles.
fn open<'a>(found: &'a Found, file: &'a File, source: &Source<'a>) -> (Opened<'a>, Source<'a>) {
    let mut source = found.source_for(file, source.clone());
    source.options.answers = true;
    let opened = match &file.input {
        Ok(super::Input::Inline(keys)) => Opened::Records(source.inline(keys)),
        _ => Opened::new(file.open(), &source),
    };
    (opened, source)
}

/// The files of two folders, paired by their relative paths without the extension. Where several
/// share one, the extension tells them apart.
fn paired<'a>(left: &'a Found, right: &'a Found) -> Vec<[Option<&'a File>; 2]> {
    let mut groups: BTreeMap<PathBuf, [Vec<&File>; 2]> = BTreeMap::new();
    for (side, found) in [left, right].into_iter().enumerate() {
        found.files.iter().for_each(|file| groups.entry(file.stem()).or_default()[side].push(file));
    }
    let mut pairs = Vec::new();
    for [left, mut right] in groups.into_values() {
        let is_plain = left.len() == 1 && right.len() == 1;
        for file in left {
            let twin = right.iter().position(|other| is_plain || other.relative == file.relative);
            pairs.push([Some(file), twin.map(|at| right.remove(at))]);
        }
        pairs.extend(right.into_iter().map(|file| [None, Some(file)]));
    }
    pairs
}
