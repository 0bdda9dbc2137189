//! The table of kinds: how each is solved, listed, traced and judged.

mod hanoi;
mod maze;
mod problem;
mod queens;
mod selection;
mod sudoku;
mod sum;

pub use problem::{Breach, Judge, Problem, RowRules};

use crate::puzzle::{
    Answer, Cause, Item, Outcome, Puzzle, Result, Sink, SolveOptions, Status, Stopped, Sudoku,
    limits,
};
use crate::solve::{Control, Request};

pub fn of(puzzle: &Puzzle) -> &dyn Problem {
    match puzzle {
        Puzzle::Maze(maze) => maze,
        Puzzle::Sudoku(grid) => grid,
        Puzzle::Queens(queens) => queens,
        Puzzle::Permutations(selection) | Puzzle::Combinations(selection) => selection,
        Puzzle::CombinationSum(sum) | Puzzle::SubsetSum(sum) => sum,
        Puzzle::Hanoi(tower) => tower,
    }
}

/// Solves a puzzle, sending its solutions to `sink` as they are found. When the control or the sink
/// stops the search, the outcome is a timeout.
pub fn solve(
    puzzle: &Puzzle,
    options: &SolveOptions,
    sink: &mut dyn Sink,
    control: &dyn Control,
) -> Result<Outcome> {
    let kind = puzzle.kind();
    let mut request = Request { kind, options, most: options.most_listed(kind), sink, control };
    match of(puzzle).solve(&mut request) {
        Err(error) if *error.cause() == Cause::Stopped => {
            Ok(Outcome::with_message(Status::Timeout, error.message().to_owned()))
        }
        outcome => outcome,
    }
}

/// Solves a puzzle, and holds its solutions if they have no more than so many values.
pub fn solve_held(
    puzzle: &Puzzle,
    options: &SolveOptions,
    most: usize,
    control: &dyn Control,
) -> Result<Answer> {
    struct Bounded(Answer, Option<usize>);

    impl Sink for Bounded {
        fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped> {
            self.0.sudoku(solution)
        }

        fn row(&mut self, row: &[u32], unchanged: usize) -> Result<(), Stopped> {
            self.1 = self.1.and_then(|left| left.checked_sub(row.len()));
            self.1.ok_or(Stopped).and_then(|_| self.0.row(row, unchanged))
        }
    }

    let mut sink = Bounded(Answer::new(Status::Solved, puzzle.vocabulary()), Some(most));
    let outcome = solve(puzzle, options, &mut sink, control)?;
    let Bounded(mut answer, Some(_)) = sink else {
        return Err(limits::exceeded("the answer", format!("{most} values in this format"))
            .with_hint("use text or json"));
    };
    answer.outcome = outcome;
    if let Some(maze) = puzzle.as_maze().filter(|_| answer.outcome.marked.is_none()) {
        answer.outcome.marked =
            answer.outcome.drawn_on(maze, options).map(|it| Puzzle::Maze(it).into());
    }
    Ok(answer)
}

impl Puzzle {
    /// Solves the puzzle, and holds every solution that is asked for. If the control stops the
    /// search, the status is [`Status::Timeout`].
    ///
    /// # Errors
    /// When a maze has no start or goal, or the options cannot be met. A puzzle without a solution
    /// is no error: see [`Answer::status`].
    pub fn solve(&self, options: &SolveOptions, control: &dyn Control) -> Result<Answer> {
        solve_held(self, options, usize::MAX, control)
    }

    /// Every solution as a row of values, in order, each found when it is asked for.
    ///
    /// A sudoku's row is its cells in reading order. A maze's rows are the positions on its route,
    /// and Hanoi's are its moves.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<Item>> + '_ {
        let (vocabulary, rows) = (self.vocabulary(), of(self).rows(self.kind()));
        rows.map(move |row| row.into_iter().map(|index| vocabulary.item(index)).collect())
    }
}
