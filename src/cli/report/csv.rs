//! The report for spreadsheets: a row for each verdict.

use std::io::{self, Write};

use super::form::{Ending, Form, Subject, seconds};
use super::told::Told;
use puzzlekit::JudgeOptions;
use puzzlekit::text::printable;

type Column = (&'static str, fn(&Told) -> String);

const ALWAYS: [Column; 8] = [
    ("source", |told| told.source.into()),
    ("line", |told| told.line.to_string()),
    ("name", |told| told.name.unwrap_or_default().into()),
    ("verdict", |told| told.finding.verdict.name().into()),
    ("message", |told| told.message()),
    ("cells", |told| {
        Vec::from_iter(told.finding.cells.iter().map(|at| format!("[{at}]"))).join(" ")
    }),
    ("unchecked", |told| told.finding.unchecked.join(", ")),
    ("passed_over", |told| Vec::from_iter(told.passed_over.iter().map(|it| &*it.1)).join(" | ")),
];
const GRADED: [Column; 4] = [
    ("outcome", |told| told.label().into()),
    ("seconds", |told| seconds(told.time())),
    ("stderr", |told| told.stderr().into()),
    ("repeat", |told| told.smallest().map(|smallest| smallest.command).unwrap_or_default()),
];
const JOINED: [Column; 2] =
    [("id", |told| told.id.unwrap_or_default().into()), ("outcome", |told| told.outcome().into())];
const GROUP: Column = ("group", |told| told.group.unwrap_or_default().into());

pub struct Csv {
    columns: Vec<Column>,
    /// The header, until it has been written.
    header: Option<Vec<String>>,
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
    pub fn new(subject: Subject, options: &JudgeOptions) -> Self {
        let mut columns = ALWAYS.to_vec();
        columns.extend(GRADED.iter().filter(|_| subject == Subject::Grade));
        columns.extend(JOINED.iter().filter(|_| options.id.is_some()));
        columns.extend(options.by.is_some().then_some(GROUP));
        Self { header: Some(columns.iter().map(|(name, _)| name.to_string()).collect()), columns }
    }

    fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.header.take().map_or(Ok(()), |names| row(&names, out))
    }
}

impl Form for Csv {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        self.begin(out)?;
        row(&Vec::from_iter(self.columns.iter().map(|(_, field)| field(told))), out)
    }

    fn finish(&mut self, _: &Ending, out: &mut dyn Write) -> io::Result<()> {
        self.begin(out)
    }
}
