//! Taking each file of answers beside the puzzles, and judging them on all threads.

use std::sync::atomic::Ordering::Relaxed;

use crate::answers::{Answers, Opened, Spacing, Wanted};
use crate::batch::driver::applicable::Unapplied;
use crate::batch::driver::files::{File, FileSet, Takes, paired};
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::Batch;
use crate::batch::report::LEAD;
use crate::batch::report::{Judged, Report};
use crate::compare::{self, Consensus, Finding};
use crate::format::{self, Source};
use crate::front::has_empty_list;
use crate::parse::lines::PassedOver;
use crate::parse::{Needs, Nines, Parsed, Stream};
use crate::puzzle::SolveOptions;
use crate::puzzle::wording::counted;
use crate::puzzle::{Claim, Detail, Error, Record, Result};

/// The puzzles of some files, one by one or as runs.
struct Puzzles<'a> {
    records: Stream<'a>,
    options: &'a SolveOptions,
    /// A run, and how many of its puzzles have been taken.
    run: (Nines, usize),
}

impl Iterator for Puzzles<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut record = loop {
            if self.run.1 < self.run.0.grids.len() {
                self.run.1 += 1;
                break self.run.0.record_at(self.run.1 - 1);
            }
            match self.records.next()? {
                Parsed::Nines(nines) => self.run = (nines, 0),
                Parsed::Record(record) => break *record,
                Parsed::Bad(fault) => return Some(Err(fault.error)),
                _ => {}
            }
        };
        record.apply(self.options);
        Some(Ok(record))
    }
}

impl Puzzles<'_> {
    /// Takes the plain puzzles that plain lines answer rightly, and gives the numbers of those lines.
    fn pass_plain(&mut self, answers: &mut Answers) -> Vec<u64> {
        let (grids, lines) = answers.plain_run();
        // A sentence may follow the last line of a run, and a full puzzle may be an echo.
        let pairs =
            self.run.0.grids[self.run.1..].iter().zip(&grids[..grids.len().saturating_sub(1)]);
        let right = pairs
            .take_while(|(clues, grid)| clues != grid && compare::solves_nine(clues, grid))
            .count();
        let lines = lines[..right].to_vec();
        self.run.1 += right;
        answers.skip_plain(right);
        lines
    }
}

/// The next answers of a file, and what it passed over if they are its last.
struct Page<T> {
    source: String,
    answers: Vec<(Label, T)>,
    /// The lines of the right answers that come after those.
    passed: Vec<u64>,
    end: Option<PassedOver>,
}

#[derive(Default)]
struct Label {
    line: u64,
    /// The title of its puzzle.
    name: Option<String>,
    passed_over: Vec<(u64, String)>,
}

impl Label {
    fn at(line: u64) -> Self {
        Self { line, ..Self::default() }
    }
}

/// A puzzle with its answer, or the finding that needs no judging.
type Case = Result<Box<(Record, Claim)>, Box<Finding>>;

struct Verify {
    answers: Vec<FileSet>,
}

/// Judges answers by the rules. The batch's first input has the puzzles, and the others have answers.
pub fn verify(batch: &Batch, report: &mut dyn Report) -> Result<()> {
    if batch.inputs.len() < 2 {
        return Err(Error::new("verify takes the puzzles, and then one or more files of answers"));
    }
    let mut runs = (batch.inputs.chunks(1).enumerate())
        .map(|(number, input)| {
            let takes = if number == 0 { Takes::Puzzles } else { Takes::All };
            let run = Run::taking(takes, batch, input, &mut |note| report.notice(note))?;
            run.found.require_some().map(|()| run)
        })
        .collect::<Result<Vec<_>>>()?;
    let answers = runs.drain(1..).map(|run| run.found).collect();
    let mut consensus = Consensus::default();
    runs.remove(0).needing(Needs::Clues).drive(
        &Verify { answers },
        report,
        |report, Page { source, answers, passed, end }| {
            for (Label { line, name, passed_over }, mut finding) in answers {
                consensus.hold(&mut finding);
                let judged =
                    Judged::new(&source, finding.line.unwrap_or(line), name.as_deref(), &finding);
                report.add(Judged { passed_over: &passed_over, ..judged })?;
            }
            report.pass_all(&source, &passed)?;
            let Some(passed_over) = end else { return Ok(()) };
            consensus = Consensus::default();
            report.end_file(&source, &passed_over)
        },
    )
}

impl Operation for Verify {
    type Job = Page<Case>;
    type Output = Page<Finding>;

    fn read(&self, run: &Run, submit: Submit<Self::Job>) -> Result<()> {
        let puzzles = &run.found;
        // What cannot be read twice is kept.
        let all = || puzzles.files.iter().flat_map(|file| records(run, file));
        let puzzles_of =
            |records| Puzzles { records, options: &run.batch.solving, run: Default::default() };
        let is_once = puzzles.files.iter().any(|file| file.size.is_none());
        let kept: Option<Vec<_>> = is_once.then(|| puzzles_of(Box::new(all())).collect());
        let every = || match kept.clone() {
            Some(kept) => puzzles_of(Box::new(kept.into_iter().map(Parsed::from))),
            None => puzzles_of(Box::new(all())),
        };
        let mut unapplied = Unapplied::of(run.batch);
        every().flatten().find(|record| {
            unapplied.meet(record.puzzle.kind());
            unapplied.is_empty()
        });
        unapplied.check()?;
        for found in &self.answers {
            if !(puzzles.is_plural && found.is_plural) {
                found
                    .files
                    .iter()
                    .try_for_each(|file| pair(run, every(), puzzles.is_plural, file, submit))?;
                continue;
            }
            for files in paired(puzzles, found) {
                let (file, fault) = match files {
                    [Some(puzzle), Some(file)] => {
                        pair(run, puzzles_of(records(run, puzzle)), false, file, submit)?;
                        continue;
                    }
                    [Some(puzzle), None] => (puzzle, "no file of answers has this name"),
                    [_, file] => {
                        (file.unwrap_or(&found.files[0]), "no file of puzzles has this name")
                    }
                };
                let answers = vec![(Label::at(1), Err(Finding::fail(fault).into()))];
                submit(
                    Page {
                        source: file.name.clone(),
                        answers,
                        passed: Vec::new(),
                        end: Some(PassedOver::default()),
                    },
                    0,
                )?;
            }
        }
        Ok(())
    }

    fn work(
        &self,
        run: &Run,
        Page { source, answers, passed, end }: Self::Job,
        emit: Emit<Self::Output>,
    ) {
        run.batch.progress.puzzles.done.fetch_add((answers.len() + passed.len()) as u64, Relaxed);
        let judge = |case: Box<(Record, Claim)>| {
            compare::judge(&case.0.puzzle, &case.0.options, &case.1, &run.watch())
        };
        let judged = answers
            .into_iter()
            .map(|(label, case)| (label, case.map_or_else(|finding| *finding, judge)));
        emit(Page { source, answers: judged.collect(), passed, end }).ok();
    }
}

fn records<'a>(run: &'a Run, file: &'a File) -> Stream<'a> {
    Box::new(run.found.records(file, run.batch).map(move |parsed| match parsed {
        Parsed::Bad(fault) => fault.error.in_file(&file.name).into(),
        Parsed::Claim(claim) => format::no_puzzle(&claim).in_file(&file.name).into(),
        other => other,
    }))
}

/// Gives each puzzle its answer from a file. No answer is let open another file.
fn pair(
    run: &Run,
    mut puzzles: Puzzles,
    is_folder: bool,
    file: &File,
    submit: Submit<Page<Case>>,
) -> Result<()> {
    const PAGE_BYTES: usize = 256 << 10;
    let lead: Vec<_> = puzzles.by_ref().take(LEAD).collect();
    let kinds: Vec<_> = lead.iter().flatten().map(|record| record.puzzle.kind()).collect();
    let mut source = Source::for_answers(&kinds, &run.batch.reading);
    source.options = source.options.for_file(&file.name);

    let spacing = if is_folder { Spacing::Paragraphs } else { Spacing::of(&kinds) };
    let mut answers = Answers::new(Opened::new(file.open(), &source), spacing, source.clone());
    let page = |answers, end| Page { source: file.name.clone(), answers, passed: Vec::new(), end };
    let (mut number, mut line, mut cases, mut bytes) = (0, 1, Vec::<(Label, Case)>::new(), 0);
    let mut weight = 1;
    let (mut lead, is_plain) = (
        lead.into_iter(),
        run.batch.shard.is_none() && run.batch.solving == SolveOptions::default(),
    );
    loop {
        let passed =
            if is_plain && lead.len() == 0 { puzzles.pass_plain(&mut answers) } else { Vec::new() };
        if let Some(&last) = passed.last() {
            (number, line) = (number + passed.len() as u64, last);
            let size = std::mem::take(&mut bytes) * weight + 8 * passed.len();
            submit(Page { passed, ..page(std::mem::take(&mut cases), None) }, size)?;
        }
        let Some(puzzle) = lead.next().or_else(|| puzzles.next()) else { break };
        number += 1_u64;
        let claim = match &puzzle {
            Ok(record) => {
                let may_be_empty =
                    spacing == Spacing::Paragraphs && has_empty_list(record, &run.watch());
                answers.next_for(&Wanted::of(record, may_be_empty))
            }
            Err(_) if kinds.is_empty() => None,
            Err(_) => answers.next_for(&Wanted::like(&Default::default())),
        };
        line = claim.as_ref().map_or(line, |claim| claim.line.max(1));
        if run.batch.shard.is_some_and(|shard| !shard.takes(number - 1)) {
            continue;
        }
        let name =
            puzzle.as_ref().ok().and_then(|record| record.details.get(&Detail::Name).cloned());
        let is_small =
            puzzle.as_ref().is_ok_and(|it| crate::batch::driver::items::nine_of(it).is_some());
        if bytes >= PAGE_BYTES {
            submit(page(std::mem::take(&mut cases), None), std::mem::take(&mut bytes) * weight)?;
        }
        // The size of a large puzzle is not reckoned, so few of them may wait.
        (bytes, weight) = if is_small { (bytes + (1 << 10), 1) } else { (bytes + PAGE_BYTES, 32) };
        let case = match (puzzle, claim) {
            (Err(error), _) => Err(Finding::trouble(&error, &file.name)),
            (Ok(record), Some(claim)) => match claim.read_failure() {
                Some(error) => Err(Finding::trouble(error, &file.name)),
                None => Ok(Box::new((record, claim))),
            },
            (Ok(_), None) => {
                Err(Finding::fail(format!("the answer to puzzle {number} is missing")))
            }
        };
        let passed_over = source.asides.take_recent().first;
        cases.push((Label { line, name, passed_over }, case.map_err(Box::new)));
    }
    if let Some(line) = answers.surplus().filter(|_| !kinds.is_empty()) {
        let message = format!("there are more answers than the {}", counted(number, "puzzle"));
        cases.push((Label::at(line), Err(Finding::fail(message).into())));
    }
    if let Some((last, _)) = cases.last_mut() {
        last.passed_over.extend(source.asides.take_recent().first);
    }
    Ok(submit(page(cases, Some(source.asides.take())), bytes)?)
}
