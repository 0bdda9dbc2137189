//! Whether a sudoku with one solution has several without any one of its clues.

use crate::batch::driver::kernel::only_solutions;
use crate::puzzle::{Nine, Result, Sudoku};
use crate::solve::{Control, sudoku};

/// A classic 9×9 puzzle's one solution, and whether it is minimal, as far as the lane kernel found out.
#[derive(Clone, Copy, Default)]
pub struct Quick {
    pub solution: Option<Nine>,
    pub is_minimal: Option<bool>,
}

/// Solves puzzles side by side, and likewise tries the clues of those that `is_asked` picks.
pub fn quick_results(grids: &[Nine], is_asked: impl Fn(&Nine) -> bool) -> Vec<Quick> {
    let solved = |solution| Quick { solution, is_minimal: None };
    let mut results = Vec::from_iter(only_solutions(grids).map(solved));
    let asked = (0..grids.len()).filter(|&at| is_asked(&grids[at]));
    let (numbers, puzzles): (Vec<_>, Vec<_>) =
        asked.filter_map(|at| Some((at, (grids[at], results[at].solution?)))).unzip();
    for (at, is_minimal) in numbers.into_iter().zip(sudoku::nine::are_minimal(&puzzles)) {
        results[at].is_minimal = is_minimal;
    }
    results
}

/// The test for any size and rules, one clue at a time, unless the kernel has answered it.
pub fn is_minimal(grid: &Sudoku, quick: Quick, control: &dyn Control) -> Result<bool> {
    if let Some(is_minimal) = quick.is_minimal {
        return Ok(is_minimal);
    }
    for cell in (0..grid.values().len()).filter(|&cell| grid.values()[cell] != 0) {
        let mut values = grid.values().to_vec();
        values[cell] = 0;
        if sudoku::count(&grid.with_values(&values), 2, control)?.0 == 1 {
            return Ok(false);
        }
    }
    Ok(true)
}
