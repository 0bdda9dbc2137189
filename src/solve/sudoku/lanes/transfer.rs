//! Between a grid of bytes and one lane of the boards.

use fearless_simd::prelude::*;

use super::bits::{BAND, Boards, FIELD, PITCH, each_word, thrice};
use crate::puzzle::Nine;

/// Added to a value, this makes a cell that may hold any other value.
pub const ANY_BUT: u8 = 16;

/// The first words of vectors that cover a band. The last overlaps the one before.
#[inline(always)]
fn vectors<S: Simd>() -> impl Iterator<Item = usize> {
    (0..BAND.div_ceil(S::u32s::LEN)).map(|at| (at * S::u32s::LEN).min(BAND - S::u32s::LEN))
}

#[inline(always)]
pub fn put_puzzle<S: Simd>(simd: S, puzzle: &Nine, boards: &mut Boards<S>, lane: usize) {
    let (mut cells, one) = ([0; BAND], S::u32s::splat(simd, 1));
    for first in vectors::<S>() {
        let mut words = S::u32s::splat(simd, 0);
        thrice!(band => {
            let mut values = words;
            for at in 0..S::u32s::LEN {
                values[at] = puzzle[BAND * band + first + at].into();
            }
            let digits = one << (values & u32::from(ANY_BUT - 1)) >> 1 & FIELD;
            let is_clue = (values - 1).simd_lt(9);
            words |= is_clue.select(digits, digits ^ FIELD) << (PITCH * band as u32);
        });
        words.store_slice(&mut cells[first..][..S::u32s::LEN]);
    }
    each_word!(word => { boards[word][lane] = cells[word]; });
}

#[inline(always)]
pub fn take_solution<S: Simd>(simd: S, cells: &[u32; BAND], solution: &mut Nine) {
    for first in vectors::<S>() {
        let words = S::u32s::from_slice(simd, &cells[first..][..S::u32s::LEN]);
        thrice!(band => {
            let digits: S::i32s = (words >> (PITCH * band as u32) & FIELD).bitcast();
            // The exponent of a float is the number of its highest bit, plus 127.
            let values = (digits.to_float::<S::f32s>().bitcast::<S::u32s>() >> 23) - 126;
            for at in 0..S::u32s::LEN {
                solution[BAND * band + first + at] = values[at] as u8;
            }
        });
    }
}
