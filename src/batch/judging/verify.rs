//! Taking each file of answers beside the puzzles, and judging them one by one.

use std::sync::atomic::Ordering::Relaxed;

use super::{Judged, LEAD, Report, open, paired, source_of, trouble};
use crate::batch::applicable::Unapplied;
use crate::batch::files::{self, File, Found};
use crate::batch::watch::Crew;
use crate::batch::{Batch, Input};
use crate::compare::{self, Finding};
use crate::format::{self, Answers, Layout, Wanted};
use crate::parse::lines::PassedOver;
use crate::parse::{Record, one_by_one};
use crate::puzzle::wording::counted;
use crate::puzzle::{Entry, Error, Kind, Result, SolveOptions};
use crate::solve::{self, Host};

type Puzzles<'a> = Box<dyn Iterator<Item = Result<Entry>> + 'a>;

pub fn run(
    batch: &Batch,
    puzzles: &Input,
    answers: &[Input],
    report: &mut dyn Report,
) -> Result<()> {
    let puzzles = files::find(batch, std::slice::from_ref(puzzles))?;
    puzzles.note().into_iter().for_each(|note| report.notice(note));
    puzzles.require_some()?;
    // What cannot be read twice is kept.
    let all = || puzzles.files.iter().flat_map(|file| entries(batch, &puzzles, file));
    let kept: Option<Vec<_>> =
        puzzles.files.iter().any(|file| file.size.is_none()).then(|| all().collect());
    let every = || {
        kept.clone().map_or_else(|| Box::new(all()) as Puzzles, |kept| Box::new(kept.into_iter()))
    };
    let mut unapplied = Unapplied::of(batch);
    for entry in every().flatten() {
        unapplied.meet(entry.puzzle.kind());
        if unapplied.is_empty() {
            break;
        }
    }
    unapplied.check()?;
    for input in answers {
        let found = files::find(batch, std::slice::from_ref(input))?;
        found.note().into_iter().for_each(|note| report.notice(note));
        found.require_some()?;
        if !(puzzles.is_plural && found.is_plural) {
            let judge =
                |file| judge_file(batch, every(), puzzles.is_plural, (&found, file), report);
            found.files.iter().try_for_each(judge)?;
            continue;
        }
        for pair in paired(&puzzles, &found) {
            let (name, fault) = match pair {
                [Some(puzzle), Some(file)] => {
                    judge_file(
                        batch,
                        entries(batch, &puzzles, puzzle),
                        false,
                        (&found, file),
                        report,
                    )?;
                    continue;
                }
                [Some(puzzle), None] => (&puzzle.name, "no file of answers has this name"),
                [_, file] => {
                    (&file.unwrap_or(&found.files[0]).name, "no file of puzzles has this name")
                }
            };
            report.about_file(name, &Finding::fail(fault))?;
            report.end_file(name, 0)?;
        }
    }
    Ok(())
}

fn entries<'a>(batch: &'a Batch, found: &'a Found, file: &'a File) -> Puzzles<'a> {
    let records = found.records(file, batch, source_of(batch, &PassedOver::default()));
    Box::new(one_by_one(records).filter_map(move |record| match record {
        Record::Entry(entry) => {
            Some(Ok(Entry { options: batch.solving.over(&entry.options), ..*entry }))
        }
        Record::Bad(fault) => Some(Err(fault.error.in_file(&file.name))),
        Record::Claim(claim) => Some(Err(format::no_puzzle(&claim).in_file(&file.name))),
        _ => None,
    }))
}

fn judge_file(
    batch: &Batch,
    mut puzzles: Puzzles,
    is_folder: bool,
    (found, file): (&Found, &File),
    report: &mut dyn Report,
) -> Result<()> {
    let (crew, passed_over) = (Crew::new(batch), PassedOver::default());
    let lead: Vec<_> = puzzles.by_ref().take(LEAD).collect();
    let kinds: Vec<_> = lead.iter().flatten().map(|entry| entry.puzzle.kind()).collect();
    // The options that say how to read the puzzles say nothing of the answers.
    let mut source = format::Source::for_answers(&kinds);
    source.passed_over = passed_over.clone();
    source.options.symbols.clone_from(&batch.reading.symbols);
    let (opened, source) = open(found, file, &source);
    let layout = if is_folder { Layout::Paragraphs } else { Layout::of(&kinds) };
    let mut answers = Answers::new(opened, layout, source);
    let (mut number, mut last_line) = (0, 1);
    for puzzle in lead.into_iter().chain(puzzles) {
        number += 1_u64;
        let claim = match &puzzle {
            Ok(entry) => answers.next_for(&Wanted::of(
                entry,
                layout == Layout::Paragraphs && is_empty(entry, &crew.watch()),
            )),
            Err(_) if kinds.is_empty() => None,
            Err(_) => answers.next_for(&Wanted::like(&Default::default())),
        };
        last_line = claim.as_ref().map_or(last_line, |claim| claim.line.max(1));
        if batch.shard.is_some_and(|shard| !shard.takes(number - 1)) {
            continue;
        }
        let finding = &match (&puzzle, claim) {
            (Err(error), _) => trouble(error, &file.name),
            (Ok(entry), Some(claim)) => {
                claim.read_failure().map(|error| trouble(error, &file.name)).unwrap_or_else(|| {
                    compare::judge(
                        &entry.puzzle,
                        &entry.options,
                        &claim.with_stored_shown(),
                        &crew.watch(),
                    )
                })
            }
            (Ok(_), None) => Finding::fail(format!("the answer to puzzle {number} is missing")),
        };
        let name = puzzle.as_ref().ok().and_then(Entry::name);
        report.add(Judged {
            source: &file.name,
            line: finding.line.unwrap_or(last_line),
            name,
            finding,
        })?;
        batch.progress.puzzles.done.fetch_add(1, Relaxed);
    }
    if let Some(line) = answers.surplus().filter(|_| !kinds.is_empty()) {
        let message = format!("there are more answers than the {}", counted(number, "puzzle"));
        report.about_file(&file.name, &Finding::fail(message).on_line(line))?;
    }
    report.end_file(&file.name, passed_over.get())
}

/// Whether the right answer is a list with nothing in it.
fn is_empty(entry: &Entry, host: &dyn Host) -> bool {
    let first = SolveOptions { limit: Some(1), ..SolveOptions::default() };
    Kind::is_list(entry.puzzle.kind())
        && !entry.options.counts()
        && solve::answer(&mut entry.puzzle.clone(), &first, host)
            .is_ok_and(|answer| answer.rows.len() == 0)
}

/// Judges the text of one answer by the rules of its puzzle. Any right answer passes, not only the
/// one that [`Entry::solve`] finds, and `options` say how many solutions it should give.
pub fn verify(puzzle: &Entry, answer: impl std::io::Read, options: &SolveOptions) -> Finding {
    let entry = Entry { options: options.over(&puzzle.options), ..puzzle.clone() };
    let source = format::Source::for_answers(&[entry.puzzle.kind()]);
    let opened = format::Opened::new(Ok::<_, Error>(answer), &source);
    let mut answers = Answers::new(opened, Layout::of(&[entry.puzzle.kind()]), source);
    match (answers.next_for(&Wanted::of(&entry, true)), answers.surplus()) {
        (None, _) => Finding::fail("the answer is missing"),
        (_, Some(_)) => Finding::fail("there is more than one answer"),
        (Some(claim), _) => compare::judge(
            &entry.puzzle,
            &entry.options,
            &claim.with_stored_shown(),
            &solve::Unwatched,
        ),
    }
}
