//! `puzzlekit trace`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::{ArgMatches, Args, value_parser};

use super::options::{Inputs, Reading, Solving, formats};
use super::terminal::Terminal;
use crate::batch::output::{Replacement, check_targets};
use crate::batch::{Batch, Notice, Severity, files};
use crate::format::{self, Format, Source};
use crate::puzzle::{Action, Entry, Error, Result, Step, limits};
use crate::render::picture::animation;
use crate::render::trace::StepWriter;
use crate::solve;

const ANIMATED_STEPS: u64 = 2000;
const MOST_ANIMATED_STEPS: u64 = 1_000_000;

/// Show the textbook backtracker's steps
#[derive(Args)]
#[command(
    override_usage = "puzzlekit trace [OPTIONS] <PATH>",
    after_help = "\
Examples:
  puzzlekit trace -e 'kind=\"queens\", n=4' --limit 1
  puzzlekit trace -e 'kind=\"queens\", n=8' --summary
  puzzlekit trace maze.txt -o search.svg"
)]
pub struct Trace {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop after N steps [default: none, or 2000 in an animation]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64))]
    steps: Option<u64>,
    /// Print only the numbers of solutions, checks and backtracks, as JSON
    #[arg(long, conflicts_with = "to")]
    summary: bool,
    /// The steps as lines, or as an animation
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = formats(|format| matches!(format, Format::Text | Format::Svg)))]
    to: Option<Format>,
    /// Write to a file; one that ends in .svg is an animation
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Default)]
struct Tally {
    solutions: u64,
    checks: u64,
    backtracks: u64,
    steps: u64,
}

impl Tally {
    fn add(&mut self, step: &Step) {
        self.steps += 1;
        match step.action {
            Action::Placed | Action::Rejected(_) => self.checks += 1,
            Action::TakenBack => self.backtracks += 1,
            Action::Solved => self.solutions += 1,
        }
    }
}

impl Trace {
    pub fn run(self, matches: &ArgMatches, terminal: &Terminal) -> Result<u8> {
        let batch = Batch {
            solving: self.solving.into(),
            ..self.reading.batch(self.inputs.or_stdin(matches))
        };
        let found = files::find(&batch, &batch.inputs)?;
        let (name, mut entry) = only_puzzle(&batch, &found)?;
        let is_svg =
            |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
        let animates = !self.summary
            && self.to.map_or(self.output.as_ref().is_some_and(is_svg), |to| to == Format::Svg);
        let most = self.steps.unwrap_or(if animates { ANIMATED_STEPS } else { u64::MAX });
        if animates && most > MOST_ANIMATED_STEPS {
            return Err(limits::exceeded(format!("an animation of {most} steps"), "10^6"));
        }
        check_targets(self.output.iter().map(|path| ("", path.clone())), &found)?;
        let (mut file, mut stdout) =
            (self.output.as_deref().map(Replacement::of).transpose()?, terminal.output());
        let mut out =
            BufWriter::new(file.as_mut().map_or(&mut stdout as &mut dyn Write, |file| file));
        let writer =
            StepWriter { kind: entry.puzzle.kind(), vocabulary: entry.puzzle.vocabulary() };
        let (mut tally, mut kept) = (Tally::default(), Vec::new());
        let located = |error: Error| error.or_at(|| entry.place.clone()).in_file(name);
        let mut steps = solve::trace::steps(&mut entry.puzzle, &entry.options).map_err(located)?;
        for step in steps.by_ref().take(usize::try_from(most).unwrap_or(usize::MAX)) {
            tally.add(&step);
            if animates {
                kept.push(step);
            } else if !self.summary
                && let Err(error) = writer.write(&step, &mut out)
            {
                return super::describe::unless_closed(error);
            }
        }
        let is_cut_short = steps.next().is_some();
        drop(steps);
        if animates {
            animation::write(&entry, &kept, &mut out)?;
            if is_cut_short && self.steps.is_none() {
                let note = Error::new(format!("the animation ends after {most} steps"))
                    .with_hint("ask for more with --steps");
                terminal.notice(&Notice::new(Severity::Note, note));
            }
        } else if self.summary {
            let Tally { solutions, checks, backtracks, .. } = tally;
            writeln!(
                out,
                "{{\"solutions\":{solutions},\"checks\":{checks},\"backtracks\":{backtracks}}}"
            )?;
        }
        if let Err(error) = out.flush() {
            return super::describe::unless_closed(error);
        }
        drop(out);
        file.map(Replacement::commit).transpose()?;
        Ok(u8::from(tally.solutions == 0 && !is_cut_short))
    }
}

fn only_puzzle<'a>(batch: &Batch, found: &'a files::Found) -> Result<(&'a str, Entry)> {
    let [file] = &found.files[..] else { return Err(Error::new("trace takes one puzzle")) };
    let source = Source { from: batch.from, options: batch.reading.clone(), ..Source::default() };
    let entry = format::only(format::entries(found.records(file, batch, source)));
    let mut entry = entry.map_err(|error| error.in_file(&file.name))?;
    let mut unapplied = crate::batch::applicable::Unapplied::of(batch);
    unapplied.meet(entry.puzzle.kind());
    unapplied.check()?;
    entry.options = batch.solving.over(&entry.options);
    Ok((&file.name, entry))
}
