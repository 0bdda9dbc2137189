//! All that follows from one assumption, where consequences build on each other.

use std::sync::Arc;

use super::bitset::Bitset;
use crate::puzzle::Stopped;
use crate::rate::board::{Board, Group};
use crate::rate::grid::{Candidate, Marks, bits, lowest, size};
use crate::rate::step::{Statement, Step};

/// Finds steps on a board that singles have left stuck.
pub type Rules<'a> = &'a mut dyn FnMut(&Board) -> Result<Option<Arc<[Step]>>, Stopped>;

#[derive(Clone, Copy)]
enum Cause {
    Assumed,
    /// By the node with this number.
    Excluded(u16),
    LastOf(Group),
    /// By the rule with this number.
    Rule(u16),
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    statement: Statement,
    cause: Cause,
    /// The nodes that it rests on, and itself.
    support: Bitset<W>,
}

/// A step that was found under the assumption.
struct Rule<const W: usize> {
    step: Step,
    parents: Vec<usize>,
    nodes: Bitset<W>,
}

/// Statements, in the order in which they were reached. A candidate has one at most, until the clash.
pub struct Web<const W: usize> {
    nodes: Vec<Node<W>>,
    numbers: [u16; 729],
    /// What is false, and what is true.
    pub known: [Marks; 2],
    rules: Vec<Rule<W>>,
    /// The nodes that say a candidate is true and that it is false.
    pub clash: Option<[usize; 2]>,
}

/// A candidate's cell, box, row and column, among the groups around it.
const ORDER: [usize; 4] = [0, 1, 3, 2];

impl<const W: usize> Web<W> {
    pub fn new() -> Self {
        let (nodes, known) = (Vec::with_capacity(64 * W), Default::default());
        Self { nodes, numbers: [0; 729], known, rules: Vec::new(), clash: None }
    }

    /// What has grown, in no more memory than it needs. This web keeps its room for the next.
    pub fn take(&mut self) -> Self {
        Self { nodes: self.nodes.clone(), rules: std::mem::take(&mut self.rules), ..*self }
    }

    /// Follows an assumption until it clashes or nothing more follows. Truths are followed first.
    pub fn grow(
        &mut self,
        source: &Board,
        assumed: Statement,
        is_one_digit: bool,
        rules: Rules,
    ) -> Result<(), Stopped> {
        self.nodes.clear();
        self.rules.clear();
        (self.known, self.clash) = Default::default();
        self.add(assumed, Cause::Assumed, Bitset::EMPTY);
        let order = &ORDER[usize::from(is_one_digit)..];
        let mut board = source.clone();
        board.is_worded = false;
        let (mut next_on, mut next_off) = (0, 0);
        while self.clash.is_none() {
            if let Some(&Node { statement, .. }) = self.nodes.get(next_on) {
                if statement.holds {
                    self.exclude(&board, next_on, order);
                }
                next_on += 1;
            } else if let Some(&Node { statement, .. }) = self.nodes.get(next_off) {
                if !statement.holds {
                    board.remove(statement.candidate);
                    self.take_last(source, &board, statement.candidate, order);
                }
                next_off += 1;
            } else {
                let steps = rules(&board)?;
                steps
                    .as_deref()
                    .unwrap_or(&[])
                    .iter()
                    .for_each(|step| self.apply(source, &board, step));
                if self.nodes.len() == next_off {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn is_new(&self, statement: Statement) -> bool {
        self.clash.is_none() && !self.known[usize::from(statement.holds)].has(statement.candidate)
    }

    #[inline]
    fn add(&mut self, statement: Statement, cause: Cause, support: Bitset<W>) {
        let (Statement { candidate, holds }, number) = (statement, self.nodes.len());
        self.nodes.push(Node { statement, cause, support: support | Bitset::of(number) });
        if self.known[usize::from(!holds)].has(candidate) {
            let other = self.number(candidate);
            self.clash = Some(if holds { [number, other] } else { [other, number] });
        } else {
            self.known[usize::from(holds)].add(candidate);
            self.numbers[candidate.index()] = number as u16;
        }
    }

    fn exclude(&mut self, board: &Board, number: usize, order: &[usize]) {
        let Node { statement, support, .. } = self.nodes[number];
        let around = Group::around(statement.candidate);
        for (group, own) in order.iter().map(|&sort| around[sort]) {
            for place in bits(board.left(group) & !(1 << own)) {
                let denial = Statement::off(group.member(place));
                if self.is_new(denial) {
                    self.add(denial, Cause::Excluded(number as u16), support);
                }
            }
        }
    }

    fn take_last(&mut self, source: &Board, board: &Board, removed: Candidate, order: &[usize]) {
        let around = Group::around(removed);
        // One unpredictable branch on all the groups costs less than one on each.
        let has_one = |at: usize| u8::from(size(board.left(around[order[at]].0)) == 1) << at;
        for at in bits((0..order.len()).fold(0, |lone, at| lone | has_one(at))) {
            let group = around[order[at]].0;
            let left = board.left(group);
            let last = Statement::on(group.member(lowest(left)));
            if self.is_new(last) {
                let others = bits(source.left(group) & !left).map(|place| group.member(place));
                let support = self.support(others.map(|other| self.number(other)));
                self.add(last, Cause::LastOf(group), support);
            }
        }
    }

    fn apply(&mut self, source: &Board, board: &Board, step: &Step) {
        let removes = match step.places {
            Some(placed) => {
                board.members(Group::of_cell(placed.cell)).filter(|&it| it != placed).collect()
            }
            None => step.removes,
        };
        let removes = removes.without(&self.known[0]);
        if removes.is_empty() || self.clash.is_some() {
            return;
        }
        let gone = step.premise.and(&source.marks).without(&board.marks);
        let parents: Vec<_> = gone.iter().map(|candidate| self.number(candidate)).collect();
        let (support, mut nodes) = (self.support(parents.iter().copied()), Bitset::EMPTY);
        for denial in removes.iter().map(Statement::off) {
            if self.is_new(denial) {
                nodes.add(self.nodes.len());
                self.add(denial, Cause::Rule(self.rules.len() as u16), support);
            }
        }
        self.rules.push(Rule { step: step.clone(), parents, nodes });
    }

    /// The node of a candidate that is known to be true or false.
    pub fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.index()].into()
    }

    fn support(&self, nodes: impl Iterator<Item = usize>) -> Bitset<W> {
        nodes.fold(Bitset::EMPTY, |all, node| all | self.nodes[node].support)
    }

    /// The statements that each of some nodes rests on, and those of the chains that are nested in them.
    pub fn length(&self, ends: &[usize]) -> usize {
        let support = self.support(ends.iter().copied());
        let used = self.rules.iter().filter(|rule| !(rule.nodes & support).is_empty());
        let own = ends.iter().map(|&end| self.nodes[end].support.len());
        own.chain(used.map(|rule| rule.step.length)).sum()
    }

    /// Adds all that some nodes rest on to a step, and gives it in words if the board is worded.
    pub fn trace(&self, source: &Board, ends: &[usize], step: &mut Step) -> String {
        let mut words = Vec::new();
        for number in self.support(ends.iter().copied()).iter() {
            let Node { statement, cause, .. } = self.nodes[number];
            step.cells |= statement.candidate.cell;
            match cause {
                Cause::Assumed | Cause::Excluded(_) => {}
                Cause::LastOf(group) => step.premise = step.premise.or(&group.marks()),
                Cause::Rule(rule) => {
                    step.premise = step.premise.or(&self.rules[rule as usize].step.premise)
                }
            }
            if !source.is_worded {
                continue;
            }
            let (parents, means) = match cause {
                Cause::Assumed => (Vec::new(), String::new()),
                Cause::Excluded(parent) => (vec![parent.into()], String::new()),
                Cause::LastOf(group) => {
                    let others = source.members(group).filter(|&it| it != statement.candidate);
                    (others.map(|other| self.number(other)).collect(), String::new())
                }
                Cause::Rule(rule) => {
                    let Rule { step, parents, .. } = &self.rules[rule as usize];
                    (parents.clone(), format!(" ({} at {})", step.technique, step.cells))
                }
            };
            step.links.extend(parents.iter().map(|&it| [self.nodes[it].statement, statement]));
            words.push(format!("{statement}{means}"));
        }
        match words.len() {
            ..=1 => words.concat(),
            _ => format!("{} gives {}", words[0], words[1..].join(", ")),
        }
    }
}
