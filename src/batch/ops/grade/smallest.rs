//! Shrinking a failure, by running the solver on smaller puzzles written in the same way.

use super::handout::{Handout, together};
use super::options::Grading;
use super::solver::{Attempt, Solver};
use super::style::{Style, ours};
use crate::batch::driver::run::Run;
use crate::batch::graded::{Outcome, Shrunk};
use crate::format::Format;
use crate::generate::shrink::shrink;
use crate::puzzle::{Puzzle, Result, Stopped};

/// Counts bound the search, and not the clock, so that it ends in the same place on every run.
const MOST_RUNS: u32 = 2000;
/// Near a timeout, the runs that do end are slow too.
const MOST_SLOW_RUNS: u32 = 100;
const MOST_TIMEOUTS: u32 = 10;

/// Nothing, if the solver does not fail in the same way on that puzzle alone.
pub fn find(
    run: &Run,
    solver: &Solver,
    first: &Handout,
    outcome: Outcome,
) -> Result<Option<Shrunk>> {
    let most_runs = if outcome == Outcome::Timeout { MOST_SLOW_RUNS } else { MOST_RUNS };
    let (mut runs, mut timeouts, mut smallest) = (0, 0, None);
    let mut fails = |handout: Handout| {
        let Attempt { input, output, mut marks } =
            solver.attempt(run, &[&handout]).or(Err(Stopped))?;
        let mark = marks.pop().ok_or(Stopped)?;
        runs += 1;
        timeouts += u32::from(mark.graded.outcome == Outcome::Timeout);
        let fails = mark.graded.outcome == outcome;
        if fails {
            smallest = Some((handout, input, output, mark.finding));
        }
        if runs < most_runs && timeouts < MOST_TIMEOUTS { Ok(fails) } else { Err(Stopped) }
    };
    if fails(first.clone()) == Ok(true) {
        shrink(&first.bare.puzzle, &run.watch(), &mut |puzzle: &Puzzle| {
            let mut handout = first.clone();
            handout.bare.puzzle = puzzle.clone();
            let bytes = handout.style.write(&handout.bare, &run.batch.reading);
            bytes.map_or(Ok(false), |bytes| fails(Handout { bytes, ..handout }))
        });
    }
    run.supervisor.go_on()?;
    let Some((handout, input, answer, finding)) = smallest else { return Ok(None) };
    let Grading { stdin, give, .. } = solver.grading;
    let (text, give) = match handout.style {
        // A spec carries the options, which the format that is given may not.
        Style::Ours(format) if stdin.is_none() && (format != Format::Walls || give.is_some()) => {
            (ours([&handout.bare], Format::Toml)?, Some(format))
        }
        _ => (together(&[&handout])?, None),
    };
    let (text, command) = (String::from_utf8_lossy(&text).into(), solver.command.clone());
    Ok(Some(Shrunk { entry: handout.bare.into(), text, give, input, answer, finding, command }))
}
