//! The rows of a data set as records, or as runs of plain 9×9 grids where nothing more is needed.

use std::borrow::Cow;
use std::sync::Arc;

use super::beside::Beside;
use super::columns::Columns;
use super::field::{self, Holds};
use crate::parse::sudoku::line::{might_be_whole, plain_nine};
use crate::parse::sudoku::runs;
use crate::parse::{Fault, Needs, Nines, Parsed, ReadOptions, Stream, just, tokens};
use crate::puzzle::{Cause, DataRow, Detail, Error, Kind, Loss, Nine, Record, Result, Setting};
use crate::table::{Row, Table};

pub fn read<'a>(table: Result<Table<'a>>, options: &ReadOptions) -> Stream<'a> {
    table.and_then(|table| DataSet::new(table, options)).map_or_else(just, |rows| Box::new(rows))
}

/// The columns that the caller wants to have with each puzzle.
pub fn extra_columns(table: &Table, options: &ReadOptions) -> Result<Vec<usize>> {
    options.extra_columns.iter().map(|name| table.column(name, &[Setting::Column])).collect()
}

/// The cells of those columns in one row.
pub fn extra_row(row: &Row, columns: &[usize]) -> DataRow {
    DataRow::of(columns.iter().map(|&column| row.cell(column).to_owned()).collect())
}

struct DataSet<'a> {
    table: Table<'a>,
    options: ReadOptions,
    columns: Columns,
    extra: Vec<usize>,
    beside: Beside,
    header: Option<Arc<[String]>>,
    row: Row,
    /// What ended the last run, and comes next.
    waiting: Option<Parsed>,
    /// Whether a row has been given. Above the first, a table without a header may have titles.
    has_begun: bool,
    has_paused: bool,
    misses: runs::Misses,
}

impl<'a> DataSet<'a> {
    fn new(table: Table<'a>, options: &ReadOptions) -> Result<Self> {
        if table.head().next().is_none() {
            let no_rows = || Error::of(Cause::NoPuzzle, "the table has no rows");
            return Err(table.first_error().cloned().unwrap_or_else(no_rows));
        } else if options.keep_rows && options.is_of_puzzles {
            table.names().iter().try_for_each(|name| table.undecoded.check(name))?;
        }
        let extra = extra_columns(&table, options)?;
        let columns = Columns::choose(&table, &extra, options)?;
        Ok(Self {
            has_begun: !table.names().is_empty(),
            table,
            options: options.clone(),
            columns,
            extra,
            beside: Beside::default(),
            header: None,
            row: Row::default(),
            waiting: None,
            has_paused: false,
            misses: runs::Misses::default(),
        })
    }

    /// Reads the next row that stands for a puzzle.
    fn advance(&mut self) -> Result<bool> {
        while self.table.read(&mut self.row)? {
            if self.beside.known < self.table.names().len() {
                self.beside = Beside::of(&self.table, self.columns.puzzle);
                self.header = Some(self.table.names().into());
            }
            if !self.is_remark() {
                self.has_begun = true;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_remark(&self) -> bool {
        let (row, text) = (&self.row, self.row.written().trim());
        // A row of a maze may begin with `#` too.
        let is_comment = match self.columns.kind {
            Kind::Maze => {
                row.width() == 1 && text.starts_with("# ") && tokens::has_word(text, |_| false)
            }
            _ => text.starts_with('#') && (self.columns.puzzle == 0 || row.width() == 1),
        };
        // qqwing ends a timed table with a sentence.
        let is_summary = row.width() == 1 && text.ends_with("seconds.");
        let is_title = !self.has_begun
            && row.filled().count() < 2
            && !text.split([' ', ',', ';', '\t', '|']).any(might_be_whole)
            && row.filled().all(|cell| field::holds(cell, &self.options) == Holds::Other);
        is_title || self.table.delimiter().is_some() && (is_comment || is_summary)
    }

    fn takes_runs(&self) -> bool {
        let options = &self.options;
        self.columns.kind == Kind::Sudoku
            && options.needs != Needs::All
            && !options.keep_rows
            && options.box_shape.is_none()
            && options.leaves_plain()
            && self.beside.are_idle()
    }

    /// The plain rows that can be taken straight from the text, without being split into cells.
    fn raw_run(&mut self) -> Option<Nines> {
        let (delimiter, Columns { puzzle, solution, .. }) = (self.table.delimiter()?, self.columns);
        let is_plain = self.takes_runs() && self.extra.is_empty();
        let lines = self.table.unread_lines().filter(|_| is_plain)?;
        runs::rows(lines, &mut self.misses, delimiter, (puzzle, solution))
    }

    /// Adds the row to a run if it has a plain grid, and a full one as its solution.
    fn extend(&self, run: &mut Nines) -> Option<()> {
        let nine = |column| plain_nine(self.row.cell(column).as_bytes().try_into().ok()?);
        let is_full = |grid: &Nine| !grid.contains(&0);
        let clues =
            nine(self.columns.puzzle).filter(|it| self.takes_runs() && runs::is_uncut(it))?;
        let stored = match self.columns.solution {
            Some(column) => Some(nine(column).filter(is_full)?),
            None => None,
        };
        self.check_extra().ok()?;
        run.grids.push(clues);
        run.lines.push(self.row.line);
        run.stored.extend(stored);
        run.extra.push(self.extra.iter().map(|&column| self.row.cell(column)));
        Some(())
    }

    /// A cell that a stray delimiter has split would shift the columns that the caller wants.
    fn check_extra(&self) -> Result<()> {
        if !self.extra.is_empty() {
            self.table.check_width(&self.row)?;
        }
        self.extra.iter().try_for_each(|&column| self.table.check_text(&self.row, column))
    }

    fn record(&self) -> Result<Record> {
        let (row, mut options) = (&self.row, Cow::Borrowed(&self.options));
        self.check_extra()?;
        if options.keep_rows && options.is_of_puzzles {
            (0..row.width()).try_for_each(|column| self.table.check_text(row, column))?;
        }
        let Columns { kind, puzzle, solution, .. } = self.columns;
        if kind == Kind::Sudoku {
            self.beside.refuse_rules(&self.table, row, &options)?;
        }
        if let Some(shape) = self.beside.box_shape(row)? {
            options.to_mut().box_shape.get_or_insert(shape);
        }
        let mut record = Record::new(field::puzzle(row, puzzle, kind, &options)?, row.place(0));
        (record.per_line, record.details) = (kind == Kind::Sudoku, self.beside.details(row));
        let mut used = 1 + record.details.len();
        if kind == Kind::Maze {
            used += self.beside.give_ends(row, &mut record)?;
        }
        if let Some(column) = solution {
            self.store_answer(column, &mut record, &options)?;
        }
        if row.filled().count() > used + usize::from(record.stored.is_some()) {
            record.unread.push(Loss::unread("other columns"));
        }
        Ok(record)
    }

    /// Gives a record the answer that stands beside it. If that is no plain sudoku grid, it is kept
    /// as text, to be checked or compared.
    fn store_answer(&self, at: usize, record: &mut Record, options: &ReadOptions) -> Result<()> {
        let (cell, puzzle) = (self.row.cell(at), self.row.cell(self.columns.puzzle));
        let (text, is_sudoku) = (cell.trim(), self.columns.kind == Kind::Sudoku);
        let is_count_or_list = text.contains(' ') || text.len() != puzzle.trim().len();
        if self.columns.has_status && (text.is_empty() || is_sudoku && is_count_or_list) {
            return Ok(());
        }
        let is_words = text.len() < 16 || text.contains(char::is_whitespace);
        match is_sudoku.then(|| field::sudoku(&self.row, at, options)) {
            Some(Ok(grid)) => record.stored = Some(grid),
            // A row that is written back whole loses nothing, and a model's answer may be damaged.
            Some(Err(error)) if !is_words && !options.keep_rows && options.needs == Needs::All => {
                return Err(error);
            }
            _ => record.stored_answer = Some(cell.to_owned()),
        }
        Ok(())
    }

    fn data_row(&self) -> Option<DataRow> {
        if !self.extra.is_empty() {
            return Some(extra_row(&self.row, &self.extra));
        } else if self.options.is_compared {
            let Columns { puzzle, solution, .. } = self.columns;
            let is_read = |at| {
                at == puzzle
                    || Some(at) == solution
                    || Detail::of_key(self.table.name(at)).is_some()
            };
            let unread = (0..self.row.width()).filter(|&at| !is_read(at));
            return Some(extra_row(&self.row, &Vec::from_iter(unread)));
        }
        self.options.keep_rows.then(|| self.table.data_row(&self.row, self.header.clone()))
    }

    fn parsed(&self) -> Parsed {
        match self.record() {
            Ok(record) => Record { data_row: self.data_row(), ..record }.into(),
            Err(error) => self.fault(error, self.data_row()),
        }
    }

    fn fault(&self, error: Error, data_row: Option<DataRow>) -> Parsed {
        let (kind, per_line) = (Some(self.columns.kind), self.columns.kind == Kind::Sudoku);
        Parsed::Bad(Box::new(Fault { kind, per_line, data_row, ..Fault::of(error) }))
    }
}

impl Iterator for DataSet<'_> {
    type Item = Parsed;

    fn next(&mut self) -> Option<Parsed> {
        if let Some(next) = self.waiting.take().or_else(|| self.raw_run().map(Parsed::Nines)) {
            return Some(next);
        } else if self.table.would_wait() && !std::mem::replace(&mut self.has_paused, true) {
            return Some(Parsed::Pause);
        }
        self.has_paused = false;
        let mut run = Nines::default();
        self.waiting = loop {
            match self.advance() {
                Ok(true) if self.extend(&mut run).is_some() => {}
                Ok(true) => break Some(self.parsed()),
                Ok(false) => break None,
                Err(error) => break Some(self.fault(error, None)),
            }
            // The raw path is tried again now and then, since a row may have been cut by a read.
            let may_be_raw = self.extra.is_empty() && self.misses.are_few();
            if run.grids.len() >= Nines::chunk_after(self.row.line)
                || self.table.would_wait()
                || may_be_raw && self.table.unread_lines().is_some()
            {
                break None;
            }
        };
        if run.grids.is_empty() { self.waiting.take() } else { Some(Parsed::Nines(run)) }
    }
}
