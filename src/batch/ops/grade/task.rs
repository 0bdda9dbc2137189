//! A puzzle that is ready to be handed over, and one run of a solver on it.

use std::time::Duration;

use super::handout::{self, Handout, Style};
use super::options::Grading;
use super::solver::{Attempt, Mark, Solver};
use super::template;
use super::written::Written;
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::format::Format;
use crate::puzzle::{Record, Result};

pub struct Task {
    pub bare: Record,
    pub handout: Handout,
    is_counted: bool,
    pub is_spaced: bool,
}

/// What all the runs of a grading share.
pub struct Runner<'a> {
    pub grading: &'a Grading,
    pub time: Duration,
}

impl Task {
    pub fn new(
        record: &Record,
        written: &Written,
        batch: &Batch,
        grading: &Grading,
    ) -> Result<Self> {
        let bare = handout::stripped(record);
        bare.puzzle.as_maze().map(|maze| maze.endpoints()).transpose()?;
        let give = grading.stdin.as_ref().map_or(grading.give, |_| Some(Format::Json));
        let handout = Handout::of([record, &bare], written, give, &batch.reading)?;
        let is_counted = written.is_counted && matches!(handout.style, Style::Drawn { .. });
        let is_spaced = !record.per_line && written.text.contains("\n\n");
        Ok(Self { bare, handout, is_counted, is_spaced })
    }

    /// An input with the number of its puzzles first, if its file has that.
    pub fn counted(&self, puzzles: usize, input: &[u8]) -> Vec<u8> {
        let count = if self.is_counted { format!("{puzzles}\n") } else { String::new() };
        [count.as_bytes(), input].concat()
    }
}

impl Runner<'_> {
    /// What a solver is given for so many puzzles.
    pub fn input(&self, task: &Task, puzzles: usize, handout: &[u8]) -> Result<Vec<u8>> {
        match &self.grading.stdin {
            Some(template) => template::filled(template, handout),
            None => Ok(task.counted(puzzles, handout)),
        }
    }

    /// `task` is the first of the puzzles, or the one that they were shrunk from.
    pub fn attempt(
        &self,
        run: &Run,
        solver: &Solver,
        records: &[&Record],
        task: &Task,
        input: &[u8],
    ) -> Result<(Vec<Mark>, Vec<u8>)> {
        let mut reading = run.batch.reading.clone();
        // A solver answers in the symbols that it was given.
        match &task.handout.style {
            Style::Ours(_) => {
                (reading.legend, reading.invert, reading.symbols) = (None, false, None)
            }
            Style::Spec { .. } | Style::Drawn { .. } => {}
        }
        let (input, extension) =
            (&self.input(task, records.len(), input)?, &task.handout.extension);
        let attempt = Attempt { records, input, extension, reading: &reading, time: self.time };
        solver.attempt(&attempt, self.grading, run)
    }
}
