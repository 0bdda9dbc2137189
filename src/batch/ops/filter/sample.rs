//! A random sample of a stream. Each puzzle draws a number, and those with the lowest are held.

use std::collections::BTreeMap;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::batch::driver::items::Item;
use crate::parse::Nines;

pub struct Reservoir {
    size: usize,
    dice: Pcg32,
    offered: u64,
    /// Each with its file, by its draw and its place in the stream.
    held: BTreeMap<(u64, u64), (usize, Item)>,
}

impl Reservoir {
    pub fn new(size: usize, seed: u64) -> Self {
        // Generators whose states are near each other run alike at first.
        let state = Pcg32::new(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), 0).next_u64();
        Self { size, dice: Pcg32::new(state, seed), offered: 0, held: BTreeMap::new() }
    }

    pub fn offer(&mut self, file: usize, item: Item) {
        let Item::Plain(Nines { grids, lines, .. }) = item else {
            return self.draw(file, || item);
        };
        for (grid, line) in grids.into_iter().zip(lines) {
            self.draw(file, || {
                Item::Plain(Nines { grids: vec![grid], lines: vec![line], ..Nines::default() })
            });
        }
    }

    fn draw(&mut self, file: usize, puzzle: impl FnOnce() -> Item) {
        let key = (self.dice.next_u64(), self.offered);
        self.offered += 1;
        let is_lower = self.held.last_key_value().is_some_and(|(last, _)| key < *last);
        if self.held.len() < self.size || is_lower {
            self.held.insert(key, (file, puzzle()));
        }
        if self.held.len() > self.size {
            self.held.pop_last();
        }
    }

    pub fn into_order(self) -> impl Iterator<Item = (usize, Item)> {
        let mut held = Vec::from_iter(self.held);
        held.sort_unstable_by_key(|&((_, place), _)| place);
        held.into_iter().map(|(_, puzzle)| puzzle)
    }
}
