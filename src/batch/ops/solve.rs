//! Solving or converting puzzles, as the batch says, and rendering them.

use std::io::Write;

use super::print;
use crate::batch::driver::chunks::Chunk;
use crate::batch::driver::items::{Item, nine_of, refused};
use crate::batch::driver::kernel::Kernel;
use crate::batch::driver::pieces::{Gap, Piece, Pieces};
use crate::format::Format;
use crate::kind;
use crate::parse::{Fault, Nines};
use crate::puzzle::{Entry, Error, Form, Origin, Outcome, Result, Status, Stopped, limits};
use crate::render::sudoku::text::{push_nine, push_nine_rows};
use crate::render::{AnswerWriter, result};

pub fn write_chunk(out: &mut Pieces, chunk: Chunk) {
    let mut kernel = Kernel::solve(&chunk, out.run);
    chunk.items.into_iter().for_each(|(file, item)| write_with(out, file, item, &mut kernel));
}

/// As [`write_chunk`], without solving any puzzles side by side.
pub fn write_item(out: &mut Pieces, file: usize, item: impl Into<Item>) {
    write_with(out, file, item.into(), &mut Kernel::default());
}

fn write_with(out: &mut Pieces, file: usize, item: Item, kernel: &mut Kernel) {
    out.enter(file);
    match item {
        Item::Plain(nines) => write_nines(out, &nines, kernel),
        Item::Entry(mut entry) => {
            let found = nine_of(&entry.record).and_then(|grid| kernel.answer(grid, out.run.batch));
            entry.answer = found.or(entry.answer);
            write_entry(out, *entry, None);
        }
        Item::Fault(fault) => write_fault(out, *fault, None),
    }
}

/// A line that is answered by a line takes no allocation.
fn write_nines(out: &mut Pieces, nines: &Nines, kernel: &mut Kernel) {
    let (batch, to) = (out.run.batch, out.run.batch.to);
    let blank = if to == Format::Sdm { b'0' } else { b'.' };
    let json = (to == Format::Json && !batch.convert).then(|| result::Plain::new(out.source));
    let as_grids = to == Format::Text && nines.are_grids;
    let is_bare = (matches!(to, Format::Text | Format::Line | Format::Sdm) || json.is_some())
        && !(batch.solving.counts() || batch.solving.lists_several());
    let room = nines.grids.len() * if json.is_some() || as_grids { 200 } else { 82 };
    for (at, (grid, &line)) in nines.grids.iter().zip(&nines.lines).enumerate() {
        let shown = match is_bare {
            true if batch.convert => Some((*grid, 1)),
            true => kernel.take_solved().map(|found| (found.solution, found.solutions)),
            false => None,
        };
        let Some((shown, solutions)) = shown else {
            let entry = Entry { answer: kernel.answer(grid, batch), record: nines.record_at(at) };
            write_entry(out, entry, None);
            continue;
        };
        let status = if solutions > 1 { Status::Multiple } else { Status::Solved };
        let follows = out.begin_in_run(!as_grids);
        let bytes = out.bytes();
        bytes.reserve(if at == 0 { room } else { 0 });
        match &json {
            Some(json) => json.push(line, &shown, status, bytes),
            None if as_grids => push_nine_rows(&shown, follows, bytes),
            None => push_nine(&shown, blank, bytes),
        }
        out.count(status, batch.solving.unique);
    }
}

/// A puzzle that has been `rated` counts as its rating ended, unless writing it has trouble.
pub fn write_entry(out: &mut Pieces, mut entry: Entry, rated: Option<Status>) {
    let (batch, to) = (out.run.batch, out.run.batch.to);
    match batch.convert {
        true => entry.record.puzzle.take_endpoints(&batch.solving),
        false => entry.record.apply(&batch.solving),
    }
    entry.record.counts_from_one = batch.reading.origin == Some(Origin::One);
    let Outcome { status, message, .. } = match solve_and_render(out, &mut entry) {
        Ok(outcome) => outcome,
        Err(error) => return write_fault(out, *refused(&entry.record, error), entry.name()),
    };
    match rated.filter(|_| !status.is_trouble()) {
        Some(rated) => out.count(rated, true),
        None => out.count(status, entry.record.options.unique),
    }
    let is_unsaid = status == Status::Unsolvable
        && entry.kind().form() != Form::Route
        && to.notation(false).is_none()
        && !to.row().keeps.count;
    if let Some(message) = message.or_else(|| is_unsaid.then(|| "no solution".into())) {
        let error = if status == Status::Timeout { Stopped.into() } else { Error::new(message) };
        out.tell(status, error.at(entry.record.place.clone()));
    }
    if to.is_collection() && status != Status::Timeout {
        out.push(Piece::Entry(Box::new(entry)));
    }
}

/// Solves a puzzle if that is still to do, and writes it unless its format is a collection.
fn solve_and_render(out: &mut Pieces, entry: &mut Entry) -> Result<Outcome> {
    let (run, source, batch) = (out.run, out.source, out.run.batch);
    let (to, notation) = (batch.to, batch.to.notation(batch.colour));
    if to == Format::Pdf {
        print::prepare(out, &mut entry.record)?;
    }
    let (record, is_to_solve) = (&entry.record, !batch.convert && entry.answer.is_none());
    to.check(record, batch.convert && entry.answer.is_none())?;
    let (is_line, watch) = (notation.is_some_and(|it| record.is_line(it)), run.watch());
    if let Some(notation) = notation.filter(|_| is_to_solve) {
        out.begin(is_line);
        let watch = watch.apart_from(&out.waits);
        let mut writer = AnswerWriter::new(notation, record, source, out);
        let outcome = kind::solve(&record.puzzle, &record.options, &mut writer, &watch)?;
        writer.finish(record, &outcome)?;
        // An empty list keeps its place too.
        out.bytes();
        return Ok(outcome);
    } else if is_to_solve {
        // One more than the format holds is enough to know that there are too many.
        let (mut options, most) = (record.options.clone(), to.row().keeps.solutions + 1);
        if options.most_listed(entry.kind()) > most {
            options.limit = Some(most);
        }
        let answer = kind::solve_held(&record.puzzle, &options, limits::HELD_VALUES, &watch)?;
        entry.answer = Some(answer);
    }
    let mut outcome = Outcome::new(entry.answer().map_or(Status::Solved, |it| it.status()));
    outcome.message = entry.answer().and_then(|answer| answer.message()).map(String::from);
    if outcome.status == Status::Timeout && notation.is_none() {
        return Ok(out_of_time(out, entry));
    }
    to.check_answer(entry)?;
    let render = |out: &mut dyn Write| to.render(entry, source, batch.colour, &batch.writing, out);
    let is_timed = batch.timeout.is_some() && !to.is_collection() && notation.is_none();
    let drawn = match is_timed.then(|| watch.hold(render)) {
        Some(Err(Stopped)) => return Ok(out_of_time(out, entry)),
        Some(Ok(drawn)) => Some(drawn?),
        None => None,
    };
    out.lose(to.dropped(entry));
    if !to.is_collection() {
        out.begin(is_line);
        match drawn {
            Some(drawn) => out.write_all(&drawn)?,
            None => render(out)?,
        }
    }
    Ok(outcome)
}

fn out_of_time(out: &mut Pieces, entry: &mut Entry) -> Outcome {
    let (per_line, data_row) = (entry.record.per_line, entry.record.data_row.take());
    out.push(Piece::Gap(Gap { status: Status::Timeout, per_line, data_row }));
    Outcome::with_message(Status::Timeout, Error::from(Stopped).message().to_owned())
}

/// A conversion passes a verdict such as `no solution` on, so that the answers keep their places.
pub fn write_fault(out: &mut Pieces, fault: Fault, name: Option<&str>) {
    let (Fault { error, kind, per_line, data_row, answer }, batch) = (fault, out.run.batch);
    let verdict = answer.as_ref().and_then(|answer| answer.status());
    let verdict = verdict.filter(|status| batch.convert && !status.has_solution());
    let status = verdict.unwrap_or(Status::Error);
    out.count(if verdict.is_some() { Status::Solved } else { status }, false);
    if batch.to == Format::Json {
        let name = name.or(verdict.and(answer.as_ref()).and_then(|answer| answer.name.as_deref()));
        let message = Some(error.message()).filter(|_| verdict.is_none());
        let gap =
            result::Gap { source: out.source, line: error.line(), kind, name, status, message };
        out.begin(true);
        result::gap(&gap, out).ok();
    } else {
        out.push(Piece::Gap(Gap { status, per_line, data_row }));
    }
    if verdict.is_none() {
        out.tell(status, error);
    }
}
