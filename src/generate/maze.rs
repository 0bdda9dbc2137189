//! Mazes carved by a random depth-first search, which leaves exactly one route between any two cells.

use std::ops::Range;

use super::dice::Dice;
use super::plan::Plan;
use crate::puzzle::{Direction, Entry, Error, Kind, Lattice, Maze, Position, Result, limits};
use crate::solve::Control;

/// Mazes that can be solved.
#[derive(Clone, Debug)]
pub struct MazePlan {
    rows: usize,
    cols: usize,
    /// The share of the inner walls that are then taken out.
    loops: f64,
}

impl Plan for MazePlan {
    fn kind(&self) -> Kind {
        Kind::Maze
    }

    fn make(&self, seed: u64, numbers: Range<u64>, _: &dyn Control) -> Result<Vec<Entry>> {
        numbers.map(|number| self.one(seed, number).map(Entry::from)).collect()
    }

    fn chunk(&self) -> (u64, usize) {
        (1, 4 * self.rows * self.cols)
    }
}

impl MazePlan {
    /// The size includes the walls. `loops` is the share of the inner walls to take out, from 0 to 1.
    pub fn new(rows: usize, cols: usize, loops: f64) -> Result<Self> {
        limits::area(rows as u64, cols as u64)?;
        if [rows, cols].iter().any(|&side| side < 3 || side == 4) {
            let cause = format!("a maze of {rows}x{cols} has no room for walls and cells");
            return Err(Error::bad_option(cause).with_hint("a side is 3, or at least 5"));
        }
        Ok(Self { rows, cols, loops })
    }

    fn one(&self, seed: u64, number: u64) -> Result<Maze> {
        let mut dice = Dice::new(seed, number);
        let mut lattice = Lattice::closed((self.rows - 1) / 2, (self.cols - 1) / 2)?;
        carve(&mut lattice, &mut dice);
        self.add_loops(&mut lattice, &mut dice);
        self.stretched(&lattice.into_maze(None))
    }

    /// Takes out exactly the share asked for, every choice of walls being as likely.
    fn add_loops(&self, lattice: &mut Lattice, dice: &mut Dice) {
        let mut standing = (lattice.rows() - 1) * (lattice.cols() - 1);
        let mut wanted = (standing as f64 * self.loops).ceil() as usize;
        for cell in lattice.cells() {
            for side in [Direction::Right, Direction::Down] {
                if wanted > 0 && is_inside(lattice, cell.step(side)) && lattice.has_wall(cell, side)
                {
                    if dice.below(standing) < wanted {
                        lattice.open(cell, side);
                        wanted -= 1;
                    }
                    standing -= 1;
                }
            }
        }
    }

    /// An even side repeats its last inner line of walls, which changes no route but its length.
    fn stretched(&self, maze: &Maze) -> Result<Maze> {
        let source =
            |at: usize, side: usize| at - usize::from(side.is_multiple_of(2) && at + 3 >= side);
        let cells = (0..self.rows * self.cols).map(|index| {
            let Position { row, col } = Position::of_index(index, self.cols);
            maze.cell(Position::new(source(row, self.rows), source(col, self.cols)))
        });
        Maze::new(self.cols, cells.collect())
    }
}

fn is_inside(lattice: &Lattice, cell: Position) -> bool {
    cell.row < lattice.rows() && cell.col < lattice.cols()
}

fn carve(lattice: &mut Lattice, dice: &mut Dice) {
    const ALL_WALLS: u8 = 15;
    let mut at = Position::new(dice.below(lattice.rows()), dice.below(lattice.cols()));
    let mut way_back = Vec::new();
    loop {
        let mut sides = [0, 1, 2, 3];
        dice.shuffle(&mut sides);
        let is_new = |&side: &u8| {
            let next = at.step(Lattice::SIDES[usize::from(side)]);
            is_inside(lattice, next) && lattice.walls(next) == ALL_WALLS
        };
        let onward = sides.into_iter().find(is_new);
        if let Some(side) = onward {
            lattice.open(at, Lattice::SIDES[usize::from(side)]);
            way_back.push(side ^ 2);
        }
        let Some(side) = onward.or_else(|| way_back.pop()) else { return };
        at = at.step(Lattice::SIDES[usize::from(side)]);
    }
}
