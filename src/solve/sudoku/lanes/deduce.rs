//! One pass of deductions over every lane, for all digits at once and with no table.
//!
//! 1. In a band, a digit takes one segment in each row and each box, and where it is solved it has
//!    no choice. It leaves the segments that are part of no such assignment.
//! 2. In a stack it takes one segment in each column and each box, and leaves the others likewise.
//!    These two steps also clear a solved digit from all the peers of its cell.
//! 3. A digit with one place left in a row or a box claims that cell.
//! 4. A cell with one candidate is solved, and one with none is a dead end.

use fearless_simd::prelude::*;

use super::bits::{
    Boards, DIGITS, FIELD, GUARDS, PITCH, STARTS, cell, solved_across, solved_down, thrice,
};

/// What a pass found, as sets of lanes. A lane that is in none has solved a cell and goes on.
pub struct Pass {
    pub dead: u32,
    pub solved: u32,
    /// It needs a guess.
    pub stalled: u32,
}

#[inline(always)]
pub fn pass<S: Simd>(simd: S, boards: &mut Boards<S>) -> Pass {
    let ops = Ops(simd);
    let across = ops.assignable_across(boards);
    // The digits that still have an assignment, in every band and stack.
    let mut assigned = across[0][0] | across[0][1] | across[0][2];
    let mut in_rows = [Tally::<S>::new(simd); 3];
    let mut twice_in_box = [ops.splat(0); 3];
    thrice!(stack => {
        let mut cells = [[ops.splat(0); 3]; 3];
        thrice!(row => { thrice!(at => {
            cells[row][at] = boards[cell(row, 3 * stack + at)] & across[row][stack];
        })});
        let down = ops.assignable_down(boards, stack, &cells);
        assigned &= down[0] | down[1] | down[2];
        let mut in_box = Tally::<S>::new(simd);
        thrice!(row => {
            let mut in_segment = Tally::<S>::new(simd);
            thrice!(at => {
                let candidates = cells[row][at] & down[at];
                boards[cell(row, 3 * stack + at)] = candidates;
                in_segment.add(candidates);
            });
            in_rows[row].merge(in_segment);
            in_box.merge(in_segment);
        });
        twice_in_box[stack] = in_box.twice;
    });

    let (mut borrows, mut gained, mut filled) = (ops.splat(0), ops.splat(0), ops.splat(DIGITS));
    for stack in 0..3 {
        let mut down = [ops.splat(0); 3];
        thrice!(row => {
            let with_choice = in_rows[row].twice & twice_in_box[stack];
            let mut across = ops.splat(0);
            thrice!(at => {
                let word = &mut boards[cell(row, 3 * stack + at)];
                // Of two claims to a cell only the first stays, so the other shows as a dead end.
                let claims = *word & !with_choice;
                let negated = ops.splat(GUARDS) - claims;
                let claim = claims & negated;
                // An empty field borrows from the next, but then the lane is at a dead end anyway.
                let less_one = *word - STARTS;
                borrows |= less_one;
                let alone = *word & ops.empty_fields(ops.splat(GUARDS) - (*word & less_one));
                *word = claim | *word & ops.empty_fields(negated);
                let solved = claim | alone;
                across |= solved;
                down[at] |= solved;
            });
            gained |= across ^ boards[solved_across(row, stack)];
            boards[solved_across(row, stack)] = across;
        });
        thrice!(at => { boards[solved_down(3 * stack + at)] = down[at]; });
        filled &= down[0] | down[1] | down[2];
    }

    let dead = (borrows & GUARDS | assigned ^ DIGITS).simd_ne(0).to_bitmask() as u32;
    let filled = filled.simd_eq(DIGITS).to_bitmask() as u32 & !dead;
    let solved = if filled == 0 { 0 } else { filled & ops.with_full_lines(boards) };
    let dead = dead | filled & !solved;
    Pass { dead, solved, stalled: gained.simd_eq(0).to_bitmask() as u32 & !dead & !solved }
}

/// The digits that some cells have at least once, and at least twice.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    once: S::u32s,
    twice: S::u32s,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { once: S::u32s::splat(simd, 0), twice: S::u32s::splat(simd, 0) }
    }

    #[inline(always)]
    fn add(&mut self, digits: S::u32s) {
        self.twice |= self.once & digits;
        self.once |= digits;
    }

    #[inline(always)]
    fn merge(&mut self, other: Self) {
        self.add(other.once);
        self.twice |= other.twice;
    }
}

/// The steps of a pass.
#[derive(Clone, Copy)]
struct Ops<S>(S);

impl<S: Simd> Ops<S> {
    #[inline(always)]
    fn splat(self, bits: u32) -> S::u32s {
        S::u32s::splat(self.0, bits)
    }

    /// Step 1: by row and stack, the digits that each segment keeps.
    ///
    /// ```text
    /// X . .        X . .      segment X needs the other two rows to take the other
    /// . a .   or   . . b      two boxes, one way round or the other
    /// . . a        . b .
    /// ```
    #[inline(always)]
    fn assignable_across(self, boards: &Boards<S>) -> [[S::u32s; 3]; 3] {
        let mut open = [[self.splat(0); 3]; 3];
        thrice!(row => { thrice!(stack => {
            let first = cell(row, 3 * stack);
            let elsewhere = boards[solved_across(row, (stack + 1) % 3)]
                | boards[solved_across(row, (stack + 2) % 3)];
            open[row][stack] = (boards[first] | boards[first + 1] | boards[first + 2]) & !elsewhere;
        })});
        let mut kept = open;
        thrice!(row => { thrice!(stack => {
            let (next, last) = (open[(row + 1) % 3], open[(row + 2) % 3]);
            let (left, right) = ((stack + 1) % 3, (stack + 2) % 3);
            kept[row][stack] &= next[left] & last[right] | next[right] & last[left];
        })});
        kept
    }

    /// Step 2: the same for the columns of one stack, where the other two boxes are other fields.
    #[inline(always)]
    fn assignable_down(
        self,
        boards: &Boards<S>,
        stack: usize,
        cells: &[[S::u32s; 3]; 3],
    ) -> [S::u32s; 3] {
        let mut open = [self.splat(0); 3];
        thrice!(at => {
            let elsewhere = boards[solved_down(3 * stack + (at + 1) % 3)]
                | boards[solved_down(3 * stack + (at + 2) % 3)];
            open[at] = (cells[0][at] | cells[1][at] | cells[2][at]) & !elsewhere;
        });
        let mut kept = open;
        thrice!(at => {
            let (left, right) = (open[(at + 1) % 3], open[(at + 2) % 3]);
            kept[at] &= self.band_below(left & self.band_below(right) | right & self.band_below(left));
        });
        kept
    }

    /// Each field takes the bits of the next, and the last takes those of the first. The two bits
    /// above the fields are left for the caller to clear.
    #[inline(always)]
    fn band_below(self, word: S::u32s) -> S::u32s {
        word >> PITCH | word << (2 * PITCH)
    }

    /// All the digits of the fields in which `negated`, a word taken from `GUARDS`, borrowed
    /// nothing: the fields in which that word was empty.
    #[inline(always)]
    fn empty_fields(self, negated: S::u32s) -> S::u32s {
        let guards = negated & GUARDS;
        guards - (guards >> 9)
    }

    /// The lanes in which every row and every column has every digit solved.
    #[inline(always)]
    fn with_full_lines(self, boards: &Boards<S>) -> u32 {
        let mut everywhere = self.splat(DIGITS);
        for row in 0..3 {
            let first = solved_across(row, 0);
            everywhere &= boards[first] | boards[first + 1] | boards[first + 2];
        }
        let mut in_columns = self.splat(FIELD);
        for column in 0..9 {
            let solved = boards[solved_down(column)];
            in_columns &= solved | solved >> PITCH | solved >> (2 * PITCH);
        }
        (everywhere.simd_eq(DIGITS) & in_columns.simd_eq(FIELD)).to_bitmask() as u32
    }
}
