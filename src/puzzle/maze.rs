//! A maze: a grid of blocks, with the endpoints that its file gave.

use std::sync::{Arc, OnceLock};

use super::spec::Goals;
use super::{
    Cost, Error, Length, Model, Position, Result, Shape, SolveOptions, Spec, Tolls, limits,
};

/// One block of a maze, numbered as in the 0/1/2/3 notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Cell {
    /// Floor that the search has not marked.
    Open = 0,
    /// A block that cannot be entered.
    Wall = 1,
    /// Floor on the route.
    Route = 2,
    /// Floor that the search entered and left again.
    DeadEnd = 3,
}

impl Cell {
    /// The cell numbered by the two low bits, so `b'2'` and `2` both give the route.
    pub(crate) fn from_low_bits(bits: u8) -> Self {
        match bits & 3 {
            0 => Self::Open,
            1 => Self::Wall,
            2 => Self::Route,
            _ => Self::DeadEnd,
        }
    }

    pub(crate) fn wall_if(blocked: bool) -> Self {
        if blocked { Self::Wall } else { Self::Open }
    }

    pub(crate) fn digit(self) -> u8 {
        b'0' + self as u8
    }

    pub(crate) fn is_mark(self) -> bool {
        matches!(self, Self::Route | Self::DeadEnd)
    }

    pub(crate) fn name(self) -> &'static str {
        ["open", "wall", "route", "dead end"][self as usize]
    }
}

/// A rectangle of [`Cell`]s, with a start and goals where they were given.
///
/// It parses from any text format that holds one maze, and displays in the 0/1/2/3 notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    cols: usize,
    /// Shared, since many scenarios lie on one map.
    ground: Arc<Ground>,
    pub(crate) tolls: Option<Arc<Tolls>>,
    /// Whether it is one of many on its map, whose answer is first of all a cost.
    pub(crate) is_scenario: bool,
    /// As given: `endpoints` adds what the shape implies, and checks them.
    pub(crate) start: Option<Position>,
    pub(crate) goals: Vec<Position>,
    /// Whether it was read from walls between cells, so that moves can be counted in cells too.
    pub(crate) thin_walls: bool,
}

#[derive(Clone, Debug)]
struct Ground {
    cells: Vec<Cell>,
    /// What a search works out about the walls, once for all who share them.
    jumps: OnceLock<Vec<[i32; 4]>>,
}

impl Ground {
    fn shared(cells: Vec<Cell>) -> Arc<Self> {
        Arc::new(Self { cells, jumps: OnceLock::new() })
    }
}

impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Ground {}

impl Maze {
    /// A maze `cols` wide, from its cells in reading order.
    ///
    /// # Errors
    /// When the cells do not fill a rectangle, or are more than 2<sup>28</sup>.
    pub fn new(cols: usize, cells: Vec<Cell>) -> Result<Self> {
        let rows = cells.len().checked_div(cols).unwrap_or(0);
        if limits::area(rows as u64, cols as u64)? != cells.len() {
            return Err(Error::new(format!("{} cells do not fill rows of {cols}", cells.len())));
        }
        Ok(Self {
            cols,
            ground: Ground::shared(cells),
            tolls: None,
            is_scenario: false,
            start: None,
            goals: Vec::new(),
            thin_walls: false,
        })
    }

    /// The height in cells.
    pub fn rows(&self) -> usize {
        self.cells().len() / self.cols
    }

    /// The width in cells.
    pub fn cols(&self) -> usize {
        self.cols
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape { rows: self.rows(), cols: self.cols }
    }

    /// The cell at a position. Outside the grid is wall.
    pub fn cell(&self, at: Position) -> Cell {
        self.index(at).map_or(Cell::Wall, |index| self.cells()[index])
    }

    pub(crate) fn index(&self, at: Position) -> Option<usize> {
        let index = at.row.checked_mul(self.cols)?.checked_add(at.col)?;
        (at.col < self.cols && index < self.cells().len()).then_some(index)
    }

    pub(crate) fn is_wall(&self, at: Position) -> bool {
        self.cell(at) == Cell::Wall
    }

    /// Changes a cell, unless the position is outside.
    pub(crate) fn set(&mut self, at: Position, cell: Cell) {
        if let Some(index) = self.index(at) {
            self.cells_mut()[index] = cell;
        }
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.ground.cells
    }

    fn cells_mut(&mut self) -> &mut [Cell] {
        let ground = Arc::make_mut(&mut self.ground);
        ground.jumps.take();
        &mut ground.cells
    }

    pub(crate) fn jumps(&self) -> &OnceLock<Vec<[i32; 4]>> {
        &self.ground.jumps
    }

    /// Whether the cost of a route is more than its number of moves.
    pub(crate) fn is_weighted(&self, options: &SolveOptions) -> bool {
        self.tolls.is_some() || self.is_scenario || options.is_diagonal()
    }

    /// What it costs to enter each cell of a path but the first.
    pub(crate) fn cost_of(&self, path: &[Position]) -> Cost {
        let step = |pair: &[Position]| {
            let toll =
                self.tolls.as_ref().zip(self.index(pair[1])).map_or(1, |(all, at)| all.units[at]);
            Length::of_step(toll, pair[0].row != pair[1].row && pair[0].col != pair[1].col)
        };
        self.cost(path.windows(2).map(step).fold(Length::default(), std::ops::Add::add))
    }

    pub(crate) fn cost(&self, length: Length) -> Cost {
        Cost { length, places: self.tolls.as_ref().map_or(0, |tolls| tolls.places) }
    }

    /// Whether a step goes to a neighbour, and if diagonally, past no wall's corner.
    pub(crate) fn joins(&self, from: Position, to: Position, may_be_diagonal: bool) -> bool {
        let corners = [Position::new(from.row, to.col), Position::new(to.row, from.col)];
        match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
            (0, 1) | (1, 0) => true,
            (1, 1) => may_be_diagonal && !corners.iter().any(|&at| self.is_wall(at)),
            _ => false,
        }
    }

    /// The maze with a route as its only marks.
    pub(crate) fn with_route(&self, route: impl Iterator<Item = Position>) -> Self {
        let mut cells: Vec<_> =
            self.cells().iter().map(|&it| Cell::wall_if(it == Cell::Wall)).collect();
        route.filter_map(|at| self.index(at)).for_each(|index| cells[index] = Cell::Route);
        self.with_cells(cells)
    }

    /// The same maze with as many other cells.
    pub(crate) fn with_cells(&self, cells: Vec<Cell>) -> Self {
        Self { ground: Ground::shared(cells), ..self.clone() }
    }

    pub(crate) fn each_row(&self) -> std::slice::ChunksExact<'_, Cell> {
        self.cells().chunks_exact(self.cols)
    }

    /// Where the cells of one sort are, in reading order.
    pub(crate) fn positions_of(&self, sort: Cell) -> impl Iterator<Item = Position> + '_ {
        let found = self.cells().iter().enumerate().filter(move |&(_, &cell)| cell == sort);
        found.map(|(index, _)| Position::of_index(index, self.cols))
    }

    pub(crate) fn count(&self, sort: Cell) -> usize {
        self.cells().iter().filter(|&&cell| cell == sort).count()
    }

    pub(crate) fn has_marks(&self) -> bool {
        // No early exit, so that it compiles to vector code.
        self.cells().iter().fold(false, |any, cell| any | cell.is_mark())
    }

    pub(crate) fn has_size_of(&self, other: &Self) -> bool {
        (self.cols, self.cells().len()) == (other.cols, other.cells().len())
    }

    pub(crate) fn has_walls_of(&self, other: &Self) -> bool {
        let agree = |(&own, &other): (&Cell, &Cell)| (own == Cell::Wall) == (other == Cell::Wall);
        self.has_size_of(other) && self.cells().iter().zip(other.cells()).all(agree)
    }

    /// The maze with the route that a grid of its size shows as `1` among `0`s, if it is such a mask.
    pub(crate) fn masked(&self, mask: &Self, start: Position) -> Option<Self> {
        let is_mask = mask.has_size_of(self)
            && !mask.has_marks()
            && !mask.has_walls_of(self)
            && (mask.is_wall(start) || mask.count(Cell::Wall) == 0);
        let marked = |(&cell, &bit): (&Cell, &Cell)| match bit {
            Cell::Wall => Cell::Route,
            _ => Cell::wall_if(cell == Cell::Wall),
        };
        is_mask
            .then(|| self.with_cells(self.cells().iter().zip(mask.cells()).map(marked).collect()))
    }

    pub(crate) fn clear_marks(&mut self) {
        for cell in self.cells_mut() {
            *cell = Cell::wall_if(*cell == Cell::Wall);
        }
    }

    /// Swaps wall and open.
    pub(crate) fn invert(&mut self) {
        for cell in self.cells_mut().iter_mut().filter(|cell| !cell.is_mark()) {
            *cell = Cell::wall_if(*cell == Cell::Open);
        }
    }
}

/// Whether a lone line of so many cells and walls is taken for a maze whose rows are joined. A maze
/// of one row has no use for more than two walls, and joined rows make at least 3×3 cells.
pub fn may_be_joined(cells: usize, walls: usize) -> bool {
    walls > 2 && (3..=cells.isqrt()).any(|rows| cells.is_multiple_of(rows))
}

impl Model for Maze {
    fn state(&self, spec: &mut Spec) {
        spec.costs = self.tolls.is_some();
        let to_state = if spec.costs { self.known_endpoints() } else { self.endpoints_to_state() };
        let (start, goals) = match (to_state, self.known_endpoints()) {
            (Some(ends), _) => (Some(ends.start), ends.goals),
            (None, Some(_)) => return,
            (None, None) => (self.start, self.goals.clone()),
        };
        spec.start = start;
        spec.goal = match goals[..] {
            [] => None,
            [goal] => Some(Goals::One(goal)),
            _ => Some(Goals::Several(goals)),
        };
    }
}
