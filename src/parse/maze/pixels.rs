//! A picture as pixels, each of which is sorted by its colour.

use crate::puzzle::picture::{self, Colour};
use crate::puzzle::{Details, Loss, Position, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pixel {
    Light,
    Dark,
    Green,
    Red,
    Coloured,
    // Exactly a colour of our own pictures.
    Paper,
    Ink,
    Route,
    DeadEnd,
    Marker,
}

impl Pixel {
    pub fn of(colour: Colour) -> Self {
        match colour {
            picture::PAPER => Self::Paper,
            picture::INK => Self::Ink,
            picture::FOUND => Self::Route,
            picture::DEAD_END => Self::DeadEnd,
            picture::ENDPOINT => Self::Marker,
            _ => Self::seen(colour),
        }
    }

    pub fn seen(Colour(parts): Colour) -> Self {
        let [red, green, blue] = parts.map(i32::from);
        match red.max(green).max(blue) - red.min(green).min(blue) {
            ..=96 if 3 * red + 6 * green + blue < 1280 => Self::Dark,
            ..=96 => Self::Light,
            _ if green - red.max(blue) > 48 => Self::Green,
            _ if red - green.max(blue) > 80 && (green - blue).abs() < 64 => Self::Red,
            _ => Self::Coloured,
        }
    }

    pub fn is_coloured(self) -> bool {
        !matches!(self, Self::Light | Self::Dark | Self::Paper | Self::Ink)
    }

    pub fn is_dark(self) -> bool {
        matches!(self, Self::Dark | Self::Ink)
    }
}

/// What a picture that we wrote says about itself.
pub struct Notes {
    /// The side of a cell in pixels.
    pub block: usize,
    pub start: Option<Position>,
    pub goals: Vec<Position>,
}

pub struct Image {
    pub cols: usize,
    pub pixels: Vec<Pixel>,
    pub notes: Option<Notes>,
    pub details: Details,
    pub unread: Vec<Loss>,
}

impl Image {
    pub fn new(cols: usize, pixels: Vec<Pixel>) -> Self {
        Self { cols, pixels, notes: None, details: Details::new(), unread: Vec::new() }
    }

    pub fn rows(&self) -> usize {
        self.pixels.len() / self.cols
    }

    pub fn shape(&self) -> Shape {
        Shape { rows: self.rows(), cols: self.cols }
    }

    pub fn count(&self, test: impl Fn(Pixel) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| test(pixel)).count()
    }

    pub fn at(&self, at: Position) -> Pixel {
        self.pixels[at.row * self.cols + at.col]
    }
}
