//! The table of `grade --each`: a row for each solver, with its score and its first fault.

use std::io::{self, Write};
use std::time::Duration;

use super::csv;
use super::form::{Ending, Form, Part, seconds};
use super::shrunk::Smallest;
use super::told::Told;
use puzzlekit::Verdict;
use puzzlekit::text::printable;

#[derive(Default)]
struct Solver {
    part: Part,
    time: Option<Duration>,
    passed_over: usize,
    /// The place, the outcome and the message.
    fault: Option<[String; 3]>,
    smallest: Option<Smallest>,
}

#[derive(Default)]
pub struct Class {
    solvers: Vec<Solver>,
    is_csv: bool,
}

impl Class {
    pub fn new(is_csv: bool) -> Self {
        Self { solvers: Vec::new(), is_csv }
    }

    /// The headings, then the rows. An empty column is left out, unless it is the last.
    pub fn table(&self) -> Vec<Vec<String>> {
        let row = |Solver { part, time, passed_over, fault, .. }: &Solver| {
            [
                part.name.clone(),
                part.totals.fraction(),
                seconds(*time),
                if *passed_over > 0 { passed_over.to_string() } else { String::new() },
                part.unchecked.join(", "),
                fault.as_ref().map(|fault| fault.join(": ")).unwrap_or_default(),
            ]
        };
        let rows: Vec<_> = self.solvers.iter().map(row).collect();
        let names =
            ["solver", "score", "seconds", "lines passed over", "not checked", "first fault"];
        let is_filled = |at: usize| rows.iter().any(|row| !row[at].is_empty());
        let columns: Vec<_> = (0..5).filter(|&at| is_filled(at)).chain([5]).collect();
        let shown = |row: &[String; 6]| columns.iter().map(|&at| row[at].clone()).collect();
        [names.map(String::from)].iter().chain(&rows).map(shown).collect()
    }

    /// The name of each solver whose failure was shrunk, with the lines that show it.
    pub fn shrunk(&self) -> impl Iterator<Item = (&str, Vec<String>)> {
        self.solvers.iter().filter_map(|it| Some((&*it.part.name, it.smallest.as_ref()?.lines())))
    }

    /// Returns `None` if no solver was run.
    pub fn sentence(&self) -> Option<String> {
        let all = self.solvers.len();
        let perfect = self.solvers.iter().filter(|solver| solver.fault.is_none()).count();
        (all > 0).then(|| format!("{perfect} of {all} solvers got every puzzle right"))
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_timed = self.solvers.iter().any(|solver| solver.time.is_some());
        // A spreadsheet would take a score such as 3/4 for a date.
        let names = "solver,right,puzzles,first_fault,outcome,message,unchecked,passed_over,repeat";
        writeln!(out, "{names}{}", if is_timed { ",seconds" } else { "" })?;
        for Solver { part, time, passed_over, fault, smallest } in &self.solvers {
            let mut row = vec![part.name.clone()];
            row.extend([part.totals.right().to_string(), part.totals.all().to_string()]);
            row.extend(fault.clone().unwrap_or_default());
            let repeat = smallest.as_ref().map(|it| it.command.clone()).unwrap_or_default();
            row.extend([part.unchecked.join(", "), passed_over.to_string(), repeat]);
            row.extend(is_timed.then(|| seconds(*time)));
            csv::row(&row, out)?;
        }
        Ok(())
    }
}

impl Form for Class {
    fn add(&mut self, told: &Told, _: &mut dyn Write) -> io::Result<()> {
        let Some(name) = told.solver() else { return Ok(()) };
        let mut solver = self.solvers.pop_if(|last| last.part.name == name).unwrap_or_default();
        name.clone_into(&mut solver.part.name);
        // A fault of the solver says more about it than a puzzle that could not be read.
        let (verdict, totals) = (told.finding.verdict, solver.part.totals);
        if verdict != Verdict::Pass && totals.of(verdict) + totals.of(Verdict::Fail) == 0 {
            solver.fault = Some([told.place(), told.label().into(), told.message()]);
        }
        solver.part.add(told.finding);
        solver.time = solver.time.into_iter().chain(told.time()).reduce(|sum, time| sum + time);
        solver.passed_over += told.passed_over.len();
        solver.smallest = solver.smallest.or_else(|| told.smallest());
        self.solvers.push(solver);
        Ok(())
    }

    fn finish(&mut self, ending: &Ending, out: &mut dyn Write) -> io::Result<()> {
        if self.is_csv {
            return self.csv(out);
        }
        let table = self.table();
        let width = |col: usize| table.iter().map(|row| printable(&row[col]).chars().count()).max();
        let widths: Vec<_> = (0..table[0].len() - 1).flat_map(width).chain([0]).collect();
        for row in &table {
            let cells =
                row.iter().zip(&widths).map(|(cell, &width)| format!("{:width$}", printable(cell)));
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        for (solver, lines) in self.shrunk() {
            writeln!(out, "\n{}:", printable(solver))?;
            lines.iter().try_for_each(|line| writeln!(out, "    {}", printable(line)))?;
        }
        ending.score.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}
