//! Which columns of a data set hold the puzzles and their solutions.

use super::field::{self, Holds};
use crate::parse::sudoku::foreign;
use crate::parse::sudoku::line::might_be_whole;
use crate::parse::{Needs, ReadOptions};
use crate::puzzle::{Detail, Error, Kind, Result, Setting, Status};
use crate::table::{Column, Expected, Row, Table};

pub const PUZZLE_NAMES: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "board", "grid", "maze"];
/// The names of columns that hold a program's answers, even where the first of those are empty.
pub const PREDICTIONS: &[&str] =
    &["prediction", "predicted", "pred", "response", "guess", "output", "completion", "generation"];
const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];

/// Calls `open` with what is known about a data set from the options. `first_row` is the line of its
/// first puzzle, past which nothing is waited for while someone awaits that puzzle's answer.
pub fn expecting<T>(
    options: &ReadOptions,
    first_row: Option<u64>,
    open: impl FnOnce(&Expected) -> T,
) -> T {
    let given = options.column.iter().chain(&options.answer_column).chain(&options.extra_columns);
    let names: Vec<_> = given.map(String::as_str).chain(PUZZLE_NAMES).collect();
    open(&Expected {
        names: &names,
        is_data: |cell| {
            might_be_whole(cell) && !cell.contains(' ') || Status::of_placeholder(cell).is_some()
        },
        is_comment: |row: &Row| row.written().starts_with('#') && row.cell(0).trim() != "#",
        sheet: options.sheet.as_deref(),
        last_line: first_row.filter(|_| options.is_awaited),
    })
}

/// Whether a column has puzzles in its first rows. Under a lone name, which may be the title of one
/// grid, every row must be a puzzle.
pub fn has_puzzles(column: &Column, is_alone: bool, options: &ReadOptions) -> bool {
    let is_puzzle = |cell| !matches!(field::holds(cell, options), Holds::Damaged | Holds::Other);
    column.cells().any(is_puzzle) && (!is_alone || column.cells().all(is_puzzle))
}

#[derive(Clone, Copy)]
pub struct Columns {
    pub kind: Kind,
    pub puzzle: usize,
    pub solution: Option<usize>,
    /// Whether `solve` wrote the table, so that an answer may be a count or several grids.
    pub has_status: bool,
}

/// How many of a column's first cells are of each sort.
#[derive(Default)]
struct Survey {
    puzzles: usize,
    solutions: usize,
    /// How many of those two sorts are mazes.
    mazes: usize,
    damaged: usize,
    filled: usize,
    longest: usize,
}

impl Survey {
    fn of(table: &Table, column: usize, options: &ReadOptions) -> Self {
        let mut survey = Self::default();
        for cell in table.head().map(|row| row.cell(column)).filter(|it| !it.trim().is_empty()) {
            let holds = field::holds(cell, options);
            survey.filled += 1;
            survey.puzzles += usize::from(matches!(holds, Holds::Sudoku | Holds::Maze));
            survey.solutions += usize::from(matches!(holds, Holds::Solution | Holds::Route));
            survey.mazes += usize::from(matches!(holds, Holds::Maze | Holds::Route));
            survey.damaged += usize::from(holds == Holds::Damaged);
            if !matches!(holds, Holds::Damaged | Holds::Other) {
                survey.longest = survey.longest.max(cell.trim().len());
            }
        }
        survey
    }

    fn has_grids(&self) -> bool {
        self.puzzles + self.solutions + self.damaged > 0
    }

    fn is_of_puzzles(&self) -> bool {
        self.puzzles > self.solutions && 2 * (self.puzzles + self.damaged) >= self.filled
    }
}

/// The survey of each column. One that is known to be something else is left empty.
fn surveys(table: &Table, extra: &[usize], options: &ReadOptions) -> Vec<Survey> {
    let has_puzzle_name = table.columns().any(|column| column.is_named(&PUZZLE_NAMES));
    let survey = |column: Column| {
        let is_known =
            Detail::of_key(column.name).is_some() || foreign::may_state_rule(column.name);
        let is_other = has_puzzle_name && is_known && !column.is_named(&PUZZLE_NAMES);
        match is_other || extra.contains(&column.index) {
            true => Survey::default(),
            false => Survey::of(table, column.index, options),
        }
    };
    let mut surveys: Vec<_> = table.columns().map(survey).collect();
    // Beside a larger grid, sixteen digits are an id and no 4×4.
    if surveys.iter().any(|survey| survey.longest > 60) {
        surveys.iter_mut().filter(|it| it.longest == 16).for_each(|it| *it = Survey::default());
    }
    surveys
}

impl Columns {
    pub fn choose(table: &Table, extra: &[usize], options: &ReadOptions) -> Result<Self> {
        let given = options.answer_column.as_deref();
        let given = given.map(|name| table.column(name, &[Setting::AnswerColumn])).transpose()?;
        let surveys = surveys(table, extra, options);
        let puzzle = choose_puzzles(table, &surveys, given, options)?;
        let survey = Survey::of(table, puzzle, options);
        let has_mazes = 2 * survey.mazes > survey.puzzles + survey.solutions;
        let likeliest = if has_mazes { Kind::Maze } else { Kind::Sudoku };
        let kind = field::given_kind(options).unwrap_or(likeliest);
        if !matches!(kind, Kind::Maze | Kind::Sudoku) {
            return Err(Error::new(format!("a data set holds sudokus or mazes, not {kind}")));
        }
        let answers = status_column(table).map(|status| status - 1);
        let solution = match given.or(answers) {
            // Where no solution is looked at, none has to be chosen.
            _ if options.needs == Needs::Clues => None,
            None => choose_solutions(table, &surveys, puzzle, options)?,
            column => column,
        };
        Ok(Self { kind, puzzle, solution, has_status: answers.is_some() && answers == solution })
    }
}

type Test<'t> = &'t dyn Fn(&Column, &Survey) -> bool;

fn choose_puzzles(
    table: &Table,
    surveys: &[Survey],
    solution: Option<usize>,
    options: &ReadOptions,
) -> Result<usize> {
    let first_grids = surveys.iter().position(Survey::has_grids);
    let is_named = |column: &Column| column.is_named(&PUZZLE_NAMES);
    let is_free = |column: &Column| !column.is_named(&SOLUTION_NAMES);
    // Each test is asked only if no column passes the one before it.
    let tests: [Test; 7] = [
        &|column, survey| is_named(column) && survey.is_of_puzzles(),
        &|column, survey| is_free(column) && survey.is_of_puzzles(),
        &|column, survey| is_named(column) && survey.has_grids(),
        &|column, survey| is_free(column) && survey.puzzles + survey.damaged > survey.solutions,
        &|column, _| is_named(column) && options.is_of_puzzles,
        &|column, _| column.name.is_empty() && Some(column.index) == first_grids,
        &|_, survey| survey.has_grids(),
    ];
    for test in tests {
        let could_be = |it: &Column| Some(it.index) != solution && test(it, &surveys[it.index]);
        let given = options.column.as_deref();
        if let Some(column) = table.choose(given, "the puzzles", &[Setting::Column], could_be)? {
            return Ok(column);
        }
    }
    Err(table.none_holds("the puzzles", &[Setting::Column]))
}

/// The column of statuses in a table that `solve` wrote, which has its answers just before it.
pub fn status_column(table: &Table) -> Option<usize> {
    // In Parquet a name that is taken gets a number, as in `answer_2`.
    let is_ours = |at: usize, name: &str| table.name(at).split('_').next() == Some(name);
    let at = (2..table.width()).rfind(|&at| match table.names() {
        [] => at + 1 == table.width(),
        _ => is_ours(at, "status") && is_ours(at - 1, "answer"),
    })?;
    table.head().all(|row| Status::of_name(row.cell(at)).is_some()).then_some(at)
}

fn choose_solutions(
    table: &Table,
    surveys: &[Survey],
    puzzle: usize,
    options: &ReadOptions,
) -> Result<Option<usize>> {
    let could_be = |column: &Column| {
        let survey = &surveys[column.index];
        // To judge the gold column, where a model's responses were meant, would be a false pass.
        let has_responses = || {
            (options.needs == Needs::Solutions || options.is_compared)
                && survey.filled > 0
                && (column.is_named(PREDICTIONS) || column.cells().any(field::holds_full_grid))
        };
        let is_named = column.is_named(&SOLUTION_NAMES);
        column.index != puzzle
            && (survey.solutions > 0 || is_named && survey.has_grids() || has_responses())
    };
    let chosen = table.choose(None, "the solutions", &[Setting::AnswerColumn], could_be)?;
    let is_count = |cell: &str| cell.trim().parse::<u32>().is_ok();
    let is_named = |column: &Column| {
        column.index != puzzle && column.is_named(&SOLUTION_NAMES) && !column.cells().any(is_count)
    };
    Ok(chosen.or_else(|| table.columns().find(is_named).map(|column| column.index)))
}
