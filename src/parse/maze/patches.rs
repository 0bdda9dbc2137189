//! Parts of a picture: rectangles, and patches of pixels that touch at an edge or at a corner.

use std::ops::Range;
use std::slice::ChunksExact;

use crate::puzzle::{Direction, Position, Shape, greatest_common_divisor};

/// Some rows and columns of a picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Area {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Area {
    pub fn whole(shape: Shape) -> Self {
        Self { rows: 0..shape.rows, cols: 0..shape.cols }
    }

    pub fn of_pixel(at: Position) -> Self {
        Self { rows: at.row..at.row + 1, cols: at.col..at.col + 1 }
    }

    /// The least area that holds both.
    pub fn and(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: span(self.rows, other.rows), cols: span(self.cols, other.cols) }
    }

    pub fn holds(&self, at: Position) -> bool {
        self.rows.contains(&at.row) && self.cols.contains(&at.col)
    }

    /// Its top and bottom rows, and then its left and right columns.
    pub fn sides(&self) -> [Self; 4] {
        let row = |at| Self { rows: at..at + 1, ..self.clone() };
        let col = |at| Self { cols: at..at + 1, ..self.clone() };
        [row(self.rows.start), row(self.rows.end - 1), col(self.cols.start), col(self.cols.end - 1)]
    }

    /// The side of its blocks: the greatest common divisor of the places where two neighbours
    /// `differ`, in a picture that has these rows.
    pub fn block<T: PartialEq>(
        &self,
        rows: ChunksExact<T>,
        differ: impl Fn(&T, &T) -> bool,
    ) -> usize {
        let divisor = greatest_common_divisor;
        let (mut block, mut above) = (divisor(self.rows.len(), self.cols.len()), &[][..]);
        for (at, row) in rows.skip(self.rows.start).take(self.rows.len()).enumerate() {
            let row = &row[self.cols.clone()];
            if block > 1 && row != above {
                let down = row.iter().zip(above).any(|(a, b)| differ(a, b)).then_some(at);
                let across = (1..row.len()).filter(|&col| differ(&row[col], &row[col - 1]));
                block = across.chain(down).fold(block, divisor);
            }
            above = row;
        }
        block
    }

    /// Its pixels in reading order.
    pub fn pixels(&self) -> impl Iterator<Item = Position> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Position::new(row, col)))
    }
}

pub struct Patch {
    pub size: usize,
    pub area: Area,
}

/// The patches of the pixels that pass a test, in reading order.
pub fn all(shape: Shape, is_in: impl Fn(Position) -> bool) -> Vec<Patch> {
    let (whole, mut seen) = (Area::whole(shape), vec![false; shape.rows * shape.cols]);
    let mut take = |at: Position| {
        whole.holds(at)
            && is_in(at)
            && !std::mem::replace(&mut seen[at.row * shape.cols + at.col], true)
    };
    let (mut patches, mut waiting) = (Vec::new(), std::collections::VecDeque::new());
    for first in whole.pixels() {
        if !take(first) {
            continue;
        }
        waiting.push_back(first);
        let mut patch = Patch { size: 0, area: Area::of_pixel(first) };
        while let Some(at) = waiting.pop_front() {
            patch = Patch { size: patch.size + 1, area: patch.area.and(Area::of_pixel(at)) };
            let around = Direction::ALL.into_iter().chain(Direction::DIAGONALS);
            waiting.extend(around.map(|way| at.step(way)).filter(|&next| take(next)));
        }
        patches.push(patch);
    }
    patches
}

/// The same without specks: patches under a twentieth of the largest.
pub fn large(shape: Shape, is_in: impl Fn(Position) -> bool) -> Vec<Patch> {
    let mut patches = all(shape, is_in);
    let largest = patches.iter().map(|patch| patch.size).max().unwrap_or(0);
    patches.retain(|patch| patch.size > largest / 20);
    patches
}
