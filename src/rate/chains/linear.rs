//! Forcing chains and cycles, in which each statement follows from the one before alone.
//!
//! ```text
//! r1c1=5 → r1c7≠5 → r6c7=5 → r6c2≠5 → r2c2=5 → r1c1≠5      a chain that denies its start
//!
//! r1c1=5 → r1c7≠5 → r1c7=8 → r6c7≠8 → ... → r1c1=5         a cycle: one end of each weak link is
//!                                                          true, so what sees both ends is false
//! ```

use super::bitset::{Bitset, NARROW, WIDE, is_narrow};
use super::graph::{Graph, Links, Reach, Strong, in_words};
use super::picks::{Picks, Wanted};
use crate::rate::board::Board;
use crate::rate::grid::{Cells, Marks};
use crate::rate::scale::{Rating, Technique};
use crate::rate::step::{Statement, Step};

type Key = (Rating, usize, Links);

pub fn find(board: &Board, wanted: Wanted) -> Vec<Step> {
    if is_narrow(board) { search::<NARROW>(board, wanted) } else { search::<WIDE>(board, wanted) }
}

fn key(technique: Technique, length: usize, links: Links) -> Key {
    (technique.least().lengthened(length), length, links)
}

fn search<const W: usize>(board: &Board, wanted: Wanted) -> Vec<Step> {
    let (graph, mut picks) = (Graph::<W>::new(board), Picks::new(wanted));
    let removable = graph.self_denying(Links::Both);
    for (links, cycle, chain) in [
        (Links::X, Technique::XCycle, Some(Technique::XChain)),
        (Links::Y, Technique::YCycle, None),
        (Links::Both, Technique::Cycle, Some(Technique::ForcingChain)),
    ] {
        let is_any_wanted = |picks: &Picks<Key, _>, victims: Bitset<W>, length| {
            let key = key(cycle, length, links);
            victims.iter().any(|victim| picks.wants(Statement::off(graph.candidates[victim]), key))
        };
        if !is_any_wanted(&picks, removable, 4) {
            continue;
        }
        let victims = if links == Links::Both { removable } else { graph.self_denying(links) };
        if !is_any_wanted(&picks, victims, 4) {
            continue;
        }
        let mut search =
            Search { graph: &graph, reach: graph.reach(links), links, picks: &mut picks };
        while search.reach.deepen() {
            let length = 2 * search.reach.depth() + 2;
            search.cycles(cycle, length);
            chain.into_iter().for_each(|chain| search.chains(chain, length));
            if !is_any_wanted(search.picks, victims, length + 2) {
                break;
            }
        }
    }
    picks.into_steps(|step| *step)
}

struct Search<'a, const W: usize> {
    graph: &'a Graph<'a, W>,
    reach: Reach<W>,
    links: Links,
    picks: &'a mut Picks<Key, Box<Step>>,
}

impl<const W: usize> Search<'_, W> {
    fn chains(&mut self, technique: Technique, length: usize) {
        let Self { graph, reach, links, picks } = self;
        let (weak, key) = (graph.weak(*links), key(technique, length, *links));
        let is_turbot = technique == Technique::XChain && length == 6;
        for (start, (&reached, &goals)) in reach.row(reach.depth()).iter().zip(weak).enumerate() {
            if (reached & goals).is_empty() {
                continue;
            }
            let conclusion = Statement::off(graph.candidates[start]);
            picks.offer(conclusion, key, || {
                let technique = if is_turbot { Technique::TurbotFish } else { technique };
                let mut step = Step::new(technique, Cells::default()).concluding(conclusion);
                let chain =
                    graph.trace(&mut step, start, &reach.path(weak, start, goals), Some(start));
                Box::new(step.of_length(length).because(graph.board, || in_words(&chain)))
            });
        }
    }

    /// A cycle is closed by a weak link between two places of a digit, which a third sees.
    fn cycles(&mut self, technique: Technique, length: usize) {
        let Self { graph, reach, links, picks } = self;
        let key = key(technique, length, *links);
        let [before, now] = [1, 0].map(|back| reach.row(reach.depth() - back));
        for &closing in &reach.strong {
            let Strong { off, on, .. } = closing;
            let ends = (now[on] - before[on]) & graph.rivals[off];
            if ends.is_empty() {
                continue;
            }
            for end in ends.iter() {
                let victims = (graph.rivals[off] & graph.rivals[end]).iter();
                let mut victims = victims.map(|victim| Statement::off(graph.candidates[victim]));
                // What sees two cells far apart on a cycle falls to a shorter chain, but Y has no chains.
                let is_worth = *links == Links::Y && !picks.is_past(key);
                if !is_worth && !victims.any(|victim| picks.wants(victim, key)) {
                    continue;
                }
                let mut path = reach.path(graph.weak(*links), on, Bitset::of(end));
                path.push(closing);
                let step = cycle(graph, technique, on, &path).of_length(length);
                for victim in step.removes.iter() {
                    picks.offer(Statement::off(victim), key, || Box::new(step.clone()));
                }
            }
        }
    }
}

fn cycle<const W: usize>(
    graph: &Graph<W>,
    technique: Technique,
    start: usize,
    path: &[Strong],
) -> Step {
    let mut step = Step::new(technique, Cells::default());
    let chain = graph.trace(&mut step, start, path, None);
    let mut seen = [Marks::default(); 2];
    for Statement { candidate, holds } in &chain {
        seen[usize::from(*holds)].0[candidate.digit()] |= candidate.cell.peers() - step.cells;
    }
    step.removes = seen[0].and(&seen[1]).and(&graph.board.marks);
    step.because(graph.board, || format!("{} holds one way round or the other", in_words(&chain)))
}
