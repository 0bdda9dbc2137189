//! Routes through a maze.

mod floor;
mod walk;

use floor::Floor;
pub use walk::Walk;

use super::host::{Host, Ticker, Unwatched};
use crate::puzzle::{
    Cell, Endpoints, Maze, Order, Outcome, Result, SolveOptions, Status, Stopped, Strategy,
};

/// Settles the endpoints, the options' before the file's, and clears old marks.
pub fn prepare(maze: &mut Maze, options: &SolveOptions) -> Result<Endpoints> {
    maze.override_endpoints(options);
    let endpoints = maze.endpoints()?;
    maze.set_endpoints(endpoints.clone());
    maze.clear_marks();
    Ok(endpoints)
}

/// The order that a depth-first search takes under these options.
pub fn order(maze: &Maze, endpoints: &Endpoints, options: &SolveOptions) -> Order {
    chosen_order(maze, endpoints, options, &mut Ticker::new(&Unwatched)).unwrap_or_default()
}

pub fn solve(
    maze: &mut Maze,
    endpoints: &Endpoints,
    options: &SolveOptions,
    host: &dyn Host,
) -> Result<Outcome, Stopped> {
    let ticker = &mut Ticker::new(host);
    let order = chosen_order(maze, endpoints, options, ticker)?;
    let cols = maze.cols();
    let route = maze.rework_cells(|cells| {
        let mut floor = Floor::new(cells, cols, endpoints, order);
        let search = if options.shortest { Floor::breadth_first } else { Floor::depth_first };
        let route = search(&mut floor, ticker).map(|goal| goal.map(|goal| floor.route_to(goal)));
        let marks_entered = route.as_ref().is_ok_and(|route| !options.shortest || route.is_none());
        (floor.into_cells(marks_entered), route)
    })?;
    for at in route.iter().flat_map(|route| route.positions()) {
        maze.set(at, Cell::Route);
    }
    let status = Status::solved_if(route.is_some());
    Ok(Outcome { order, route, ..Outcome::new(status) })
}

fn chosen_order(
    maze: &Maze,
    endpoints: &Endpoints,
    options: &SolveOptions,
    ticker: &mut Ticker,
) -> Result<Order, Stopped> {
    match options.order {
        Some(Strategy::Fixed(order)) => return Ok(order),
        Some(Strategy::Best) if !options.shortest => {}
        _ => return Ok(Order::default()),
    }
    let mut best = (usize::MAX, Order::default());
    for order in Order::all() {
        let mut floor = Floor::new(maze.cells().to_vec(), maze.cols(), endpoints, order);
        let Some(goal) = floor.depth_first(ticker)? else { break };
        let moves = floor.way_back(goal).count();
        if moves < best.0 {
            best = (moves, order);
        }
    }
    Ok(best.1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::strategy::Strategy as Generator;

    use super::*;
    use crate::puzzle::{Position, Strategy};
    use crate::solve::backtrack::{Backtracker, Event};
    use crate::solve::testing::seeded;

    fn mazes() -> impl Generator<Value = (Maze, Endpoints, Order)> {
        let walls = prop::collection::vec(prop::bool::weighted(0.25), 64);
        (1..8_usize, 1..8_usize, walls, any::<[usize; 4]>()).prop_map(
            |(rows, cols, walls, picks)| {
                let cells = walls[..rows * cols].iter().map(|&wall| Cell::wall_if(wall)).collect();
                let mut maze = Maze::new(cols, cells).unwrap();
                let ends = picks.map(|pick| Position::of_index(pick % (rows * cols), cols));
                ends.iter().for_each(|&at| maze.set(at, Cell::Open));
                let endpoints = Endpoints { start: ends[0], goals: ends[1..3].to_vec() };
                (maze, endpoints, Order::all().nth(picks[3] % 24).unwrap())
            },
        )
    }

    /// The first route in the order of moves among those of exactly so many moves.
    fn first_route(
        maze: &Maze,
        ends: &Endpoints,
        order: Order,
        moves: usize,
    ) -> Option<Vec<Position>> {
        let mut within: Vec<Vec<Position>> = vec![ends.goals.clone()];
        for _ in 0..moves {
            let last = within.last()?;
            let near =
                |at: &Position| order.directions().iter().any(|&d| last.contains(&at.step(d)));
            within.push(maze.positions_of(Cell::Open).filter(near).collect());
        }
        let mut route = vec![within.pop()?.into_iter().find(|&at| at == ends.start)?];
        while let Some(nearer) = within.pop() {
            let steps = order.directions().map(|direction| route[route.len() - 1].step(direction));
            route.push(steps.into_iter().find(|at| nearer.contains(at))?);
        }
        Some(route)
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_marks_are_those_of_the_textbook_walk((mut maze, ends, order) in mazes()) {
            let mut textbook = Backtracker::new(Walk::new(maze.clone(), ends.clone(), order));
            while textbook.step().is_some_and(|event| event != Event::Solved) {}
            let options = SolveOptions { order: Some(Strategy::Fixed(order)), ..Default::default() };
            let route = solve(&mut maze, &ends, &options, &Unwatched).unwrap().route;
            prop_assert_eq!(maze, textbook.search.maze);
            let path: Vec<_> = route.iter().flat_map(|route| route.positions()).collect();
            prop_assert_eq!(path, textbook.search.path);
        }

        #[test]
        fn the_shortest_route_is_the_first_of_the_least_length((mut maze, ends, order) in mazes()) {
            let wanted = (0..30).find_map(|moves| first_route(&maze, &ends, order, moves));
            let order = Some(Strategy::Fixed(order));
            let options = SolveOptions { order, shortest: true, ..Default::default() };
            let route = solve(&mut maze, &ends, &options, &Unwatched).unwrap().route;
            prop_assert_eq!(maze.count(Cell::DeadEnd) > 0, wanted.is_none());
            prop_assert_eq!(route.map(|route| route.positions().collect()), wanted);
        }
    }
}
