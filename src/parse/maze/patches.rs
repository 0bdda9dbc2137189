//! Patches of pixels that touch each other, at an edge or at a corner.

use std::ops::Range;

use crate::puzzle::{Direction, Position, Shape};

/// Some rows and columns of a picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Area {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Area {
    pub fn of_pixel(at: Position) -> Self {
        Self { rows: at.row..at.row + 1, cols: at.col..at.col + 1 }
    }

    /// The least area that holds both.
    pub fn and(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: span(self.rows, other.rows), cols: span(self.cols, other.cols) }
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
    let (mut seen, mut patches) = (vec![false; shape.rows * shape.cols], Vec::new());
    let mut take = |at: Position| {
        at.row < shape.rows
            && at.col < shape.cols
            && is_in(at)
            && !std::mem::replace(&mut seen[at.row * shape.cols + at.col], true)
    };
    let mut waiting = std::collections::VecDeque::new();
    for first in (Area { rows: 0..shape.rows, cols: 0..shape.cols }).pixels() {
        if !take(first) {
            continue;
        }
        let mut patch = Patch { size: 0, area: Area::of_pixel(first) };
        waiting.push_back(first);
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
