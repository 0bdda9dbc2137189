//! Where each lane would guess, found for all lanes at once.
//!
//! A lane takes a cell with two candidates, or else three, or else any. Among those it takes the one
//! with the most open peers, and a peer with two candidates counts twice, since the guess may solve it.
//! A lane that keeps to the textbook's order takes its first open cell.
//!
//! The guard of each field lies in a byte of its own, so a word of counts has a byte for each band:
//!
//! ```text
//! byte       3        2        1        0
//!          band 2   band 1   band 0   unused
//! ```

use fearless_simd::prelude::*;

use super::bits::{BAND, Boards, DIGITS, GUARDS, STARTS, cell, each_word, thrice};

/// A count of one for each band.
const ONES: u32 = 0x0101_0100;
/// A cell's rank lies above its peers, which count 42 at most.
const RANK_SHIFT: u32 = 6;

/// Where one lane would guess: a word of the board, and a field of that word.
#[derive(Clone, Copy)]
pub struct Choice {
    pub word: usize,
    pub band: u32,
    /// How many cells have several candidates.
    pub open_cells: u32,
    /// Whether none of them has more than two. A lane that keeps to the order does not look.
    pub has_only_pairs: bool,
}

/// From the highest byte down, each lane has its open cells, how many of them have over two
/// candidates, 2 less the band, and the word.
pub struct Choices<S: Simd>(S::u32s);

impl<S: Simd> Choices<S> {
    #[inline(always)]
    pub fn of_lane(&self, lane: usize) -> Choice {
        let [word, band, over_two, open_cells] = self.0[lane].to_le_bytes();
        let (band, has_only_pairs) = (2 - u32::from(band), over_two == 0);
        Choice { word: word.into(), band, open_cells: open_cells.into(), has_only_pairs }
    }

    #[inline(always)]
    pub fn with_open_cells_up_to(&self, most: u32) -> u32 {
        (self.0 >> 24).simd_le(most).to_bitmask() as u32
    }
}

/// `in_order` has a bit for each lane that keeps to the textbook's order.
#[inline(always)]
pub fn choose<S: Simd>(simd: S, boards: &Boards<S>, in_order: u32) -> Choices<S> {
    let (zero, ones) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, ONES));
    // Lanes in order count neither candidates nor peers, so all their open cells tie.
    let counted = S::mask32s::from_bitmask(simd, in_order.into()).select(zero, ones);
    let (mut ranks, mut across, mut down) = ([zero; BAND], [[zero; 3]; 3], [zero; 9]);
    let mut open_cells = zero;
    for stack in 0..3 {
        thrice!(row => { thrice!(at => {
            let word = cell(row, 3 * stack + at);
            let mut rest = boards[word] & (boards[word] - STARTS);
            let open = take_one::<S>(&mut rest, ones);
            let over_two = take_one::<S>(&mut rest, counted);
            let over_three = take_one::<S>(&mut rest, counted);
            let weight = open + open - over_two;
            ranks[word] = (weight + open - over_three) << RANK_SHIFT;
            open_cells += open;
            across[row][stack] += weight;
            down[3 * stack + at] += weight;
        })});
    }

    let counted_bytes = counted * 0xff;
    let (mut in_row_or_box, mut over_two) = (across, open_cells + open_cells);
    thrice!(row => { thrice!(stack => {
        let in_row = across[row][0] + across[row][1] + across[row][2];
        let in_box = across[(row + 1) % 3][stack] + across[(row + 2) % 3][stack];
        over_two -= across[row][stack];
        in_row_or_box[row][stack] = (in_row + in_box) & counted_bytes;
    })});
    let mut in_other_bands = down;
    for word in &mut in_other_bands {
        *word = ((*word >> 8) + (*word >> 16) + (*word << 8) + (*word << 16)) & counted_bytes;
    }

    // The words come from the last to the first, so the first wins a tie.
    let (mut best, mut words) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 0));
    each_word!(from_end => {
        let word = BAND - 1 - from_end;
        let peers = in_row_or_box[word / 9][word % 9 / 3] + in_other_bands[word % 9];
        let score: S::u8s = (ranks[word] + peers).bitcast();
        best = best.max(score);
        words = best.simd_eq(score).select(S::u8s::splat(simd, word as u8), words);
    });
    let (best, words): (S::u32s, S::u32s) = (best.bitcast(), words.bitcast());
    let mut chosen = zero;
    for band in 0..3_u32 {
        let (score, word) = (best >> (8 * band + 8) & 0xff, words >> (8 * band + 8) & 0xff);
        chosen = chosen.max(score << 16 | (2 - band) << 8 | word);
    }
    Choices(chosen & 0xffff | in_all_bands::<S>(over_two) >> 8 | in_all_bands::<S>(open_cells))
}

/// The sum of a word's three counts, in its highest byte.
#[inline(always)]
fn in_all_bands<S: Simd>(counts: S::u32s) -> S::u32s {
    (counts + (counts << 8) + (counts << 16)) & 0xff00_0000
}

/// Takes the lowest digit out of each field, and counts `one` for each field that had any.
#[inline(always)]
fn take_one<S: Simd>(fields: &mut S::u32s, one: S::u32s) -> S::u32s {
    // Adding all nine digits takes one from a field, and sets its guard unless it was empty.
    let less_one = *fields + DIGITS;
    *fields &= less_one;
    let guards: S::u8s = (less_one & GUARDS).bitcast();
    guards.min(one.bitcast::<S::u8s>()).bitcast()
}
