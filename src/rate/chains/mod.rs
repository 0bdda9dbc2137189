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
mod picks;
mod web;

pub use memory::Memory;
pub use picks::Wanted;

#[cfg(test)]
mod tests {
    use super::bitset::is_narrow;
    use super::*;
    use crate::rate::board::Board;
    use crate::rate::step::Step;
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
        let memory = &mut Memory::default();
        while let Ok(Some(step)) =
            ladder::next_step(&start.board, &start.solution, most, memory, &Unwatched)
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
