//! What `verify` and `diff` share: pairs are made on one thread, judged on all, and reported in order.

use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;

use crate::answers::{Reply, Response};
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::run::Run;
use crate::batch::report::{Judged, Report};
use crate::input::PassedOver;
use crate::judge::{self, Consensus, Finding, Judging};
use crate::puzzle::{Claim, Record, Result, Status};

/// The bytes of cases that make one job.
const PAGE_BYTES: usize = 256 << 10;

/// What is to be judged.
pub enum Case {
    Answer(Box<(Record, Reply)>),
    /// A puzzle, and the cell of a table that answers it, which has still to be read.
    Cell(Box<Record>, String, Option<Status>),
    /// An old answer and a new one, and what else has been found about them.
    Versions(Box<([Claim; 2], Finding)>),
    Settled(Box<Finding>),
    Right,
    /// Right answers on these lines.
    Plain(Vec<u64>),
}

impl From<Finding> for Case {
    fn from(finding: Finding) -> Self {
        Self::Settled(finding.into())
    }
}

/// What a report says about a case beside its verdict.
#[derive(Default)]
pub struct Label {
    /// The file, where it is not the page's.
    pub source: Option<String>,
    pub line: u64,
    pub name: Option<String>,
    pub number: Option<u64>,
    pub id: Option<String>,
    pub group: Option<String>,
    pub is_missing: bool,
    pub passed_over: PassedOver,
}

/// The next cases of a file.
#[derive(Default)]
struct Page {
    source: String,
    cases: Vec<(Label, Case)>,
    /// If the file ends here, the lines that were passed over after its last answer.
    end: Option<PassedOver>,
}

/// Gathers cases into jobs.
pub struct Pages<'a> {
    submit: Submit<'a, Page>,
    page: Page,
    bytes: usize,
}

impl Pages<'_> {
    pub fn begin_file(&mut self, source: &str) {
        source.clone_into(&mut self.page.source);
    }

    pub fn add(&mut self, label: Label, case: impl Into<Case>) -> Result<()> {
        let case = case.into();
        // A puzzle that is not small may take long to judge, and so gets a job of its own.
        let of_record = |it: &Record| {
            if it.puzzle.as_sudoku().is_some_and(|it| it.is_classic()) { 1024 } else { PAGE_BYTES }
        };
        self.bytes += match &case {
            Case::Answer(both) => of_record(&both.0) + both.1.bytes,
            Case::Cell(record, text, _) => of_record(record) + text.len(),
            Case::Versions(both) => 1024 + both.0.iter().map(|it| it.shown.size()).sum::<usize>(),
            Case::Settled(_) | Case::Right => 256,
            Case::Plain(lines) => 8 * lines.len(),
        };
        self.page.cases.push((label, case));
        if self.bytes >= PAGE_BYTES { self.send(None) } else { Ok(()) }
    }

    /// Adds a verdict on the file as a whole.
    pub fn about_file(&mut self, finding: Finding) -> Result<()> {
        self.add(Label::default(), finding)
    }

    pub fn end_file(&mut self, passed_over: PassedOver) -> Result<()> {
        self.send(Some(passed_over))
    }

    fn send(&mut self, end: Option<PassedOver>) -> Result<()> {
        let page =
            Page { source: self.page.source.clone(), cases: take(&mut self.page.cases), end };
        Ok((self.submit)(page, take(&mut self.bytes))?)
    }
}

/// Settles every case of a page.
fn judge(run: &Run, mut page: Page, unordered: bool) -> Page {
    let judging = Judging { reading: &run.batch.reading, options: &run.batch.judging };
    let mut done = 0;
    for (label, case) in &mut page.cases {
        done += if let Case::Plain(lines) = case { lines.len() } else { 1 };
        let finding = match case {
            Case::Answer(both) => {
                let (record, reply) = &mut **both;
                let finding = judging.reply(record, reply, &run.watch());
                label.passed_over = take(&mut reply.passed_over);
                finding
            }
            Case::Cell(record, answer, status) => {
                let row =
                    Response { line: label.line, answer, status: *status, ..Default::default() };
                let finding;
                (finding, label.passed_over) = judging.row(record, row, &run.watch());
                finding
            }
            Case::Versions(both) => {
                judge::claims(&both.0[0], &both.0[1], unordered).and(take(&mut both.1))
            }
            Case::Settled(_) | Case::Right | Case::Plain(_) => continue,
        };
        *case = finding.into();
    }
    run.batch.progress.puzzles.done.fetch_add(done as u64, Relaxed);
    page
}

/// Judges the cases that `read` makes. `unordered` is for those that compare two lists.
pub fn report(
    run: &Run,
    read: &(dyn Fn(&mut Pages) -> Result<()> + Sync),
    unordered: bool,
    report: &mut dyn Report,
) -> Result<()> {
    let (mut consensus, mut of_file, pass) =
        (Consensus::default(), PassedOver::default(), Finding::default());
    let read = |submit: Submit<Page>| read(&mut Pages { submit, page: Page::default(), bytes: 0 });
    let work = |page, emit: Emit<_>| _ = emit(judge(run, page, unordered));
    run.jobs(read, work, report, |report, Page { source, cases, end }| {
        for (label, mut case) in cases {
            if let Case::Settled(finding) = &mut case {
                consensus.hold(finding);
            }
            let finding = if let Case::Settled(finding) = &case { finding } else { &pass };
            let (source, line) =
                (label.source.as_ref().unwrap_or(&source), finding.line.unwrap_or(label.line));
            let mut judged = Judged::new(source, line.max(1), label.name.as_deref(), finding);
            (judged.number, judged.is_missing) = (label.number, label.is_missing);
            (judged.id, judged.group) = (label.id.as_deref(), label.group.as_deref());
            judged.passed_over = &label.passed_over.first;
            match &case {
                Case::Plain(lines) => (0..).zip(lines).try_for_each(|(after, &line)| {
                    let number = label.number.map(|first| first + after);
                    report.add(Judged { line, number, ..judged })
                })?,
                _ => report.add(judged)?,
            }
            of_file.append(label.passed_over);
        }
        let Some(rest) = end else { return Ok(()) };
        of_file.append(rest);
        consensus = Consensus::default();
        report.end_file(&source, &take(&mut of_file))
    })
}
