//! A maze on one line, with its rows joined, as data sets keep it.

use crate::puzzle::maze::may_be_joined;
use crate::puzzle::{Cell, Endpoints, Maze, Shape};

/// `#` is a wall and a space floor; `S` is the start, `G` a goal, `o` the route and `x` a dead end.
pub fn joined(maze: &Maze) -> String {
    // Spaces in a lone row, or after enough cells for a square, might not be read as floor.
    let ends_in_floor = maze.cells().last() == Some(&Cell::Open);
    let needs_dots = maze.rows() == 1 || maze.rows() != maze.cols() && ends_in_floor;
    let alphabet = if needs_dots { b".#ox" } else { b" #ox" };
    let mut symbols: Vec<u8> = maze.cells().iter().map(|&cell| alphabet[cell as usize]).collect();
    if let Some(ends) = maze.known_endpoints() {
        let index = |at| maze.index(at).unwrap_or(0);
        ends.goals.iter().for_each(|&goal| symbols[index(goal)] = b'G');
        symbols[index(ends.start)] = b'S';
    }
    symbols.into_iter().map(char::from).collect()
}

/// The endpoints that the line gives back. One cell cannot show both the start and a goal.
pub fn endpoints_held(maze: &Maze) -> Option<Endpoints> {
    maze.known_endpoints().filter(|ends| !ends.goals.contains(&ends.start))
}

/// Whether the marks beneath `S` and `G` follow from those beside them.
pub fn holds_marks(maze: &Maze) -> bool {
    maze.known_endpoints().is_none_or(|ends| maze.letters_hide_nothing(&ends))
}

/// The shape that a reader takes the line to have, unless it would ask for one.
pub fn shape_read_back(maze: &Maze) -> Option<Shape> {
    let (cells, side) = (maze.cells().len(), maze.cells().len().isqrt());
    match may_be_joined(cells, maze.count(Cell::Wall)) {
        true => (side * side == cells).then_some(Shape { rows: side, cols: side }),
        false => Some(Shape { rows: 1, cols: cells }),
    }
}

pub fn holds_shape(maze: &Maze) -> bool {
    shape_read_back(maze) == Some(maze.shape())
}
