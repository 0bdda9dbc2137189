//! The report for programs: one object a line for each verdict.

use std::io::{self, Write};

use serde::Serialize;

use super::form::{Form, Judging};
use super::shrunk::Smallest;
use super::told::Told;
use puzzlekit::batch::Judged;
use puzzlekit::text::json_line;

pub struct Json {
    pub subject: Judging,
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
    shrunk: Option<Shrunk>,
}

#[derive(Serialize)]
struct Line<'a> {
    line: u64,
    text: &'a str,
}

#[derive(Serialize)]
struct Shrunk {
    puzzle: String,
    answer: String,
    message: String,
    command: String,
}

impl Form for Json {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        let Judged { source, line, name, number, id, group, finding, passed_over, graded, .. } =
            *told.judged;
        let has_outcome = !matches!(self.subject, Judging::Check | Judging::Diff);
        let shrunk = |Smallest { puzzle, answer, message, command }| Shrunk {
            puzzle,
            answer: answer.join("\n"),
            message,
            command,
        };
        let fields = Fields {
            source,
            line,
            name,
            verdict: finding.verdict.name(),
            message: told.message(),
            cells: finding.cells.iter().map(|cell| [cell.row, cell.col]).collect(),
            unchecked: &finding.unchecked,
            passed_over: passed_over
                .iter()
                .map(|(line, text)| Line { line: *line, text })
                .collect(),
            outcome: has_outcome.then(|| told.outcome()),
            number,
            id,
            group,
            solver: told.solver(),
            stderr: graded.map_or("", |graded| &graded.stderr),
            seconds: told.time().map(|time| time.as_micros() as f64 / 1e6),
            shrunk: told.smallest().map(shrunk),
        };
        out.write_all(json_line(&fields).as_bytes())
    }
}
