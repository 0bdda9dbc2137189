//! Rating the sudokus of a batch.

use std::io::Write;
use std::sync::{Arc, OnceLock};

use super::rewrite::{self, Draft};
use crate::batch::driver::chunks::{self, Chunk};
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::{Emit, Submit};
use crate::batch::driver::pieces::Piece;
use crate::batch::driver::run::{Operation, Run};
use crate::batch::options::{Batch, Output};
use crate::batch::summary::{Notice, Severity, Summary};
use crate::format::Format;
use crate::parse::{self, Parsed};
use crate::puzzle::{Detail, Error, Nine, Record, Result, Status};
use crate::rate::{self, Rated, Rating, Start, Unrated};
use crate::render::rating::{self, Grade, Line};
use crate::solve;

/// A puzzle that is rated higher may have taken long, so its line does not wait for the next.
const SLOW: Rating = Rating::from_tenths(90);

#[derive(Default)]
struct Rate {
    /// Whether the rows of data sets can share one table with all else that is written.
    keeps_columns: OnceLock<bool>,
}

/// [Rates](rate::rate) each sudoku of a batch. Text, JSON and CSV give the rating beside the puzzle; any
/// other format is given the puzzle with its rating as a detail.
pub fn rate(batch: &Batch, out: &mut dyn Write, notify: &mut dyn FnMut(Notice)) -> Summary {
    rewrite::write(batch, &Rate::default(), out, notify)
}

/// The solution of each grid that is quickly shown to have only one, and nothing for the others.
pub fn quick_solutions(grids: &[Nine]) -> impl Iterator<Item = Option<Nine>> + use<> {
    let found = solve::sudoku::count_nines(grids, 2).into_iter();
    found.map(|found| (found.solutions == 1 && !found.set_aside).then_some(found.solution))
}

fn nine_in(record: &Record) -> Option<Nine> {
    record.puzzle.as_sudoku()?.as_nine().copied()
}

impl Operation for Rate {
    type Job = Chunk;
    type Output = Vec<Piece>;

    fn read(&self, run: &Run, submit: Submit<Chunk>) -> Result<()> {
        self.keeps_columns.get_or_init(|| run.batch.to.keeps_columns() && share_columns(run));
        chunks::small_chunks(run, submit)
    }

    fn work(&self, run: &Run, chunk: Chunk, emit: Emit<Vec<Piece>>) {
        let (entries, mut draft) = (Vec::from_iter(chunk.entries()), Draft::new(run));
        let read = entries.iter().flat_map(|(_, read)| read);
        let mut solutions =
            quick_solutions(&Vec::from_iter(read.flat_map(|it| nine_in(&it.record))));
        for (file, read) in entries {
            let record = match read {
                Ok(entry) => entry.record,
                Err(fault) => {
                    self.fail(&mut draft, run, file, Item::Fault(fault));
                    continue;
                }
            };
            let known =
                nine_in(&record).and_then(|clues| Some(Start::new(&clues, &solutions.next()??)));
            let watch = run.watch();
            let rated = match (
                known.map(|start| start.rate(Rating::MAX, &watch)),
                record.puzzle.as_sudoku(),
            ) {
                (Some(Ok(Some(rated))), _) => Ok(rated),
                (Some(Err(stopped)), _) => Err(stopped.into()),
                (_, Some(sudoku)) => rate::rate(sudoku, &watch),
                (_, None) => Err(Unrated::of_kind(record.puzzle.kind())),
            };
            let was_slow = rated
                .as_ref()
                .map_or_else(|it| it.status == Status::Timeout, |it| it.rating > SLOW);
            if run.supervisor.go_on().is_err() {
                return;
            }
            self.write(&mut draft, run, file, record, rated);
            if was_slow && emit(draft.take()).is_err() {
                return;
            }
        }
        emit(draft.take()).ok();
    }
}

/// Whether each file gets a table of its own, or all are data sets with one header.
fn share_columns(Run { batch, found, .. }: &Run) -> bool {
    if found.files.len() == 1 || matches!(batch.output, Output::Folder(_)) {
        return true;
    }
    let uncounted = Batch { progress: Arc::default(), ..Batch::clone(batch) };
    let mut headers = found.files.iter().map(|file| {
        // A pipe cannot be read twice.
        let mut records = parse::one_by_one(file.size.map(|_| found.records(file, &uncounted))?);
        records
            .find_map(|it| if let Parsed::Record(it) = it { Some(it.data_row) } else { None })??
            .header
    });
    headers
        .next()
        .flatten()
        .is_some_and(|first| headers.all(|other| other.as_ref() == Some(&first)))
}

impl Rate {
    fn write(
        &self,
        draft: &mut Draft,
        run: &Run,
        file: usize,
        mut record: Record,
        rated: Result<Rated, Unrated>,
    ) {
        let (to, source) = (run.batch.to, &*run.found.files[file].name);
        let status = rated.as_ref().map_or_else(|unrated| unrated.status, |_| Status::Solved);
        let shown =
            record.puzzle.as_sudoku().filter(|_| status != Status::Error || !to.keeps_columns());
        let (Some(sudoku), name) = (shown, record.details.get(&Detail::Name)) else {
            let error = rated.err().map(Error::from);
            return error
                .into_iter()
                .for_each(|it| self.fail(draft, run, file, Item::refused(&record, it)));
        };
        let place = record.place.clone();
        let grade = rated.as_ref().ok().map(|Rated { rating, technique }| Grade {
            rating: rating.to_string(),
            technique: technique.to_string(),
            level: rating.level().name(),
        });
        let line = Line {
            source,
            line: Some(place.line),
            name: name.map(String::as_str),
            sudoku: Some(sudoku),
            status,
            grade,
            message: rated.as_ref().err().map(|unrated| &*unrated.reason),
        };
        let is_said =
            matches!(to, Format::Text | Format::Line | Format::Json) || to.keeps_columns();
        match to {
            Format::Text | Format::Line => {
                let words = rated.as_ref().map_or_else(Unrated::to_string, |it| {
                    format!("{} {}", it.rating, it.technique)
                });
                draft.own(file, true, format!("{} {words}\n", sudoku.line()), status);
            }
            Format::Json => draft.own(file, true, rating::json(&line), status),
            _ if to.keeps_columns() => {
                let data_row = Some(rating::row(&line, self.kept(record.data_row.clone())));
                let record = Record { data_row, ..Record::new(record.puzzle, record.place) };
                draft.convert(vec![(file, record.into())], Some(status));
            }
            _ => {
                let detail = line.grade.map(|grade| grade.detail(to == Format::Pdf));
                record.details.extend(detail.map(|text| (Detail::Rating, text)));
                draft.convert(vec![(file, record.into())], Some(status));
            }
        }
        if let Some(unrated) = rated.err().filter(|_| status.is_trouble() || !is_said) {
            let severity = if status.is_trouble() { Severity::Trouble } else { Severity::Negative };
            draft.pieces.push(Piece::Notice(Notice::new(
                severity,
                Error::from(unrated).at(place).in_file(source),
            )));
        }
    }

    /// Keeps the place of what is no sudoku.
    fn fail(&self, draft: &mut Draft, run: &Run, file: usize, mut item: Item) {
        if let Item::Fault(fault) = &mut item {
            let line = Line::of_fault(&run.found.files[file].name, fault.error.line());
            fault.data_row = Some(rating::row(&line, self.kept(fault.data_row.take())));
            fault.answer = None;
        }
        draft.convert(vec![(file, item)], None);
    }

    /// The row of a data set, if its columns can stand in the output.
    fn kept<T>(&self, row: Option<T>) -> Option<T> {
        row.filter(|_| self.keeps_columns.get() == Some(&true))
    }
}
