//! Solving or converting the puzzles of a chunk, and rendering them.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use crate::batch::driver::chunks::{self, Chunk, Use};
use crate::batch::driver::items::{Item, nine_of};
use crate::batch::driver::kernel::Kernel;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::{Gap, Piece, Pieces};
use crate::batch::driver::run::{Operation, Run};
use crate::batch::driver::supervisor::Supervisor;
use crate::batch::options::Batch;
use crate::batch::summary::{Notice, Severity, Summary};
use crate::format::Format;
use crate::kind;
use crate::parse::{Fault, Nines};
use crate::puzzle::{Entry, Error, Form, Origin, Outcome, Record, Result, SolveOptions, Status};
use crate::puzzle::{Stopped, limits};
use crate::render::sudoku::text::{push_nine, push_nine_rows};
use crate::render::{AnswerWriter, Notation, result};

/// Solves, or only converts where the batch says so.
pub struct Solve;

struct Worker<'a> {
    batch: &'a Batch,
    supervisor: &'a Supervisor<'a>,
    source: &'a str,
    out: Pieces<'a>,
    totals: Summary,
}

impl Operation for Solve {
    type Job = Chunk;
    type Output = Vec<Piece>;

    fn read(&self, run: &Run, submit: Submit<Chunk>) -> Result<()> {
        let usage = if run.batch.to.is_collection() { Use::Keep } else { Use::Write };
        chunks::chunks(run, usage, submit)
    }

    fn work(&self, run: &Run, chunk: Chunk, emit: Emit<Vec<Piece>>) {
        let (Run { batch, supervisor, found, .. }, mut kernel) = (run, Kernel::solve(&chunk, run));
        let mut worker = Worker {
            batch,
            supervisor,
            source: "",
            out: Pieces::new(emit),
            totals: Summary::default(),
        };
        let mut current = None;
        for (file, item) in chunk.items {
            if current.replace(file) != Some(file) {
                worker.end_totals();
                worker.source = &found.files[file].name;
                worker.out.push(Piece::File(file));
            }
            match item {
                Item::Plain(nines) => worker.nines(&nines, &mut kernel),
                Item::Entry(mut entry) => {
                    let found = nine_of(&entry.record).and_then(|grid| kernel.answer(grid, batch));
                    entry.answer = found.or(entry.answer);
                    worker.entry(*entry);
                }
                Item::Fault(fault) => worker.fault(*fault, None),
            }
        }
        worker.end_totals();
        worker.out.send().ok();
    }
}

impl Worker<'_> {
    fn end_totals(&mut self) {
        self.supervisor.progress.puzzles.done.fetch_add(self.totals.puzzles(), Relaxed);
        self.out.push(Piece::Totals(std::mem::take(&mut self.totals)));
    }

    fn notation(&self) -> Option<Notation> {
        self.batch.to.notation(self.batch.colour)
    }

    /// A line that is answered by a line takes no allocation.
    fn nines(&mut self, nines: &Nines, kernel: &mut Kernel) {
        let batch = self.batch;
        let blank = if batch.to == Format::Sdm { b'0' } else { b'.' };
        let json =
            (batch.to == Format::Json && !batch.convert).then(|| result::Plain::new(self.source));
        let as_grids = batch.to == Format::Text && nines.are_grids;
        let is_bare = (matches!(batch.to, Format::Text | Format::Line | Format::Sdm)
            || json.is_some())
            && !(batch.solving.counts() || batch.solving.lists_several());
        for (at, (grid, &line)) in nines.grids.iter().zip(&nines.lines).enumerate() {
            let shown = match is_bare {
                true if batch.convert => Some((*grid, 1)),
                true => kernel.take_solved().map(|found| (found.solution, found.solutions)),
                false => None,
            };
            let Some((shown, solutions)) = shown else {
                self.entry(Entry {
                    answer: kernel.answer(grid, batch),
                    record: nines.record_at(at),
                });
                continue;
            };
            let status = if solutions > 1 { Status::Multiple } else { Status::Solved };
            let follows = self.out.begin_in_run(!as_grids);
            let bytes = self.out.bytes();
            bytes.reserve(if at == 0 {
                nines.grids.len() * if json.is_some() || as_grids { 200 } else { 82 }
            } else {
                0
            });
            match &json {
                Some(json) => json.push(line, &shown, status, bytes),
                None if as_grids => push_nine_rows(&shown, follows, bytes),
                None => push_nine(&shown, blank, bytes),
            }
            self.count(status, &batch.solving);
        }
    }

    fn count(&mut self, status: Status, options: &SolveOptions) {
        self.totals.add(status);
        self.totals.not_unique |= status == Status::Multiple && options.unique;
    }

    fn entry(&mut self, mut entry: Entry) {
        let batch = self.batch;
        match batch.convert {
            true => entry.record.puzzle.take_endpoints(&batch.solving),
            false => entry.record.apply(&batch.solving),
        }
        entry.record.counts_from_one = batch.reading.origin == Some(Origin::One);
        let outcome = match self.write(&mut entry) {
            Ok(outcome) => outcome,
            Err(error) => {
                let Record { puzzle, place, per_line, data_row, .. } = entry.record.clone();
                let (error, kind) = (error.or_at(|| place), Some(puzzle.kind()));
                return self
                    .fault(Fault { error, kind, per_line, data_row, answer: None }, entry.name());
            }
        };
        self.count(outcome.status, &entry.record.options);
        let is_unsaid = outcome.status == Status::Unsolvable
            && entry.kind().form() != Form::Route
            && self.notation().is_none()
            && !batch.to.row().keeps.count;
        if let Some(cause) = outcome.message.or_else(|| is_unsaid.then(|| "no solution".into())) {
            let severity =
                if outcome.status.is_trouble() { Severity::Trouble } else { Severity::Negative };
            self.notice(severity, Error::new(cause).at(entry.record.place.clone()));
        }
        if batch.to.is_collection() && outcome.status != Status::Timeout {
            self.out.push(Piece::Entry(Box::new(entry)));
        }
    }

    /// Solves a puzzle if that is still to do, and writes it unless its format is a collection.
    fn write(&mut self, entry: &mut Entry) -> Result<Outcome> {
        let (batch, to) = (self.batch, self.batch.to);
        let unsolved = !batch.convert && entry.answer.is_none();
        let record = &entry.record;
        to.check(record, batch.convert && entry.answer.is_none())?;
        let is_line = self.notation().is_some_and(|notation| record.is_line(notation));
        if let Some(notation) = self.notation().filter(|_| unsolved) {
            self.out.begin(is_line);
            let mut watch = self.supervisor.watch();
            watch.waited = Some(self.out.start_waiting());
            let mut writer = AnswerWriter::new(notation, record, self.source, &mut self.out);
            let outcome = kind::solve(&record.puzzle, &record.options, &mut writer, &watch)?;
            writer.finish(record, &outcome)?;
            // An empty list keeps its place too.
            self.out.bytes();
            return Ok(outcome);
        }
        let watch = self.supervisor.watch();
        if unsolved {
            // One more than the format holds is enough to know that there are too many.
            let mut options = entry.record.options.clone();
            let most = to.row().keeps.solutions + 1;
            options.limit = Some(most)
                .filter(|&most| options.most_listed(entry.kind()) > most)
                .or(options.limit);
            entry.answer =
                Some(kind::solve_held(&record.puzzle, &options, limits::HELD_VALUES, &watch)?);
        }
        let mut outcome = Outcome::new(entry.answer().map_or(Status::Solved, |it| it.status()));
        outcome.message = entry.answer().and_then(|answer| answer.message()).map(String::from);
        if outcome.status == Status::Timeout && self.notation().is_none() {
            return Ok(self.out_of_time(entry));
        }
        to.check_answer(entry)?;
        let render =
            |out: &mut dyn Write| to.render(entry, self.source, batch.colour, &batch.writing, out);
        let is_timed = batch.timeout.is_some() && !to.is_collection() && self.notation().is_none();
        let drawn = match is_timed.then(|| watch.hold(render)) {
            Some(Err(Stopped)) => return Ok(self.out_of_time(entry)),
            Some(Ok(drawn)) => Some(drawn?),
            None => None,
        };
        let dropped = to.dropped(entry);
        if !dropped.is_empty() {
            self.out.push(Piece::Dropped(dropped));
        }
        if !to.is_collection() {
            self.out.begin(is_line);
            match drawn {
                Some(drawn) => self.out.write_all(&drawn)?,
                None => render(&mut self.out)?,
            }
        }
        Ok(outcome)
    }

    fn out_of_time(&mut self, entry: &mut Entry) -> Outcome {
        let (per_line, data_row) = (entry.record.per_line, entry.record.data_row.take());
        self.out.push(Piece::Gap(Gap { status: Status::Timeout, per_line, data_row }));
        Outcome::with_message(Status::Timeout, Error::from(Stopped).message().to_owned())
    }

    /// A conversion passes a verdict such as `no solution` on, so that the answers keep their places.
    fn fault(&mut self, fault: Fault, name: Option<&str>) {
        let Fault { error, kind, per_line, data_row, answer } = fault;
        let verdict = answer.as_ref().and_then(|answer| answer.status());
        let verdict = verdict.filter(|status| self.batch.convert && !status.has_solution());
        let status = verdict.unwrap_or(Status::Error);
        self.totals.add(if verdict.is_some() { Status::Solved } else { status });
        let name = name.or(verdict.and(answer.as_ref()).and_then(|answer| answer.name.as_deref()));
        let message = Some(error.message()).filter(|_| verdict.is_none());
        let said =
            result::Gap { source: self.source, line: error.line(), kind, name, status, message };
        self.gap(&said, Gap { status, per_line, data_row });
        if verdict.is_none() {
            self.notice(Severity::Trouble, error);
        }
    }

    fn gap(&mut self, said: &result::Gap, gap: Gap) {
        if self.batch.to == Format::Json {
            self.out.begin(true);
            result::gap(said, &mut self.out).ok();
        } else {
            self.out.push(Piece::Gap(gap));
        }
    }

    fn notice(&mut self, severity: Severity, error: Error) {
        self.out.push(Piece::Notice(Notice::new(severity, error.in_file(self.source))));
    }
}
