//! Whether the marked cells of a grid are a route: one that can be walked, each cell once, from the
//! start to a goal. That is hard in general, so the search is bounded.

use super::finding::{Finding, Ruling, maze_name, wrong};
use crate::puzzle::{Cell, Direction, Endpoints, Maze, Order, Position, Result};
use crate::solve::{Control, Ticker};

/// The cells that the search may look at, beyond a few times the route's own.
const EFFORT: usize = 30_000_000;
const NONE: u32 = u32::MAX;

const NO_WALK: &str = "the marked cells cannot be walked, each once, from the start to a goal";
const BROKEN: &str = "the route is broken: the start is not joined to";

/// The marked cells, numbered in reading order.
struct Graph<'a> {
    cells: Vec<Position>,
    /// Each cell's neighbours, in the order of the directions.
    links: Vec<[u32; 8]>,
    is_goal: Vec<bool>,
    is_used: Vec<bool>,
    /// The last flood that reached each cell.
    flooded: Vec<u32>,
    floods: u32,
    effort: usize,
    ticker: Ticker<'a>,
}

/// Every block on the route, in order. With a `stride` of 2, the marks stand on cells, and the open
/// gaps between them join them.
pub fn walk(
    grid: &Maze,
    ends: &Endpoints,
    stride: usize,
    is_diagonal: bool,
    control: &dyn Control,
) -> Ruling<Vec<Position>> {
    let cells: Vec<_> = grid.positions_of(Cell::Route).collect();
    let number = |at: Position| cells.binary_search(&at).map_or(NONE, |number| number as u32);
    let link = |at: Position, way: Direction| match (at.step(way), stride) {
        (next, _) if !grid.joins(at, next, is_diagonal) => NONE,
        (gap, 2) if !grid.is_wall(gap) => number(gap.step(way)),
        (next, 1) if grid.cell(next) == Cell::Route => number(next),
        _ => NONE,
    };
    let ways = [Direction::ALL, Direction::DIAGONALS].concat();
    let links = cells.iter().map(|&at| std::array::from_fn(|way| link(at, ways[way]))).collect();
    let is_goal = cells.iter().map(|at| ends.goals.binary_search(at).is_ok()).collect();
    let (start, size) = (number(ends.start), cells.len());
    if start == NONE {
        return Err(Finding::of_cells(BROKEN, cells, maze_name).into());
    }
    let (is_used, flooded) = (vec![false; size], vec![0; size]);
    let (effort, ticker) = (EFFORT + 8 * size, Ticker::new(control));
    let mut graph = Graph { cells, links, is_goal, is_used, flooded, floods: 0, effort, ticker };
    if let Some(fault) = graph.plain_fault(start, stride, is_diagonal) {
        return Err(fault.into());
    }
    let by_order = Order::all().find_map(|order| graph.by_order(start, order));
    let Some(route) = by_order.map_or_else(|| graph.search(start), |route| Ok(Some(route)))? else {
        return wrong(match graph.effort {
            0 => {
                "no walk through each marked cell once could be found: give the route as coordinates or moves"
            }
            _ => NO_WALK,
        });
    };
    let mut blocks = vec![ends.start];
    for at in route[1..].iter().map(|&number| graph.cells[number as usize]) {
        let last = blocks[blocks.len() - 1];
        let gap = Position::new((last.row + at.row) / 2, (last.col + at.col) / 2);
        blocks.extend((stride == 2).then_some(gap).into_iter().chain([at]));
    }
    Ok(blocks)
}

impl Graph<'_> {
    fn free(&self, of: u32) -> impl Iterator<Item = u32> + '_ {
        self.links[of as usize]
            .into_iter()
            .filter(|&next| next != NONE && !self.is_used[next as usize])
    }

    /// A gap, a branch, or the wrong number of dark and light squares.
    fn plain_fault(&mut self, start: u32, stride: usize, is_diagonal: bool) -> Option<Finding> {
        let all = 0..self.cells.len() as u32;
        self.flood(start, &[NONE]);
        let at = |number: u32| self.cells[number as usize];
        let apart: Vec<_> =
            all.clone().filter(|&it| self.flooded[it as usize] == 0).map(at).collect();
        let mut loose: Vec<_> =
            all.clone().filter(|&it| it != start && self.free(it).count() < 2).collect();
        if let Some(goal) = loose.iter().position(|&it| self.is_goal[it as usize]) {
            loose.remove(goal);
        }
        let shade = |number: u32| (at(number).row / stride + at(number).col / stride) % 2;
        let like_start = all.clone().filter(|&it| shade(it) == shade(start)).count();
        let last_shade = (shade(start) + self.cells.len() - 1) % 2;
        let may_end = all.clone().any(|it| self.is_goal[it as usize] && shade(it) == last_shade);
        if !apart.is_empty() {
            Some(Finding::of_cells(BROKEN, apart, maze_name))
        } else if !loose.is_empty() {
            let ends = loose.into_iter().map(at).collect();
            Some(Finding::of_cells("the route has a branch that ends at", ends, maze_name))
        } else {
            (!is_diagonal && (like_start != self.cells.len().div_ceil(2) || !may_end))
                .then(|| Finding::fail(NO_WALK))
        }
    }

    /// Spreads over the unused cells until it has reached all that are `wanted`, and says if it did.
    fn flood(&mut self, from: u32, wanted: &[u32]) -> bool {
        self.floods += 1;
        self.flooded[from as usize] = self.floods;
        let (mut queue, mut done, mut left) = (vec![from], 0, wanted.len());
        while left > 0 && done < queue.len() {
            for next in self.links[queue[done] as usize] {
                if next != NONE
                    && !self.is_used[next as usize]
                    && self.flooded[next as usize] != self.floods
                {
                    self.flooded[next as usize] = self.floods;
                    left -= usize::from(wanted.contains(&next));
                    queue.push(next);
                }
            }
            done += 1;
        }
        self.effort = self.effort.saturating_sub(done);
        left == 0
    }

    /// The textbook search leaves a route that is walked by always taking the first move that can be.
    fn by_order(&mut self, start: u32, order: Order) -> Option<Vec<u32>> {
        let ways = order.directions().map(|way| way as usize);
        let (mut route, mut next) = (Vec::new(), Some(start));
        while let Some(at) = next {
            self.is_used[at as usize] = true;
            route.push(at);
            // A diagonal move costs more, so it is made only where no other is left.
            let mut links = ways.into_iter().chain(4..8).map(|way| self.links[at as usize][way]);
            next = links.find(|&next| next != NONE && !self.is_used[next as usize]);
        }
        route.iter().for_each(|&at| self.is_used[at as usize] = false);
        self.is_whole(&route).then_some(route)
    }

    fn is_whole(&self, route: &[u32]) -> bool {
        route.len() == self.cells.len() && self.is_goal[route[route.len() - 1] as usize]
    }

    /// The moves from a cell that has just been entered, the most urgent last. There are none if the
    /// rest has fallen apart, or if two neighbours can be entered only from here.
    fn moves(&mut self, at: u32) -> Vec<u32> {
        let mut moves: Vec<_> = self.free(at).collect();
        let is_urgent =
            |graph: &Self, next: u32| graph.free(next).count() < 2 && !graph.is_goal[next as usize];
        let urgent: Vec<_> = moves.iter().copied().filter(|&next| is_urgent(self, next)).collect();
        if urgent.len() > 1 || moves.len() > 1 && !self.flood(moves[0], &moves[1..]) {
            return Vec::new();
        }
        moves.sort_by_key(|&next| {
            (!self.is_goal[next as usize], std::cmp::Reverse(self.free(next).count()))
        });
        if urgent.is_empty() { moves } else { urgent }
    }

    fn search(&mut self, start: u32) -> Result<Option<Vec<u32>>> {
        let mut goals_left = self.is_goal.iter().filter(|&&is_goal| is_goal).count();
        let (mut route, mut untried) = (Vec::new(), vec![vec![start]]);
        while let Some(moves) = untried.last_mut().filter(|_| self.effort > 0) {
            self.ticker.spend(64)?;
            self.effort -= 1;
            let Some(at) = moves.pop() else {
                untried.pop();
                if let Some(last) = route.pop() {
                    self.is_used[last as usize] = false;
                    goals_left += usize::from(self.is_goal[last as usize]);
                }
                continue;
            };
            self.is_used[at as usize] = true;
            goals_left -= usize::from(self.is_goal[at as usize]);
            route.push(at);
            if self.is_whole(&route) {
                return Ok(Some(route));
            }
            untried.push(if goals_left > 0 { self.moves(at) } else { Vec::new() });
        }
        Ok(None)
    }
}
