//! Taking each file of answers beside the puzzles, by their order or by an id.

mod by_id;
mod cases;
mod in_order;

use std::ops::Range;

use super::verdicts::{self, Label, Pages};
use crate::answers::{Answers, Frame, Opened};
use crate::batch::driver::files::{File, FileSet, Takes, paired};
use crate::batch::driver::items::{Item, Items, Next};
use crate::batch::driver::run::Run;
use crate::batch::options::Batch;
use crate::batch::report::Report;
use crate::format::Source;
use crate::input::PassedOver;
use crate::judge::{ById, Finding, Judging, Pairing, Verdict};
use crate::parse::Needs;
use crate::puzzle::{Error, Result, Setting};
use cases::{Cases, not_a_table};
use in_order::InOrder;

/// Judges answers by the rules. The batch's first input has the puzzles, and the others have answers.
/// If it has only one, that is a table whose `answer_column` has the answers.
pub fn verify(batch: &Batch, report: &mut dyn Report) -> Result<()> {
    let answer_column = batch.reading.answer_column.clone();
    if batch.inputs.is_empty() || batch.inputs.len() == 1 && answer_column.is_none() {
        let error =
            Error::bad_option("verify takes the puzzles, and then one or more files of answers");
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
    let read = |pages: &mut Pages| {
        let (items, answer_column) = (Items::in_place(&run), answer_column.clone());
        let mut verify = Verify { run: &run, items, answer_column };
        answers.iter().try_for_each(|found| verify.all(found, pages))
    };
    verdicts::report(&run, &read, false, report)
}

struct Verify<'a> {
    run: &'a Run<'a>,
    items: Items<'a>,
    answer_column: Option<String>,
}

impl Verify<'_> {
    /// Two folders are paired file by file. Otherwise each file answers all the puzzles.
    fn all(&mut self, answers: &FileSet, pages: &mut Pages) -> Result<()> {
        let puzzles = &self.run.found;
        if !(puzzles.is_plural && answers.is_plural) {
            return answers.files.iter().try_for_each(|file| {
                self.file(0..puzzles.files.len(), file, pages).map(|()| self.items.rewind())
            });
        }
        for files in paired(puzzles, answers) {
            let (file, fault) = match files {
                [Some(own), Some(file)] => {
                    self.file(own..own + 1, &answers.files[file], pages)?;
                    continue;
                }
                [Some(own), None] => (&puzzles.files[own], "no file of answers has this name"),
                [_, file] => {
                    (&answers.files[file.unwrap_or(0)], "no file of puzzles has this name")
                }
            };
            let label = Label { is_missing: files[1].is_none(), ..Label::default() };
            pages.begin_file(&file.name);
            pages.add(label, Finding::fail(fault))?;
            pages.end_file(PassedOver::default())?;
        }
        self.items.rewind();
        Ok(())
    }

    /// Judges one file of answers to the puzzles of some files. No answer may open another file.
    fn file(&mut self, files: Range<usize>, file: &File, pages: &mut Pages) -> Result<()> {
        let (run, name) = (self.run, &file.name);
        pages.begin_file(name);
        let bytes = match file.open() {
            Ok(bytes) => bytes,
            Err(error) => {
                pages.about_file(Finding::trouble(&error, name))?;
                return pages.end_file(PassedOver::default());
            }
        };
        let judging = Judging { reading: &run.batch.reading, options: &run.batch.judging };
        let mut source = Source { reopen: file.reopening(), ..judging.source() };
        source.options = source.options.for_file(name);
        source.options.answer_column.clone_from(&self.answer_column);
        source.options.extra_columns.extend(judging.options.id.clone());
        let open =
            |first: &Frame| Opened::new(bytes, &source, first).map_err(|it| it.in_file(name));
        let mut cases = Cases { run, source: name, pages };
        if judging.options.id.is_some() {
            let Opened::Table(rows) = open(&Frame::default())? else {
                return Err(not_a_table(Setting::Id).in_file(name));
            };
            let rows = ById::new(*rows, || run.unless_cancelled());
            let mut rows = rows.map_err(|error| error.in_file(name))?;
            self.each_item(files, |item| by_id::push(&mut cases, &mut rows, item))?;
            rows.faults().try_for_each(|error| pages.about_file(Finding::trouble(&error, name)))?;
            return pages.end_file(PassedOver::default());
        }
        // The first puzzle says how the file is to be opened.
        let (mut open, mut pairing, mut in_order) = (Some(open), None, InOrder::new(cases));
        self.each_item(files, |(item, first, is_taken)| {
            if let Some(open) = open.take() {
                let (opened, extract) =
                    (open(&in_order::frame_of(&item))?, &judging.options.extract);
                pairing = Some(Pairing::new(
                    Answers::new(opened, source.clone(), extract.as_ref()),
                    None,
                ));
            }
            pairing.as_mut().map_or(Ok(()), |it| in_order.push(it, (item, first, is_taken)))
        })?;
        let rest = pairing.map(|pairing| pairing.finish(1, &mut |pair| in_order.take(pair)));
        let rest = rest.transpose()?.unwrap_or_default();
        let finding = judging.strictly(Finding::default(), &rest);
        if finding.verdict != Verdict::Pass {
            pages.about_file(finding)?;
        }
        pages.end_file(rest)
    }

    /// Gives each item of some files, with the number of its first puzzle and whether it is taken.
    fn each_item(
        &mut self,
        files: Range<usize>,
        mut take: impl FnMut((Item, u64, bool)) -> Result<()>,
    ) -> Result<()> {
        let mut number = 1;
        for file in files {
            for (item, is_taken) in self.items.of_file(file).filter_map(Next::item) {
                let first = number;
                number += item.puzzles() as u64;
                self.run.unless_cancelled().and_then(|()| take((item, first, is_taken)))?;
            }
        }
        Ok(())
    }
}
