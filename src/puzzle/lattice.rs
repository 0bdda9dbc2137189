//! Mazes whose walls lie between cells.
//!
//! A lattice of h × w cells is a block grid of 2h+1 × 2w+1:
//!
//! ```text
//! o---o---o      1 1 1 1 1     cell (r, c) is block (2r+1, 2c+1),
//! |       |      1 0 0 0 1     the blocks beside it are its walls,
//! o   o---o      1 0 1 1 1     and the posts between those are always wall.
//! ```

use std::borrow::Cow;

use super::{Cell, Direction, Endpoints, Error, Maze, Position, Result, limits};

/// A block grid seen as cells with thin walls.
pub struct Lattice<'a>(Cow<'a, Maze>);

impl<'a> Lattice<'a> {
    /// The sides of a cell in the order of their bits, 1, 2, 4 and 8, in `maz` and `hex` files.
    pub const SIDES: [Direction; 4] =
        [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    /// A lattice with every wall up.
    pub fn closed(rows: usize, cols: usize) -> Result<Self> {
        let blocks = |cells: usize| (cells as u64).saturating_mul(2).saturating_add(1);
        limits::area(rows as u64, cols as u64)?;
        let area = limits::area(blocks(rows), blocks(cols))?;
        let mut lattice = Self(Cow::Owned(Maze::new(2 * cols + 1, vec![Cell::Wall; area])?));
        for cell in lattice.cells() {
            lattice.0.to_mut().set(Self::block(cell), Cell::Open);
        }
        Ok(lattice)
    }

    /// A lattice from each cell's wall bits. Where two neighbours disagree about the wall between
    /// them, `blame` gives the error its place.
    pub fn from_walls(
        (rows, cols): (usize, usize),
        walls: impl Fn(Position) -> u8,
        blame: impl Fn(Error, Position) -> Error,
    ) -> Result<Self> {
        let mut lattice = Self::closed(rows, cols)?;
        for cell in lattice.cells() {
            for (bit, side) in Self::SIDES.into_iter().enumerate() {
                if walls(cell) >> bit & 1 == 1 {
                    continue;
                }
                let next = cell.step(side);
                if next.row < rows && next.col < cols && walls(next) >> (bit ^ 2) & 1 == 1 {
                    let side = ["north", "east", "south", "west"][bit];
                    let cause =
                        format!("this cell has no {side} wall, but its neighbour there has one");
                    return Err(blame(Error::malformed(cause), cell));
                }
                lattice.open(cell, side);
            }
        }
        Ok(lattice)
    }

    /// The lattice that a block grid is, or the reason why it is none.
    pub fn of(maze: &'a Maze) -> Result<Self, String> {
        let (rows, cols) = (maze.rows(), maze.cols());
        if rows < 3 || cols < 3 || rows % 2 == 0 || cols % 2 == 0 {
            return Err(format!("it is {rows}×{cols}, and both sides must be odd and at least 3"));
        }
        for (row, cells) in maze.each_row().enumerate() {
            let is_post = row % 2 == 0;
            let mut lattice_points = (row % 2..cols).step_by(2);
            if let Some(col) = lattice_points.find(|&col| (cells[col] == Cell::Wall) != is_post) {
                let (found, wanted) = if is_post { ("open", "post") } else { ("wall", "cell") };
                return Err(format!("{row},{col} is {found} where a {wanted} belongs"));
            }
        }
        Ok(Self(Cow::Borrowed(maze)))
    }

    pub fn rows(&self) -> usize {
        self.0.rows() / 2
    }

    pub fn cols(&self) -> usize {
        self.0.cols() / 2
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        let cols = self.cols();
        (0..self.rows() * cols).map(move |index| Position::of_index(index, cols))
    }

    /// The block that a cell is.
    pub fn block(cell: Position) -> Position {
        let double = |at: usize| at.saturating_mul(2).saturating_add(1);
        Position::new(double(cell.row), double(cell.col))
    }

    /// The cell that a block is, if it is one.
    pub fn cell_at(block: Position) -> Option<Position> {
        (block.row % 2 == 1 && block.col % 2 == 1)
            .then(|| Position::new(block.row / 2, block.col / 2))
    }

    pub fn has_wall(&self, cell: Position, side: Direction) -> bool {
        self.0.is_wall(Self::block(cell).step(side))
    }

    /// A cell's walls as bits, in the order of `SIDES`.
    pub fn walls(&self, cell: Position) -> u8 {
        let bits = Self::SIDES.iter().enumerate();
        bits.map(|(bit, &side)| u8::from(self.has_wall(cell, side)) << bit).sum()
    }

    pub fn open(&mut self, cell: Position, side: Direction) {
        self.0.to_mut().set(Self::block(cell).step(side), Cell::Open);
    }

    pub fn is_enclosed(&self) -> bool {
        let (rows, cols) = (self.rows(), self.cols());
        let walled = |row, col, side| self.has_wall(Position::new(row, col), side);
        (0..cols).all(|c| walled(0, c, Direction::Up) && walled(rows - 1, c, Direction::Down))
            && (0..rows)
                .all(|r| walled(r, 0, Direction::Left) && walled(r, cols - 1, Direction::Right))
    }

    /// The micromouse rule for an enclosed maze: from the bottom left to the one, two or four
    /// cells at the centre.
    pub fn micromouse_endpoints(&self) -> Option<Endpoints> {
        let middle = |cells: usize| (cells - 1) / 2..=cells / 2;
        let goals = middle(self.rows())
            .flat_map(|row| middle(self.cols()).map(move |col| Position::new(row, col)));
        self.is_enclosed().then(|| Endpoints {
            start: Self::block(Position::new(self.rows() - 1, 0)),
            goals: goals.map(Self::block).collect(),
        })
    }

    /// The pyamaze rule: from the bottom right to the top left.
    pub fn pyamaze_endpoints(&self) -> Endpoints {
        let start = Self::block(Position::new(self.rows() - 1, self.cols() - 1));
        Endpoints { start, goals: vec![Position::new(1, 1)] }
    }

    pub fn into_maze(self, endpoints: Option<Endpoints>) -> Maze {
        let mut maze = self.0.into_owned();
        maze.thin_walls = true;
        if let Some(endpoints) = endpoints {
            maze.set_endpoints(endpoints);
        }
        maze
    }
}
