//! Mazes up to turning and mirroring.

use crate::puzzle::{Cell, Endpoints, Maze, Position};

/// The least of the eight ways to lay a maze down, as bytes. Nothing is hashed, so two mazes that
/// are not equivalent never share a form.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Form(Box<[u8]>);

/// The forms by which a maze is known. One has its walls and its ends. A maze that marks no ends is
/// also known by its walls alone, since the ends that its shape implies do not turn with it.
pub fn of(maze: &Maze) -> Vec<Form> {
    let is_unmarked = maze.start.is_none() && maze.goals.is_empty();
    let (start, goals) = match maze.known_endpoints() {
        Some(Endpoints { start, goals }) => (Some(start), goals),
        None => (maze.start, maze.goals.clone()),
    };
    let least = |start, goals: &[Position]| {
        let forms = (0..8).map(|way| laid_down(maze, way, start, goals));
        Form(forms.min().unwrap_or_default().into())
    };
    [least(start, &goals)].into_iter().chain(is_unmarked.then(|| least(None, &[]))).collect()
}

/// The bytes of a maze that is laid down in one of the eight ways.
fn laid_down(maze: &Maze, way: u8, start: Option<Position>, goals: &[Position]) -> Vec<u8> {
    let [flips_rows, flips_cols, transposes] = [1, 2, 4].map(|bit| way & bit != 0);
    let (rows, cols) = (maze.rows(), maze.cols());
    let new_index = |at: Position| {
        if at.row >= rows || at.col >= cols {
            return rows * cols;
        }
        let row = if flips_rows { rows - 1 - at.row } else { at.row };
        let col = if flips_cols { cols - 1 - at.col } else { at.col };
        if transposes { col * rows + row } else { row * cols + col }
    };
    let mut goals = Vec::from_iter(goals.iter().copied().map(new_index));
    goals.sort_unstable();
    let size = if transposes { [cols, rows] } else { [rows, cols] };
    let places = maze.tolls.as_ref().map_or(0, |tolls| tolls.places as usize + 1);
    let head = [start.map_or(0, |at| new_index(at) + 1), goals.len(), places];
    let mut walls = vec![0; maze.cells().len().div_ceil(8)];
    let mut costs = vec![0; if maze.tolls.is_some() { maze.cells().len() } else { 0 }];
    for (old, &cell) in maze.cells().iter().enumerate() {
        let new = new_index(Position::of_index(old, cols));
        walls[new / 8] |= u8::from(cell == Cell::Wall) << (new % 8);
        if let Some(tolls) = &maze.tolls {
            costs[new] = tolls.units[old];
        }
    }
    // A maze has at most 2^28 cells, so each of these numbers fits four bytes.
    let numbers = size.into_iter().chain(head).chain(goals).map(|number| number as u32);
    numbers.chain(costs).flat_map(u32::to_le_bytes).chain(walls).collect()
}
