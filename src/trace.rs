//! The textbook backtracker's steps, written as lines or as an animation, or only counted.

use std::io::Write;

use crate::kind;
use crate::puzzle::{Action, Entry, Form, Result, SolveOptions, limits};
use crate::render::picture::animation;
use crate::render::trace::StepWriter;
use crate::solve::{Control, Ticker, Unwatched};

/// What a trace writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// A line for each step.
    #[default]
    Lines,
    /// The numbers of solutions, checks and backtracks, as JSON.
    Summary,
    /// An SVG that plays by itself.
    Animation,
}

/// How to trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tracing {
    /// What to write.
    pub view: View,
    /// How many steps to pass over before the first that is written. They count in the [`Tally`].
    pub skip: u64,
    /// How many steps to write. Without it, an animation has 2,000 and the other views have all.
    pub steps: Option<u64>,
}

/// What a trace has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The solutions that were reached.
    pub solutions: u64,
    /// The candidates that were tested.
    pub checks: u64,
    /// The candidates that were taken back.
    pub backtracks: u64,
    /// Whether there were more steps.
    pub is_cut_short: bool,
    /// Whether the search came to its end without a solution.
    pub is_unsolvable: bool,
}

/// Writes the steps of an entry's search. The options go before those of its spec.
///
/// # Errors
/// When the options leave no search to trace, the kind has no picture, or writing fails.
pub fn trace(
    entry: &Entry,
    options: &SolveOptions,
    tracing: Tracing,
    out: impl Write,
) -> Result<Tally> {
    trace_under(entry, options, tracing, out, &Unwatched)
}

/// The same, until a control stops it.
pub fn trace_under(
    entry: &Entry,
    options: &SolveOptions,
    tracing: Tracing,
    mut out: impl Write,
    control: &dyn Control,
) -> Result<Tally> {
    let mut ticker = Ticker::new(control);
    let (kind, puzzle, view) = (entry.kind(), &entry.record.puzzle, tracing.view);
    let most = tracing.steps.unwrap_or(if view == View::Animation { 2000 } else { u64::MAX });
    if view == View::Animation && most > 1_000_000 {
        return Err(limits::exceeded(format!("an animation of {most} steps"), "10^6"));
    }
    let options = options.over(&entry.record.options);
    let solutions = if options.counts() {
        options.count_max.unwrap_or(u64::MAX)
    } else {
        options.most_listed(kind)
    };
    let search = || {
        let steps = kind::of(puzzle).steps(kind, &options, solutions);
        steps.map_err(|error| error.or_at(|| entry.record.place.clone()))
    };
    let mut steps = search()?;
    let writer = StepWriter { kind, vocabulary: puzzle.vocabulary() };
    let (mut tally, mut kept) = (Tally::default(), Vec::new());
    for (number, step) in (0..tracing.skip.saturating_add(most)).zip(steps.by_ref()) {
        ticker.spend(256)?;
        match step.action {
            Action::Placed | Action::Rejected(_) => tally.checks += 1,
            Action::TakenBack => tally.backtracks += 1,
            Action::Solved => tally.solutions += 1,
        }
        match view {
            _ if number < tracing.skip => {}
            View::Lines => writer.write(&step, &mut out)?,
            View::Animation => kept.push(step),
            View::Summary => {}
        }
    }
    tally.is_cut_short = steps.next().is_some();
    let Tally { solutions, checks, backtracks, is_cut_short, .. } = tally;
    tally.is_unsolvable = solutions == 0 && !is_cut_short && kind.form() != Form::Moves;
    if view == View::Animation {
        let mut shown = Entry::from(entry.record.clone());
        shown.record.puzzle.take_endpoints(&options);
        // The skipped steps may be too many to keep, so the search is run again for them.
        let skipped = (0..tracing.skip).zip(search()?).map(|(_, step)| step);
        animation::write_after(&shown, skipped, &kept, &mut out)?;
    } else if view == View::Summary {
        writeln!(
            out,
            "{{\"solutions\":{solutions},\"checks\":{checks},\"backtracks\":{backtracks}}}"
        )?;
    }
    out.flush()?;
    Ok(tally)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;

    #[test]
    fn skipped_steps_are_counted_and_not_written() {
        let queens = Entry::from(Puzzle::queens(5).unwrap());
        let traced = |skip, steps| {
            let (tracing, mut out) = (Tracing { view: View::Lines, skip, steps }, Vec::new());
            (trace(&queens, &SolveOptions::default(), tracing, &mut out).unwrap(), out)
        };
        let ((tally, whole), (_, head)) = (traced(0, None), traced(0, Some(100)));
        assert_eq!(traced(100, None), (tally, whole[head.len()..].to_vec()));
        assert_eq!(traced(60, Some(40)).0, traced(0, Some(100)).0);
    }
}
