//! One pass of deductions over every lane, with no branch and no table.
//!
//! For each digit:
//! 1. Where it is solved, it leaves the rest of that row.
//! 2. In a band it takes one segment in each row and each box. It leaves the segments that are
//!    part of no such assignment, which also clears the box of a solved cell.
//! 3. In a stack of boxes it takes one column in each band, and leaves the others likewise.
//! 4. With one place left in a row, it claims that cell.
//!
//! Then each cell's candidates are counted: none is a dead end, and one is solved.

use fearless_simd::prelude::*;

use super::bits::{
    CELLS, FIRST_BOX, GUARDS, PITCH, ROW, ROW_STARTS, SEGMENT_STARTS, WORDS, places, solved,
};

/// What a pass found, as sets of lanes.
pub struct Pass<V> {
    pub dead: u32,
    /// A cell was solved.
    pub gained: u32,
    /// Some cell is still unsolved.
    pub open: u32,
    /// For each band, the cells with exactly two candidates.
    pub pairs: [V; 3],
}

#[inline(always)]
pub fn pass<S: Simd>(simd: S, boards: &mut [S::u32s; WORDS]) -> Pass<S::u32s> {
    let ops = Ops(simd);
    let zero = ops.splat(0);
    // The cells that each digit claims, and that any does.
    let (mut claims, mut claimed) = ([zero; 27], [zero; 3]);
    let mut fewest_columns = ops.splat(CELLS);
    for digit in 0..9 {
        let mut bands = [zero; 3];
        for band in 0..3 {
            let unclaimed = boards[places(digit, band)] & !claimed[band];
            bands[band] = ops.clear_solved_rows(unclaimed, boards[solved(band)]);
        }
        ops.keep_assignable_segments(&mut bands);
        fewest_columns = fewest_columns.min(ops.keep_assignable_columns(&mut bands));
        for band in 0..3 {
            let claim = ops.alone_in_row(bands[band]);
            claims[places(digit, band)] = claim;
            claimed[band] |= claim;
            boards[places(digit, band)] = bands[band];
        }
    }

    let (mut all_filled, mut gained, mut open, mut pairs) =
        (ops.splat(CELLS), zero, zero, [zero; 3]);
    for band in 0..3 {
        // Bit-sliced counters: the cells with at least one, two and three candidates.
        let (mut one, mut two, mut three) = (zero, zero, zero);
        for digit in 0..9 {
            let word = places(digit, band);
            boards[word] &= claims[word] | !claimed[band];
            three |= two & boards[word];
            two |= one & boards[word];
            one |= boards[word];
        }
        gained |= (one ^ two) ^ boards[solved(band)];
        boards[solved(band)] = one ^ two;
        all_filled &= one;
        open |= two;
        pairs[band] = two ^ three;
    }
    Pass {
        dead: (all_filled.simd_ne(CELLS) | fewest_columns.simd_eq(0)).to_bitmask() as u32,
        gained: gained.simd_ne(0).to_bitmask() as u32,
        open: open.simd_ne(0).to_bitmask() as u32,
        pairs,
    }
}

/// The steps of a pass, on one word in every lane.
#[derive(Clone, Copy)]
struct Ops<S>(S);

impl<S: Simd> Ops<S> {
    #[inline(always)]
    fn splat(self, bits: u32) -> S::u32s {
        S::u32s::splat(self.0, bits)
    }

    /// The bits of `inside` where `mask` is set, and of `outside` elsewhere.
    #[inline(always)]
    fn blend(self, mask: u32, inside: S::u32s, outside: S::u32s) -> S::u32s {
        inside & mask | outside & !mask
    }

    /// All the cells of the rows in which `negated`, a word taken from `GUARDS`, borrowed nothing:
    /// the rows in which that word was empty.
    #[inline(always)]
    fn empty_rows(self, negated: S::u32s) -> S::u32s {
        let guards = negated & GUARDS;
        guards - (guards >> 9)
    }

    /// Step 1. Of two solved cells in a row only the first stays, so the other shows as a dead end.
    #[inline(always)]
    fn clear_solved_rows(self, places: S::u32s, solved_cells: S::u32s) -> S::u32s {
        let solved = places & solved_cells;
        let negated = self.splat(GUARDS) - solved;
        places & self.empty_rows(negated) | solved & negated
    }

    /// Step 2. The three bands share one word: bit `band` of a segment says that it has a place.
    #[inline(always)]
    fn keep_assignable_segments(self, bands: &mut [S::u32s; 3]) {
        let [first, second, third] = *bands;
        let first = first | first >> 1 | first >> 2;
        let second = second << 1 | second | second >> 1;
        let third = third << 2 | third << 1 | third;
        let segments =
            self.blend(SEGMENT_STARTS, first, self.blend(SEGMENT_STARTS << 1, second, third));
        let next = self.blend(CELLS & !(FIRST_BOX << 6), segments >> 3, segments << 6);
        let after_next = self.blend(FIRST_BOX, segments >> 6, segments << 3);
        let kept = self.assignable(segments, next, after_next);
        for (band, places) in bands.iter_mut().enumerate() {
            let starts = kept >> band as u32 & SEGMENT_STARTS;
            *places &= (starts << 3) - starts;
        }
    }

    /// Step 3. The three bands share one word: row `band` has the columns in which it has a place.
    /// That word is returned; it is empty when a band has lost the digit.
    #[inline(always)]
    fn keep_assignable_columns(self, bands: &mut [S::u32s; 3]) -> S::u32s {
        let [first, second, third] = *bands;
        let first = first | first >> PITCH | first >> (2 * PITCH);
        let second = second << PITCH | second | second >> PITCH;
        let third = third << (2 * PITCH) | third << PITCH | third;
        let columns = self.blend(ROW, first, self.blend(ROW << PITCH, second, third));
        let next = self.blend(SEGMENT_STARTS * 0b011, columns >> 1, columns << 2);
        let after_next = self.blend(SEGMENT_STARTS, columns >> 2, columns << 1);
        let kept = self.assignable(columns, next, after_next);
        let [first, second, third] =
            [kept & ROW, kept & (ROW << PITCH), kept & (ROW << (2 * PITCH))];
        bands[0] &= first | first << PITCH | first << (2 * PITCH);
        bands[1] &= second >> PITCH | second | second << PITCH;
        bands[2] &= third >> (2 * PITCH) | third >> PITCH | third;
        kept
    }

    /// Of 3×3 matrices whose rows are the word's rows, the entries that are part of an assignment
    /// of rows to columns. `next` and `after_next` are the matrices with their columns rotated.
    ///
    /// ```text
    /// X . .        X . .      entry X needs the other two rows to take the other
    /// . a .   or   . . b      two columns, one way round or the other
    /// . . a        . b .
    /// ```
    #[inline(always)]
    fn assignable(self, entries: S::u32s, next: S::u32s, after_next: S::u32s) -> S::u32s {
        let either_way = next & self.row_below(after_next) | after_next & self.row_below(next);
        entries & self.row_below(either_way) & CELLS
    }

    /// Each row takes the bits of the row below it, and the last takes those of the first.
    #[inline(always)]
    fn row_below(self, word: S::u32s) -> S::u32s {
        self.blend((1 << (2 * PITCH)) - 1, word >> PITCH, word << (2 * PITCH))
    }

    /// Step 4. An empty row borrows from the next, but then the lane is at a dead end anyway.
    #[inline(always)]
    fn alone_in_row(self, places: S::u32s) -> S::u32s {
        let after_first = places & (places - ROW_STARTS);
        places & self.empty_rows(self.splat(GUARDS) - after_first)
    }
}
