//! Aligned pair and triplet exclusion. Two or three cells cannot be filled in a way that empties a
//! cell which sees them all. A candidate that is in no other way of filling them is false.
//!
//! ```text
//! 123* 45 . | 14 . . | 15 . .     with 1 in the first cell, neither 4 nor 5 fits the second
//! ```

use crate::puzzle::wording::one_of;
use crate::rate::board::Board;
use crate::rate::grid::{Cell, Cells, Marks, Mask, bits, size};
use crate::rate::scale::Technique;
use crate::rate::step::Step;

pub fn pair(board: &Board) -> Option<Step> {
    let (small, mut firsts) = (board.cells_with(2), board.open);
    firsts.find_map(|first| {
        let near = small & first.peers();
        let mut seconds = board.open.after(first).filter(|_| near.has_several());
        seconds.find_map(|second| {
            let witnesses = Some(near & second.peers()).filter(|cells| cells.has_several())?;
            exclude(board, Technique::AlignedPairExclusion, [first, second], witnesses)
        })
    })
}

/// The third cell is a small one that sees one of the other two.
pub fn triplet(board: &Board) -> Option<Step> {
    let small = board.cells_with(2) | board.cells_with(3);
    let mut pairs = board.open.flat_map(|a| board.open.after(a).map(move |b| (a, b)));
    pairs.find_map(|(first, second)| {
        let near =
            Some(small & first.peers() & second.peers()).filter(|near| near.has_several())?;
        // The third cell must see two witnesses.
        let add =
            |[once, twice]: [Cells; 2], it: Cell| [once | it.peers(), twice | once & it.peers()];
        let [_, seeing_two] = near.fold(Default::default(), add);
        let mut thirds = (small & seeing_two & (first.peers() | second.peers())) - first - second;
        thirds.find_map(|third| {
            let witnesses = near & third.peers();
            // Three cells that could each be the third are tried once.
            let is_third = |cell: Cell, other: Cell| {
                small.has(cell) && (other.peers() | third.peers()).has(cell) && third.0 < cell.0
            };
            if is_third(first, second) || is_third(second, first) {
                return None;
            }
            exclude(board, Technique::AlignedTripletExclusion, [first, second, third], witnesses)
        })
    })
}

fn exclude<const N: usize>(
    board: &Board,
    technique: Technique,
    base: [Cell; N],
    witnesses: Cells,
) -> Option<Step> {
    let own = base.map(|cell| board.digits(cell));
    let all = own.iter().fold(0, |all, own| all | own);
    let (mut sets, mut count) = ([0; 13], 0);
    for cell in witnesses {
        sets[count] = board.digits(cell);
        count += usize::from(sets[count] & !all == 0);
    }
    if count == 0 {
        return None;
    }
    let sees = |a: usize, b: usize| if base[a].peers().has(base[b]) { Mask::MAX } else { 0 };
    // The last cell is left every digit that completes no witness's set.
    let (last, mut possible) = (N - 1, [0; N]);
    let mut fill = |chosen: [Mask; 2]| {
        let taken = chosen[0] | chosen[1];
        let mut left = own[last] & !(chosen[0] & sees(0, last)) & !(chosen[1] & sees(1, last));
        for missing in sets[..count].iter().map(|set| set & !taken) {
            left &= !([Mask::MAX, missing, 0][size(missing).min(2)]);
        }
        if left != 0 {
            possible[0] |= chosen[0];
            possible[1] |= chosen[1];
            possible[last] |= left;
        }
    };
    for first in bits(own[0]).map(|digit| 1 << digit) {
        match N {
            2 => fill([first, 0]),
            _ => bits(own[1] & !(first & sees(0, 1))).for_each(|digit| fill([first, 1 << digit])),
        }
    }
    if possible == own {
        return None;
    }
    let lost = |at: usize| bits(own[at] & !possible[at]).map(move |digit| base[at].with(digit));
    let (marks, cells) = (Marks::from_iter((0..N).flat_map(lost)), Cells::from_iter(base));
    let used: Cells = witnesses.filter(|&cell| board.digits(cell) & !all == 0).collect();
    let step = Step::removing(technique, cells | used, marks, board)?;
    Some(step.because(board, || {
        let (lost, used) = (one_of(&Vec::from_iter(marks.iter())), one_of(&Vec::from_iter(used)));
        format!("every way to fill {cells} with {lost} repeats a digit or empties {used}")
    }))
}
