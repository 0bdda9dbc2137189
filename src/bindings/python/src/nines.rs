//! Many 9×9 sudokus, between Python's forms and the library's.

use puzzlekit::{BoxShape, Status, Sudoku};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

/// In the order of `STATUSES` in `_bulk.py`.
const STATUSES: [Status; 6] = [
    Status::Solved,
    Status::Multiple,
    Status::Unsolvable,
    Status::Clash,
    Status::Timeout,
    Status::Error,
];

/// The values of a line of 81 digits and dots. Anything else has values above 9.
pub fn cells_of(line: &Bound<PyAny>) -> [u8; 81] {
    let text = line.cast::<PyString>().ok().and_then(|line| line.to_str().ok());
    let symbols = text.and_then(|text| <[u8; 81]>::try_from(text.trim_ascii_end().as_bytes()).ok());
    symbols.map_or([u8::MAX; 81], |symbols| symbols.map(value_of))
}

pub fn value_of(symbol: u8) -> u8 {
    if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') }
}

/// The sudoku that a line of 81 digits and dots states, where it cannot be anything else.
pub fn plain_sudoku(line: &[u8]) -> Option<Sudoku> {
    let clues = <[u8; 81]>::try_from(line.trim_ascii()).ok()?.map(value_of);
    // A line with no digit above 3 might be a maze.
    clues.iter().max().filter(|highest| (4..=9).contains(*highest))?;
    Sudoku::new(BoxShape::for_side(9)?, clues.into()).ok()
}

/// Solutions, all 0 where there is none, and their statuses.
#[pyclass(frozen, module = "puzzlekit._native")]
pub struct Nines {
    pub grids: Vec<[u8; 81]>,
    pub statuses: Vec<Status>,
}

#[pymethods]
impl Nines {
    fn cells<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.grids.as_flattened())
    }

    fn lines<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let line = |grid: &[u8; 81]| {
            let digits = grid.map(|value| b'0' + value);
            str::from_utf8(&digits).ok().filter(|_| grid[0] != 0).map(|it| PyString::new(py, it))
        };
        PyList::new(py, self.grids.iter().map(line))
    }

    /// A byte for each: the place of its status among them all.
    fn codes(&self) -> Vec<u8> {
        // The last status, `error`, also stands for any that the library may add.
        let code = |status| STATUSES[..5].iter().take_while(|it| *it != status).count() as u8;
        self.statuses.iter().map(code).collect()
    }
}
