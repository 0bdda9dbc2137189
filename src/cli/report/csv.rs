//! The report for spreadsheets: a row for each verdict.

use std::io::{self, Write};

use super::form::{Form, Judging, Totals, seconds};
use super::told::Told;
use puzzlekit::JudgeOptions;
use puzzlekit::text::printable;

pub struct Csv {
    subject: Judging,
    has_header: bool,
    /// Whether there are columns for the id and for the group.
    has_id: bool,
    has_group: bool,
}

/// A row of fields that a spreadsheet will not run as formulas.
pub fn row(fields: &[String], out: &mut dyn Write) -> io::Result<()> {
    for (number, field) in fields.iter().enumerate() {
        let field = printable(field);
        let guard = if field.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let comma = if number == 0 { "" } else { "," };
        match field.contains([',', ';', '"']) {
            true => write!(out, "{comma}\"{guard}{}\"", field.replace('"', "\"\""))?,
            false => write!(out, "{comma}{guard}{field}")?,
        }
    }
    writeln!(out)
}

impl Csv {
    pub fn new(subject: Judging, options: &JudgeOptions) -> Self {
        Self {
            subject,
            has_header: false,
            has_id: options.id.is_some(),
            has_group: options.by.is_some(),
        }
    }

    fn header(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let is_graded = self.subject == Judging::Grade;
        let more = [
            (is_graded, ",outcome,seconds,stderr,repeat"),
            (self.has_id, ",id,outcome"),
            (self.has_group, ",group"),
        ];
        let more: String =
            more.into_iter().filter_map(|(is_there, names)| is_there.then_some(names)).collect();
        match std::mem::replace(&mut self.has_header, true) {
            false => {
                writeln!(out, "source,line,name,verdict,message,cells,unchecked,passed_over{more}")
            }
            true => Ok(()),
        }
    }
}

impl Form for Csv {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        self.header(out)?;
        let cells: Vec<_> = told.finding.cells.iter().map(|cell| format!("[{cell}]")).collect();
        let passed_over: Vec<_> = told.passed_over.iter().map(|(_, text)| &**text).collect();
        let mut fields = vec![
            told.source.into(),
            told.line.to_string(),
            told.name.unwrap_or_default().into(),
            told.finding.verdict.name().into(),
            told.message(),
            cells.join(" "),
            told.finding.unchecked.join(", "),
            passed_over.join(" | "),
        ];
        if self.subject == Judging::Grade {
            fields.extend([
                told.label().into(),
                told.time().map(seconds).unwrap_or_default(),
                told.graded.map(|graded| graded.stderr.clone()).unwrap_or_default(),
                told.smallest().map(|smallest| smallest.command).unwrap_or_default(),
            ]);
        }
        if self.has_id {
            fields.extend([told.id.unwrap_or_default(), told.outcome()].map(String::from));
        }
        fields.extend(self.has_group.then(|| told.group.unwrap_or_default().into()));
        row(&fields, out)
    }

    fn finish(&mut self, _: Totals, _: &str, out: &mut dyn Write) -> io::Result<()> {
        self.header(out)
    }
}
