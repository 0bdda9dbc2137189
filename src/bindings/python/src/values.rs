//! The library's values as Python sees them.

use puzzlekit::batch::{Judged, Severity};
use puzzlekit::{Cause, Detail, Error, Hint, Item, Position, Puzzle, Setting, Stopped, snapshot};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

/// One solution of a list, which Python sees as a tuple.
pub struct Row(pub Vec<Item>);

impl<'py> IntoPyObject<'py> for Row {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        #[derive(IntoPyObject)]
        enum Value {
            Integer(i64),
            Text(String),
        }

        let value = |item| match item {
            Item::Integer(number) => Value::Integer(number),
            Item::Text(text) => Value::Text(text),
            other => Value::Text(other.to_string()),
        };
        PyTuple::new(py, self.0.into_iter().map(value))
    }
}

type Pair = (usize, usize);
/// The name of an entry's file, and its bytes.
type Saved = (String, Vec<u8>);

fn pair(at: Position) -> Pair {
    (at.row, at.col)
}

fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn worded(hint: &Hint) -> String {
    hint.worded(|setting| match setting {
        Setting::From => "`from_`".into(),
        _ => format!("`{}`", setting.key()),
    })
}

#[pyclass(frozen, get_all, module = "puzzlekit._native")]
pub struct Notice {
    /// `warning` for whatever lets a run succeed, `trouble` for a bad puzzle, `fatal` for its end.
    severity: &'static str,
    cause: &'static str,
    message: String,
    hint: Option<String>,
    path: Option<String>,
    line: Option<u64>,
    column: Option<usize>,
    excerpt: Option<String>,
}

impl Notice {
    pub fn new(severity: Severity, error: &Error) -> Self {
        Self {
            severity: if severity == Severity::Trouble { "trouble" } else { "warning" },
            cause: match error.cause() {
                Cause::NoPuzzle => "no-puzzle",
                Cause::Unsupported => "unsupported",
                Cause::Limit => "limit",
                Cause::Inapplicable(_) => "inapplicable",
                Cause::Lost(_) => "lost",
                Cause::Stopped => "timeout",
                Cause::Io(_) => "io",
                _ => "invalid",
            },
            message: error.message().into(),
            hint: error.advice().map(worded),
            path: error.path().map(String::from),
            line: error.line(),
            column: error.column(),
            excerpt: error.excerpt().map(|(text, _)| text.to_owned()).filter(|it| !it.is_empty()),
        }
    }

    pub fn fatal(error: &Error) -> Self {
        Self { severity: "fatal", ..Self::new(Severity::Trouble, error) }
    }

    /// The reason why nothing is known of an answer to the puzzle on this line.
    pub fn undecided(finding: puzzlekit::Finding, line: u64) -> Self {
        let error = if finding.was_stopped { Stopped.into() } else { Error::new(finding.message) };
        let (path, line) = (Some("-".into()), Some(line));
        Self { hint: finding.hint.as_ref().map(worded), path, line, ..Self::fatal(&error) }
    }
}

#[pyclass(frozen, get_all, module = "puzzlekit._native")]
pub struct Finding {
    verdict: &'static str,
    cause: &'static str,
    message: String,
    hint: Option<String>,
    source: String,
    line: u64,
    name: Option<String>,
    id: Option<String>,
    cells: Vec<Pair>,
    unchecked: Vec<String>,
}

impl From<Judged<'_>> for Finding {
    fn from(Judged { finding, source, line, name, id, .. }: Judged) -> Self {
        Self {
            verdict: finding.verdict.name(),
            cause: if finding.was_stopped { "timeout" } else { "invalid" },
            message: finding.message.clone(),
            hint: finding.hint.as_ref().map(worded),
            source: source.into(),
            line,
            name: name.map(String::from),
            id: id.map(String::from),
            cells: finding.cells.iter().copied().map(pair).collect(),
            unchecked: finding.unchecked.clone(),
        }
    }
}

/// A puzzle, and its answer if it has been solved.
#[derive(Clone)]
#[pyclass(frozen, module = "puzzlekit._native")]
pub struct Entry {
    #[pyo3(get)]
    pub source: String,
    pub entry: puzzlekit::Entry,
}

#[pymethods]
impl Entry {
    /// Makes again the entry that `__reduce__` has saved.
    #[new]
    fn restored(source: String, saved: &[u8]) -> PyResult<Self> {
        Ok(Self { source, entry: snapshot::restore(saved).map_err(value_error)? })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Saved)> {
        let saved = snapshot::save(&self.entry).map_err(value_error)?;
        Ok((py.get_type::<Self>(), (self.source.clone(), saved)))
    }

    #[getter]
    fn kind(&self) -> String {
        self.entry.puzzle().kind().to_string()
    }

    #[getter]
    fn line(&self) -> u64 {
        self.entry.line()
    }

    #[getter]
    fn details(&self) -> Vec<(String, &str)> {
        use Detail::{Author, Comment, Date, Description, Name, Rating, Source, Url};
        let said = |it| Some((format!("{it:?}").to_lowercase(), self.entry.detail(it)?));
        let all = [Name, Author, Rating, Description, Comment, Date, Source, Url];
        all.into_iter().filter_map(said).collect()
    }

    /// The width and the cells of a maze with its marks, or of a sudoku's first solution or else its clues.
    fn cells(&self) -> Option<(usize, Vec<u8>)> {
        match (self.entry.puzzle(), self.entry.answer()) {
            (Puzzle::Maze(maze), _) => {
                let row = |row| (0..maze.cols()).map(move |col| maze.cell([row, col].into()) as u8);
                Some((maze.cols(), (0..maze.rows()).flat_map(row).collect()))
            }
            (Puzzle::Sudoku(clues), answer) => {
                let grid = answer.map_or(Some(clues), |answer| answer.sudokus().first())?;
                Some((grid.shape().side(), grid.values().into()))
            }
            _ => None,
        }
    }

    fn endpoints(&self) -> Option<(Pair, Vec<Pair>)> {
        let Puzzle::Maze(maze) = self.entry.puzzle() else { return None };
        let ends = maze.endpoints().ok()?;
        Some((pair(ends.start), ends.goals.into_iter().map(pair).collect()))
    }

    /// The status, its cause, and the count.
    fn outcome(&self) -> Option<(String, Option<&str>, Option<String>)> {
        let answer = self.entry.answer()?;
        let count = answer.count().map(ToString::to_string);
        Some((answer.status().to_string(), answer.message(), count))
    }

    /// A sudoku's line, as a row of one.
    fn first_solution(&self) -> Option<Row> {
        let answer = self.entry.answer()?;
        let line = answer.sudokus().first().map(|grid| vec![Item::Text(grid.to_string())]);
        line.or_else(|| answer.rows().next()).map(Row)
    }

    fn path(&self) -> Option<Vec<Pair>> {
        Some(self.entry.answer()?.route()?.positions().map(pair).collect())
    }

    /// The moves of its route, and their cost.
    fn length(&self) -> Option<(usize, Option<f64>)> {
        let route = self.entry.answer()?.route()?;
        Some((route.moves(), route.cost().map(|cost| cost.to_f64())))
    }

    #[getter]
    fn lists_several(&self) -> bool {
        self.entry.options().most_listed(self.entry.puzzle().kind()) > 1
    }

    #[getter]
    fn must_be_unique(&self) -> bool {
        self.entry.options().unique
    }
}
