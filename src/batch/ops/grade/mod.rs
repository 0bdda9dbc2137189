//! Running any solver on puzzles, and judging what it prints.
//!
//! ```
//! # #[cfg(unix)] {
//! use puzzlekit::batch::grade::{Grading, Outcome, grade};
//! use puzzlekit::batch::{Batch, Input, Judged};
//!
//! let mut batch = Batch::default();
//! batch.inputs.push(Input::Inline(r#"kind = "queens", n = 8, count = true"#.into()));
//! let mut outcomes = Vec::new();
//! let mut report = |judged: Judged| outcomes.extend(judged.graded.map(|it| it.outcome));
//! grade(&batch, &Grading::new(["echo", "91"]), &mut report)?;
//! assert_eq!(outcomes, [Outcome::Wrong]);
//! # }
//! # Ok::<(), puzzlekit::Error>(())
//! ```

mod handout;
mod options;
mod process;
mod smallest;
mod solver;
mod stencil;
mod strays;
mod task;
mod template;
mod written;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use crate::batch::graded::{Graded, Outcome, Shrunk};
pub use options::Grading;
pub use strays::Strays;

use crate::batch::driver::files::{File, FileSet, failed};
use crate::batch::driver::items::Items;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::output::Tree;
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::Batch;
use crate::batch::report::{Judged, Report};
use crate::batch::summary::{Notice, Severity};
use crate::format::Format;
use crate::generate::traps;
use crate::input::PassedOver;
use crate::judge::{Consensus, Finding, Verdict};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Error, Kind, Record, Result};
use solver::{Mark, Solver};
use task::{Runner, Task};
use written::Written;

/// The time of a run, where the batch has no timeout.
const RUN_TIME: Duration = Duration::from_secs(10);
/// The least that our own search is allowed for judging an answer, however short a run may be.
const JUDGING_TIME: Duration = Duration::from_secs(60);

struct Item {
    line: u64,
    name: Option<String>,
    group: Option<String>,
    task: Result<Task, Finding>,
}

/// The puzzles of one run.
struct Page {
    source: String,
    items: Vec<Item>,
}

struct Grade<'a> {
    runner: Runner<'a>,
    solvers: Vec<Solver>,
}

/// Runs a solver on each puzzle of a batch, and judges what it prints as [`verify`](super::verify)
/// would. The solver is ended with its process group; see [`Strays`] for what leaves that.
///
/// A report's file is ended after the puzzles of each file, or with `each` after each solver.
///
/// # Errors
/// When there is no puzzle, the command cannot start, or the run is cancelled.
pub fn grade(batch: &Batch, grading: &Grading, report: &mut dyn Report) -> Result<()> {
    let time = batch.timeout.unwrap_or(RUN_TIME);
    let operation = Grade { runner: Runner { grading, time }, solvers: Solver::all(grading)? };
    let batch = &Batch { timeout: Some(time.max(JUDGING_TIME)), ..batch.clone() };
    if grading.per_file && (grading.stdin.is_some() || batch.judging.extract.is_some()) {
        return Err(Error::new("a template or an extracted answer is for one puzzle in each run"));
    }
    let mut run = Run::new(batch, &batch.inputs, &mut |note| report.notice(note))?;
    run.found.require_some()?;
    run.found.files.iter_mut().for_each(File::keep);
    run.found.extra_columns.extend(batch.judging.by.clone());
    let mut states =
        Vec::from_iter(operation.solvers.iter().map(|_| (Consensus::default(), false)));
    let mut open: Option<(String, PassedOver)> = None;
    run.drive(&operation, report, |report, (number, page, marks)| {
        let (solver, (consensus, has_failed)) = (&operation.solvers[number], &mut states[number]);
        let name = solver.name.as_ref().unwrap_or(&page.source);
        if let Some((ended, passed_over)) = open.take_if(|(open, _)| open != name) {
            report.end_file(&ended, &passed_over)?;
        }
        let (_, all) = open.get_or_insert_with(|| (name.clone(), PassedOver::default()));
        for (item, Mark { mut finding, mut graded, passed_over }) in page.items.iter().zip(marks?) {
            consensus.hold(&mut finding);
            if graded.outcome == Outcome::Right {
                graded.outcome = Outcome::of(finding.verdict);
            }
            if let (Verdict::Fail, Ok(task)) = (finding.verdict, &item.task)
                && grading.shrink
                && !std::mem::replace(has_failed, true)
            {
                graded.shrunk =
                    operation.runner.shrink(&run, solver, task, graded.outcome)?.map(Box::new);
                if graded.shrunk.is_none() {
                    let note =
                        "the first failure is not shrunk: that puzzle alone does not repeat it";
                    report.notice(Notice::new(Severity::Note, Error::new(note).in_file(name)));
                }
            }
            // The lines of an output are in no file, so they are reported at the line of their puzzle.
            all.count += passed_over.count;
            let told = passed_over.first.iter().map(|(_, text)| (item.line, text.clone()));
            all.first.extend(told.take(10_usize.saturating_sub(all.first.len())));
            graded.solver.clone_from(&solver.name);
            let judged = Judged::new(&page.source, item.line, item.name.as_deref(), &finding);
            report.add(Judged {
                passed_over: &passed_over.first,
                group: item.group.as_deref(),
                graded: Some(&graded),
                ..judged
            })?;
        }
        Ok(())
    })?;
    open.map_or(Ok(()), |(ended, passed_over)| report.end_file(&ended, &passed_over))
}

impl Grade<'_> {
    fn marks(&self, run: &Run, solver: &Solver, page: &Page) -> Result<Vec<Mark>> {
        let tasks: Vec<_> = page.items.iter().flat_map(|item| &item.task).collect();
        let records: Vec<_> = tasks.iter().map(|task| &task.bare).collect();
        let handouts: Vec<_> = tasks.iter().map(|task| (&task.bare, &task.handout)).collect();
        let marks = match tasks.first().map(|it| (it, handout::together(&handouts, it.is_spaced))) {
            Some((first, Ok(input))) => {
                self.runner.attempt(run, solver, &records, first, &input)?.0
            }
            Some((_, Err(error))) => {
                let finding = Finding::error(error.message());
                tasks.iter().map(|_| finding.clone().into()).collect()
            }
            None => Vec::new(),
        };
        let mut marks = marks.into_iter();
        let mark = |item: &Item| match &item.task {
            Ok(_) => marks.next(),
            Err(finding) => Some(finding.clone().into()),
        };
        Ok(page.items.iter().filter_map(mark).collect())
    }
}

impl Operation for Grade<'_> {
    type Job = (usize, Arc<Page>);
    type Output = (usize, Arc<Page>, Result<Vec<Mark>>);

    fn read(&self, run: &Run, submit: Submit<Self::Job>) -> Result<()> {
        let (batch, mut stream, mut kept) = (run.batch, Items::in_place(run), Vec::new());
        let mut offer = |solver: usize, page: &Arc<Page>| {
            let tasks = page.items.iter().flat_map(|item| &item.task);
            let bytes: usize = tasks.map(|task| 3 * task.handout.bytes.len()).sum();
            batch.progress.puzzles.whole.fetch_add(page.items.len() as u64, Relaxed);
            submit((solver, page.clone()), bytes + (16 << 10))
        };
        for (number, file) in run.found.files.iter().enumerate() {
            let puzzles = written::puzzles(run, &mut stream, number);
            let mut items = puzzles.map(|puzzle| self.item(puzzle, batch, &file.name)).peekable();
            while items.peek().is_some() {
                let most = if self.runner.grading.per_file { usize::MAX } else { 1 };
                let items = items.by_ref().take(most).collect();
                let page = Arc::new(Page { source: file.name.clone(), items });
                offer(0, &page)?;
                kept.extend((self.solvers.len() > 1).then_some(page));
            }
        }
        let mut others = 1..self.solvers.len();
        Ok(others.try_for_each(|solver| kept.iter().try_for_each(|page| offer(solver, page)))?)
    }

    fn work(&self, run: &Run, (solver, page): Self::Job, emit: Emit<Self::Output>) {
        let marks = self.marks(run, &self.solvers[solver], &page);
        run.batch.progress.puzzles.done.fetch_add(page.items.len() as u64, Relaxed);
        emit((solver, page, marks)).ok();
    }
}

impl Grade<'_> {
    fn item(&self, puzzle: Result<(Record, Written)>, batch: &Batch, source: &str) -> Item {
        let trouble = |error: Error| Finding::trouble(&error, source);
        let (mut record, written) = match puzzle.map_err(trouble) {
            Ok(puzzle) => puzzle,
            Err(finding) => {
                return Item {
                    line: finding.line.unwrap_or(1),
                    name: None,
                    group: None,
                    task: Err(finding),
                };
            }
        };
        record.apply(&batch.solving);
        let task = Task::new(&record, &written, batch, self.runner.grading).map_err(trouble);
        let cell = record
            .data_row
            .as_ref()
            .and_then(|row| row.fields.first())
            .map(|it| it.trim().to_owned());
        let group =
            batch.judging.by.as_ref().map(|by| {
                cell.or_else(|| record.details.get(&Detail::of_key(by)?).cloned()).ok_or(by)
            });
        let task = match &group {
            Some(Err(by)) => Err(Finding::error(format!(
                "the puzzle is not in a table with a column {}",
                quoted(by)
            ))),
            _ => task,
        };
        Item {
            line: record.place.line,
            name: record.details.remove(&Detail::Name),
            group: group.and_then(Result::ok),
            task,
        }
    }
}

/// Writes the [traps](crate::generate::traps) of a kind into a folder, each in a file of its name.
/// Without a format, a grid is written as text and any other puzzle as a spec in TOML.
///
/// Gives back the traps that the format cannot hold, each as the reason.
pub fn write_traps(kind: Kind, format: Option<Format>, folder: &Path) -> Result<Vec<Error>> {
    let format = format.unwrap_or(if kind.is_list() { Format::Toml } else { Format::Text });
    let (mut tree, mut left_out, all) = (Tree::new(folder)?, Vec::new(), traps::of(kind)?);
    for trap in &all {
        let target = folder.join(trap.name).with_extension(format.extensions()[0]);
        match handout::of_trap(trap, format) {
            Ok(bytes) => {
                let staged =
                    tree.stage().and_then(|(mut file, path)| file.write_all(&bytes).and(Ok(path)));
                tree.keep(
                    trap.name,
                    staged.map_err(|error| failed("write", &target, error))?,
                    target,
                );
            }
            Err(error) if left_out.len() + 1 == all.len() => return Err(error),
            Err(error) => {
                left_out.push(error.introduced(&format!("`{}` is left out: ", trap.name)))
            }
        }
    }
    tree.commit(&FileSet::default()).map(|()| left_out)
}
