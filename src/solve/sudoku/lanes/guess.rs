//! Where a stalled lane guesses. A cell is given as its band and its bit.

use fearless_simd::prelude::*;

use super::bits::{FIRST_BOX, PITCH, ROW, ROW_STARTS, ones};

/// For each bit of a word, the cells of its band that share its row or box.
const BAND_PEERS: [u32; 32] = peers(true);
/// For each bit of a word, the cells of any band that share its column.
const COLUMNS: [u32; 32] = peers(false);

const fn peers(in_band: bool) -> [u32; 32] {
    let (mut table, mut bit) = ([0; 32], 0);
    while bit < 3 * PITCH {
        let (row, column) = (bit / PITCH, bit % PITCH);
        let row_and_box = ROW << (row * PITCH) | FIRST_BOX << (column / 3 * 3);
        table[bit as usize] = if in_band { row_and_box } else { ROW_STARTS << column };
        bit += 1;
    }
    table
}

#[inline(always)]
pub fn first_open(open: [u32; 3]) -> (usize, u32) {
    let band = usize::from(open[0] == 0) + usize::from(open[0] | open[1] == 0);
    (band, open[band] & open[band].wrapping_neg())
}

/// The cell with the most open peers among those with two candidates, or else among all.
#[inline(always)]
pub fn most_telling<S: Simd>(simd: S, open: [u32; 3], pairs: [u32; 3]) -> (usize, u32) {
    let choices = if pairs[0] | pairs[1] | pairs[2] != 0 { pairs } else { open };
    // A score is the number of peers, then two bits of band and five of the cell's bit.
    let best = if S::u32s::LEN == 16 {
        best_of_all_cells(simd, open, choices)
    } else {
        best_of_choices(open, choices)
    };
    ((best as usize >> 5 & 3).min(2), 1 << (best & 31))
}

#[inline(always)]
fn best_of_choices(open: [u32; 3], choices: [u32; 3]) -> u32 {
    let mut best = 0;
    for band in 0..3 {
        let elsewhere = u64::from(open[(band + 1) % 3]) << 32 | u64::from(open[(band + 2) % 3]);
        for bit in ones(choices[band]) {
            let column = u64::from(COLUMNS[bit as usize % 32]) * (1 << 32 | 1);
            let near = (open[band] & BAND_PEERS[bit as usize % 32]).count_ones();
            best = best
                .max((near + (elsewhere & column).count_ones()) << 7 | (band as u32) << 5 | bit);
        }
    }
    best
}

/// The same with a cell in each lane, which pays where a vector counts bits in one instruction.
#[inline(always)]
fn best_of_all_cells<S: Simd>(simd: S, open: [u32; 3], choices: [u32; 3]) -> u32 {
    let mut best = S::u32s::splat(simd, 0);
    for first_bit in (0..32).step_by(S::u32s::LEN) {
        let bits = S::u32s::from_fn(simd, |lane| (first_bit + lane) as u32);
        let band_peers = S::u32s::from_slice(simd, &BAND_PEERS[first_bit..][..S::u32s::LEN]);
        let columns = S::u32s::from_slice(simd, &COLUMNS[first_bit..][..S::u32s::LEN]);
        let in_column = [
            (columns & open[0]).count_ones(),
            (columns & open[1]).count_ones(),
            (columns & open[2]).count_ones(),
        ];
        for band in 0..3 {
            let elsewhere = in_column[(band + 1) % 3] + in_column[(band + 2) % 3];
            let score = ((band_peers & open[band]).count_ones() + elsewhere) << 7
                | bits
                | (band as u32) << 5;
            let is_choice = S::mask32s::from_bitmask(simd, (choices[band] >> first_bit).into());
            best = is_choice.select(best.max(score), best);
        }
    }
    best.reduce_max()
}
