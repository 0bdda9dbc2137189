//! The counting kernel: one partial board in each vector lane.
//!
//! Each open row has a batch of partial boards that wait for a queen in that row. A board is four
//! words with a bit per column:
//!
//! ```text
//! columns   . Q . . Q .     taken by the queens above
//! leftward  Q . . . . .     attacked along each diagonal; these two shift by one column per row
//! rightward . . . Q . Q
//! free      . . Q . . .     still to be tried in this row
//! ```
//!
//! In one sweep every lane tries its lowest free square. Boards with squares left stay in the
//! batch and children with a free square join the next one, both packed tight by `compress`, so no
//! lane idles and nothing branches. The deepest full batch goes first, which bounds the memory.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::puzzle::Stopped;
use crate::solve::control::{Control, Ticker};

/// Boards in one sweep.
const SWEEP: usize = 256;
/// A batch short of one sweep, a sweep's children, and a vector's worth of slack.
const ROOM: usize = 2 * SWEEP + 64;

/// A row that still needs a queen.
#[derive(Clone, Copy)]
pub struct OpenRow {
    /// The squares that no queen in the other rows attacks.
    pub allowed: u32,
    /// How far below the open row before it this one lies.
    pub gap: u32,
}

/// The ways to fill the rows, which are at least two and as many as the free columns. It may stop anywhere from `enough` on.
pub fn count(
    rows: &[OpenRow],
    enough: u64,
    level: Level,
    control: &dyn Control,
) -> Result<u64, Stopped> {
    let ticker = &mut Ticker::new(control);
    dispatch!(level, simd => count_with(simd, rows, enough, ticker))
}

#[inline(always)]
fn count_with<S: Simd>(
    simd: S,
    rows: &[OpenRow],
    enough: u64,
    ticker: &mut Ticker,
) -> Result<u64, Stopped> {
    // Only AVX-512 compresses 16-bit lanes in one instruction.
    if S::u16s::LEN >= 32 && rows.iter().all(|row| row.allowed <= u16::MAX.into() && row.gap < 16) {
        count_in_lanes::<S, S::u16s>(simd, rows, enough, ticker)
    } else {
        count_in_lanes::<S, S::u32s>(simd, rows, enough, ticker)
    }
}

/// A lane's integer.
trait Word: Copy + Default + TryFrom<u32> {
    #[inline(always)]
    fn of(bits: u32) -> Self {
        Self::try_from(bits).unwrap_or_default()
    }
}

impl Word for u16 {}
impl Word for u32 {}

/// The boards that wait at one row: `columns`, `leftward`, `rightward` and `free`, each in an array.
#[derive(Clone)]
#[repr(C, align(64))]
struct Batch<W> {
    words: [[W; ROOM]; 4],
    length: usize,
}

#[inline(always)]
fn count_in_lanes<S: Simd, V: SimdInt<S, Element: Word>>(
    simd: S,
    rows: &[OpenRow],
    enough: u64,
    ticker: &mut Ticker,
) -> Result<u64, Stopped> {
    let last = rows.len() - 1;
    let mut batches = vec![Batch { words: [[Word::of(0); ROOM]; 4], length: 0 }; rows.len()];
    batches[0].words[3][0] = Word::of(rows[0].allowed);
    batches[0].length = 1;
    let mut found = 0;
    // Every batch above `top` is empty for good.
    let (mut top, mut depth) = (0, 0);
    while top < last && found < enough {
        let (above, below) = batches.split_at_mut(depth + 1);
        let (batch, children) = (&mut above[depth], &mut below[0]);
        if depth == top && batch.length == 0 {
            (top, depth) = (top + 1, top + 1);
        } else if depth > top && batch.length < SWEEP {
            depth -= 1;
        } else if depth + 1 == last {
            // One column is left for the last row, so a child with a free square is a solution.
            found += sweep::<S, V, false>(simd, batch, children, rows[last]) as u64;
        } else {
            ticker.spend(SWEEP / 8)?;
            children.length += sweep::<S, V, true>(simd, batch, children, rows[depth + 1]);
            depth += usize::from(children.length >= SWEEP);
        }
    }
    Ok(found)
}

/// Places one queen on each of the last boards of a batch, and counts the children that have a
/// free square in the next row.
#[inline(always)]
fn sweep<S: Simd, V: SimdInt<S, Element: Word>, const KEEP_CHILDREN: bool>(
    simd: S,
    batch: &mut Batch<V::Element>,
    children: &mut Batch<V::Element>,
    next: OpenRow,
) -> usize {
    let zero = V::splat(simd, Word::of(0));
    let allowed = V::splat(simd, Word::of(next.allowed));
    let end = batch.length.min(2 * SWEEP);
    // Lanes past the end have no free square, so they drop out.
    zero.store_slice(&mut batch.words[3][end..][..V::LEN]);
    let mut read = end.saturating_sub(SWEEP);
    let (mut kept, mut born) = (read, 0);
    while read < end {
        let load = |word: usize| V::from_slice(simd, &batch.words[word][read..][..V::LEN]);
        let (columns, leftward, rightward, free) = (load(0), load(1), load(2), load(3));
        read += V::LEN;

        let queen = free & (zero - free);
        let child_columns = columns | queen;
        let child_leftward = (leftward | queen) >> next.gap;
        let child_rightward = (rightward | queen) << next.gap;
        let child_free = allowed & !(child_columns | child_leftward | child_rightward);
        let lives = child_free.simd_ne(zero) & free.simd_ne(zero);
        if KEEP_CHILDREN {
            let child = [child_columns, child_leftward, child_rightward, child_free];
            store_packed(children, children.length + born, child, lives);
        }
        born += lives.to_bitmask().count_ones() as usize;

        let stays = free.simd_ne(queen);
        store_packed(batch, kept, [columns, leftward, rightward, free ^ queen], stays);
        kept += stays.to_bitmask().count_ones() as usize;
    }
    batch.length = kept;
    born
}

#[inline(always)]
fn store_packed<S: Simd, V: SimdInt<S>>(
    batch: &mut Batch<V::Element>,
    at: usize,
    boards: [V; 4],
    chosen: V::Mask,
) {
    for (words, vector) in batch.words.iter_mut().zip(boards) {
        vector.compress(chosen).store_slice(&mut words[at..][..V::LEN]);
    }
}
