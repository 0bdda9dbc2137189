//! A table that has an answer in each row: which column holds them, and what else a row says.

use crate::parse::dataset::{PREDICTIONS, holds_full_grid, status_column};
use crate::parse::sudoku::line::is_whole;
use crate::parse::{Lines, ReadOptions};
use crate::puzzle::{Detail, Result, Setting, Status};
use crate::table::{Column, Expected, Row, Table};

/// In a table of answers, a column such as `grid` or `board` may hold the answers, and so is not here.
const PUZZLES: &[&str] = &["puzzle", "puzzles", "question", "quizzes", "maze"];
const WHAT: &str = "the answers";
const SETTING: &[Setting] = &[Setting::AnswerColumn];

pub struct Responses<'a> {
    table: Table<'a>,
    row: Row,
    answer: usize,
    id: Option<usize>,
    /// The column that restates the puzzles.
    puzzle: Option<usize>,
    /// In a table that `solve` wrote, the column of statuses and that of stored solutions.
    status: Option<usize>,
    stored: Option<usize>,
    /// The columns that were not chosen only because their first rows hold no grid.
    rivals: Vec<usize>,
}

/// The cells of one row. Those that the table lacks are empty.
#[derive(Clone, Copy, Default)]
pub struct Response<'a> {
    pub line: u64,
    pub id: &'a str,
    pub answer: &'a str,
    pub puzzle: &'a str,
    pub stored: &'a str,
    pub status: Option<Status>,
}

fn is_solved(cell: &str) -> bool {
    is_whole(cell) && !cell.contains(['0', '.'])
}

impl<'a> Responses<'a> {
    /// Opens a table, whose header is found by the columns that the options name.
    pub fn expecting(
        options: &ReadOptions,
        open: impl FnOnce(&Expected) -> Result<Table<'a>>,
    ) -> Result<Table<'a>> {
        let names = options.extra_columns.iter().chain(&options.answer_column);
        let (names, sheet) = (&Vec::from_iter(names.map(String::as_str)), options.sheet.as_deref());
        open(&Expected { names, sheet, is_data: is_whole, ..Expected::default() })
    }

    /// Whether a text is a table that `solve` wrote.
    pub fn are_ours(lines: &mut Lines) -> bool {
        let expected = Expected { is_data: is_whole, ..Expected::default() };
        Self::is_ours(&Table::of_first_lines(lines, &expected))
    }

    pub fn is_ours(table: &Table) -> bool {
        status_column(table).is_some()
    }

    /// Whether JSON is a table of solved sudokus, and not objects that say more about each answer.
    pub fn has_sudokus(table: &Table) -> bool {
        let says_more = |it: Column| it.is_named(&["solutions", "status", "count"]);
        !table.columns().any(says_more) && table.columns().any(|it| it.cells().any(holds_full_grid))
    }

    /// The options name the column of ids as their only extra column.
    pub fn new(table: Table<'a>, options: &ReadOptions) -> Result<Self> {
        let id =
            options.extra_columns.first().map(|id| table.column(id, &[Setting::Id])).transpose()?;
        let is_puzzle = |it: &Column| {
            let is_unsolved = |cell: &&str| is_whole(cell.trim()) && !is_solved(cell.trim());
            let are_unsolved = 2 * it.cells().filter(is_unsolved).count() > it.cells().count();
            it.is_named(PUZZLES) || are_unsolved && !it.is_named(PREDICTIONS)
        };
        let given = options.answer_column.as_deref();
        let status = status_column(&table).filter(|_| given.is_none());
        let is_free = |it: &Column| Some(it.index) != id && !is_puzzle(it);
        let has_answers = |it: &Column| it.is_named(PREDICTIONS) || it.cells().any(holds_full_grid);
        // Beside the puzzles, a column of solutions may be the data set's own. To judge that in the
        // place of a model's responses would be a false pass, so any column of prose is a rival.
        let may_be_gold = given.is_none()
            && status.is_none()
            && table.columns().any(|it| is_puzzle(&it))
            && !table.columns().any(|it| it.is_named(PREDICTIONS));
        let is_rival =
            |it: &Column| may_be_gold && is_free(it) && Detail::of_key(it.name).is_none();
        let is_prose = |it: &Column| it.cells().any(|it| it.split_whitespace().count() > 2);
        let choose = |test: &dyn Fn(&Column) -> bool| table.choose(given, WHAT, SETTING, test);
        let answer = match status {
            Some(status) => Some(status - 1),
            None if table.columns().any(|it| is_free(&it) && has_answers(&it)) => {
                choose(&|it| is_free(it) && has_answers(it) || is_rival(it) && is_prose(it))?
            }
            None => choose(&is_free)?,
        };
        let answer = answer.ok_or_else(|| table.none_holds(WHAT, SETTING))?;
        let others = || table.columns().filter(|it| it.index != answer);
        let puzzle = others().find(is_puzzle).map(|it| it.index);
        let stored = others().find(|it| Some(it.index) != puzzle && it.cells().any(is_solved));
        let stored = status.and(stored).map(|it| it.index);
        let rivals = others().filter(is_rival).map(|it| it.index).collect();
        Ok(Self { table, row: Row::default(), answer, id, puzzle, status, stored, rivals })
    }

    /// The next row that is not empty. More follow an error in one row.
    pub fn next(&mut self) -> Option<Result<Response<'_>>> {
        let Self { table, row, .. } = self;
        loop {
            match table.read(row).and_then(|is_read| table.check_width(row).map(|()| is_read)) {
                Ok(false) => return None,
                Ok(true) if row.is_blank() && table.width() > 1 => {}
                Ok(true) => break,
                Err(error) => return Some(Err(error)),
            }
        }
        let holds_grid = |&&at: &&usize| row.cell(at).len() > 15 && holds_full_grid(row.cell(at));
        if let Some(&rival) = self.rivals.iter().find(holds_grid) {
            let is_either = |it: &Column| [rival, self.answer].contains(&it.index);
            let error = table.choose(None, WHAT, SETTING, is_either).err()?;
            return Some(Err(error.at(row.place(rival))));
        }
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let mut response = Response {
            line: row.line,
            id: cell(self.id).trim(),
            answer: row.cell(self.answer),
            puzzle: cell(self.puzzle),
            stored: cell(self.stored),
            status: Status::of_name(cell(self.status)),
        };
        // A conversion keeps the place of a verdict by writing it in the place of the puzzle.
        if Status::of_placeholder(response.puzzle).is_some() && response.answer.is_empty() {
            response.answer = std::mem::take(&mut response.puzzle);
        }
        Some(Ok(response))
    }
}
