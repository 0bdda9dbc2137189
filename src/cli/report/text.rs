//! The report for people. However many faults there are, it stays a few screens long.

use std::io::{self, Write};

use super::form::{Ending, Form, Part, Subject};
use super::told::Told;
use puzzlekit::Verdict;
use puzzlekit::text::printable;

/// The faults that are drawn, and those that are named, in the run and then in each further file.
const MOST_DRAWN: u64 = 5;
const MOST_NAMED: u64 = 50;
const MOST_NAMED_IN_FILE: u64 = 20;

#[derive(Default)]
pub struct Text {
    subject: Subject,
    colour: bool,
    named: u64,
    named_in_file: u64,
    unnamed: u64,
    /// The line of the last error in this file.
    last_error: Option<u64>,
    has_notes: bool,
}

impl Text {
    pub fn new(subject: Subject, colour: bool) -> Self {
        Self { subject, colour, ..Self::default() }
    }

    fn painted(&self, verdict: Verdict, text: &str) -> String {
        let code = if verdict == Verdict::Pass { 32 } else { 31 };
        if self.colour { format!("\x1b[1;{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

impl Form for Text {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        let (verdict, line) = (told.finding.verdict, told.line);
        // One damaged block may stand in the place of several puzzles.
        let is_repeated = verdict == Verdict::Error && self.last_error.replace(line) == Some(line);
        if verdict == Verdict::Pass || is_repeated {
            return Ok(());
        }
        // Each file of answers is someone's work, and is told its first fault.
        let is_first_fault = self.subject == Subject::Verify && self.named_in_file == 0;
        let has_room = self.named < MOST_NAMED && self.named_in_file < MOST_NAMED_IN_FILE;
        if !(has_room || is_first_fault || told.is_shrunk()) {
            self.unnamed += 1;
            return Ok(());
        }
        (self.named, self.named_in_file) = (self.named + 1, self.named_in_file + 1);
        let label = self.painted(verdict, told.label());
        writeln!(out, "{}: {label}: {}", printable(&told.place()), printable(&told.message()))?;
        let is_drawn = self.named <= MOST_DRAWN || told.is_shrunk();
        let drawing = if is_drawn { told.details() } else { Vec::new() };
        let is_grid = self.colour && told.stderr().is_empty() && !told.is_shrunk();
        for line in drawing.iter().map(|line| printable(line)) {
            let line = match line.get(..2) {
                Some("- ") => self.painted(Verdict::Fail, &line),
                Some("+ ") => self.painted(Verdict::Pass, &line),
                _ if is_grid => line.replace('[', "\x1b[1;31m[").replace(']', "]\x1b[0m"),
                _ => line.into_owned(),
            };
            writeln!(out, "    {line}")?;
        }
        if drawing.is_empty() { Ok(()) } else { writeln!(out) }
    }

    fn end_file(&mut self, file: &Part, out: &mut dyn Write) -> io::Result<()> {
        let (name, totals) = (printable(&file.name), file.totals);
        file.notes().iter().try_for_each(|line| writeln!(out, "{line}"))?;
        (self.named_in_file, self.last_error) = (0, None);
        self.has_notes |= file.passed_over.count > 0;
        match file.remark.as_deref().map(printable) {
            Some(remark) if self.subject == Subject::Check => writeln!(out, "{remark}")?,
            Some(remark) => writeln!(out, "{name}: {remark}")?,
            None => {}
        }
        if self.subject == Subject::Verify {
            let label = self.painted(totals.worst(), totals.worst().name());
            writeln!(out, "{name}: {label} ({} of {} right)", totals.right(), totals.all())?;
        }
        Ok(())
    }

    fn finish(&mut self, ending: &Ending, out: &mut dyn Write) -> io::Result<()> {
        if self.unnamed > 0 {
            writeln!(out, "... and {} more, which --report json lists", self.unnamed)?;
        }
        // As with `diff`, silence says that nothing differs.
        let is_all_well = ending.totals.worst() == Verdict::Pass && !self.has_notes;
        if self.subject == Subject::Diff && is_all_well {
            return Ok(());
        }
        writeln!(out, "{}", ending.sentence)?;
        ending.score.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}
