//! Mazes.

use super::problem::{Judge, Problem, RowStream};
use crate::puzzle::{Kind, Maze, Outcome, Result, SolveOptions, limits};
use crate::solve::trace::{Steps, explained, no_search};
use crate::solve::{Request, Unwatched, maze};

impl Problem for Maze {
    fn solve(&self, request: &mut Request) -> Result<Outcome> {
        let endpoints = self.endpoints_under(request.options)?;
        if self.is_weighted(request.options) && self.cells().len() > limits::WEIGHTED_CELLS {
            return Err(limits::exceeded("a maze with costs or diagonal moves", "2^26 cells"));
        }
        Ok(maze::solve(self, &endpoints, request.options, request.control)?)
    }

    fn rows(&self, _: Kind) -> RowStream<'_> {
        let solve = |ends| maze::solve(self, &ends, &SolveOptions::default(), &Unwatched).ok();
        let route = self.known_endpoints().and_then(solve).and_then(|outcome| outcome.route);
        let cells: Vec<_> = route.iter().flat_map(|route| route.positions()).collect();
        Box::new(cells.into_iter().map(|at| vec![at.row as u32, at.col as u32]))
    }

    fn steps(&self, _: Kind, options: &SolveOptions, _: u64) -> Result<Steps<'_>> {
        if options.shortest || self.is_weighted(options) {
            return Err(no_search("a shortest route takes no backtracking"));
        }
        let endpoints = self.endpoints_under(options)?;
        let order = maze::order(self, &endpoints, options);
        Ok(explained(maze::Walk::new(self.clone(), endpoints, order), 1))
    }

    fn judge(&self, _: Kind) -> Judge<'_> {
        Judge::Route(self)
    }
}
