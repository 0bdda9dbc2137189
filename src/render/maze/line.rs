//! A maze on one line, with its rows joined, as data sets keep it.

use crate::puzzle::maze::may_be_joined;
use crate::puzzle::{Cell, Endpoints, Maze};

/// `#` is a wall and a space floor; `S` is the start, `G` a goal, `o` the route and `x` a dead end.
pub fn joined(maze: &Maze) -> String {
    let mut symbols: Vec<u8> = maze.cells().iter().map(|&cell| b" #ox"[cell as usize]).collect();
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

/// Whether a reader can tell the maze's shape from the line alone.
pub fn holds_shape(maze: &Maze) -> bool {
    let is_taken_for_square = may_be_joined(maze.cells().len(), maze.count(Cell::Wall));
    if is_taken_for_square { maze.rows() == maze.cols() } else { maze.rows() == 1 }
}
