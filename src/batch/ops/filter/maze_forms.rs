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
        let forms = (0..8).map(|way| Turn::new(maze, way).bytes(maze, start, goals));
        Form(forms.min().unwrap_or_default().into())
    };
    [least(start, &goals)].into_iter().chain(is_unmarked.then(|| least(None, &[]))).collect()
}

struct Turn {
    rows: usize,
    cols: usize,
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Turn {
    fn new(maze: &Maze, way: u8) -> Self {
        let [flips_rows, flips_cols, transposes] = [1, 2, 4].map(|bit| way & bit != 0);
        Self { rows: maze.rows(), cols: maze.cols(), flips_rows, flips_cols, transposes }
    }

    /// The number, in reading order, that a cell has after the turn.
    fn index(&self, at: Position) -> usize {
        if at.row >= self.rows || at.col >= self.cols {
            return self.rows * self.cols;
        }
        let row = if self.flips_rows { self.rows - 1 - at.row } else { at.row };
        let col = if self.flips_cols { self.cols - 1 - at.col } else { at.col };
        if self.transposes { col * self.rows + row } else { row * self.cols + col }
    }

    fn bytes(&self, maze: &Maze, start: Option<Position>, goals: &[Position]) -> Vec<u8> {
        let mut goals = Vec::from_iter(goals.iter().map(|&at| self.index(at)));
        goals.sort_unstable();
        let size = if self.transposes { [self.cols, self.rows] } else { [self.rows, self.cols] };
        let places = maze.tolls.as_ref().map_or(0, |tolls| tolls.places as usize + 1);
        let head = [start.map_or(0, |at| self.index(at) + 1), goals.len(), places];
        let mut walls = vec![0; maze.cells().len().div_ceil(8)];
        let mut costs = vec![0; if maze.tolls.is_some() { maze.cells().len() } else { 0 }];
        for (old, &cell) in maze.cells().iter().enumerate() {
            let new = self.index(Position::of_index(old, self.cols));
            walls[new / 8] |= u8::from(cell == Cell::Wall) << (new % 8);
            if let Some(tolls) = &maze.tolls {
                costs[new] = tolls.units[old];
            }
        }
        // A maze has at most 2^28 cells, so each of these numbers fits four bytes.
        let numbers = size.into_iter().chain(head).chain(goals).map(|number| number as u32);
        numbers.chain(costs).flat_map(u32::to_le_bytes).chain(walls).collect()
    }
}
