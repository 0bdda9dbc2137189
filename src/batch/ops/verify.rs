//! Taking each file of answers beside the puzzles, by their order or by an id.

use std::cell::Cell;
use std::ops::Range;

use super::verdicts::{self, Case, Label, Pages};
use crate::answers::{Answers, Frame, Opened, Reply};
use crate::batch::driver::files::{File, FileSet, Takes, paired};
use crate::batch::driver::items::{Item, Items, Next};
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::report::Report;
use crate::input::PassedOver;
use crate::judge::{ById, Finding, Joined, Judging, Pair, Pairing, Question, Verdict, solves_nine};
use crate::parse::sudoku::line::plain_nine;
use crate::parse::{Fault, Needs, Nines};
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Claim, Detail, Entry, Error, Extent, Kind, Nine, Place, Record, Result, Setting, SolveOptions,
};

/// Judges answers by the rules. The batch's first input has the puzzles, and the others have answers.
/// If it has only one, that is a table whose `answer_column` has the answers.
pub fn verify(batch: &Batch, report: &mut dyn Report) -> Result<()> {
    let answer_column = batch.reading.answer_column.clone();
    if batch.inputs.is_empty() || batch.inputs.len() == 1 && answer_column.is_none() {
        let error = Error::new("verify takes the puzzles, and then one or more files of answers");
        return Err(error.advising(
            "if one table holds both, name the answers with {}",
            &[Setting::AnswerColumn],
        ));
    }
    // The column of answers is the answers' own, and the puzzles need no stored solution.
    let mut batch = batch.clone();
    batch.reading.answer_column = None;
    let mut runs = Vec::new();
    for input in batch.inputs.chunks(1) {
        let takes = if runs.is_empty() { Takes::Puzzles } else { Takes::All };
        let run = Run::taking(takes, &batch, input, &mut |note| report.notice(note))?;
        run.found.require_some()?;
        runs.push(run);
    }
    let mut answers: Vec<_> = runs.drain(1..).map(|run| run.found).collect();
    let mut run = runs.remove(0).needing(Needs::Clues);
    if answers.iter().map(|found| found.files.len()).sum::<usize>() != 1 {
        run.found.files.iter_mut().for_each(File::keep);
    }
    let is_one_table = batch.inputs[1..].iter().all(|input| *input == batch.inputs[0]);
    if answers.is_empty() {
        answers.push(run.found.same_files());
    }
    let columns =
        [&batch.judging.id, &batch.judging.by, &answer_column.clone().filter(|_| is_one_table)];
    run.found.extra_columns = columns.into_iter().flatten().cloned().collect();
    let verify = Verify { run: &run, answer_column };
    verdicts::report(&run, &|pages| verify.all(&answers, pages), false, report)
}

struct Verify<'a> {
    run: &'a Run<'a>,
    answer_column: Option<String>,
}

/// A puzzle that waits for its answer.
struct Asked {
    read: Result<Record, Box<Fault>>,
    /// Its number in the run, from 1.
    number: u64,
    is_taken: bool,
}

impl Question for Asked {
    fn frame(&self) -> Frame<'_> {
        self.read.as_ref().map_or_else(|fault| Frame::of_kind(fault.kind), Frame::of)
    }
}

/// The puzzles of some files, each item with the number of its first puzzle and whether it is taken.
type Puzzles<'a> = &'a mut dyn FnMut(&mut dyn FnMut(Item, u64, bool) -> Result<()>) -> Result<()>;

impl Verify<'_> {
    fn judging(&self) -> Judging<'_> {
        Judging { reading: &self.run.batch.reading, options: &self.run.batch.judging }
    }

    fn all(&self, answers: &[FileSet], pages: &mut Pages) -> Result<()> {
        let (puzzles, mut items) = (&self.run.found, Items::in_place(self.run));
        for found in answers {
            if !(puzzles.is_plural && found.is_plural) {
                for file in &found.files {
                    self.file(&mut items, 0..puzzles.files.len(), file, pages)?;
                    items.rewind();
                }
                continue;
            }
            for files in paired(puzzles, found) {
                let (file, fault) = match files {
                    [Some(own), Some(file)] => {
                        self.file(&mut items, own..own + 1, &found.files[file], pages)?;
                        continue;
                    }
                    [Some(own), None] => (&puzzles.files[own], "no file of answers has this name"),
                    [_, file] => {
                        (&found.files[file.unwrap_or(0)], "no file of puzzles has this name")
                    }
                };
                pages.begin_file(&file.name);
                pages.add(
                    Label { is_missing: files[1].is_none(), ..Label::default() },
                    Finding::fail(fault),
                )?;
                pages.end_file(PassedOver::default())?;
            }
            items.rewind();
        }
        Ok(())
    }

    /// Judges one file of answers to the puzzles of some files. No answer is let open another file.
    fn file(
        &self,
        items: &mut Items,
        files: Range<usize>,
        file: &File,
        pages: &mut Pages,
    ) -> Result<()> {
        pages.begin_file(&file.name);
        let bytes = match file.open() {
            Ok(bytes) => bytes,
            Err(error) => {
                pages.about_file(Finding::trouble(&error, &file.name))?;
                return pages.end_file(PassedOver::default());
            }
        };
        let mut source = self.judging().source();
        source.options = source.options.for_file(&file.name);
        source.reopen = file.reopening();
        source.options.answer_column.clone_from(&self.answer_column);
        source.options.extra_columns.extend(self.run.batch.judging.id.clone());
        let mut bytes = Some(bytes);
        let mut open = |first: &Frame| {
            let opened = bytes.take().map(|bytes| Opened::new(bytes, &source, first));
            opened
                .unwrap_or_else(|| Err(Error::no_puzzle()))
                .map_err(|error| error.in_file(&file.name))
        };
        let puzzles: Puzzles = &mut |take| {
            let mut number = 1;
            for own in files.clone() {
                for (item, is_taken) in items.of_file(own).filter_map(Next::item) {
                    let first = number;
                    number += item.puzzles() as u64;
                    self.run.unless_cancelled().and_then(|()| take(item, first, is_taken))?;
                }
            }
            Ok(())
        };
        let rest = match (&self.run.batch.judging.id, self.run.batch.judging.extract.as_ref()) {
            (Some(_), _) => match open(&Frame::default())? {
                Opened::Table(rows) => {
                    let rows = ById::new(*rows, || self.run.unless_cancelled());
                    self.by_id(
                        puzzles,
                        rows.map_err(|it| it.in_file(&file.name))?,
                        &file.name,
                        pages,
                    )?
                }
                _ => return Err(not_a_table(Setting::Id).in_file(&file.name)),
            },
            (None, extract) => {
                let mut answers =
                    |first: &Frame| Ok(Answers::new(open(first)?, source.clone(), extract));
                self.in_order(puzzles, &mut answers, &file.name, pages)?
            }
        };
        let finding = self.judging().strictly(Finding::default(), &rest);
        if finding.verdict != Verdict::Pass {
            pages.about_file(finding)?;
        }
        pages.end_file(rest)
    }

    /// Whether a right grid on a line of its own is all that a plain puzzle asks for.
    fn takes_plain_grids(&self) -> bool {
        let Batch { solving, judging, .. } = self.run.batch;
        *solving == SolveOptions::default() && judging.accepts_plain_grids()
    }

    fn asked(&self, read: Result<Entry, Box<Fault>>, number: u64, is_taken: bool) -> Asked {
        let mut read = read.map(|entry| entry.record);
        read.iter_mut().for_each(|record| record.apply(&self.run.batch.solving));
        Asked { read, number, is_taken }
    }

    fn in_order<'a>(
        &self,
        puzzles: Puzzles,
        open: &mut dyn FnMut(&Frame) -> Result<Answers<'a>>,
        name: &str,
        pages: &mut Pages,
    ) -> Result<PassedOver> {
        let (mut pairing, mut line, mut number) = (None, 1, 0);
        let (has_several, has_puzzle) = (Cell::new(false), Cell::new(false));
        let mut emit = |pair: Pair<Asked>| {
            let (asked, reply) = match pair {
                Pair::Plain(lines) => {
                    let label = Label { number: Some(number + 1), ..Label::default() };
                    (line, number) = (lines[lines.len() - 1], number + lines.len() as u64);
                    return pages.add(label, Case::Plain(lines));
                }
                Pair::Both(asked, reply) => (Some(asked), Some(reply)),
                Pair::Missing(asked) => (Some(asked), None),
                Pair::Surplus(reply) => (None, Some(reply)),
            };
            if let Some(Reply { claim, .. }) = &reply {
                line = if claim.line > 0 { claim.line } else { line };
                if has_several.get() && restates_another(claim, asked.as_ref()) {
                    return Err(out_of_order(claim).in_file(name));
                }
            }
            let Some(asked) = asked else {
                let passed_over = reply.map(|reply| reply.passed_over).unwrap_or_default();
                let finding = Finding::fail("this is one answer more than there are puzzles");
                let label = Label { line, passed_over, ..Label::default() };
                return if has_puzzle.get() { pages.add(label, finding) } else { Ok(()) };
            };
            number = asked.number;
            self.add(asked, line, name, pages, |record| {
                reply.map(|reply| Case::Answer((record, reply).into()))
            })
        };
        puzzles(&mut |item, first, is_taken| {
            has_several.set(first + item.puzzles() as u64 > 2);
            has_puzzle.set(has_puzzle.get() || !matches!(item, Item::Fault(_)));
            let pairing = match &mut pairing {
                Some(pairing) => pairing,
                None => {
                    let frame = match &item {
                        Item::Entry(entry) => Frame::of(&entry.record),
                        Item::Plain(_) => Frame::of_kind(Some(Kind::Sudoku)),
                        Item::Fault(fault) => Frame::of_kind(fault.kind),
                    };
                    pairing.insert(Pairing::new(open(&frame)?, None))
                }
            };
            if has_several.get() && pairing.is_one_response() {
                return Err(not_a_table(Setting::Extract).in_file(name));
            }
            match item {
                Item::Plain(nines)
                    if self.takes_plain_grids() && self.run.batch.judging.by.is_none() =>
                {
                    // A full puzzle may be printed back before its answer.
                    let accepts = |at: usize, grid: &Nine| {
                        let clues = &nines.grids[at];
                        let has_blank = clues.iter().fold(false, |any, &clue| any | (clue == 0));
                        has_blank && solves_nine(clues, grid)
                    };
                    let asked =
                        |at| self.asked(Ok(nines.record_at(at).into()), first + at as u64, true);
                    pairing.push_plain(nines.grids.len(), accepts, asked, &mut emit)
                }
                item => (first..).zip(item.entries()).try_for_each(|(number, read)| {
                    pairing.push(self.asked(read, number, is_taken), &mut emit)
                }),
            }
        })?;
        pairing.map_or(Ok(PassedOver::default()), |pairing| pairing.finish(1, &mut emit))
    }

    fn by_id(
        &self,
        puzzles: Puzzles,
        mut rows: ById,
        name: &str,
        pages: &mut Pages,
    ) -> Result<PassedOver> {
        let (is_plain, has_groups) =
            (self.takes_plain_grids(), self.run.batch.judging.by.is_some());
        let add = |mut asked: Asked, joined: Joined, pages: &mut Pages| match joined {
            Joined::Answer(row) => self.add(asked, row.line, name, pages, |record| {
                Some(Case::Cell(record.into(), row.answer.to_owned(), row.status))
            }),
            Joined::Missing => self.add(asked, 1, name, pages, |_| None),
            Joined::Repeated => {
                if let Ok(record) = &asked.read {
                    let cause = format!(
                        "the id {} is repeated among the puzzles",
                        quoted(self.cell(&asked, 0)?)
                    );
                    let fault = Fault::of(
                        Error::new(cause)
                            .at(record.place.clone())
                            .in_file(&self.run.found.files[0].name),
                    );
                    asked.read = Err(Fault { data_row: record.data_row.clone(), ..fault }.into());
                }
                self.add(asked, 1, name, pages, |_| None)
            }
        };
        puzzles(&mut |item, first, is_taken| {
            let Item::Plain(nines) = &item else {
                return item.entries().try_for_each(|read| {
                    let asked = self.asked(read, first, is_taken);
                    let joined = match self.cell(&asked, 0) {
                        Err(_) if asked.read.is_err() => Joined::Missing,
                        id => rows.take(id?),
                    };
                    add(asked, joined, pages)
                });
            };
            let Nines { grids, extra, .. } = nines;
            self.cell(&self.asked(Ok(nines.record_at(0).into()), first, true), 0)?;
            for (at, (clues, number)) in grids.iter().zip(first..).enumerate() {
                if at % ById::AHEAD == 0 {
                    let next = (at..grids.len()).take(ById::AHEAD);
                    rows.look_ahead(next.map(|at| extra.get(at, 0).trim()));
                }
                let id = extra.get(at, 0).trim();
                let solves = |answer: &str| {
                    answer
                        .as_bytes()
                        .try_into()
                        .ok()
                        .and_then(plain_nine)
                        .is_some_and(|grid| solves_nine(clues, &grid))
                };
                match rows.take(id) {
                    Joined::Answer(row)
                        if is_plain && row.status.is_none() && solves(row.answer) =>
                    {
                        let group = has_groups.then(|| extra.get(at, 1).trim().to_owned());
                        let (id, number) = (Some(id.to_owned()), Some(number));
                        pages.add(
                            Label { line: row.line, id, number, group, ..Label::default() },
                            Case::Right,
                        )?;
                    }
                    joined => add(
                        self.asked(Ok(nines.record_at(at).into()), number, true),
                        joined,
                        pages,
                    )?,
                }
            }
            Ok(())
        })?;
        rows.faults().try_for_each(|error| pages.about_file(Finding::trouble(&error, name)))?;
        Ok(PassedOver::default())
    }

    /// A puzzle's cell in one of the columns that the options name.
    fn cell<'a>(&self, asked: &'a Asked, column: usize) -> Result<&'a str> {
        let row =
            asked.read.as_ref().map_or_else(|fault| &fault.data_row, |record| &record.data_row);
        let name = || quoted(&self.run.found.extra_columns[column]);
        let cell = row.as_ref().and_then(|row| row.fields.get(column)).map(|cell| cell.trim());
        cell.ok_or_else(|| {
            Error::new(format!("the puzzles are not in a table with a column {}", name()))
        })
    }

    /// Adds the case of a puzzle whose answer, if `case` has one, is on this line of the file `source`.
    fn add(
        &self,
        asked: Asked,
        line: u64,
        source: &str,
        pages: &mut Pages,
        case: impl FnOnce(Record) -> Option<Case>,
    ) -> Result<()> {
        if !asked.is_taken {
            return Ok(());
        }
        let (options, number) = (&self.run.batch.judging, asked.number);
        let cell = |is_named: bool, column| match is_named.then(|| self.cell(&asked, column)) {
            Some(Err(_)) if asked.read.is_err() => Ok(None),
            cell => cell.map(|cell| cell.map(str::to_owned)).transpose(),
        };
        let id = cell(options.id.is_some(), 0)?;
        let group = cell(options.by.is_some(), options.id.is_some().into())?;
        let mut label = Label { line, number: Some(number), id, group, ..Label::default() };
        let record = match asked.read {
            Ok(record) => record,
            Err(fault) => return pages.add(label, Finding::trouble(&fault.error, source)),
        };
        label.name = record.details.get(&Detail::Name).cloned();
        let case = case(record).unwrap_or_else(|| {
            label.is_missing = true;
            let which = label.id.as_deref().map_or(number.to_string(), quoted);
            Finding::fail(format!("the answer to puzzle {which} is missing")).into()
        });
        pages.add(label, case)
    }
}

/// Whether a row or a result names a puzzle that is not the one in its place.
fn restates_another(claim: &Claim, asked: Option<&Asked>) -> bool {
    let is_own = |asked: &Asked| asked.read.is_err() || asked.frame().fits(claim);
    let is_grid = claim.puzzle().is_some_and(|puzzle| !puzzle.kind().is_list());
    is_grid && claim.extent == Extent::Whole && !asked.is_some_and(is_own)
}

fn out_of_order(claim: &Claim) -> Error {
    Error::new("this answer restates a puzzle that is not the one in its place")
        .at(Place::new(claim.line, "", 0))
        .advising("if the answers are in another order, join them with {} COLUMN", &[Setting::Id])
}

fn not_a_table(setting: Setting) -> Error {
    Error::new(format!("`{}` needs a table with a row for each puzzle's answer", setting.key()))
        .advising("name its column of answers with {}", &[Setting::AnswerColumn])
}
