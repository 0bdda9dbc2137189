//! The easiest of the chains that have been found.

use crate::rate::step::{Statement, Step};

/// Which finds are wanted. They come with the easiest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Easiest,
    /// The easiest for each conclusion, as a chain wants that has others nested in it.
    Every,
}

/// The finds that have not been bettered. The lower a key, the easier.
pub struct Picks<Key, Find> {
    wanted: Wanted,
    /// Every find that was the best of its slot when it came, in the order of offers.
    finds: Vec<(Key, usize, Find)>,
    /// By conclusion, or only one: how many finds there were once the best had come.
    slots: Vec<u32>,
}

impl<Key: Ord + Copy, Find> Picks<Key, Find> {
    pub fn new(wanted: Wanted) -> Self {
        let slots = if wanted == Wanted::Every { 2 * 729 } else { 1 };
        Self { wanted, finds: Vec::new(), slots: vec![0; slots] }
    }

    fn best(&self, slot: usize) -> Option<Key> {
        Some(self.finds[self.slots[slot].checked_sub(1)? as usize].0)
    }

    fn slot(&self, conclusion: Statement) -> usize {
        if self.wanted == Wanted::Every { conclusion.index() } else { 0 }
    }

    /// Whether nothing of this key or higher is wanted any more.
    pub fn is_past(&self, key: Key) -> bool {
        self.wanted == Wanted::Easiest && self.best(0).is_some_and(|best| best <= key)
    }

    pub fn wants(&self, conclusion: Statement, key: Key) -> bool {
        self.best(self.slot(conclusion)).is_none_or(|best| key < best)
    }

    pub fn offer(&mut self, conclusion: Statement, key: Key, find: impl FnOnce() -> Find) {
        if self.wants(conclusion, key) {
            let slot = self.slot(conclusion);
            self.finds.push((key, slot, find()));
            self.slots[slot] = self.finds.len() as u32;
        }
    }

    pub fn into_steps(self, step: impl FnMut(Find) -> Step) -> Vec<Step> {
        let numbered = (1..).zip(self.finds);
        let best = numbered.filter(|&(number, (_, slot, _))| self.slots[slot] == number);
        let mut finds: Vec<_> = best.map(|(_, find)| find).collect();
        finds.sort_by_key(|&(key, ..)| key);
        finds.into_iter().map(|(.., find)| find).map(step).collect()
    }
}
