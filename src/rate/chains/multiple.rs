//! Cell and unit forcing chains: a chain from each candidate of a cell, or from each place of a digit
//! in a unit, and all end in one statement.
//!
//! ```text
//! r1c1=2 → r1c5≠2 → r1c5=7 ─┐
//! r1c1=4 → r6c1≠4 → r6c5=4 ─┼→ r6c5≠7
//! r1c1=7 → r3c3≠7 → r6c3=7 ─┘
//! ```

use super::bitset::{Bitset, NARROW, WIDE, is_narrow};
use super::graph::{Graph, Links, in_words, one_is_true};
use super::picks::{Picks, Wanted};
use crate::rate::board::{Board, Group};
use crate::rate::grid::{Cells, lowest, size};
use crate::rate::scale::Technique;
use crate::rate::step::{Statement, Step};

pub fn find(board: &Board, wanted: Wanted) -> Vec<Step> {
    if is_narrow(board) { search::<NARROW>(board, wanted) } else { search::<WIDE>(board, wanted) }
}

fn search<const W: usize>(board: &Board, wanted: Wanted) -> Vec<Step> {
    let (graph, mut picks) = (Graph::<W>::new(board), Picks::new(wanted));
    let numbers = |group| board.members(group).map(|member| graph.number(member));
    // The scale's rater comes to a unit through its first place, and passes over cells of two candidates.
    let is_tried = |&group: &Group| {
        let first = group.member(lowest(board.left(group)));
        size(board.left(group)) > 2 && size(board.digits(first.cell)) > 2
    };
    // Where the cases agree that a candidate is true, they also agree that its rivals are false.
    let denied = graph.denied();
    let is_fruitful = |&group: &Group| {
        !numbers(group).fold(Bitset::FULL, |all, member| all & denied[member]).is_empty()
    };
    let groups: Vec<_> = board.groups_in_order().filter(is_tried).filter(is_fruitful).collect();
    if groups.is_empty() {
        return Vec::new();
    }
    let mut ons = graph.reach(Links::Both);
    let mut offs = ons.beginning_with(&graph.excluded);
    // A statement that is new at some depth ends a branch that long, and two others have one at least.
    let mut depth = 0;
    let members: Vec<Vec<_>> = groups.iter().map(|&group| numbers(group).collect()).collect();
    let mut known = vec![[Bitset::EMPTY; 2]; groups.len()];
    while !picks.is_past((2 * depth + 5, false)) && (ons.deepen() | offs.deepen()) {
        depth += 1;
        for ((&group, members), known) in groups.iter().zip(&members).zip(&mut known) {
            for ((holds, reach), known) in [(true, &ons), (false, &offs)].into_iter().zip(known) {
                let row = reach.row(depth);
                let common = members.iter().fold(Bitset::FULL, |all, &member| all & row[member]);
                if common == *known {
                    continue;
                }
                for target in (common - std::mem::replace(known, common)).iter() {
                    let statements =
                        |&from| 2 * reach.distance(from, target) + 2 - usize::from(holds);
                    let length: usize = members.iter().map(statements).sum();
                    let conclusion = Statement { candidate: graph.candidates[target], holds };
                    let key = (length, group.unit().is_some());
                    picks.offer(conclusion, key, || (group, conclusion, length));
                }
            }
        }
    }
    picks.into_steps(|(group, conclusion, length): (Group, Statement, usize)| {
        let technique = match group.unit() {
            Some(_) => Technique::UnitForcingChains,
            None => Technique::CellForcingChains,
        };
        let mut step = Step::new(technique, Cells::default()).resting_on(group.marks());
        let target = graph.number(conclusion.candidate);
        let goals = if conclusion.holds { Bitset::of(target) } else { graph.excluded[target] };
        let branch = |from| {
            let path = ons.path(&graph.excluded, from, goals);
            graph.trace(&mut step, from, &path, Some(target).filter(|_| !conclusion.holds))
        };
        let branches: Vec<_> = numbers(group).map(branch).collect();
        step.concluding(conclusion).of_length(length).because(board, || {
            let branches: Vec<_> = branches.iter().map(|branch| in_words(branch)).collect();
            format!("{}: {}", one_is_true(group), branches.join("; "))
        })
    })
}
