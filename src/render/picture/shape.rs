//! The few shapes that every board is made of. SVG, PNG and PDF each know how to draw these, and no more.

use super::glyph::Glyph;
use crate::puzzle::picture::Colour;

/// The parts into which a pixel's side is divided.
pub const FINE: i64 = 100;

/// Across and down from the top left, in parts of a pixel.
pub type Point = [i64; 2];

/// A length in parts of a pixel, as pixels.
pub fn pixels(length: i64) -> f32 {
    length as f32 / FINE as f32
}

/// A later shape covers an earlier one. Lengths are in pixels, but for those of a [`Point`].
pub enum Shape {
    Rect {
        at: [usize; 2],
        size: [usize; 2],
        colour: Colour,
    },
    /// The dark squares of a board of `side` × `side`.
    Chequer {
        at: [usize; 2],
        side: usize,
        cell: usize,
    },
    Mark(Mark),
    /// Straight strokes of a round pen, whose width is in parts of a pixel. A stroke of no length is a disc.
    Strokes {
        ends: Vec<[Point; 2]>,
        pen: i64,
        colour: Colour,
    },
    Polygon {
        corners: Vec<Point>,
        colour: Colour,
    },
}

/// A glyph whose square of 100 units is `size` pixels wide. The pen's width is in units.
#[derive(Clone, Copy)]
pub struct Mark {
    pub glyph: Glyph,
    pub centre: Point,
    pub size: usize,
    pub pen: usize,
    pub colour: Colour,
}
