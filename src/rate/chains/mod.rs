//! The techniques that follow statements from one to the next.
//!
//! A candidate that is true makes the others of its cell false, and its digit false in its units: a
//! weak link. One that is false makes the last of a cell true, or the last place of a unit: a strong link.

mod bitset;
pub mod dynamic;
mod graph;
pub mod linear;
mod memory;
pub mod multiple;
mod web;

pub use memory::Memory;

use super::board::{Board, Group};
use super::step::{Statement, Step};

/// A board with fewer candidates than these words have bits takes the quicker, narrow sets.
const NARROW: usize = 4;
const WIDE: usize = 12;

fn is_narrow(board: &Board) -> bool {
    board.marks.0.iter().map(|cells| cells.len()).sum::<usize>() < 64 * NARROW
}

/// Which finds are wanted. They come with the easiest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Easiest,
    /// The easiest for each conclusion, as a chain wants that has others nested in it.
    Every,
}

/// The finds that have not been bettered. The lower a key, the easier.
struct Picks<Key, Find> {
    wanted: Wanted,
    /// Every find that was the best of its slot when it came, in the order of offers.
    finds: Vec<(Key, usize, Find)>,
    /// By conclusion, or only one: how many finds there were once the best had come.
    slots: Vec<u32>,
}

impl<Key: Ord + Copy, Find> Picks<Key, Find> {
    fn new(wanted: Wanted) -> Self {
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
    fn is_past(&self, key: Key) -> bool {
        self.wanted == Wanted::Easiest && self.best(0).is_some_and(|best| best <= key)
    }

    fn wants(&self, conclusion: Statement, key: Key) -> bool {
        self.best(self.slot(conclusion)).is_none_or(|best| key < best)
    }

    fn offer(&mut self, conclusion: Statement, key: Key, find: impl FnOnce() -> Find) {
        if self.wants(conclusion, key) {
            let slot = self.slot(conclusion);
            self.finds.push((key, slot, find()));
            self.slots[slot] = self.finds.len() as u32;
        }
    }

    fn into_steps(self, step: impl FnMut(Find) -> Step) -> Vec<Step> {
        let numbered = (1..).zip(self.finds);
        let best = numbered.filter(|&(number, (_, slot, _))| self.slots[slot] == number);
        let mut finds: Vec<_> = best.map(|(_, find)| find).collect();
        finds.sort_by_key(|&(key, ..)| key);
        finds.into_iter().map(|(.., find)| find).map(step).collect()
    }
}

/// What is known of a group: that one of its candidates is true.
fn one_is_true(group: Group) -> String {
    match group.unit() {
        Some((unit, digit)) => format!("wherever {} is in {unit}", digit + 1),
        None => format!("whichever digit is in {}", group.member(0).cell),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rate::{Candidate, Rating, Start, ladder};
    use crate::solve::Unwatched;

    fn start() -> Start {
        let line =
            ".7....8.94.8.............3..52...16.9..6.2...68.71.9...2.3..75..9..7...8...1.6...";
        Start::of(&line.parse().unwrap(), &Unwatched).unwrap()
    }

    /// The numbers of the finds of each sort of chain, all of which agree with the solution.
    fn sound_finds(Start { board, solution }: &Start, levels: usize) -> Vec<usize> {
        let plain = [linear::find, multiple::find].map(|find| find(board, Wanted::Every));
        let dynamic = |level| {
            dynamic::find(board, level, Wanted::Every, &mut Memory::default(), &Unwatched).unwrap()
        };
        let is_true = |it: Candidate| solution[it.cell.index()] == it.value();
        let is_sound = |it: &Step| it.places.is_none_or(is_true) && !it.removes().any(is_true);
        let all = plain.into_iter().chain((0..levels).map(dynamic));
        all.inspect(|steps| assert!(steps.iter().all(is_sound))).map(|steps| steps.len()).collect()
    }

    /// Nested chains are needed only by puzzles that take long, but they find steps on any board.
    #[test]
    fn each_level_finds_more_and_nothing_false() {
        let (mut start, most) = (start(), Rating::from_tenths(84));
        let mut ladder = ladder::Ladder::default();
        while let Ok(Some(step)) = ladder.next_step(&start.board, &start.solution, most, &Unwatched)
        {
            step.apply(&mut start.board);
        }
        let finds = sound_finds(&start, 6);
        assert!(0 < finds[2] && finds[2] < finds[3] && finds[3] < finds[4], "{finds:?}");
    }

    #[test]
    fn a_board_with_many_candidates_takes_the_wide_sets() {
        let mut start = start();
        start.board.values[..27].fill(0);
        start.board = Board::new(&start.board.values);
        assert!(!is_narrow(&start.board) && !sound_finds(&start, 2).contains(&0));
    }
}
