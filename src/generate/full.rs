//! Full sudoku grids: a regular pattern, stirred by swaps that keep the rules. No search is needed, at
//! any size.

use super::dice::Dice;
use crate::puzzle::BoxShape;

/// The largest side of a grid that is made.
const MOST: usize = 16;

/// A grid for each stream of random numbers. The grids take turns, so that the processor can work on
/// several at once.
pub fn full_grids(shape: BoxShape, dice: &mut [Dice]) -> Vec<Vec<u8>> {
    let (side, high, wide) = (shape.side(), shape.rows(), shape.cols());
    let pattern = |cell| (cell / side % high * wide + cell / side / high + cell % side) % side;
    let pattern: Vec<usize> = (0..side * side).map(pattern).collect();
    let regular = |dice: &mut Dice| {
        let mut symbols: Vec<u8> = (1..=side as u8).collect();
        dice.shuffle(&mut symbols);
        pattern.iter().map(|&symbol| symbols[symbol]).collect()
    };
    let mut grids: Vec<Vec<u8>> = dice.iter_mut().map(regular).collect();
    let lines = [Lines::new(side, high, side, 1), Lines::new(side, wide, 1, side)];
    for lines in lines.iter().cycle().take(4 * side * side) {
        for (grid, dice) in grids.iter_mut().zip(&mut *dice) {
            // With a constant side, the loops of the most common size are unrolled.
            if side == 9 { lines.stir(9, grid, dice) } else { lines.stir(side, grid, dice) }
        }
    }
    grids
}

/// The rows of a grid, or its columns.
struct Lines {
    /// The distance between the first cells of two lines, and between two cells of a line.
    across: usize,
    along: usize,
    /// For each line, the others of its band or stack.
    partners: Vec<Vec<usize>>,
}

impl Lines {
    fn new(side: usize, group: usize, across: usize, along: usize) -> Self {
        let partners =
            |line| (1..group).map(|on| line / group * group + (line + on) % group).collect();
        Self { across, along, partners: (0..side).map(partners).collect() }
    }

    /// Swaps a cell between two lines of a band or stack. That doubles a value in the first line, so
    /// its twin is swapped too, and so on until none is. No branch depends on the values.
    #[inline(always)]
    fn stir(&self, side: usize, grid: &mut [u8], dice: &mut Dice) {
        let first = dice.below(side);
        let second = self.partners[first][dice.below(self.partners[first].len())];
        let cells = |place: usize| {
            (first * self.across + place * self.along, second * self.across + place * self.along)
        };
        let mut opposite = [0; MOST];
        for (a, b) in (0..side).map(cells) {
            opposite[usize::from(grid[a]) % MOST] = grid[b] % MOST as u8;
        }
        let (mut value, mut swapped) = (grid[cells(dice.below(side)).0], 0_u32);
        for _ in 0..side {
            value = opposite[usize::from(value) % MOST];
            swapped |= 1 << value;
        }
        for (a, b) in (0..side).map(cells) {
            let is_swapped = (swapped >> (grid[a] % MOST as u8) & 1) as u8;
            let difference = (grid[a] ^ grid[b]) * is_swapped;
            grid[a] ^= difference;
            grid[b] ^= difference;
        }
    }
}
