//! The steps of the backtracker, and those of a person.

use std::io;

use puzzlekit::{Entry, Error, Kind, SolveOptions, Tally, Tracing, Unwatched, View, rate};
use serde::{Deserialize, Serialize};

use crate::job::Job;
use crate::picture::{MOST_AS_SHAPES, maze_cells};
use crate::write::Bounded;
use crate::{Ahead, Result};

/// The steps in one stretch of a search. Nearly every step in a maze is a new shape, while other
/// searches come back to a few.
const MAZE_STEPS: u64 = 5_000;
const STEPS: u64 = 100_000;
const MOST_BYTES: usize = 16 << 20;

/// Whether the backtracker has anything to show. The moves of Hanoi follow from a rule.
pub fn has_search(entry: &Entry, options: &SolveOptions) -> bool {
    entry.puzzle().kind() != Kind::Hanoi && tally(entry, options, Some(0)).is_ok()
}

fn tally(entry: &Entry, options: &SolveOptions, steps: Option<u64>) -> Result<Tally> {
    let mut tracing = Tracing::default();
    (tracing.view, tracing.steps) = (View::Summary, steps);
    puzzlekit::trace(entry, options, tracing, io::sink())
}

#[derive(Deserialize)]
pub struct Stretch {
    job: Job,
    /// The number of steps before it.
    skip: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    /// A line for each step.
    lines: String,
    /// An SVG of the same steps.
    animation: Option<String>,
    solutions_before: u64,
    goes_on: bool,
}

pub fn trace(&Stretch { ref job, skip }: &Stretch) -> Result<Trace> {
    let batch = job.batch()?;
    let ((_, entry), options) = (job.choose(&batch)?, &batch.solving);
    let kind = entry.puzzle().kind();
    let written = |view| {
        let (mut tracing, mut out) = (Tracing::default(), Bounded::new(MOST_BYTES));
        tracing.view = view;
        tracing.skip = skip;
        tracing.steps = Some(if kind == Kind::Maze { MAZE_STEPS } else { STEPS });
        let goes_on = match puzzlekit::trace(&entry, options, tracing, &mut out) {
            Err(error) if error.is_closed_pipe() && view == View::Lines => true,
            traced => traced?.is_cut_short,
        };
        Result::Ok((String::from_utf8_lossy(&out.bytes).into_owned(), goes_on))
    };
    let (lines, goes_on) = written(View::Lines)?;
    let has_picture = matches!(kind, Kind::Maze | Kind::Sudoku | Kind::Queens)
        && maze_cells(&entry) <= MOST_AS_SHAPES;
    let animation = has_picture.then(|| written(View::Animation)).transpose()?.map(|(svg, _)| svg);
    let solutions_before = tally(&entry, options, Some(skip))?.solutions;
    Ok(Trace { lines, animation, solutions_before, goes_on })
}

#[derive(Deserialize)]
pub struct Seek {
    job: Job,
    /// It counts from 1.
    solution: u64,
}

/// Returns the number of the step that reaches a solution, or of the last step if none does.
pub fn seek(&Seek { ref job, solution }: &Seek) -> Result<u64> {
    let mut batch = job.batch()?;
    let (_, entry) = job.choose(&batch)?;
    batch.solving.count_max = Some(solution);
    let Tally { checks, backtracks, solutions, .. } = tally(&entry, &batch.solving, None)?;
    Ok(checks + backtracks + solutions)
}

#[derive(Serialize)]
struct Explained {
    words: String,
    svg: String,
}

/// Sends each step as it is found, after one for any mistakes in a saved game.
pub fn explain(job: &Job, ahead: &Ahead) -> Result<()> {
    let (_, entry) = job.choose(&job.batch()?)?;
    let mut explanation = rate::explain(&entry, &Unwatched)
        .map_err(|unrated| Error::new(format!("there is no explanation: {}", unrated.reason)))?;
    let mistakes: Vec<_> = explanation.mistakes().iter().map(ToString::to_string).collect();
    if !mistakes.is_empty() {
        ahead.send(&Explained { words: mistakes.join("\n"), svg: explanation.picture() });
    }
    while let Some(step) = explanation.next() {
        ahead.send(&Explained { words: step?.to_string(), svg: explanation.picture() });
    }
    Ok(())
}
