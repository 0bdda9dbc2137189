//! What the writers of pictures and their readers agree on.
//!
//! The colours are from the palette of Okabe and Ito, which colour-blind readers can tell apart. They
//! also differ in lightness, so a picture reads in grey.

use std::fmt;

use super::Cell;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

pub const PAPER: Colour = Colour([0xff, 0xff, 0xff]);
pub const INK: Colour = Colour([0x22, 0x26, 0x2e]);
/// The route, and whatever else a solver added.
pub const FOUND: Colour = Colour([0x00, 0x72, 0xb2]);
pub const DEAD_END: Colour = Colour([0xf5, 0xcf, 0x87]);
pub const ENDPOINT: Colour = Colour([0xd5, 0x5e, 0x00]);
/// Behind a clue, and on the dark squares of a board.
pub const SHADE: Colour = Colour([0xd9, 0xde, 0xe5]);
/// A window of a windoku.
pub const WINDOW: Colour = Colour([0xfb, 0xe9, 0xc6]);
pub const THIN_RULE: Colour = Colour([0x9a, 0xa3, 0xaf]);

/// The keywords of the text chunks in our PNG files.
pub const PNG_KIND: &str = "puzzlekit kind";
pub const PNG_BLOCK: &str = "puzzlekit block";
pub const PNG_START: &str = "puzzlekit start";
pub const PNG_GOALS: &str = "puzzlekit goals";
pub const COSTS_COMMENT: &str = "# costs";
/// The rows of pixels that a caption takes at the foot.
pub const PNG_FOOT: &str = "puzzlekit foot";
pub const PBM_BLOCK_COMMENT: &str = "# puzzlekit block 1";

pub fn colour_of(cell: Cell) -> Colour {
    match cell {
        Cell::Open => PAPER,
        Cell::Wall => INK,
        Cell::Route => FOUND,
        Cell::DeadEnd => DEAD_END,
    }
}

/// A disc for the start and a diamond for a goal. Neither covers its block's first pixel, which
/// is the one that is read back.
pub fn marker(block: usize, is_start: bool) -> impl Iterator<Item = [usize; 2]> {
    squeezed_marker([block; 2], is_start)
}

/// The same in a block of any width and height.
pub fn squeezed_marker(
    [wide, high]: [usize; 2],
    is_start: bool,
) -> impl Iterator<Item = [usize; 2]> {
    let pixels = (1..wide * high).map(move |index| [index % wide, index / wide]);
    pixels.filter(move |&[x, y]| {
        let area = (wide * high) as u64;
        let [x, y] = [(x, wide, high), (y, high, wide)]
            .map(|(at, own, other)| ((2 * at + 1).abs_diff(own) * other) as u64);
        if is_start { 10 * (x * x + y * y) <= 7 * area * area } else { x + y <= area }
    })
}

/// The pixels that the blocks of a maze take, along either axis. With thin walls, the blocks that
/// are cells are four times as thick as those between them.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub unit: usize,
    pub is_thin: bool,
}

impl Spacing {
    /// Where a block begins, and so also the length of so many.
    pub fn start(self, block: usize) -> usize {
        self.unit * (block + if self.is_thin { block / 2 * 3 } else { 0 })
    }

    pub fn length(self, block: usize) -> usize {
        self.start(block + 1) - self.start(block)
    }
}

impl Colour {
    /// A pixel of grey or colour, with or without alpha, as it looks on white paper.
    pub fn on_white(pixel: &[u8]) -> Self {
        let (colour, alpha) = match *pixel {
            [grey, alpha] => ([grey; 3], alpha),
            [red, green, blue] => return Self([red, green, blue]),
            [red, green, blue, alpha] => ([red, green, blue], alpha),
            _ => return Self([pixel[0]; 3]),
        };
        Self(colour.map(|part| 255 - (u32::from(255 - part) * u32::from(alpha) / 255) as u8))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
