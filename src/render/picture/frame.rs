//! Where one board lies in a picture, and the shapes that are placed by its cells.

use super::glyph::Glyph;
use super::shape::{FINE, Mark, Point, Shape};
use crate::puzzle::Position;
use crate::puzzle::picture::{self, Colour};

/// The side of a cell in the units of a [`Spot`]. At the usual size, a unit is a pixel.
pub const CELL: i64 = 48;

/// A place on a board of any size: across and down from its top left corner.
pub type Spot = [i64; 2];

pub fn corner(of: Position) -> Spot {
    [of.col, of.row].map(|index| index as i64 * CELL)
}

pub fn centre(of: Position) -> Spot {
    corner(of).map(|length| length + CELL / 2)
}

pub fn centres(of: &[Position]) -> Vec<Spot> {
    of.iter().copied().map(centre).collect()
}

/// The spot that lies so many steps from another.
pub fn moved(from: Spot, step: Spot, times: i64) -> Spot {
    [0, 1].map(|axis| from[axis] + step[axis] * times)
}

/// A board's top left corner and the side of its cells, in pixels, and the number of its rows.
#[derive(Clone, Copy)]
pub struct Frame {
    pub at: [usize; 2],
    pub cell: usize,
    pub side: usize,
}

impl Frame {
    /// A frame for a drawing that is made only to be measured or put in words.
    pub fn unplaced(side: usize) -> Self {
        Self { at: [0, 0], cell: CELL as usize, side }
    }

    /// A length in the units of a [`Spot`], in parts of a pixel.
    pub fn length(self, units: i64) -> i64 {
        units * self.cell as i64 * FINE / CELL
    }

    /// The lines of the grid are a pixel wide, so their middle is half a pixel from the cell's corner.
    pub fn point(self, spot: Spot) -> Point {
        [0, 1].map(|axis| self.at[axis] as i64 * FINE + FINE / 2 + self.length(spot[axis]))
    }

    /// A glyph whose square is `size` units wide.
    pub fn mark(self, glyph: Glyph, at: Spot, size: i64, pen: usize, colour: Colour) -> Mark {
        let size = (self.length(size) / FINE) as usize;
        Mark { glyph, centre: self.point(at), size, pen, colour }
    }

    /// The digits of a number, centred on a spot.
    pub fn number(self, number: u32, at: Spot, size: i64, pen: usize, colour: Colour) -> Vec<Mark> {
        let digits = number.to_string().into_bytes();
        let digit = |(&digit, place): (&u8, i64)| {
            let mut mark = self.mark(Glyph::Digit(digit - b'0'), at, size, pen, colour);
            mark.centre[0] += (2 * place + 1 - digits.len() as i64) * self.length(size) * 21 / 100;
            mark
        };
        digits.iter().zip(0..).map(digit).collect()
    }

    pub fn queen(self, at: Position) -> Mark {
        self.mark(Glyph::Queen, centre(at), CELL, 9, picture::FOUND)
    }

    /// A clue is heavy, and a value that was found is light. Among cages, either makes way for the sums.
    pub fn value(self, at: Position, value: u8, is_clue: bool, has_cages: bool) -> Vec<Mark> {
        let (pen, colour) = if is_clue { (9, picture::INK) } else { (6, picture::FOUND) };
        let size = if self.side > 9 { CELL * 4 / 5 } else { CELL };
        let (size, shift) = if has_cages { (size * 5 / 6, 2) } else { (size, 0) };
        self.number(value.into(), moved(centre(at), [1, 1], shift), size, pen, colour)
    }

    /// The line before column `number`, or before that row.
    pub fn rule(self, number: usize, is_upright: bool, weight: usize, colour: Colour) -> Shape {
        let mut at = self.at.map(|length| length - weight / 2);
        let mut size = [self.side * self.cell + weight; 2];
        let axis = usize::from(!is_upright);
        at[axis] += number * self.cell;
        size[axis] = weight;
        Shape::Rect { at, size, colour }
    }
}
