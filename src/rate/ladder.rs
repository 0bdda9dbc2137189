//! The techniques in the order in which they are tried.

use super::board::Board;
use super::chains::{Memory, Wanted, dynamic, linear, multiple};
use super::patterns::{exclusion, fish, grave, hidden, locked, naked, single, unique, wing};
use super::scale::{Rating, Technique};
use super::step::{Step, Take};
use crate::puzzle::{Nine, Stopped};
use crate::solve::Control;

#[derive(Clone, Copy)]
enum Rung {
    /// Gives its easiest find.
    Best(fn(&Board) -> Option<Step>),
    /// Offers its finds until one is taken, the easiest first.
    Each(fn(&Board, Take) -> Option<Step>),
    Chains(fn(&Board, Wanted) -> Vec<Step>),
    Nishio,
}

/// Each with the easiest technique that it finds. Dynamic chains follow, level by level.
const LADDER: [(Technique, Rung); 25] = [
    (Technique::FullHouse, Rung::Best(single::full_house)),
    (Technique::HiddenSingle, Rung::Best(single::hidden)),
    (Technique::DirectPointing, Rung::Each(locked::direct)),
    (Technique::DirectHiddenPair, Rung::Each(hidden::direct::<2>)),
    (Technique::NakedSingle, Rung::Best(single::naked)),
    (Technique::DirectHiddenTriplet, Rung::Each(hidden::direct::<3>)),
    (Technique::Pointing, Rung::Each(locked::find)),
    (Technique::NakedPair, Rung::Each(naked::find::<2>)),
    (Technique::XWing, Rung::Each(fish::find::<2>)),
    (Technique::HiddenPair, Rung::Each(hidden::find::<2>)),
    (Technique::NakedTriplet, Rung::Each(naked::find::<3>)),
    (Technique::Swordfish, Rung::Each(fish::find::<3>)),
    (Technique::HiddenTriplet, Rung::Each(hidden::find::<3>)),
    (Technique::XyWing, Rung::Best(wing::find::<2>)),
    (Technique::XyzWing, Rung::Best(wing::find::<3>)),
    (Technique::UniqueRectangle, Rung::Best(unique::find)),
    (Technique::NakedQuad, Rung::Each(naked::find::<4>)),
    (Technique::Jellyfish, Rung::Each(fish::find::<4>)),
    (Technique::HiddenQuad, Rung::Each(hidden::find::<4>)),
    (Technique::BivalueUniversalGrave, Rung::Best(grave::find)),
    (Technique::AlignedPairExclusion, Rung::Best(exclusion::pair)),
    (Technique::XCycle, Rung::Chains(linear::find)),
    (Technique::AlignedTripletExclusion, Rung::Best(exclusion::triplet)),
    (Technique::Nishio, Rung::Nishio),
    (Technique::CellForcingChains, Rung::Chains(multiple::find)),
];

/// The next step on a board that is not full, unless it is sure to be rated above `most`. One memory
/// serves all the steps of a puzzle.
pub fn next_step(
    board: &Board,
    solution: &Nine,
    most: Rating,
    memory: &mut Memory,
    control: &dyn Control,
) -> Result<Option<Step>, Stopped> {
    for &(_, rung) in LADDER.iter().take_while(|(easiest, _)| easiest.least() <= most) {
        let found = match rung {
            Rung::Best(find) => find(board),
            Rung::Each(find) => find(board, &mut Some),
            Rung::Chains(find) => control.tick().map(|()| find(board, Wanted::Easiest).pop())?,
            Rung::Nishio => dynamic::nishio(board, solution)?.pop(),
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    for (level, _) in (Technique::DynamicChains.least().0..=most.0).step_by(5).enumerate() {
        if let Some(step) = dynamic::find(board, level, Wanted::Easiest, memory, control)?.pop() {
            return Ok(Some(step));
        }
    }
    Ok(None)
}
