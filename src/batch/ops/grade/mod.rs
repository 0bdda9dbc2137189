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
mod style;
mod template;
mod traps;
mod written;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use crate::batch::graded::{Graded, Outcome, Shrunk};
pub use options::Grading;
pub use strays::Strays;
pub use traps::write_traps;

use crate::batch::driver::files::File;
use crate::batch::driver::items::Items;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::report::{Judged, Report};
use crate::batch::summary::{Notice, Severity};
use crate::format::Format;
use crate::input::PassedOver;
use crate::judge::{Consensus, Finding, Verdict};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Error, Record, Result};
use handout::Handout;
use solver::{Mark, Solver};
use written::Written;

/// The time of a run, where the batch has no timeout.
const RUN_TIME: Duration = Duration::from_secs(10);
/// The least that our own search is allowed for judging an answer, however short a run may be.
const JUDGING_TIME: Duration = Duration::from_secs(60);

/// A puzzle that is ready to be handed over, or the reason why it cannot be.
struct Task {
    line: u64,
    name: Option<String>,
    group: Option<String>,
    handout: Result<Handout, Finding>,
}

/// The puzzles of one run of a solver.
struct Page {
    source: String,
    tasks: Vec<Task>,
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
    let solvers = Solver::all(grading, time)?;
    let batch = &Batch { timeout: Some(time.max(JUDGING_TIME)), ..batch.clone() };
    if grading.per_file && (grading.stdin.is_some() || batch.judging.extract.is_some()) {
        let message = "a template or an extracted answer is for one puzzle in each run";
        return Err(Error::bad_option(message));
    }
    let mut run = Run::new(batch, &batch.inputs, &mut |note| report.notice(note))?;
    run.found.require_some()?;
    run.found.files.iter_mut().for_each(File::keep);
    run.found.extra_columns.extend(batch.judging.by.clone());
    let read = |submit: Submit<_>| read(&run, &solvers, submit);
    let work = |(solver, page): (usize, Arc<Page>), emit: Emit<_>| {
        let handouts = Vec::from_iter(page.tasks.iter().flat_map(|task| &task.handout));
        let marks = solvers[solver].attempt(&run, &handouts).map(|attempt| attempt.marks);
        batch.progress.puzzles.done.fetch_add(page.tasks.len() as u64, Relaxed);
        emit((solver, page, marks)).ok();
    };
    let mut states = Vec::from_iter(solvers.iter().map(|_| (Consensus::default(), grading.shrink)));
    let mut open: Option<(String, PassedOver)> = None;
    run.jobs(read, work, report, |report, (number, page, marks)| {
        let (solver, (consensus, is_to_shrink)) = (&solvers[number], &mut states[number]);
        let name = solver.name.as_ref().unwrap_or(&page.source);
        if let Some((ended, passed_over)) = open.take_if(|(open, _)| open != name) {
            report.end_file(&ended, &passed_over)?;
        }
        let (_, all) = open.get_or_insert_with(|| (name.clone(), PassedOver::default()));
        let mut marks = marks?.into_iter();
        for task in &page.tasks {
            let Mark { mut finding, mut graded, passed_over } = match &task.handout {
                Ok(_) => marks.next().ok_or_else(|| Error::new("a puzzle was not judged"))?,
                Err(finding) => finding.clone().into(),
            };
            consensus.hold(&mut finding);
            if graded.outcome == Outcome::Right {
                graded.outcome = Outcome::of(finding.verdict);
            }
            if let (Verdict::Fail, Ok(handout)) = (finding.verdict, &task.handout)
                && std::mem::take(is_to_shrink)
            {
                match smallest::find(&run, solver, handout, graded.outcome)? {
                    Some(shrunk) => graded.shrunk = Some(shrunk.into()),
                    None => report.notice(not_shrunk(name)),
                }
            }
            // The lines of an output are in no file, so they are reported at the line of their puzzle.
            all.count += passed_over.count;
            let told = passed_over.first.iter().map(|(_, text)| (task.line, text.clone()));
            all.first.extend(told.take(10_usize.saturating_sub(all.first.len())));
            graded.solver.clone_from(&solver.name);
            report.add(Judged {
                passed_over: &passed_over.first,
                group: task.group.as_deref(),
                graded: Some(&graded),
                ..Judged::new(&page.source, task.line, task.name.as_deref(), &finding)
            })?;
        }
        Ok(())
    })?;
    open.map_or(Ok(()), |(ended, passed_over)| report.end_file(&ended, &passed_over))
}

fn not_shrunk(name: &str) -> Notice {
    let note = Error::new("the first failure is not shrunk: that puzzle alone does not repeat it");
    Notice::new(Severity::Note, note.in_file(name))
}

/// Offers each page to the first solver as it is read, and then all of them to each of the others.
fn read(run: &Run, solvers: &[Solver], submit: Submit<(usize, Arc<Page>)>) -> Result<()> {
    let (grading, solvers) = (solvers[0].grading, solvers.len());
    let (mut items, mut kept) = (Items::in_place(run), Vec::new());
    let mut offer = |solver: usize, page: &Arc<Page>| {
        let handouts = page.tasks.iter().flat_map(|task| &task.handout);
        let bytes: usize = handouts.map(|handout| 3 * handout.bytes.len()).sum();
        run.batch.progress.puzzles.whole.fetch_add(page.tasks.len() as u64, Relaxed);
        submit((solver, page.clone()), bytes + (16 << 10))
    };
    for (number, file) in run.found.files.iter().enumerate() {
        let puzzles = written::puzzles(run, &mut items, number);
        let mut tasks = puzzles.map(|it| Task::of(it, run.batch, grading, &file.name)).peekable();
        while tasks.peek().is_some() {
            let tasks = tasks.by_ref().take(if grading.per_file { usize::MAX } else { 1 });
            let page = Arc::new(Page { source: file.name.clone(), tasks: tasks.collect() });
            offer(0, &page)?;
            kept.extend((solvers > 1).then_some(page));
        }
    }
    Ok((1..solvers).try_for_each(|solver| kept.iter().try_for_each(|page| offer(solver, page)))?)
}

impl Task {
    fn of(read: Result<(Record, Written)>, batch: &Batch, grading: &Grading, source: &str) -> Self {
        let trouble = |error: Error| Finding::trouble(&error, source);
        let (mut record, written) = match read.map_err(trouble) {
            Ok(puzzle) => puzzle,
            Err(finding) => {
                let line = finding.line.unwrap_or(1);
                return Self { line, name: None, group: None, handout: Err(finding) };
            }
        };
        record.apply(&batch.solving);
        let give = grading.stdin.as_ref().map_or(grading.give, |_| Some(Format::Json));
        let mut handout = Handout::of(&record, &written, give, &batch.reading).map_err(trouble);
        let (by, row) = (batch.judging.by.as_ref(), record.data_row.as_ref());
        let cell = row.and_then(|row| Some(row.fields.first()?.trim().to_owned()));
        let group =
            by.and_then(|by| cell.or_else(|| record.details.get(&Detail::of_key(by)?).cloned()));
        if let (Some(by), None) = (by, &group) {
            let message = format!("the puzzle is not in a table with a column {}", quoted(by));
            handout = Err(Finding::error(message));
        }
        Self { line: record.place.line, name: record.details.remove(&Detail::Name), group, handout }
    }
}
