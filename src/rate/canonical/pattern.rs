//! The smallest pattern of clues. Rows are chosen from the top, and every choice that is smallest so
//! far is kept. Columns and stacks need no search: they are sorted, and stay tied while they are alike.

use super::arrangement::{Arrangement, ORDERS};
use crate::rate::grid::bits;

/// A stack in its place: its three cells in the last row, its number, and the order of its columns,
/// in three, two and three bits. The first cell is the highest bit, so stacks sort as their cells do.
type Stack = u8;

/// Which of three neighbours are still alike: bit 0 for the first two, and bit 1 for the last two.
type Ties = usize;

/// For each of the ties, the orders that move only what is tied, as bits.
const FREE_ORDERS: [u8; 4] = [0b1, 0b11, 0b101, 0b11_1111];

/// What a stack becomes by a row: by its ties, its low five bits, and its clues in that row.
static NEXT: [[[Stack; 8]; 32]; 4] = {
    let (mut next, mut at) = ([[[u8::MAX; 8]; 32]; 4], 0);
    while at < 4 * 32 * 8 * 6 {
        let (ties, stack, clues, order) = (at / 1536, at / 48 % 32, at / 6 % 8, at % 6);
        let (old, new) = (ORDERS[stack % 8 % 6], ORDERS[order]);
        let is_free = (ties & 2 != 0 || old[2] == new[2]) && (ties & 1 != 0 || old[0] == new[0]);
        let cells = (clues >> new[0] & 1) << 2 | (clues >> new[1] & 1) << 1 | clues >> new[2] & 1;
        let sorted = (cells << 5 | stack & 0o30 | order) as u8;
        if is_free && sorted < next[ties][stack][clues] {
            next[ties][stack][clues] = sorted;
        }
        at += 1;
    }
    next
};

#[derive(Clone, Copy, Default)]
struct Choice {
    /// The lines that are its rows, five bits each, with the latest lowest. 9 to 17 are columns.
    rows: u64,
    /// The lines that are left for it.
    unused: u32,
    stacks: [Stack; 3],
}

#[derive(Default)]
pub struct Patterns {
    /// Only the first `count` are of use.
    kept: Vec<Choice>,
    next: Vec<Choice>,
    count: usize,
    column_ties: [Ties; 3],
    stack_ties: Ties,
}

fn ties_among([a, b, c]: [u8; 3]) -> Ties {
    usize::from(a == b) | usize::from(b == c) << 1
}

fn cells_of(stack: Stack) -> [u8; 3] {
    [7, 6, 5].map(|bit| stack >> bit & 1)
}

impl Patterns {
    /// The smallest pattern, with the first cell in the lowest bit.
    pub fn smallest(&mut self, lines: &[u16; 18]) -> u128 {
        let start = |unused| Choice { rows: 0, unused, stacks: [0, 0o10, 0o20] };
        self.kept.resize(self.kept.len().max(2), Choice::default());
        self.kept[..2].copy_from_slice(&[0x1ff, 0x1ff << 9].map(start));
        (self.count, self.column_ties, self.stack_ties) = (2, [3; 3], 3);
        let empty = (0..18).fold(0, |empty, line| empty | u32::from(lines[line] == 0) << line);
        let (mut pattern, mut used) = (0, [0; 3]);
        for row in 0..9 {
            let stacks = self.choose(lines, empty, row % 3 == 0);
            self.stack_ties &= ties_among(stacks.map(|stack| stack >> 5));
            let mut clues = 0;
            for (at, stack) in stacks.into_iter().enumerate() {
                self.column_ties[at] &= ties_among(cells_of(stack));
                used[at] |= stack;
                clues |=
                    u32::from([0_u8, 4, 2, 6, 1, 5, 3, 7][usize::from(stack >> 5)]) << (3 * at);
            }
            pattern |= u128::from(clues) << (9 * row);
        }
        // The order of what is blank throughout makes no difference.
        let with_clues = |[_, b, c]: [u8; 3]| usize::from(b != 0) | usize::from(c != 0) << 1;
        self.stack_ties &= with_clues(used.map(|stack| stack >> 5));
        (0..3).for_each(|at| self.column_ties[at] &= with_clues(cells_of(used[at])));
        pattern
    }

    /// Keeps the choices with the smallest next row, and gives that row.
    #[inline(always)]
    fn choose(&mut self, lines: &[u16; 18], empty: u32, opens_band: bool) -> [Stack; 3] {
        if self.next.len() <= 9 * self.count {
            self.next.resize(9 * self.count + 1, Choice::default());
        }
        let tables = self.column_ties.map(|ties| &NEXT[ties & 3]);
        let (stack_ties, next) = (self.stack_ties, &mut self.next[..]);
        let (mut least, mut count) = (u32::MAX, 0);
        for choice in &self.kept[..self.count] {
            let band = if opens_band { u32::MAX } else { 7 << ((choice.rows as u32 & 31) / 3 * 3) };
            // Of the empty lines of a band, one stands for all.
            let (open, empty) = (choice.unused & band, choice.unused & empty);
            let twins = empty & ((empty << 1 & 0o666_666) | (empty << 2 & 0o444_444));
            let shifts = choice.stacks.map(|stack| 3 * (stack >> 3 & 3));
            let rows = [0, 1, 2].map(|at| &tables[at][usize::from(choice.stacks[at] & 31)]);
            for line in bits(open & !twins) {
                let [mut a, mut b, mut c] =
                    [0, 1, 2].map(|at| rows[at][usize::from(lines[line] >> shifts[at] & 7)]);
                if stack_ties & 1 != 0 {
                    (a, b) = (a.min(b), a.max(b));
                }
                if stack_ties & 2 != 0 {
                    (b, c) = (b.min(c), b.max(c));
                    (a, b) = if stack_ties == 3 { (a.min(b), a.max(b)) } else { (a, b) };
                }
                let key = u32::from_be_bytes([0, a, b, c]) & 0xe0_e0e0;
                count &= usize::from(key < least).wrapping_sub(1);
                least = least.min(key);
                let (rows, unused) = (choice.rows << 5 | line as u64, choice.unused & !(1 << line));
                next[count] = Choice { rows, unused, stacks: [a, b, c] };
                count += usize::from(key == least);
            }
        }
        std::mem::swap(&mut self.kept, &mut self.next);
        self.count = count;
        let [_, a, b, c] = least.to_be_bytes();
        [a, b, c]
    }

    /// Visits the arrangements that give the smallest pattern.
    #[inline(always)]
    pub fn each_arrangement(&self, mut visit: impl FnMut(Arrangement)) {
        let orders = |ties: Ties| bits(FREE_ORDERS[ties]).map(|order| ORDERS[order]);
        for choice in &self.kept[..self.count] {
            let is_transposed = choice.rows & 31 >= 9;
            let first = if is_transposed { 9 } else { 0 };
            let rows =
                std::array::from_fn(|row| (choice.rows >> (40 - 5 * row) & 31) as u8 - first);
            for stacks in orders(self.stack_ties) {
                let columns = |at: usize| {
                    let stack = choice.stacks[stacks[at]];
                    let own =
                        ORDERS[usize::from(stack & 7)].map(|col| 3 * (stack >> 3 & 3) + col as u8);
                    orders(self.column_ties[at]).map(move |order| order.map(|col| own[col]))
                };
                for [a, b, c] in columns(0) {
                    for [d, e, f] in columns(1) {
                        for [g, h, i] in columns(2) {
                            let cols = [a, b, c, d, e, f, g, h, i];
                            visit(Arrangement::new(is_transposed, rows, cols));
                        }
                    }
                }
            }
        }
    }
}
