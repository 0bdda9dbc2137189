//! The table of `grade --each`: a row for each solver, with its score and its first fault.

use std::io::{self, Write};
use std::time::Duration;

use super::csv;
use super::form::{Form, Totals, note_unchecked, seconds};
use super::shrunk::Smallest;
use super::told::Told;
use puzzlekit::Verdict;
use puzzlekit::text::printable;

#[derive(Default)]
pub struct Score {
    pub solver: String,
    totals: Totals,
    time: Option<Duration>,
    passed_over: usize,
    unchecked: Vec<String>,
    /// The place, the outcome and the message.
    fault: [String; 3],
    pub smallest: Option<Smallest>,
}

#[derive(Default)]
pub struct Scores(pub Vec<Score>);

impl Scores {
    pub fn add(&mut self, told: &Told) {
        let Some((graded, solver)) = told.graded.and_then(|it| Some((it, it.solver.as_ref()?)))
        else {
            return;
        };
        if self.0.last().is_none_or(|last| last.solver != *solver) {
            self.0.push(Score { solver: solver.clone(), ..Score::default() });
        }
        let Some(score) = self.0.last_mut() else { return };
        // A fault of the solver says more about it than a puzzle that could not be read.
        let verdict = told.finding.verdict;
        if verdict != Verdict::Pass && score.totals.0[verdict as usize] + score.totals.0[1] == 0 {
            score.fault = [told.place(), told.label().into(), told.message()];
        }
        score.totals.0[verdict as usize] += 1;
        score.time = graded.time.map(|time| time + score.time.unwrap_or_default()).or(score.time);
        score.passed_over += told.passed_over.len();
        note_unchecked(&mut score.unchecked, told.finding);
        score.smallest = score.smallest.take().or_else(|| told.smallest());
    }

    /// The headings, then the rows. A column that says nothing about any solver is left out.
    pub fn table(&self) -> Vec<Vec<String>> {
        type Column = (&'static str, fn(&Score) -> String);
        let columns: [Column; 6] = [
            ("solver", |score| score.solver.clone()),
            ("score", |score| format!("{}/{}", score.totals.0[0], score.totals.all())),
            ("seconds", |score| score.time.map(seconds).unwrap_or_default()),
            ("lines passed over", |it| {
                Some(it.passed_over.to_string()).filter(|n| n != "0").unwrap_or_default()
            }),
            ("not checked", |score| score.unchecked.join(", ")),
            ("first fault", |it| {
                if it.totals.worst() == 0 { String::new() } else { it.fault.join(": ") }
            }),
        ];
        let is_shown = |(name, cell): &&Column| {
            *name == "first fault" || self.0.iter().any(|score| !cell(score).is_empty())
        };
        let columns: Vec<_> = columns.iter().filter(is_shown).collect();
        let row = |score| columns.iter().map(|(_, cell)| cell(score)).collect();
        let headings = columns.iter().map(|(name, _)| (*name).to_owned()).collect();
        [headings].into_iter().chain(self.0.iter().map(row)).collect()
    }

    pub fn sentence(&self) -> String {
        let perfect = self.0.iter().filter(|score| score.totals.worst() == 0).count();
        format!("{perfect} of {} solvers got every puzzle right", self.0.len())
    }
}

/// The table for people, or as CSV.
pub struct Ranking {
    scores: Scores,
    is_csv: bool,
    score_lines: Vec<String>,
}

impl Ranking {
    pub fn new(is_csv: bool) -> Self {
        Self { scores: Scores::default(), is_csv, score_lines: Vec::new() }
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_timed = self.scores.0.iter().any(|score| score.time.is_some());
        // A spreadsheet would take a score such as 3/4 for a date.
        let names = "solver,right,puzzles,first_fault,outcome,message,unchecked,passed_over,repeat";
        writeln!(out, "{names}{}", if is_timed { ",seconds" } else { "" })?;
        for score in &self.scores.0 {
            let Score { solver, totals, time, passed_over, unchecked, fault, smallest } = score;
            let mut row = vec![solver.clone(), totals.0[0].to_string(), totals.all().to_string()];
            row.extend(fault.clone());
            let repeat = smallest.as_ref().map(|it| it.command.clone()).unwrap_or_default();
            row.extend([unchecked.join(", "), passed_over.to_string(), repeat]);
            row.extend(is_timed.then(|| time.map(seconds).unwrap_or_default()));
            csv::row(&row, out)?;
        }
        Ok(())
    }
}

impl Form for Ranking {
    fn add_score(&mut self, lines: &[String]) -> bool {
        self.score_lines = lines.to_vec();
        !self.is_csv
    }

    fn add(&mut self, told: &Told, _: &mut dyn Write) -> io::Result<()> {
        self.scores.add(told);
        Ok(())
    }

    fn finish(&mut self, _: Totals, _: &str, out: &mut dyn Write) -> io::Result<()> {
        if self.is_csv {
            return self.csv(out);
        }
        let table = self.scores.table();
        let width = |col: usize| table.iter().map(|row| printable(&row[col]).chars().count()).max();
        let widths: Vec<_> = (0..table[0].len() - 1).flat_map(width).chain([0]).collect();
        for row in &table {
            let cells =
                row.iter().zip(&widths).map(|(cell, &width)| format!("{:width$}", printable(cell)));
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        for Score { solver, smallest, .. } in &self.scores.0 {
            let Some(smallest) = smallest else { continue };
            writeln!(out, "\n{}:", printable(solver))?;
            smallest
                .lines()
                .iter()
                .try_for_each(|line| writeln!(out, "    {}", printable(line)))?;
        }
        self.score_lines.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}
