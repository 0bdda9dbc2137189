//! A set of small numbers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::rate::board::Board;
use crate::rate::grid::bits;

/// A board with fewer candidates than these words have bits takes the quicker, narrow sets.
pub const NARROW: usize = 4;
pub const WIDE: usize = 12;

pub fn is_narrow(board: &Board) -> bool {
    board.marks.0.iter().map(|cells| cells.len()).sum::<usize>() < 64 * NARROW
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bitset<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bitset<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([u64::MAX; WORDS]);

    /// No word is indexed by the number, so the set can stay in registers.
    pub fn of(number: usize) -> Self {
        Self(std::array::from_fn(|at| u64::from(at == number / 64) << (number % 64)))
    }

    pub fn add(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    pub fn has(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(at, word)| bits(word).map(move |bit| 64 * at + bit))
    }
}

impl<const WORDS: usize> BitOr for Bitset<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> BitOrAssign for Bitset<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> BitAnd for Bitset<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> Sub for Bitset<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
