//! Shrinking a failure, by running the solver on smaller puzzles written in the same way.

use super::handout::{self, Style};
use super::solver::Solver;
use super::task::{Runner, Task};
use crate::batch::driver::run::Run;
use crate::batch::graded::{Outcome, Shrunk};
use crate::format::Format;
use crate::generate::shrink::shrink;
use crate::puzzle::{Puzzle, Record, Result, Stopped};

/// Counts bound the search, and not the clock, so that it ends in the same place on every run.
const MOST_RUNS: u32 = 2000;
/// Near a timeout, the runs that do end are slow too.
const MOST_SLOW_RUNS: u32 = 100;
const MOST_TIMEOUTS: u32 = 10;

impl Runner<'_> {
    /// Nothing, if the solver does not fail in the same way on that puzzle alone.
    pub(super) fn shrink(
        &self,
        run: &Run,
        solver: &Solver,
        task: &Task,
        outcome: Outcome,
    ) -> Result<Option<Shrunk>> {
        let (style, reading) = (&task.handout.style, &run.batch.reading);
        let most_runs = if outcome == Outcome::Timeout { MOST_SLOW_RUNS } else { MOST_RUNS };
        let (mut runs, mut timeouts, mut smallest) = (0, 0, None);
        let mut fails = |bare: Record, input: Vec<u8>| {
            let (mut marks, answer) =
                self.attempt(run, solver, &[&bare], task, &input).or(Err(Stopped))?;
            let mark = marks.pop().ok_or(Stopped)?;
            (runs, timeouts) =
                (runs + 1, timeouts + u32::from(mark.graded.outcome == Outcome::Timeout));
            let fails = mark.graded.outcome == outcome;
            if fails {
                smallest = Some((bare, input, answer, mark.finding));
            }
            if runs < most_runs && timeouts < MOST_TIMEOUTS { Ok(fails) } else { Err(Stopped) }
        };
        if fails(task.bare.clone(), task.handout.bytes.clone()) == Ok(true) {
            shrink(&task.bare.puzzle, &run.watch(), &mut |puzzle: &Puzzle| {
                let bare = Record { puzzle: puzzle.clone(), ..task.bare.clone() };
                style.write(&bare, reading).map_or(Ok(false), |input| fails(bare, input))
            });
        }
        run.supervisor.go_on()?;
        let Some((bare, input, answer, finding)) = smallest else { return Ok(None) };
        let (text, give) = match *style {
            _ if self.grading.stdin.is_some() => (input.clone(), None),
            // A spec carries the options, which the format that is given may not.
            Style::Ours(format) if format != Format::Walls || self.grading.give.is_some() => {
                (handout::ours([&bare], Format::Toml)?, Some(format))
            }
            _ => (task.counted(1, &input), None),
        };
        let (text, command) = (String::from_utf8_lossy(&text).into(), solver.command.clone());
        let input = self.input(task, 1, &input)?;
        Ok(Some(Shrunk { entry: bare.into(), text, give, input, answer, finding, command }))
    }
}
