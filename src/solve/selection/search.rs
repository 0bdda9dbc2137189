//! The textbook searches for permutations and combinations. A candidate is an item's position.
//!
//! With `distinct`, an item may be used only after its earlier twin, which keeps the first of each
//! selection of values.

use crate::puzzle::Selection;
use crate::solve::backtrack::{Search, next_below};
use crate::solve::trace::Explain;

/// A search whose solutions end in a selection from the items that their prefix leaves.
pub trait Blockwise: Search {
    /// The same search of `k` among the items 0 to `items`, all different.
    fn plain(items: usize, k: usize) -> Self;

    /// Makes the search stop at prefixes of this length.
    fn stop_at(&mut self, length: usize);

    /// The items that may follow a prefix.
    fn pool(&self, prefix: &[u32], pool: &mut Vec<u32>);
}

/// The items in use so far.
struct Taken {
    used: Vec<bool>,
    earlier_twins: Vec<Option<usize>>,
    count: usize,
    /// How many make a solution.
    wanted: usize,
}

impl Taken {
    fn new(earlier_twins: Vec<Option<usize>>, wanted: usize) -> Self {
        Self { used: vec![false; earlier_twins.len()], earlier_twins, count: 0, wanted }
    }

    fn is_free(&self, item: usize) -> bool {
        !self.used[item] && self.earlier_twins[item].is_none_or(|twin| self.used[twin])
    }

    fn take(&mut self, item: u32) -> bool {
        let is_free = self.is_free(item as usize);
        if is_free {
            self.used[item as usize] = true;
            self.count += 1;
        }
        is_free
    }

    fn give_back(&mut self, item: u32) {
        self.used[item as usize] = false;
        self.count -= 1;
    }

    fn is_complete(&self) -> bool {
        self.count == self.wanted
    }

    fn objection(&self, item: u32) -> &'static str {
        if self.used[item as usize] { "in use" } else { "equal to an earlier item" }
    }
}

/// The search for permutations.
pub struct Arrangement(Taken);

impl Arrangement {
    pub fn new(of: &Selection) -> Self {
        Self(Taken::new(of.earlier_twins(), of.k()))
    }
}

impl Search for Arrangement {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let items = self.0.used.len();
        next_below(items, previous).filter(|_| !self.is_complete() && self.0.wanted <= items)
    }

    fn place(&mut self, item: u32) -> bool {
        self.0.take(item)
    }

    fn take_back(&mut self, item: u32) {
        self.0.give_back(item);
    }

    fn is_complete(&self) -> bool {
        self.0.is_complete()
    }
}

impl Explain for Arrangement {
    fn objection(&self, item: u32) -> &'static str {
        self.0.objection(item)
    }
}

impl Blockwise for Arrangement {
    fn plain(items: usize, k: usize) -> Self {
        Self(Taken::new(vec![None; items], k))
    }

    fn stop_at(&mut self, length: usize) {
        self.0.wanted = length;
    }

    fn pool(&self, _: &[u32], pool: &mut Vec<u32>) {
        pool.clear();
        pool.extend((0..).zip(&self.0.used).filter(|(_, used)| !**used).map(|(item, _)| item));
    }
}

/// The search for combinations. It stops trying items when too few are left to finish.
pub struct Choice {
    taken: Taken,
    k: usize,
    /// For each item, how many are lost by passing it over: itself and its later twins.
    forfeits: Vec<usize>,
    /// For each place so far, its first candidate and the number of items that can still be used.
    places: Vec<(u32, usize)>,
}

impl Choice {
    pub fn new(of: &Selection) -> Self {
        Self::with_twins(of.earlier_twins(), of.k())
    }

    fn with_twins(earlier_twins: Vec<Option<usize>>, k: usize) -> Self {
        let mut forfeits = vec![1; earlier_twins.len()];
        for (item, twin) in earlier_twins.iter().enumerate().rev() {
            if let &Some(twin) = twin {
                forfeits[twin] += forfeits[item];
            }
        }
        Self { places: vec![(0, forfeits.len())], taken: Taken::new(earlier_twins, k), k, forfeits }
    }
}

impl Search for Choice {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let (first, usable) = self.places.last_mut().filter(|_| !self.taken.is_complete())?;
        if let Some(passed) = previous.filter(|&passed| self.taken.is_free(passed as usize)) {
            *usable -= self.forfeits[passed as usize];
        }
        (*usable >= self.k - self.taken.count).then(|| previous.map_or(*first, |passed| passed + 1))
    }

    fn place(&mut self, item: u32) -> bool {
        let (_, usable) = self.places[self.taken.count];
        let is_free = self.taken.take(item);
        if is_free {
            self.places.push((item + 1, usable - 1));
        }
        is_free
    }

    fn take_back(&mut self, item: u32) {
        self.taken.give_back(item);
        self.places.pop();
    }

    fn is_complete(&self) -> bool {
        self.taken.is_complete()
    }
}

impl Explain for Choice {
    fn objection(&self, item: u32) -> &'static str {
        self.taken.objection(item)
    }
}

impl Blockwise for Choice {
    fn plain(items: usize, k: usize) -> Self {
        Self::with_twins(vec![None; items], k)
    }

    fn stop_at(&mut self, length: usize) {
        self.taken.wanted = length;
    }

    fn pool(&self, prefix: &[u32], pool: &mut Vec<u32>) {
        pool.clear();
        pool.extend(prefix.last().map_or(0, |last| last + 1)..self.forfeits.len() as u32);
    }
}
