//! The report for people. However many faults there are, it stays a few screens long.

use std::io::{self, Write};

use super::form::{Ended, Form, Judging, Totals};
use super::told::Told;
use puzzlekit::Verdict;
use puzzlekit::batch::Judged;
use puzzlekit::text::printable;

/// The faults that are drawn, and those that are named, in the run and then in each further file.
const MOST_DRAWN: u64 = 5;
const MOST_NAMED: u64 = 50;
const MOST_NAMED_IN_FILE: u64 = 20;

pub struct Text {
    subject: Judging,
    colour: bool,
    named: u64,
    named_in_file: u64,
    unnamed: u64,
    /// The line of the last error in this file.
    last_error: Option<u64>,
    /// What a pass in this file had to say, such as that it was saved.
    remark: Option<String>,
    last_remark: String,
    has_notes: bool,
    score: Vec<String>,
}

impl Text {
    pub fn new(subject: Judging, colour: bool) -> Self {
        Self {
            subject,
            colour,
            named: 0,
            named_in_file: 0,
            unnamed: 0,
            last_error: None,
            remark: None,
            last_remark: String::new(),
            has_notes: false,
            score: Vec::new(),
        }
    }

    fn painted(&self, verdict: Verdict, text: &str) -> String {
        let code = if verdict == Verdict::Pass { 32 } else { 31 };
        if self.colour { format!("\x1b[1;{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

impl Form for Text {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        let Judged { source, line, finding, .. } = *told.judged;
        if finding.verdict == Verdict::Pass {
            // One solver's habit is told once, however many files there are.
            let is_told = || self.subject == Judging::Grade && self.last_remark == finding.message;
            if !finding.message.is_empty() && !is_told() {
                self.last_remark.clone_from(&finding.message);
                let file = if self.subject == Judging::Check {
                    String::new()
                } else {
                    format!("{source}: ")
                };
                self.remark.get_or_insert_with(|| file + &finding.message);
            }
            return Ok(());
        }
        // One damaged block may stand in the place of several puzzles.
        if finding.verdict == Verdict::Error && self.last_error.replace(line) == Some(line) {
            return Ok(());
        }
        // Each file of answers is someone's work, and is told its first fault.
        let is_first_fault =
            self.subject == Judging::Verify && self.named_in_file == 0 || told.is_shrunk();
        if !is_first_fault && (self.named >= MOST_NAMED || self.named_in_file >= MOST_NAMED_IN_FILE)
        {
            self.unnamed += 1;
            return Ok(());
        }
        (self.named, self.named_in_file) = (self.named + 1, self.named_in_file + 1);
        let label = self.painted(finding.verdict, told.label());
        writeln!(out, "{}: {label}: {}", printable(&told.place()), printable(&told.message()))?;
        let is_drawn = self.named <= MOST_DRAWN || told.is_shrunk();
        let drawing = if is_drawn { told.details() } else { Vec::new() };
        if drawing.is_empty() {
            return Ok(());
        }
        let is_grid =
            self.colour && told.graded.is_none_or(|it| it.stderr.is_empty()) && !told.is_shrunk();
        for line in drawing.iter().map(|line| printable(line)) {
            let line = match line.get(..2) {
                Some("- ") => self.painted(Verdict::Fail, &line),
                Some("+ ") => self.painted(Verdict::Pass, &line),
                _ if is_grid => line.replace('[', "\x1b[1;31m[").replace(']', "]\x1b[0m"),
                _ => line.into_owned(),
            };
            writeln!(out, "    {line}")?;
        }
        writeln!(out)
    }

    fn end_file(&mut self, file: &Ended, out: &mut dyn Write) -> io::Result<()> {
        let (source, totals) = (&file.source, file.totals);
        file.notes().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        (self.named_in_file, self.last_error) = (0, None);
        self.has_notes |= file.passed_over.count > 0;
        self.remark.take().iter().try_for_each(|remark| writeln!(out, "{}", printable(remark)))?;
        if self.subject == Judging::Verify {
            let verdict =
                [Verdict::Pass, Verdict::Fail, Verdict::Error][usize::from(totals.worst())];
            let label = self.painted(verdict, verdict.name());
            writeln!(
                out,
                "{}: {label} ({} of {} right)",
                printable(source),
                totals.0[0],
                totals.all()
            )?;
        }
        Ok(())
    }

    fn add_score(&mut self, lines: &[String]) -> bool {
        self.score = lines.to_vec();
        true
    }

    fn finish(&mut self, totals: Totals, sentence: &str, out: &mut dyn Write) -> io::Result<()> {
        if self.unnamed > 0 {
            writeln!(out, "... and {} more, which --report json lists", self.unnamed)?;
        }
        // As with `diff`, silence says that nothing differs.
        if self.subject == Judging::Diff && totals.worst() == 0 && !self.has_notes {
            return Ok(());
        }
        writeln!(out, "{sentence}")?;
        self.score.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}
