//! Solutions one at a time, for callers of the library.

use super::backtrack::Backtracker;
use super::host::{Ticker, Unwatched};
use super::{answer, hanoi, queens, selection, sudoku, sum};
use crate::puzzle::{Item, Puzzle, SolveOptions, Sudoku};

impl Sudoku {
    /// Every solution, the smallest first, each found when it is asked for.
    ///
    /// ```
    /// let sudoku: puzzlekit::Sudoku = "1234341221......".parse()?;
    /// let solutions: Vec<String> = sudoku.solutions().map(|grid| grid.to_string()).collect();
    /// assert_eq!(solutions, ["1234341221434321"]);
    /// # Ok::<(), puzzlekit::Error>(())
    /// ```
    pub fn solutions(&self) -> impl Iterator<Item = Self> + '_ {
        let mut in_order = sudoku::InOrder::new(self, &Unwatched);
        std::iter::from_fn(move || in_order.next_solution().ok().flatten())
    }
}

impl Puzzle {
    /// Every solution as a row of values, in order, each found when it is asked for.
    ///
    /// A sudoku's row is its cells in reading order. A maze's rows are the positions on its route,
    /// and Hanoi's are its moves.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Item>> + '_ {
        let vocabulary = self.vocabulary();
        self.rows().map(move |row| row.into_iter().map(|index| vocabulary.item(index)).collect())
    }

    pub(crate) fn rows(&self) -> Box<dyn Iterator<Item = Vec<u32>> + '_> {
        match self {
            Self::Maze(_) => {
                let solved = answer(&mut self.clone(), &SolveOptions::default(), &Unwatched);
                let route = solved.ok().and_then(|answer| answer.outcome.route);
                let cells: Vec<_> = route.iter().flat_map(|route| route.positions()).collect();
                Box::new(cells.into_iter().map(|at| vec![at.row as u32, at.col as u32]))
            }
            Self::Sudoku(grid) => Box::new(
                grid.solutions().map(|full| full.values().iter().map(|&v| v.into()).collect()),
            ),
            Self::Queens(of) if of.any() => Box::new(queens::construct(of.n()).into_iter()),
            Self::Queens(of) => {
                Box::new(Backtracker::new(queens::Board::quick(of.n())).into_rows())
            }
            Self::Permutations(of) => {
                Box::new(Backtracker::new(selection::Arrangement::new(of)).into_rows())
            }
            Self::Combinations(of) => {
                Box::new(Backtracker::new(selection::Choice::new(of)).into_rows())
            }
            Self::CombinationSum(of) | Self::SubsetSum(of) => {
                let search = sum::Adding::pruned(of, &mut Ticker::new(&Unwatched));
                Box::new(search.into_iter().flat_map(|search| Backtracker::new(search).into_rows()))
            }
            Self::Hanoi(tower) => Box::new(hanoi::moves(tower).map(Vec::from)),
        }
    }
}
