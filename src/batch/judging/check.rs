//! Solving on all threads, for a comparison with what is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use super::saved::{Saved, Solved, expected_of};
use super::{Report, trouble};
use crate::batch::files::{self, EXPECTED, Found, name_of};
use crate::batch::gather::{self, Job};
use crate::batch::kernel::{Kernel, nine_of};
use crate::batch::watch::Crew;
use crate::batch::{Batch, Input, ordered};
use crate::compare::{self, Finding};
use crate::format;
use crate::parse::Record;
use crate::puzzle::{Entry, Error, Result, Status};
use crate::solve;

pub fn run(batch: &Batch, bless: bool, report: &mut dyn Report) -> Result<()> {
    let (inputs, mut orphans) = puzzles_for(&batch.inputs);
    let found = files::find(batch, &inputs)?;
    found.note().into_iter().for_each(|note| report.notice(note));
    let is_filtered = !(batch.include.is_empty() && batch.exclude.is_empty());
    let taken: HashSet<_> = found.paths().into_iter().collect();
    let is_orphan = |path: &&PathBuf| {
        let puzzle = path.with_extension("");
        !(taken.contains(&puzzle) || is_filtered && puzzle.exists())
    };
    orphans.extend(found.expected.iter().filter(is_orphan).cloned());
    // Every puzzle is read, since its saved answer has to be passed.
    let whole = Batch { shard: None, ..batch.clone() };
    let (crew, mut saved) = (Crew::new(batch), Saved::new(batch, &found, bless, report));
    ordered::run(
        &crew,
        |submit| {
            let mut seen = 0;
            gather::jobs(&whole, &found, &mut |job: Job, bytes| {
                let first = seen;
                seen += job.iter().map(|(_, record)| record.puzzles() as u64).sum::<u64>();
                submit((first, job), gather::GROWTH_TO_ENTRIES * bytes)
            })
        },
        |(first, job), emit| emit(solve_job(job, first, batch, &found, &crew)).unwrap_or(()),
        |solved| solved.into_iter().try_for_each(|solved| saved.compare(solved)),
    )?;
    saved.end_file()?;
    for orphan in orphans {
        let (name, puzzle) = (name_of(&orphan), orphan.with_extension(""));
        let fault = match puzzle.exists() {
            true => "was passed over: take it with --include",
            false => "is gone: restore it, or delete this file",
        };
        report.about_file(
            &name,
            &Finding::fail(format!("its puzzle {} {fault}", name_of(&puzzle))),
        )?;
        report.end_file(&name, 0)?;
    }
    if inputs.is_empty() { Ok(()) } else { found.require_some() }
}

/// An `.expected` file that is named stands for its puzzle. Those without one are given apart.
fn puzzles_for(inputs: &[Input]) -> (Vec<Input>, Vec<PathBuf>) {
    let (mut puzzles, mut orphans) = (Vec::new(), Vec::new());
    let is_expected =
        |path: &Path| path.extension().is_some_and(|end| end == EXPECTED) && path.is_file();
    for input in inputs {
        match input {
            Input::Path(path) if is_expected(path) => match path.with_extension("") {
                puzzle if !puzzle.exists() => orphans.push(path.clone()),
                puzzle => {
                    puzzles.extend(Some(Input::Path(puzzle)).filter(|it| !inputs.contains(it)))
                }
            },
            _ => puzzles.push(input.clone()),
        }
    }
    (puzzles, orphans)
}

fn solve_job(job: Job, first: u64, batch: &Batch, found: &Found, crew: &Crew) -> Vec<Solved> {
    let mut kernel = Kernel::solve(&job, batch, crew);
    let (mut all, mut saved_size) = (Vec::new(), (usize::MAX, None));
    for (file, record) in job {
        if saved_size.0 != file {
            let metadata = expected_of(&found.files[file]).and_then(|path| path.metadata().ok());
            saved_size = (file, metadata.map(|metadata| metadata.len()));
        }
        let entries: Vec<Result<Entry>> = match record {
            Record::Nines(nines) => nines.into_entries().map(Ok).collect(),
            Record::Entry(entry) => vec![Ok(*entry)],
            Record::Claim(claim) => vec![Err(format::no_puzzle(&claim))],
            Record::Bad(fault) => vec![Err(fault.error)],
            Record::Warning(_) | Record::Pause => Vec::new(),
        };
        for entry in entries {
            let is_taken = batch.shard.is_none_or(|shard| shard.takes(first + all.len() as u64));
            let mut solved = Solved { file, is_taken, entry: None, own: None };
            match entry {
                Err(error) => solved.own = Some(trouble(&error, &found.files[file].name)),
                Ok(mut entry) => {
                    entry.answer = nine_of(&entry).and_then(|grid| kernel.answer(grid, batch));
                    entry.options = batch.solving.over(&entry.options);
                    if is_taken {
                        solved.own = compare::expectation(&entry, &crew.watch());
                        let failure = answer(&mut entry, saved_size.1, crew).err();
                        solved.own = failure
                            .map(|error| trouble(&error, &found.files[file].name))
                            .or(solved.own);
                    }
                    solved.entry = Some(entry);
                }
            }
            all.push(solved);
        }
    }
    crew.progress.puzzles.done.fetch_add(all.len() as u64, Relaxed);
    all
}

/// A list is followed only as far as a saved file of so many bytes could go, and a little further.
fn answer(entry: &mut Entry, saved_size: Option<u64>, crew: &Crew) -> Result<()> {
    if let (None, Some(size)) = (&entry.answer, saved_size) {
        let mut options = entry.options.clone();
        let most = size / 2 + 1000;
        if options.most_listed(entry.puzzle.kind()) > most {
            options.limit = Some(most);
        }
        entry.answer = Some(solve::answer(&mut entry.puzzle, &options, &crew.watch())?);
    } else if let crate::puzzle::Puzzle::Maze(maze) = &mut entry.puzzle {
        maze.override_endpoints(&entry.options);
        maze.endpoints()?;
    }
    match entry.answer.as_ref().filter(|answer| answer.status() == Status::Timeout) {
        Some(answer) => Err(Error::new(answer.outcome.message.clone().unwrap_or_default())),
        None => Ok(()),
    }
}
