//! Nishio, dynamic chains and nested chains: an assumption is followed with all that it has removed
//! so far, until it clashes, or until every case of a candidate, cell or unit agrees on something.
//!
//! ```text
//!          ┌→ r1c5≠2 ─┐
//! r1c1=2 ──┤          ├→ r2c6=2 → ... → r7c3=4 and r7c3≠4
//!          └→ r3c1≠2 → r3c8=2 → r3c4≠2 ─┘
//! ```
//!
//! Nishio stays on one digit. Each level above the plain one may use more where singles get stuck:
//! pointing, claiming, pairs and X-wings; then forcing chains; then those from cells and units; then
//! dynamic chains, four levels lower.

use std::sync::Arc;

use super::bitset::{NARROW, WIDE, is_narrow};
use super::graph::one_is_true;
use super::memory::{Known, Memory};
use super::picks::{Picks, Wanted};
use super::web::{Rules, Web};
use super::{linear, multiple};
use crate::puzzle::{Nine, Stopped};
use crate::rate::board::{Board, Group};
use crate::rate::grid::{Candidate, Cells, Marks, size};
use crate::rate::patterns::{fish, hidden, locked, naked};
use crate::rate::scale::Technique;
use crate::rate::step::{Statement, Step};
use crate::solve::Control;

/// Of two finds that are as long, the earlier sort is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    EitherWay,
    Cell,
    Unit,
    Clash,
}

struct Search<'a> {
    board: &'a Board,
    /// A step with nothing in it but its technique and its lowest rating.
    blank: Step,
    picks: Picks<(usize, Sort), Box<Step>>,
}

/// Only what the solution denies can clash, so nothing else is tried.
pub fn nishio(board: &Board, solution: &Nine) -> Result<Vec<Step>, Stopped> {
    let mut search = Search::new(board, Technique::Nishio, 0, Wanted::Easiest);
    // A digit has at most 81 places.
    let mut web = Web::<2>::new();
    for candidate in board.candidates() {
        let holds = solution[candidate.cell.index()] != candidate.value();
        let assumed = Statement { candidate, holds };
        web.grow(board, assumed, true, &mut |_| Ok(None))?;
        search.clash(&web, assumed);
    }
    Ok(search.picks.into_steps(|step| *step))
}

pub fn find(
    board: &Board,
    level: usize,
    wanted: Wanted,
    memory: &mut Memory,
    control: &dyn Control,
) -> Result<Vec<Step>, Stopped> {
    let mut search = match level {
        0 => Search::new(board, Technique::DynamicChains, 0, wanted),
        1 => Search::new(board, Technique::DynamicChainsPlus, 0, wanted),
        _ => Search::new(board, Technique::NestedChains, 5 * (level - 2), wanted),
    };
    let rules = &mut |board: &Board| rules(board, level, memory, control);
    match is_narrow(board) {
        true => search.run::<NARROW>(rules, control)?,
        false => search.run::<WIDE>(rules, control)?,
    }
    Ok(search.picks.into_steps(|step| *step))
}

/// The steps of the lowest level that finds any on a board, unless that is above `most`.
fn rules(
    board: &Board,
    most: usize,
    memory: &mut Memory,
    control: &dyn Control,
) -> Result<Option<Arc<[Step]>>, Stopped> {
    let mut known = if most > 0 { memory.recall(&board.marks) } else { None };
    for level in known.as_ref().map_or(0, |known| known.level) + 1..=most {
        if known.as_ref().is_some_and(|known| !known.steps.is_empty()) {
            break;
        }
        let steps = match level {
            1 => patterns(board),
            2 => linear::find(board, Wanted::Every),
            3 => multiple::find(board, Wanted::Every),
            _ => find(board, level - 4, Wanted::Every, &mut Memory::default(), control)?,
        };
        memory.keep(&board.marks, known.insert(Known { level, steps: steps.into() }).clone());
    }
    Ok(known.filter(|known| known.level <= most).map(|known| known.steps))
}

/// All the finds of the first pattern that has any.
fn patterns(board: &Board) -> Vec<Step> {
    let mut steps = Vec::new();
    for pattern in [locked::find, hidden::find::<2>, naked::find::<2>, fish::find::<2>] {
        if steps.is_empty() {
            pattern(board, &mut |step| {
                steps.push(step);
                None
            });
        }
    }
    steps
}

impl<'a> Search<'a> {
    fn new(board: &'a Board, technique: Technique, added: usize, wanted: Wanted) -> Self {
        let blank = Step::new(technique, Cells::default()).harder_by(added);
        Self { board, blank, picks: Picks::new(wanted) }
    }

    fn run<const W: usize>(&mut self, rules: Rules, control: &dyn Control) -> Result<(), Stopped> {
        let board = self.board;
        let (mut webs, mut numbers) = (Vec::with_capacity(64 * W), [0; 729]);
        let (mut web, mut denial) = (Web::<W>::new(), Web::new());
        let is_open = |candidate: &Candidate| size(board.digits(candidate.cell)) > 1;
        for candidate in board.candidates().filter(is_open) {
            control.tick()?;
            for (web, holds) in [(&mut web, true), (&mut denial, false)] {
                let assumed = Statement { candidate, holds };
                web.grow(board, assumed, false, rules)?;
                self.clash(web, assumed);
            }
            if size(board.digits(candidate.cell)) > 2 {
                self.agreement(&[&web, &denial], Sort::EitherWay, None);
            }
            numbers[candidate.index()] = webs.len();
            webs.push(web.take());
        }
        let mut cases = Vec::new();
        for group in board.groups_in_order().filter(|&it| board.members(it).all(|it| is_open(&it)))
        {
            cases.clear();
            cases.extend(board.members(group).map(|member| &webs[numbers[member.index()]]));
            let sort = if group.unit().is_some() { Sort::Unit } else { Sort::Cell };
            self.agreement(&cases, sort, Some(group));
        }
        Ok(())
    }

    fn clash<const W: usize>(&mut self, web: &Web<W>, assumed: Statement) {
        let Some(ends) = web.clash else { return };
        let (conclusion, length) = (assumed.denied(), web.length(&ends));
        self.picks.offer(conclusion, (length, Sort::Clash), || {
            let mut step = self.blank.clone().concluding(conclusion).of_length(length);
            let words = web.trace(self.board, &ends, &mut step);
            Box::new(step.because(self.board, || format!("{words}, a contradiction")))
        });
    }

    /// One of the cases is true: those of a group, or else a candidate and its denial.
    fn agreement<const W: usize>(&mut self, cases: &[&Web<W>], sort: Sort, group: Option<Group>) {
        for holds in [true, false] {
            let known = cases.iter().map(|web| web.known[usize::from(holds)]);
            let common = known.reduce(|all, known| all.and(&known)).unwrap_or_default();
            for candidate in common.iter() {
                let conclusion = Statement { candidate, holds };
                if holds && size(self.board.digits(candidate.cell)) == 1 {
                    continue;
                }
                let length = cases.iter().map(|web| web.length(&[web.number(candidate)])).sum();
                self.picks.offer(conclusion, (length, sort), || {
                    let step = self.blank.clone().concluding(conclusion).of_length(length);
                    let mut step = step.resting_on(group.map_or(Marks::default(), Group::marks));
                    let trace =
                        |web: &&Web<W>| web.trace(self.board, &[web.number(candidate)], &mut step);
                    let words: Vec<_> = cases.iter().map(trace).collect();
                    Box::new(step.because(self.board, || {
                        let cases = group.map_or("either way".into(), one_is_true);
                        format!("{cases}: {}", words.join("; "))
                    }))
                });
            }
        }
    }
}
