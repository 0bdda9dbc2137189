//! The techniques that are a fixed pattern. In their diagrams `*` marks a cell that loses a candidate,
//! and `/` a cell that lacks the digit.

pub mod exclusion;
pub mod fish;
pub mod grave;
pub mod hidden;
pub mod locked;
pub mod naked;
pub mod single;
pub mod unique;
pub mod wing;

use std::cmp::Ordering;

use super::grid::{Mask, bits, size};
use super::step::Step;

type Visit<'a> = &'a mut dyn FnMut(Mask, Mask) -> Option<Step>;

/// Visits each choice of `N` masks that have `N` bits among them, as the chosen and those bits, until
/// a visit gives a step. A mask of one bit is a single, and no part of a set.
#[inline]
fn each_set<const N: usize>(masks: &[Mask; 9], visit: Visit) -> Option<Step> {
    let fits = |at: usize| Mask::from(size(masks[at]).wrapping_sub(2) < N - 1) << at;
    let usable = (0..9).fold(0, |usable, at| usable | fits(at));
    if size(usable) < N { None } else { extend::<N>(masks, usable, [0, 0], visit) }
}

/// Adds each usable mask to a choice, which is given as the chosen and their bits.
fn extend<const N: usize>(
    masks: &[Mask; 9],
    usable: Mask,
    choice: [Mask; 2],
    visit: Visit,
) -> Option<Step> {
    bits(usable).find_map(|at| {
        let (chosen, union) = (choice[0] | 1 << at, choice[1] | masks[at]);
        match (size(chosen) == N, size(union).cmp(&N)) {
            (true, Ordering::Equal) => visit(chosen, union),
            (true, _) | (_, Ordering::Greater) => None,
            _ => extend::<N>(masks, usable & (!1 << at), [chosen, union], visit),
        }
    })
}

/// The bits that the masks at these places have among them.
fn union_of(masks: &[Mask; 9], places: Mask) -> Mask {
    bits(places).fold(0, |union, at| union | masks[at])
}

/// Every part of a mask that has so many bits.
fn parts_of(mask: Mask, bits: usize) -> impl Iterator<Item = Mask> {
    let parts = std::iter::successors(Some(0), move |&part: &Mask| {
        Some(part.wrapping_sub(mask) & mask).filter(|&next| next != 0)
    });
    parts.filter(move |&part| size(part) == bits)
}
