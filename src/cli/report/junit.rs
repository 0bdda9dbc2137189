//! JUnit XML: a suite for each file, and a case for each verdict.

use std::collections::HashMap;
use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::form::{Ending, Form, Part, Subject, Totals, VERDICTS};
use super::told::Told;
use puzzlekit::Verdict;
use puzzlekit::batch::Judged;
use puzzlekit::text::printable;

/// Of each verdict. GitLab takes no report above 30 MB, so the rest are told as one case.
const MOST_CASES: [u64; 3] = [50_000, 5000, 5000];

pub struct Junit {
    report: Report,
    suite: Option<TestSuite>,
    /// GitLab drops a case whose name has been used in its suite.
    names: HashMap<String, u64>,
    cases: Totals,
}

/// XML cannot hold these two characters either.
fn text(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn status(verdict: Verdict) -> TestCaseStatus {
    match verdict {
        Verdict::Pass => TestCaseStatus::success(),
        Verdict::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        _ => TestCaseStatus::non_success(NonSuccessKind::Error),
    }
}

impl Junit {
    pub fn new(subject: Subject) -> Self {
        let report = Report::new(subject.command());
        Self { report, suite: None, names: HashMap::new(), cases: Totals::default() }
    }

    fn end_suite(&mut self) {
        self.names.clear();
        self.report.add_test_suites(self.suite.take());
    }
}

impl Form for Junit {
    fn add(&mut self, told: &Told, _: &mut dyn Write) -> io::Result<()> {
        let Judged { source, line, name, finding, .. } = *told.judged;
        if self.cases.of(finding.verdict) == MOST_CASES[finding.verdict as usize] {
            return Ok(());
        }
        self.cases.add(finding.verdict);
        let mut status = status(finding.verdict);
        let lines = [told.message()].into_iter().chain(told.details());
        let lines: Vec<_> = lines.map(|line| text(&line)).collect();
        status.set_message(&*lines[0]).set_description(lines.join("\n"));
        if told.graded.is_some() {
            status.set_type(told.label());
        }
        let mut title = format!("{}:{line}", text(source));
        title.extend(name.map(|name| format!(" {}", text(name))));
        let uses = self.names.entry(title.clone()).or_default();
        *uses += 1;
        title.extend((*uses > 1).then(|| format!(" ({uses})")));
        let mut case = TestCase::new(title, status);
        let suite = text(told.solver().unwrap_or(source));
        case.set_classname(&*suite).extra.insert("file".into(), text(source).into());
        case.time = told.time();
        self.suite.get_or_insert_with(|| TestSuite::new(suite)).add_test_case(case);
        Ok(())
    }

    fn end_file(&mut self, file: &Part, _: &mut dyn Write) -> io::Result<()> {
        let notes: Vec<_> = file.notes().iter().map(|line| text(line)).collect();
        if let Some(suite) = self.suite.as_mut().filter(|_| !notes.is_empty()) {
            suite.set_system_out(notes.join("\n"));
        }
        self.end_suite();
        Ok(())
    }

    fn finish(&mut self, ending: &Ending, out: &mut dyn Write) -> io::Result<()> {
        self.end_suite();
        for verdict in VERDICTS {
            let more = ending.totals.of(verdict) - self.cases.of(verdict);
            if more > 0 {
                let case =
                    TestCase::new(format!("{more} more: {}", verdict.name()), status(verdict));
                self.suite.get_or_insert_with(|| TestSuite::new("not listed")).add_test_case(case);
            }
        }
        self.end_suite();
        out.write_all(self.report.to_string().map_err(io::Error::other)?.as_bytes())
    }
}
