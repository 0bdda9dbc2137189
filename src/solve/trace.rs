//! The textbook backtracker's steps, in the terms of each puzzle.

use super::backtrack::{Backtracker, Event, Search};
use super::{hanoi, maze, queens, selection, sudoku, sum};
use crate::puzzle::{Action, Error, Puzzle, Result, SolveOptions, Step, Subject};

/// A search that can say what its candidates mean.
pub trait Explain: Search {
    /// What a candidate stands for when `depth` others have been placed.
    fn subject(&self, _depth: usize, candidate: u32) -> Subject {
        Subject::Item(candidate)
    }

    /// Why `place` has just refused a candidate.
    fn objection(&self, candidate: u32) -> &'static str;
}

/// The steps up to the last solution that `solve` would list, or to the end when it would count.
/// A maze is given its endpoints and loses its marks.
pub fn steps<'a>(
    puzzle: &'a mut Puzzle,
    options: &SolveOptions,
) -> Result<Box<dyn Iterator<Item = Step> + 'a>> {
    let most = match options.most_listed(puzzle.kind()) {
        _ if options.counts() => options.count_max.unwrap_or(u64::MAX),
        most => most,
    };
    Ok(match puzzle {
        Puzzle::Maze(_) if options.shortest => {
            return Err(Error::new(
                "there is no search to trace: a shortest route takes no backtracking",
            ));
        }
        Puzzle::Maze(grid) => {
            let endpoints = maze::prepare(grid, options)?;
            let order = maze::order(grid, &endpoints, options);
            explained(maze::Walk::new(grid.clone(), endpoints, order), 1)
        }
        Puzzle::Sudoku(grid) => match grid.clash() {
            Some(clash) => return Err(Error::new(format!("there is no search to trace: {clash}"))),
            None => explained(sudoku::Filling::new(grid), most),
        },
        Puzzle::Queens(of) if of.any() => {
            return Err(Error::new("there is no search to trace: `any` builds its placement"));
        }
        Puzzle::Queens(of) => explained(queens::Board::new(of.n()), most),
        Puzzle::Permutations(of) => explained(selection::Arrangement::new(of), most),
        Puzzle::Combinations(of) => explained(selection::Choice::new(of), most),
        Puzzle::CombinationSum(of) | Puzzle::SubsetSum(of) => explained(sum::Adding::new(of), most),
        Puzzle::Hanoi(tower) => {
            let step = |action, subject| Step { action, depth: 0, subject };
            let moves =
                hanoi::moves(tower).map(move |row| step(Action::Placed, Subject::Move(row)));
            let solved = step(Action::Solved, Subject::Row(Vec::new()));
            let most = if most < tower.moves() { most as usize } else { usize::MAX };
            Box::new(moves.chain([solved]).take(most))
        }
    })
}

fn explained<'a>(search: impl Explain + 'a, most: u64) -> Box<dyn Iterator<Item = Step> + 'a> {
    let mut driver = Backtracker::new(search);
    let mut solutions = 0;
    Box::new(std::iter::from_fn(move || {
        let event = if solutions < most { driver.step()? } else { return None };
        let depth = driver.placed.len();
        let (action, depth, candidate) = match event {
            Event::Placed(candidate) => (Action::Placed, depth - 1, candidate),
            Event::Rejected(candidate) => {
                (Action::Rejected(driver.search.objection(candidate)), depth, candidate)
            }
            Event::TakenBack(candidate) => (Action::TakenBack, depth, candidate),
            Event::Solved => {
                solutions += 1;
                let subject = Subject::Row(driver.placed.clone());
                return Some(Step { action: Action::Solved, depth, subject });
            }
        };
        Some(Step { action, depth, subject: driver.search.subject(depth, candidate) })
    }))
}
