//! Solving on all threads, for a comparison with what is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use super::saved::{Fresh, Saved, Solved, expected_of};
use crate::answers::Response;
use crate::batch::driver::chunks::{self, Chunk, Use};
use crate::batch::driver::files::{EXPECTED, name_of};
use crate::batch::driver::items::{Item, nine_of};
use crate::batch::driver::kernel::Kernel;
use crate::batch::driver::ordered::Emit;
use crate::batch::driver::run::Run;
use crate::batch::options::{Batch, Input};
use crate::batch::report::Report;
use crate::batch::summary::{Notice, Severity};
use crate::judge::{self, Finding, Judging};
use crate::parse::Needs;
use crate::puzzle::{Entry, Result, Setting, Status, Stopped};

/// Solves, and compares with what is saved: `.expected` files, `[expect]` tables and stored solutions.
/// With `bless`, writes the `.expected` files that are missing or stale.
pub fn check(batch: &Batch, bless: bool, report: &mut dyn Report) -> Result<()> {
    let (inputs, mut orphans) = puzzles_for(&batch.inputs);
    let run = Run::new(batch, &inputs, &mut |note| report.notice(note))?.needing(Needs::Solutions);
    let found = &run.found;
    let is_filtered = !(batch.include.is_empty() && batch.exclude.is_empty());
    let taken: HashSet<_> = found.paths().into_iter().collect();
    let is_orphan = |path: &&PathBuf| {
        let puzzle = path.with_extension("");
        !(taken.contains(&puzzle) || is_filtered && puzzle.exists())
    };
    orphans.extend(found.expected.iter().filter(is_orphan).cloned());
    let mut saved = Saved::new(&run, bless, report);
    let work = |chunk, emit: Emit<_>| _ = emit(solve(&run, chunk, bless));
    // Every puzzle is read, in this shard or not, since its saved answer has to be passed.
    run.jobs(
        |submit| chunks::chunks(&run, Use::Pair, submit),
        work,
        &mut saved,
        |saved, solved| solved.into_iter().try_for_each(|solved| saved.take(solved)),
    )?;
    saved.end_file()?;
    if saved.several > 0 {
        let note = super::rewrite::have_several(saved.several)
            .advising("make that fail with {}", &[Setting::Unique]);
        report.notice(Notice::new(Severity::Note, note));
    }
    for orphan in orphans {
        let (name, puzzle) = (name_of(&orphan), orphan.with_extension(""));
        let fault = |what| Finding::fail(format!("its puzzle {} {what}", name_of(&puzzle)));
        let finding = match puzzle.exists() {
            true => fault("was passed over").advising("take it with {}", &[Setting::Include]),
            false => fault("is gone: restore it, or delete this file"),
        };
        report.about_file(&name, &finding)?;
        report.end_file(&name, &Default::default())?;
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

fn solve(run: &Run, chunk: Chunk, bless: bool) -> Vec<Solved> {
    let Run { batch, found, .. } = run;
    let (mut kernel, mut all) = (Kernel::solve(&chunk, run), Vec::new());
    let mut saved_size = (usize::MAX, None);
    for (at, (file, item)) in chunk.items.into_iter().enumerate() {
        if saved_size.0 != file {
            let metadata = expected_of(&found.files[file]).and_then(|it| it.metadata().ok());
            saved_size = (file, metadata.map(|metadata| metadata.len()));
        }
        batch.progress.puzzles.done.fetch_add(item.puzzles() as u64, Relaxed);
        let (is_taken, source) =
            (chunk.of_other_shards.binary_search(&at).is_err(), &found.files[file].name);
        let is_plain = !bless
            && saved_size.1.is_none()
            && !batch.solving.lists_several()
            && !batch.solving.counts();
        match item {
            // A stored solution that is our only one needs no judging.
            Item::Plain(nines) if is_plain && kernel.take_if_only(&nines.stored) => {
                all.push(Solved::Stored { file, lines: nines.lines });
            }
            item => all.extend(item.entries().map(|read| {
                let fresh = match read {
                    Ok(mut entry) => {
                        entry.answer =
                            nine_of(&entry.record).and_then(|it| kernel.answer(it, batch));
                        entry.record.apply(&batch.solving);
                        let own =
                            is_taken.then(|| own_finding(&mut entry, saved_size.1, source, run));
                        Fresh::of(entry, own.flatten())
                    }
                    Err(fault) => Fresh::of_fault(&fault.error, fault.kind, source),
                };
                Solved::Fresh { file, fresh: Fresh { is_taken, ..fresh }.into() }
            })),
        }
    }
    all
}

/// Solves a puzzle, and gives the finding on what its own file expects, or on why it has no answer.
fn own_finding(
    entry: &mut Entry,
    saved_size: Option<u64>,
    source: &str,
    run: &Run,
) -> Option<Finding> {
    let (record, watch) = (&entry.record, &run.watch());
    let judging = Judging { reading: &run.batch.reading, options: &run.batch.judging };
    let stored =
        record.stored_answer.as_deref().filter(|cell| !cell.trim().is_empty()).map(|answer| {
            let row = Response { line: record.place.line, answer, ..Response::default() };
            judging.row(record, row, watch).0.introduced("the stored answer is wrong: ")
        });
    let expected = stored.into_iter().chain(judge::expectation(record, watch)).reduce(Finding::and);
    answer(entry, saved_size, run).err().map(|error| Finding::trouble(&error, source)).or(expected)
}

/// A list is followed only as far as a saved file of so many bytes could go, and a little further.
fn answer(entry: &mut Entry, saved_size: Option<u64>, run: &Run) -> Result<()> {
    let is_grid = entry.puzzle().as_sudoku().is_some() && !entry.record.options.lists_several();
    // A sudoku is solved even if nothing is saved, to learn whether it has several solutions.
    let saved_size = saved_size.or(is_grid.then_some(0));
    if let (None, Some(size)) = (&entry.answer, saved_size) {
        let mut options = entry.record.options.clone();
        let most = size / 2 + 1000;
        if options.most_listed(entry.kind()) > most {
            options.limit = Some(most);
        }
        entry.answer = Some(entry.record.puzzle.solve(&options, &run.watch())?);
    } else if let Some(maze) = entry.puzzle().as_maze() {
        maze.endpoints_under(&entry.record.options)?;
    }
    match entry.answer.as_ref().filter(|answer| answer.status() == Status::Timeout) {
        Some(_) => Err(Stopped.into()),
        None => Ok(()),
    }
}
