//! The textbook search for permutations and combinations. A candidate is an item's position.
//!
//! With `distinct`, an item may be used only after its earlier twin, which keeps the first of each
//! selection of values. With `repeat`, an item never counts as used.

use crate::puzzle::Selection;
use crate::solve::backtrack::Search;
use crate::solve::trace::Explain;

pub struct Selecting {
    is_ordered: bool,
    repeats: bool,
    skips_taken: bool,
    /// How many items make a solution.
    pub length: usize,
    used: Vec<bool>,
    earlier_twins: Vec<Option<usize>>,
    /// For each item, how many are lost by passing it over: itself and its later twins.
    forfeits: Vec<isize>,
    /// For each place so far, its first candidate, and how many more items may be lost before too few
    /// are left to finish.
    places: Vec<(u32, isize)>,
}

impl Selecting {
    /// Tests every item, as the textbook does.
    pub fn new(of: &Selection, is_ordered: bool) -> Self {
        Self { skips_taken: false, ..Self::quick(of, is_ordered) }
    }

    /// Goes straight to the next free item.
    pub fn quick(of: &Selection, is_ordered: bool) -> Self {
        Self::with_twins(of.earlier_twins(), of.k(), is_ordered, of.repeat)
    }

    /// The same search for `k` among so many items, which all differ.
    pub fn among(&self, items: usize, k: usize) -> Self {
        Self::with_twins(vec![None; items], k, self.is_ordered, self.repeats)
    }

    fn with_twins(twins: Vec<Option<usize>>, k: usize, is_ordered: bool, repeats: bool) -> Self {
        let mut forfeits = vec![1; twins.len()];
        for (item, twin) in twins.iter().enumerate().rev() {
            if let &Some(twin) = twin {
                forfeits[twin] += forfeits[item];
            }
        }
        let spare =
            if repeats { 0 } else { twins.len().checked_sub(k).map_or(-1, |it| it as isize) };
        let (used, places) = (vec![false; twins.len()], vec![(0, spare)]);
        let (length, skips_taken) = (k, true);
        Self {
            is_ordered,
            repeats,
            skips_taken,
            length,
            used,
            earlier_twins: twins,
            forfeits,
            places,
        }
    }

    /// The items that may come next, where none has a twin.
    pub fn pool(&self) -> impl Iterator<Item = u32> {
        let (first, _) = self.places[self.places.len() - 1];
        (first..self.used.len() as u32).filter(|&item| !self.used[item as usize])
    }

    fn is_free(&self, item: usize) -> bool {
        !self.used[item] && self.earlier_twins[item].is_none_or(|twin| self.used[twin])
    }
}

impl Search for Selecting {
    #[inline]
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let next = match previous {
            Some(passed) => passed + 1,
            None if self.is_complete() => return None,
            None => self.places.last()?.0,
        };
        let place = self.places.len() - 1;
        // Only a combination without repeats loses the items that it passes over.
        if let Some(passed) = previous.filter(|_| !self.is_ordered && !self.repeats)
            && self.is_free(passed as usize)
        {
            self.places[place].1 -= self.forfeits[passed as usize];
        }
        let end = if self.places[place].1 < 0 { 0 } else { self.used.len() };
        let found = (next as usize..end).find(|&item| !self.skips_taken || self.is_free(item));
        found.map(|item| item as u32)
    }

    #[inline]
    fn place(&mut self, item: u32) -> bool {
        let is_free = self.skips_taken || self.is_free(item as usize);
        if is_free {
            self.used[item as usize] = !self.repeats;
            let first = if self.is_ordered { 0 } else { item + u32::from(!self.repeats) };
            self.places.push((first, self.places[self.places.len() - 1].1));
        }
        is_free
    }

    fn take_back(&mut self, item: u32) {
        self.used[item as usize] = false;
        self.places.pop();
    }

    fn is_complete(&self) -> bool {
        self.places.len() - 1 == self.length
    }
}

impl Explain for Selecting {
    fn objection(&self, item: u32) -> &'static str {
        if self.used[item as usize] { "in use" } else { "equal to an earlier item" }
    }
}
