//! The rules of a route through a maze.

use std::borrow::Cow;

use super::case::Case;
use super::drawing::Drawing;
use super::finding::{Finding, Ruling, Verdict, maze_name, or_null, places_where, wrong};
use super::walkable;
use crate::puzzle::cost::COST_SLACK;
use crate::puzzle::wording::counted;
use crate::puzzle::{
    Answer, Cell, Convention, Conventions, Decimal, Direction, Endpoints, Extent, Kind, Lattice,
    Maze, Measure, Order, Position, Shown, SolveOptions, Statement, Strategy, Unit,
};

/// An answer whose route, or lack of one, is right.
pub(super) struct Routed<'a> {
    maze: &'a Maze,
    ends: Endpoints,
    grid: Option<Cow<'a, Maze>>,
    /// Every block on it, in order.
    route: Vec<Position>,
    is_diagonal: bool,
    pub pass: Finding,
}

pub(super) fn check<'a>(maze: &'a Maze, case: &Case<'a>) -> Ruling<Routed<'a>> {
    let (ends, claim) = (maze.endpoints_under(case.options)?, case.claim);
    let grid = match &claim.shown {
        Shown::Nothing => None,
        Shown::Maze(grid) => {
            Some(maze.masked(grid, ends.start).map_or(Cow::Borrowed(grid), Cow::Owned))
        }
        _ => return wrong("this is no answer to a maze"),
    };
    let is_mask = matches!(grid, Some(Cow::Owned(_)));
    let mut routed = Routed {
        maze,
        ends,
        grid,
        route: Vec::new(),
        is_diagonal: case.options.is_diagonal(),
        pass: Finding::default(),
    };
    routed.find_route(case).map_err(|finding| {
        let grid = routed.grid.as_deref().filter(|grid| grid.has_size_of(maze));
        finding.drawing(|cells| Drawing::of_mazes(["puzzle", "answer"], [maze, grid?], cells))
    })?;
    let has_dead_ends = routed.grid.as_ref().is_some_and(|grid| grid.count(Cell::DeadEnd) > 0);
    if has_dead_ends && claim.like(&Statement::Order(Order::default())).is_none() {
        routed.pass.unchecked.push("the dead ends".into());
    }
    // The answer to a scenario may be its cost alone, which is then held to that of our route.
    if maze.is_scenario
        && claim.has_cost()
        && !claim.denies()
        && routed.grid.is_none()
        && claim.ways().next().is_none()
    {
        routed.route = blocks_of(&case.search(None, true)?);
        routed.pass.message = "only the cost is given".into();
        return Ok(routed);
    }
    let is_stated = claim.denies() || claim.ways().next().is_some() || has_dead_ends || is_mask;
    match (routed.route.len().checked_sub(1), claim.denies()) {
        (Some(_), true) => return wrong("it says `no solution`, and also gives a route"),
        (None, _) if !is_stated && routed.grid.is_some() => {
            return wrong("the maze is shown, but no route and no dead end is marked");
        }
        (None, _) if !is_stated => {
            return wrong("no route is given, and no word that there is none");
        }
        (Some(_), _) if !case.options.shortest && !maze.is_weighted(case.options) => {}
        _ => routed.check_shortest(case)?,
    }
    Ok(routed)
}

fn fault(what: &str, cells: Vec<Position>) -> Ruling {
    let finding = Finding::of_cells(what, cells, maze_name);
    if finding.verdict == Verdict::Pass { Ok(()) } else { Err(finding.into()) }
}

fn blocks_of(answer: &Answer) -> Vec<Position> {
    answer.route().iter().flat_map(|route| route.positions()).collect()
}

impl Routed<'_> {
    pub fn routes(&self) -> u64 {
        (!self.route.is_empty()).into()
    }

    fn find_route(&mut self, case: &Case) -> Ruling {
        let (maze, claim) = (self.maze, case.claim);
        if let Some(grid) = self.grid.as_deref() {
            if !grid.has_size_of(maze) {
                let size = |maze: &Maze| format!("{}×{}", maze.rows(), maze.cols());
                return wrong(format!("the grid is {}, and the maze {}", size(grid), size(maze)));
            }
            let places = |test: fn(&Cell, &Cell) -> bool| {
                places_where(maze.cells(), grid.cells(), maze.cols(), test)
            };
            let crossed = places(|&a, &b| a == Cell::Wall && b == Cell::Route);
            fault("the route goes through the wall at", crossed)?;
            fault(
                "the walls are not kept at",
                places(|&a, &b| (a == Cell::Wall) != (b == Cell::Wall)),
            )?;
            self.check_ends(grid.start, &grid.goals)?;
        }
        let Some(way) = claim.ways().next() else {
            let may_be_bare = claim.extent != Extent::Whole && !claim.denies();
            if let Some(grid) = self.grid.as_deref() {
                self.route = self.marked(grid, may_be_bare, case)?;
            }
            return Ok(());
        };
        let open = claim.conventions.unwrap_or(Conventions::OURS);
        let has_cells = maze.thin_walls || open.iter().all(|it| it.unit == Unit::Cells);
        let open = open.filter(|it| has_cells || it.unit == Unit::Blocks);
        let right = open.filter(|it| self.spelt_out(case, it).is_ok());
        // Of the readings that are all wrong, the likeliest has the right ends.
        let doubt = |it: &Convention| {
            let path = way.blocks(self.ends.start, *it);
            let is_at_goal = path.last().is_some_and(|at| self.ends.goals.contains(at));
            (path.first() != Some(&self.ends.start), !is_at_goal)
        };
        let chosen = right.first().or_else(|| open.iter().min_by_key(doubt)).unwrap_or_default();
        let reading = claim.conventions.and(claim.ways().find_map(|way| way.reading(chosen)));
        self.route =
            self.spelt_out(case, chosen).map_err(|fault| fault.read_as(reading.clone()))?;
        let conventions = reading.is_some().then_some((Kind::Maze, right));
        self.pass = Finding { conventions, ..Finding::default().read_as(reading) };
        Ok(())
    }

    /// The route that the answer's coordinates, moves and marks all agree on.
    fn spelt_out(&self, case: &Case, convention: Convention) -> Ruling<Vec<Position>> {
        let mut paths = case.claim.ways().map(|way| way.blocks(self.ends.start, convention));
        let path = paths.next().unwrap_or_default();
        self.follow(&path)?;
        if paths.any(|other| other != path) {
            return wrong("its coordinates and its moves are different routes");
        } else if let Some(grid) = self.grid.as_deref().filter(|grid| grid.count(Cell::Route) > 0) {
            let is_drawn =
                |at: &Position| !marks_only_cells(grid) || Lattice::cell_at(*at).is_some();
            let unmarked = path.iter().copied().filter(|&at| grid.cell(at) != Cell::Route);
            fault("the grid does not mark the path at", unmarked.filter(is_drawn).collect())?;
            let mut rest = grid.clone();
            path.iter().for_each(|&at| rest.set(at, Cell::Open));
            let extra = rest.positions_of(Cell::Route).collect();
            fault("the grid marks more than the path, at", extra)?;
        }
        Ok(path)
    }

    fn follow(&self, path: &[Position]) -> Ruling {
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return Ok(()) };
        let (start, maze) = (self.ends.start, self.maze);
        if first != start {
            fault(&format!("the start is {start}, but the path begins at"), vec![first])?;
        }
        if let Some(&at) = path.iter().find(|&&at| maze.is_wall(at)) {
            let (row, col) = (at.row as isize, at.col as isize);
            return match maze.index(at) {
                Some(_) => fault("the path goes through the wall at", vec![at]),
                None => wrong(format!("the path leaves the maze at {row},{col}")),
            };
        }
        if let Some(jump) = path.windows(2).find(|it| !maze.joins(it[0], it[1], self.is_diagonal)) {
            let or_cuts = if self.is_diagonal { ", or cuts a corner," } else { "" };
            fault(&format!("the path jumps{or_cuts} between"), jump.to_vec())?;
        }
        if !self.ends.goals.contains(&last) {
            fault("the path reaches no goal: it ends at", vec![last])?;
        }
        Ok(())
    }

    /// The route that a grid marks. Between letters that touch, there is nothing to mark.
    fn marked(&self, grid: &Maze, may_be_bare: bool, case: &Case) -> Ruling<Vec<Position>> {
        let Endpoints { start, goals } = &self.ends;
        let is_route = |at: &Position| grid.cell(*at) == Cell::Route;
        if grid.count(Cell::Route) == 0 {
            let ways = Direction::ALL.into_iter().chain(Direction::DIAGONALS);
            let beside = ways.map(|way| start.step(way));
            let goal = beside
                .filter(|&at| self.maze.joins(*start, at, self.is_diagonal))
                .find(|at| grid.goals.contains(at))
                .filter(|_| may_be_bare && grid.start == Some(*start) && !grid.has_marks());
            return Ok(goal.map_or(Vec::new(), |goal| vec![*start, goal]));
        }
        let mut grid = Cow::Borrowed(grid);
        let only_cells = marks_only_cells(&grid);
        if only_cells {
            let letters: Vec<_> = grid.start.iter().chain(&grid.goals).copied().collect();
            for at in letters.into_iter().filter(|&at| at == *start || goals.len() == 1) {
                grid.to_mut().set(at, Cell::Route);
            }
        } else if !is_route(start) {
            fault("the route does not begin at the start", vec![*start])?;
        } else if !goals.iter().any(is_route) {
            fault("the route does not reach the goal", goals.clone())?;
        }
        let stride = if only_cells { 2 } else { 1 };
        walkable::walk(&grid, &self.ends, stride, self.is_diagonal, case.control)
    }

    fn check_shortest(&self, case: &Case) -> Ruling {
        let answer = case.search(None, true)?;
        if let Some(least) =
            answer.route().and_then(|route| route.cost()).filter(|_| !self.route.is_empty())
        {
            return match self.maze.cost_of(&self.route) {
                cost if cost.length <= least.length => Ok(()),
                cost => wrong(format!("the route costs {cost}, and the cheapest {least}")),
            };
        }
        let least = answer.route().map(|route| route.moves());
        match (self.route.len().checked_sub(1), least) {
            (None, Some(least)) => {
                wrong(format!("no route is given, but there is one of {}", counted(least, "move")))
            }
            (Some(moves), Some(least)) if moves > least => {
                wrong(format!("the route has {moves} moves, and the shortest has {least}"))
            }
            _ => Ok(()),
        }
    }

    /// An answer may name the ends that it was asked for, or print back those of the file.
    pub fn check_ends(&self, start: Option<Position>, goals: &[Position]) -> Ruling {
        let start = start.filter(|&at| at != self.ends.start && Some(at) != self.maze.start);
        fault(&format!("the start is {}, not", self.ends.start), Vec::from_iter(start))?;
        let is_goal = |at: &Position| {
            self.ends.goals.binary_search(at).is_ok() || self.maze.goals.contains(at)
        };
        fault("there is no goal at", goals.iter().copied().filter(|at| !is_goal(at)).collect())
    }

    pub fn check_measure(&self, of: Measure, said: Option<u64>) -> Ruling<Finding> {
        match of.of(self.grid.as_deref().unwrap_or(self.maze), &self.route) {
            _ if of == Measure::DeadEnds && self.grid.is_none() => {
                Ok(Finding::unchecked("`dead_ends`"))
            }
            found if found == said => Ok(Finding::default()),
            found => wrong(format!("`{}` is {}, not {}", of.key(), or_null(found), or_null(said))),
        }
    }

    pub fn check_cost(&self, said: Option<Decimal>) -> Ruling {
        let cost = (!self.route.is_empty()).then(|| self.maze.cost_of(&self.route));
        match (cost, said) {
            (None, None) => Ok(()),
            (Some(cost), Some(said)) if cost.is_written(said, COST_SLACK) => Ok(()),
            (Some(cost), said) => wrong(format!("the cost is {cost}, not {}", or_null(said))),
            (None, Some(said)) => wrong(format!("it gives the cost {said}, but there is no route")),
        }
    }

    pub fn check_length(&self, said: u64, may_be_cells: bool) -> Ruling<Finding> {
        if may_be_cells && self.check_cost(i64::try_from(said).ok().map(Decimal::from)).is_ok() {
            return Ok(Finding::default());
        }
        let measures = [Some(Measure::Moves), self.maze.thin_walls.then_some(Measure::CellMoves)];
        let lengths: Vec<_> =
            measures.iter().flatten().flat_map(|of| of.of(self.maze, &self.route)).collect();
        match lengths.first() {
            _ if lengths.contains(&said) || lengths.is_empty() && said == 0 => {
                Ok(Finding::default())
            }
            _ if may_be_cells && lengths.contains(&said.wrapping_sub(1)) => {
                Ok(Finding::pass("its length is read as the number of cells".into()))
            }
            Some(&moves) => wrong(format!("the route has {}, not {said}", counted(moves, "move"))),
            None => wrong(format!("it gives the length {said}, but no route")),
        }
    }

    /// Whether the answer is just what a search in this order gives, the first or the shortest.
    pub fn check_order(&self, order: Strategy, are_shortest: &[bool], case: &Case) -> Ruling {
        for &shortest in are_shortest {
            let answer = case.search(Some(order), shortest)?;
            let is_found = match self.grid.as_deref().filter(|grid| grid.has_marks()) {
                Some(grid) => answer.maze().is_some_and(|marked| marked.cells() == grid.cells()),
                None => blocks_of(&answer) == self.route,
            };
            if is_found {
                return Ok(());
            }
        }
        wrong(format!("a search in the order `{order}` does not leave these marks"))
    }

    pub fn check_options(&self, said: &SolveOptions, case: &Case) -> Ruling {
        match said.order {
            Some(order) => self.check_order(order, &[said.shortest], case),
            None if said.shortest => self.check_shortest(case),
            None => Ok(()),
        }
    }
}

/// Whether a drawing of thin walls leaves the gaps between its marked cells blank.
fn marks_only_cells(grid: &Maze) -> bool {
    grid.thin_walls && grid.positions_of(Cell::Route).all(|at| Lattice::cell_at(at).is_some())
}
