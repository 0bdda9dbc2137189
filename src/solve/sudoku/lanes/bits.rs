//! The bit layout of a 9×9 board.
//!
//! A band is three rows, and a stack is three columns. A word has a field for each band, with a bit
//! for each digit:
//!
//! ```text
//!           digits 1 to 9    guard
//! band 0       0 to  8         9
//! band 1      10 to 18        19
//! band 2      20 to 28        29
//! ```
//!
//! So the three bands are worked on at once, and the cells of a row or a box are in different words
//! at the same bits. The guard bits are clear in every stored word. They stop a borrow, so one
//! subtraction works on the three fields separately.
//!
//! The three cells that a box shares with a row or a column are a segment. A board is 27 words of
//! the candidates of cells, then 9 of the digits that are solved in the rows' segments, and 9 for
//! the columns' segments. A pass works the last 18 out again, so only the first 27 are ever copied.

use fearless_simd::Simd;

/// The cells of a band.
pub const BAND: usize = 27;
pub const WORDS: usize = BAND + 18;
/// Word by word, the board in every lane.
pub type Boards<S> = [<S as Simd>::u32s; WORDS];

/// Repeats the statements for 0, 1 and 2. Only with constant indices do words stay in registers, and
/// the compiler does not unroll loops of this size. It turns a loop over one lane of many words into
/// gathers and scatters, which take several times as long as plain moves.
macro_rules! thrice {
    ($index:ident => $body:block) => {{
        {
            let $index = 0_usize;
            $body
        }
        {
            let $index = 1_usize;
            $body
        }
        {
            let $index = 2_usize;
            $body
        }
    }};
}
pub(super) use thrice;

/// Repeats the statements for each word that holds cells.
macro_rules! each_word {
    ($word:ident => $body:block) => {
        thrice!(row => { thrice!(stack => { thrice!(at => {
            let $word = 9 * row + 3 * stack + at;
            $body
        })})})
    };
}
pub(super) use each_word;

/// From one field to the next.
pub const PITCH: u32 = 10;
pub const FIELD: u32 = 0x1ff;
/// The first bit of each field.
pub const STARTS: u32 = 1 | 1 << PITCH | 1 << (2 * PITCH);
pub const DIGITS: u32 = FIELD * STARTS;
pub const GUARDS: u32 = STARTS << 9;

/// The word with the candidates of a cell; rows count within the band.
#[inline(always)]
pub const fn cell(row: usize, column: usize) -> usize {
    9 * row + column
}

/// The word with the digits that are solved in a row's segment.
#[inline(always)]
pub const fn solved_across(row: usize, stack: usize) -> usize {
    BAND + 3 * row + stack
}

/// The word with the digits that are solved in a column's segment.
#[inline(always)]
pub const fn solved_down(column: usize) -> usize {
    BAND + 9 + column
}

/// For each word of cells, the two words with the digits that are solved in its segments.
pub const SEGMENTS: [[u8; 2]; BAND] = {
    let (mut table, mut word) = ([[0; 2]; BAND], 0);
    while word < BAND {
        table[word] = [solved_across(word / 9, word % 9 / 3) as u8, solved_down(word % 9) as u8];
        word += 1;
    }
    table
};
