//! Rating the sudokus of a batch.

use std::io::Write;
use std::sync::Arc;

use super::rewrite;
use super::solve::{write_entry, write_fault};
use crate::batch::driver::chunks::{Chunk, Use};
use crate::batch::driver::items::refused;
use crate::batch::driver::kernel::only_solutions;
use crate::batch::driver::pieces::Pieces;
use crate::batch::driver::run::Run;
use crate::batch::options::{Batch, Output};
use crate::batch::summary::{Notice, Summary};
use crate::format::Format;
use crate::parse::{self, Fault, Parsed};
use crate::puzzle::{Detail, Error, Nine, Record, Result, Status};
use crate::rate::{self, Rated, Rating, Start, Unrated};
use crate::render::rating::{self, Grade, Line};

/// What is rated higher may have taken long, so its line does not wait for the next.
pub const SLOW: Rating = Rating::from_tenths(90);

/// [Rates](rate::rate) each sudoku of a batch. Text, JSON and CSV give the rating beside the puzzle; any
/// other format is given the puzzle with its rating as a detail.
pub fn rate(batch: &Batch, out: &mut dyn Write, notify: &mut dyn FnMut(Notice)) -> Summary {
    let batch = &batch.converting();
    let run = Run::new(batch, &batch.inputs, notify);
    let drops_rows = batch.to.keeps_columns() && !run.as_ref().is_ok_and(share_columns);
    rewrite::write(run, Use::Slow, |out, chunk| rate_chunk(out, chunk, drops_rows), out, notify)
}

/// Whether each file gets a table of its own, or all are data sets with one header.
fn share_columns(Run { batch, found, .. }: &Run) -> bool {
    if found.files.len() == 1 || matches!(batch.output, Output::Folder(_)) {
        return true;
    }
    let uncounted = Batch { progress: Arc::default(), ..Batch::clone(batch) };
    let row = |parsed| if let Parsed::Record(it) = parsed { Some(it.data_row) } else { None };
    let mut headers = found.files.iter().map(|file| {
        // A pipe cannot be read twice.
        let records = file.size.map(|_| found.records(file, &uncounted))?;
        parse::one_by_one(records).find_map(row)??.header
    });
    let first = headers.next().flatten();
    first.is_some() && headers.all(|other| other == first)
}

/// The cells of a classic 9×9 sudoku.
pub fn nine_in(record: &Record) -> Option<&Nine> {
    record.puzzle.as_sudoku()?.as_nine()
}

/// With `drops_rows`, the rows of data sets cannot share one table with all else that is written.
fn rate_chunk(out: &mut Pieces, chunk: Chunk, drops_rows: bool) {
    let entries = Vec::from_iter(chunk.entries());
    let nines = entries.iter().flat_map(|(_, read)| read).flat_map(|it| nine_in(&it.record));
    let mut solutions = only_solutions(&Vec::from_iter(nines.copied()));
    for (file, read) in entries {
        out.enter(file);
        let mut record = match read {
            Ok(entry) => entry.record,
            Err(mut fault) => {
                fault.data_row.take_if(|_| drops_rows);
                write_unrated(out, *fault);
                continue;
            }
        };
        record.data_row.take_if(|_| drops_rows);
        let known = nine_in(&record).and_then(|it| Some(Start::new(it, &solutions.next()??)));
        let watch = out.run.watch();
        let rated = match (known.map(|it| it.rate(Rating::MAX, &watch)), record.puzzle.as_sudoku())
        {
            (Some(Ok(Some(rated))), _) => Ok(rated),
            (Some(Err(stopped)), _) => Err(stopped.into()),
            (_, Some(sudoku)) => rate::rate(sudoku, &watch),
            (_, None) => Err(Unrated::of_kind(record.puzzle.kind())),
        };
        let was_slow =
            rated.as_ref().map_or_else(|it| it.status == Status::Timeout, |it| it.rating > SLOW);
        write_rated(out, record, rated);
        if out.run.supervisor.go_on().is_err() || was_slow && out.show().is_err() {
            return;
        }
    }
}

fn write_rated(out: &mut Pieces, mut record: Record, rated: Result<Rated, Unrated>) {
    let (to, place) = (out.run.batch.to, record.place.clone());
    let status = rated.as_ref().map_or_else(|unrated| unrated.status, |_| Status::Solved);
    let sudoku = record.puzzle.as_sudoku();
    if let Err(unrated) = &rated
        && (sudoku.is_none() || status == Status::Error && to.keeps_columns())
    {
        return write_unrated(out, *refused(&record, unrated.clone().into()));
    }
    let grade = rated.as_ref().ok().map(|Rated { rating, technique }| Grade {
        rating: rating.to_string(),
        technique: technique.to_string(),
        level: rating.level().name(),
    });
    let name = record.details.get(&Detail::Name).map(String::as_str);
    let message = rated.as_ref().err().map(|unrated| &*unrated.reason);
    let line =
        Line { source: out.source, line: Some(place.line), name, sudoku, status, grade, message };
    let is_line = matches!(to, Format::Text | Format::Line | Format::Json);
    if let Some(sudoku) = sudoku.filter(|_| is_line) {
        let text = match &rated {
            _ if to == Format::Json => rating::json(&line),
            Ok(Rated { rating, technique }) => format!("{} {rating} {technique}\n", sudoku.line()),
            Err(unrated) => format!("{} {unrated}\n", sudoku.line()),
        };
        out.puzzle(true, text);
        out.count(status, true);
    } else if to.keeps_columns() {
        let data_row = Some(rating::row(&line, record.data_row.take()));
        let record = Record { data_row, ..Record::new(record.puzzle, record.place) };
        write_entry(out, record.into(), Some(status));
    } else {
        let detail = line.grade.map(|grade| grade.detail(to == Format::Pdf));
        record.details.extend(detail.map(|text| (Detail::Rating, text)));
        write_entry(out, record.into(), Some(status));
    }
    let is_said = is_line || to.keeps_columns();
    if let Some(unrated) = rated.err().filter(|_| status.is_trouble() || !is_said) {
        out.tell(status, Error::from(unrated).at(place));
    }
}

/// Keeps the place of what is no sudoku.
fn write_unrated(out: &mut Pieces, fault: Fault) {
    let row = rating::row(&Line::of_fault(out.source, fault.error.line()), fault.data_row);
    write_fault(out, Fault { data_row: Some(row), answer: None, ..fault }, None);
}
