//! The report for programs: one object a line for each verdict.

use std::io::{self, Write};

use serde::Serialize;

use super::form::{Form, Subject};
use super::shrunk::Smallest;
use super::told::Told;
use puzzlekit::batch::Judged;
use puzzlekit::text::json_line;

pub struct Json {
    pub subject: Subject,
}

/// The fields that the manual promises, in their order.
#[derive(Serialize)]
struct Fields<'a> {
    source: &'a str,
    line: u64,
    name: Option<&'a str>,
    verdict: &'a str,
    message: String,
    cells: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unchecked: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passed_over: Vec<Line<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solver: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shrunk: Option<Smallest>,
}

#[derive(Serialize)]
struct Line<'a> {
    line: u64,
    text: &'a str,
}

impl Form for Json {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        let Judged { source, line, name, number, id, group, finding, .. } = *told.judged;
        let has_outcome = !matches!(self.subject, Subject::Check | Subject::Diff);
        let passed_over = told.passed_over.iter().map(|(line, text)| Line { line: *line, text });
        let fields = Fields {
            source,
            line,
            name,
            verdict: finding.verdict.name(),
            message: told.message(),
            cells: finding.cells.iter().map(|cell| [cell.row, cell.col]).collect(),
            unchecked: &finding.unchecked,
            passed_over: passed_over.collect(),
            outcome: has_outcome.then(|| told.outcome()),
            number,
            id,
            group,
            solver: told.solver(),
            stderr: told.stderr(),
            seconds: told.time().map(|time| time.as_micros() as f64 / 1e6),
            shrunk: told.smallest(),
        };
        out.write_all(json_line(&fields).as_bytes())
    }
}
