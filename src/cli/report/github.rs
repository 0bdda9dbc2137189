//! Workflow commands, which GitHub Actions shows as annotations, and the summary of the step.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use super::form::{Ending, Form, Part, Subject};
use super::markdown::{MOST_BYTES, Markdown};
use super::told::Told;
use puzzlekit::text::printable;
use puzzlekit::{Error, Verdict};

/// GitHub shows no more than this for one job.
const MOST_ANNOTATIONS: u64 = 50;

pub struct Github {
    subject: Subject,
    written: u64,
    /// Whether this solver has had its annotation.
    is_told: bool,
    summary: Markdown,
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// The runner would act on `##[` anywhere in a line, and on `::` at its start.
fn inert(line: &str) -> String {
    line.replace("##[", "## [")
}

impl Github {
    pub fn new(subject: Subject) -> Self {
        Self { subject, written: 0, is_told: false, summary: Markdown::new(subject) }
    }

    /// The step's other commands share the file, and its limit.
    fn summarise(&self, path: &Path, ending: &Ending) -> io::Result<()> {
        let mut file = OpenOptions::new().append(true).create(true).open(path)?;
        let taken = file.metadata()?.len() as usize;
        let gap = if taken == 0 { "" } else { "\n\n" };
        let page = self.summary.page(ending, MOST_BYTES.saturating_sub(taken + 2));
        if page.is_empty() { Ok(()) } else { file.write_all(format!("{gap}{page}").as_bytes()) }
    }
}

impl Form for Github {
    fn add(&mut self, told: &Told, out: &mut dyn Write) -> io::Result<()> {
        self.summary.add(told, out)?;
        if told.finding.verdict == Verdict::Pass || self.written == MOST_ANNOTATIONS || self.is_told
        {
            return Ok(());
        }
        (self.written, self.is_told) = (self.written + 1, told.solver().is_some());
        let (file, line) = (property(told.source.trim_start_matches("./")), told.line);
        let title = property(told.solver().or(told.name).unwrap_or(self.subject.command()));
        let label = told.graded.map_or(String::new(), |_| format!("{}: ", told.label()));
        let text = [vec![label + &told.message()], told.details()].concat().join("\n");
        writeln!(out, "::error file={file},line={line},title={title}::{}", data(&text))
    }

    fn end_file(&mut self, file: &Part, out: &mut dyn Write) -> io::Result<()> {
        self.summary.end_file(file, out)?;
        self.is_told = false;
        file.notes().iter().try_for_each(|line| writeln!(out, "note: {}", inert(line)))
    }

    fn finish(&mut self, ending: &Ending, out: &mut dyn Write) -> io::Result<()> {
        let path = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty());
        // The verdicts stand without it.
        if let Some(Err(error)) = path.map(|path| self.summarise(path.as_ref(), ending)) {
            let error = Error::failed("write the step summary", &error);
            writeln!(out, "::warning::{}", data(error.message()))?;
        }
        writeln!(out, "{}", inert(&ending.sentence))
    }
}
