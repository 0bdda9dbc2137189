//! The ways in which an answer may count its positions.

use std::fmt;
use std::str::FromStr;

use super::choice::choice;
use super::{Direction, Error, Lattice, Position, Result};

choice! {
    /// The number that an answer gives to the first row and column.
    Origin "origin" {
        /// `0`
        Zero "0",
        /// `1`
        One "1",
    }
    /// The order of a position's two numbers in an answer.
    Axes "order of axes" {
        /// `row,col`
        RowCol "row,col",
        /// `x,y`: the column first.
        XY "x,y",
    }
    /// What an answer counts in a maze of thin walls.
    Unit "unit" {
        /// `blocks`: the walls have rows and columns of their own.
        Blocks "blocks",
        /// `cells`: only the cells between the walls.
        Cells "cells",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention {
    pub origin: Origin,
    pub axes: Axes,
    pub unit: Unit,
}

/// A set of conventions, as a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conventions(u8);

impl Conventions {
    pub const OURS: Self = Self(1);
    pub const ALL: Self = Self(u8::MAX);

    fn member(bit: u8) -> Convention {
        Convention {
            axes: if bit & 1 == 0 { Axes::RowCol } else { Axes::XY },
            origin: if bit & 2 == 0 { Origin::Zero } else { Origin::One },
            unit: if bit & 4 == 0 { Unit::Blocks } else { Unit::Cells },
        }
    }

    /// The likeliest first.
    pub fn iter(self) -> impl Iterator<Item = Convention> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(Self::member)
    }

    pub fn filter(self, mut test: impl FnMut(Convention) -> bool) -> Self {
        let kept = (0..8).filter(|&bit| self.0 >> bit & 1 == 1 && test(Self::member(bit)));
        Self(kept.map(|bit| 1 << bit).sum())
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn first(self) -> Option<Convention> {
        self.iter().next()
    }
}

impl Default for Convention {
    fn default() -> Self {
        Conventions::member(0)
    }
}

/// A route as an answer spells it out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    /// Pairs of numbers, in the order in which they were written.
    Pairs(Vec<Position>),
    Moves(Vec<Direction>),
}

impl Way {
    /// The number of its pairs or moves.
    pub fn len(&self) -> usize {
        match self {
            Self::Pairs(pairs) => pairs.len(),
            Self::Moves(moves) => moves.len(),
        }
    }

    /// Every block on the route in turn.
    pub fn blocks(&self, start: Position, convention: Convention) -> Vec<Position> {
        let stride = if convention.unit == Unit::Cells { 2 } else { 1 };
        let mut blocks = Vec::new();
        match self {
            Self::Moves(moves) => {
                blocks.push(start);
                for &direction in moves.iter().flat_map(|it| std::iter::repeat_n(it, stride)) {
                    blocks.push(blocks[blocks.len() - 1].step(direction));
                }
            }
            Self::Pairs(pairs) => {
                for at in pairs.iter().map(|&pair| convention.block(pair)) {
                    let between =
                        blocks.last().filter(|_| stride == 2).and_then(|last: &Position| {
                            let ways = Direction::ALL.map(|way| (last.step(way), way));
                            ways.into_iter().find(|&(next, way)| next.step(way) == at)
                        });
                    blocks.extend(between.map(|(next, _)| next).into_iter().chain([at]));
                }
            }
        }
        blocks
    }

    /// How it is read, in words, where that is open to doubt.
    pub fn reading(&self, Convention { origin, axes, unit }: Convention) -> Option<String> {
        let cells = if unit == Unit::Cells { ", in cells" } else { "" };
        match self {
            Self::Pairs(_) => Some(format!("read as {axes} counted from {origin}{cells}")),
            Self::Moves(_) => (unit == Unit::Cells).then(|| "read as moves in cells".into()),
        }
    }
}

impl Convention {
    fn block(self, pair: Position) -> Position {
        let less = usize::from(self.origin == Origin::One);
        let [first, second] = [pair.row, pair.col].map(|number| number.wrapping_sub(less));
        let at = match self.axes {
            Axes::RowCol => Position::new(first, second),
            Axes::XY => Position::new(second, first),
        };
        if self.unit == Unit::Cells { Lattice::block(at) } else { at }
    }
}
