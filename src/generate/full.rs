//! Full sudoku grids: a regular pattern, stirred by swaps that keep the rules. No search is needed, at
//! any size.

use std::hint::select_unpredictable;

use super::dice::Dice;
use crate::puzzle::BoxShape;

/// The largest side of a grid that is made.
const MOST: usize = 16;

/// A grid in rows of `MOST`, with symbols from 0.
type Square = [u8; MOST * MOST];

/// A grid for each stream of random numbers. The grids take turns, so that the processor can work on
/// several at once.
pub fn full_grids(shape: BoxShape, dice: &mut [Dice]) -> Vec<Vec<u8>> {
    let (side, high, wide) = (shape.side(), shape.rows(), shape.cols());
    let pattern = |at: usize| (at / MOST % high * wide + at / MOST / high + at % MOST) % side;
    let pattern: [usize; MOST * MOST] = std::array::from_fn(pattern);
    let regular = |dice: &mut Dice| {
        let mut symbols: Vec<u8> = (0..side as u8).collect();
        dice.shuffle(&mut symbols);
        pattern.map(|symbol| symbols[symbol])
    };
    let mut grids: Vec<Square> = dice.iter_mut().map(regular).collect();
    let (rows, columns) = (Lines::<MOST, 1>::new(high), Lines::<1, MOST>::new(wide));
    for _ in 0..2 * side * side {
        rows.stir_each(side, &mut grids, dice);
        columns.stir_each(side, &mut grids, dice);
    }
    let values = |grid: &Square| {
        let symbols = grid.chunks(MOST).take(side).flat_map(|row| &row[..side]);
        symbols.map(|symbol| symbol + 1).collect()
    };
    grids.iter().map(values).collect()
}

/// The rows of a grid, or its columns. `ACROSS` is the distance between the first cells of two lines, and
/// `ALONG` is that between two cells of a line.
struct Lines<const ACROSS: usize, const ALONG: usize> {
    /// How many lines make a band or a stack.
    group: usize,
    /// For each line, the others of its band or stack.
    partners: [[usize; MOST]; MOST],
}

impl<const ACROSS: usize, const ALONG: usize> Lines<ACROSS, ALONG> {
    fn new(group: usize) -> Self {
        let partners =
            |line| std::array::from_fn(|on| line / group * group + (line + 1 + on) % group);
        Self { group, partners: std::array::from_fn(partners) }
    }

    fn stir_each(&self, side: usize, grids: &mut [Square], dice: &mut [Dice]) {
        for (grid, dice) in grids.iter_mut().zip(dice) {
            // With a constant side, the loops for the most common size are unrolled.
            if side == 9 { self.stir(9, grid, dice) } else { self.stir(side, grid, dice) }
        }
    }

    /// Swaps a cell between two lines of a band or stack. That doubles a symbol in the first line, so
    /// its twin is swapped too, and so on until none is. No branch depends on the symbols.
    #[inline(always)]
    fn stir(&self, side: usize, grid: &mut Square, dice: &mut Dice) {
        let first = dice.below(side);
        let second = self.partners[first][dice.below(self.group - 1)];
        let cell = |line: usize, place: usize| line % MOST * ACROSS + place * ALONG;
        // Four bits for each symbol of the first line hold the symbol opposite it, all in one register.
        let mut opposites = 0_u64;
        for place in 0..side {
            opposites |= u64::from(grid[cell(second, place)])
                .wrapping_shl(4 * u32::from(grid[cell(first, place)]));
        }
        let (mut symbol, mut swapped) =
            (u64::from(grid[cell(first, dice.below(side))] % 16), 0_u32);
        for _ in 0..side {
            symbol = opposites >> (4 * symbol) & 0xf;
            swapped |= 1 << symbol;
        }
        for place in 0..side {
            let (a, b) = (grid[cell(first, place)], grid[cell(second, place)]);
            let kept = select_unpredictable(swapped.wrapping_shr(a.into()) & 1 == 1, b, a);
            (grid[cell(first, place)], grid[cell(second, place)]) = (kept, a ^ b ^ kept);
        }
    }
}
