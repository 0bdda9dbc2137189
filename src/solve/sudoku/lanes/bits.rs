//! The bit layout of a 9×9 board.
//!
//! A band is three rows, and a word has a bit for each cell of one band:
//!
//! ```text
//!          box 0      box 1      box 2     guard
//! row 0    0  1  2    3  4  5    6  7  8     9
//! row 1   10 11 12   13 14 15   16 17 18    19
//! row 2   20 21 22   23 24 25   26 27 28    29
//! ```
//!
//! The guard bits are clear in every stored word. They stop a borrow, so one subtraction works on
//! the three rows separately. The three cells that a row and a box share are a segment.
//!
//! A board is 27 words of the places left for each digit in each band, and 3 of solved cells.

pub const WORDS: usize = 30;
pub type Board = [u32; WORDS];

/// From one row to the next.
pub const PITCH: u32 = 10;
pub const ROW: u32 = 0x1ff;
/// The first cell of each row. Multiplying by it repeats a row's bits in all three.
pub const ROW_STARTS: u32 = 1 | 1 << PITCH | 1 << (2 * PITCH);
pub const CELLS: u32 = ROW * ROW_STARTS;
pub const GUARDS: u32 = ROW_STARTS << 9;
/// The first cell of each segment.
pub const SEGMENT_STARTS: u32 = 0b001_001_001 * ROW_STARTS;
pub const FIRST_BOX: u32 = 0b111 * ROW_STARTS;

/// The word with a digit's places in a band; digits count from 0.
#[inline(always)]
pub const fn places(digit: usize, band: usize) -> usize {
    3 * digit + band
}

/// The word with the cells of a band that have one candidate left.
#[inline(always)]
pub const fn solved(band: usize) -> usize {
    27 + band
}

/// The numbers of the bits that are set.
#[inline(always)]
pub fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
